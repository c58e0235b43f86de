varying vec2 mirrored;
void main()
{
    isf_vertShaderInit();
    mirrored = 1.0 - isf_FragNormCoord;
}
