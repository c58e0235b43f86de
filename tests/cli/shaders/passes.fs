/*{
    "DESCRIPTION": "Inverts at half the size, and blends in a second picture.",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "channel", "TYPE": "long", "VALUES": [10, 20], "LABELS": ["Red", "Blue"], "DEFAULT": 20},
        {"NAME": "level", "TYPE": "float", "MIN": 0, "MAX": 1, "DEFAULT": 0.2}
    ],
    "PASSES": [{"TARGET": "small", "WIDTH": "$WIDTH / 2", "HEIGHT": "$HEIGHT / 2"}, {}]
}*/
void main()
{
    if (PASSINDEX == 0) {
        gl_FragColor = vec4(1.0 - IMG_THIS_NORM_PIXEL(inputImage).rg, RENDERSIZE.x / 255.0, 1.0);
    } else {
        gl_FragColor = IMG_NORM_PIXEL(small, isf_FragNormCoord);
        gl_FragColor.g = channel == 20 ? level : 1.0;
    }
}
