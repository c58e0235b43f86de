// The functions and types available to point, generate, area and warp passes. The engine prepends this to the plugin's
// source.

#include "header/math.cl"
#include "header/pixel.cl"
#include "header/color.cl"
#include "header/picture.cl"
#include "header/parameters.cl"
#include "header/spots.cl"
