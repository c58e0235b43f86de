// What the function of a point, generate, area or warp pass can use. The engine puts it before the plugin's source.

#include "header/math.cl"
#include "header/pixel.cl"
#include "header/color.cl"
#include "header/picture.cl"
#include "header/parameters.cl"
