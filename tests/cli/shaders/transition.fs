/*{
    "INPUTS": [
        {"NAME": "startImage", "TYPE": "image"}, {"NAME": "endImage", "TYPE": "image"},
        {"NAME": "progress", "TYPE": "float", "MIN": 0, "MAX": 1}
    ],
    "IMPORTED": {"paper": {"PATH": "paper.png"}}
}*/
varying vec2 mirrored;
void main()
{
    gl_FragColor = (mirrored.x > progress ? IMG_THIS_NORM_PIXEL(startImage) : IMG_THIS_NORM_PIXEL(endImage)) * IMG_THIS_NORM_PIXEL(paper);
}
