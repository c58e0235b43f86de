// OpenCL's 2D images and samplers, on plain buffers. On a CPU, a driver's own are calls that decode the sampler and the
// format for every pixel. source/bufferimages.h says how a kernel comes to use these.

// The formats of ImageLayout in plan/kernelcall.h.
#define PK_UCHAR 0
#define PK_SHORT 1
#define PK_FLOAT 2
#define PK_UNORM8_BGRA 3
#define PK_UNORM16 4

#define PK_IMAGE_FUNCTION static inline __attribute__((always_inline, overloadable))

typedef struct { global uchar *pixels; int width, height, format; } PkInputImage;
typedef struct { global uchar *pixels; int width, height, format; } PkOutputImage;

// A sampler is a uint of these bits. worker/handwritten.cpp makes those that are arguments.
#undef CLK_NORMALIZED_COORDS_FALSE
#undef CLK_NORMALIZED_COORDS_TRUE
#undef CLK_ADDRESS_NONE
#undef CLK_ADDRESS_CLAMP_TO_EDGE
#undef CLK_ADDRESS_REPEAT
#undef CLK_ADDRESS_MIRRORED_REPEAT
#undef CLK_ADDRESS_CLAMP
#undef CLK_FILTER_NEAREST
#undef CLK_FILTER_LINEAR
#define CLK_NORMALIZED_COORDS_FALSE 0
#define CLK_NORMALIZED_COORDS_TRUE 1
#define CLK_ADDRESS_NONE 0
#define CLK_ADDRESS_CLAMP_TO_EDGE 0
#define CLK_ADDRESS_REPEAT 2
#define CLK_ADDRESS_MIRRORED_REPEAT 4
#define CLK_ADDRESS_CLAMP 6
#define CLK_FILTER_NEAREST 0
#define CLK_FILTER_LINEAR 8

/// Applies the sampler's edge. Gives -1 for the transparent border.
PK_IMAGE_FUNCTION int pk_address(int i, int count, uint sampler)
{
    if (__builtin_expect((uint)i < (uint)count, 1))
        return i;
    const uint edge = sampler & 6;
    if (edge == CLK_ADDRESS_CLAMP || edge == CLK_ADDRESS_CLAMP_TO_EDGE)
        return edge == CLK_ADDRESS_CLAMP ? -1 : i < 0 ? 0 : count - 1;
    const int period = edge == CLK_ADDRESS_REPEAT ? count : 2 * count, phase = (i % period + period) % period;
    return phase < count ? phase : period - 1 - phase;
}

PK_IMAGE_FUNCTION float4 pk_read(PkInputImage image, uint sampler, int2 at)
{
    const int x = pk_address(at.x, image.width, sampler), y = pk_address(at.y, image.height, sampler);
    if ((sampler & 6) == CLK_ADDRESS_CLAMP && (x | y) < 0)
        return 0;
    const ulong index = (ulong)(uint)y * (uint)image.width + (uint)x;
    if (image.format == PK_UNORM8_BGRA)
        return __builtin_convertvector(__builtin_convertvector(((global uchar4 *)image.pixels)[index], int4), float4).zyxw * (1.f / 255);
    if (image.format == PK_FLOAT)
        return ((global float4 *)image.pixels)[index];
    if (image.format == PK_UNORM16)
        return __builtin_convertvector(((global ushort4 *)image.pixels)[index], float4) * (1.f / 65535);
    return image.format == PK_UCHAR ? __builtin_convertvector(((global uchar4 *)image.pixels)[index], float4)
                                    : __builtin_convertvector(((global short4 *)image.pixels)[index], float4);
}

PK_IMAGE_FUNCTION float pk_whole(float x) { return __builtin_floorf(x > -1e9f ? x < 1e9f ? x : 1e9f : -1e9f); }

PK_IMAGE_FUNCTION float4 pk_read(PkInputImage image, uint sampler, float2 at)
{
    at *= sampler & CLK_NORMALIZED_COORDS_TRUE ? (float2)(image.width, image.height) : (float2)(1);
    at -= sampler & CLK_FILTER_LINEAR ? 0.5f : 0.f;
    const float2 whole = (float2)(pk_whole(at.x), pk_whole(at.y)), rest = at - whole;
    const int2 first = __builtin_convertvector(whole, int2);
    const float4 corner = pk_read(image, sampler, first);
    if (!(sampler & CLK_FILTER_LINEAR))
        return corner;
    const float4 above = corner * (1 - rest.x) + pk_read(image, sampler, first + (int2)(1, 0)) * rest.x;
    const float4 below = pk_read(image, sampler, first + (int2)(0, 1)) * (1 - rest.x) + pk_read(image, sampler, first + 1) * rest.x;
    return above * (1 - rest.y) + below * rest.y;
}

PK_IMAGE_FUNCTION float4 pk_read(PkInputImage image, int2 at) { return pk_read(image, 0u, at); }

PK_IMAGE_FUNCTION void pk_write(PkOutputImage image, int2 at, float4 color)
{
    if ((uint)at.x >= (uint)image.width || (uint)at.y >= (uint)image.height)
        return;
    const ulong index = (ulong)(uint)at.y * (uint)image.width + (uint)at.x;
    if (image.format == PK_FLOAT)
        ((global float4 *)image.pixels)[index] = color;
    else if (image.format == PK_UCHAR)
        ((global uchar4 *)image.pixels)[index] = __builtin_convertvector(color > 0 ? color < 255 ? color : 255 : 0, uchar4);
    else
        ((global short4 *)image.pixels)[index] = __builtin_convertvector(color > -32768 ? color < 32767 ? color : 32767 : -32768, short4);
}

PK_IMAGE_FUNCTION void pk_write_signed(PkOutputImage image, int2 at, int4 color) { pk_write(image, at, __builtin_convertvector(color, float4)); }
PK_IMAGE_FUNCTION void pk_write_unsigned(PkOutputImage image, int2 at, uint4 color) { pk_write(image, at, __builtin_convertvector(color, float4)); }

#undef read_imagef
#undef read_imagei
#undef read_imageui
#undef write_imagef
#undef write_imagei
#undef write_imageui
#undef get_image_width
#undef get_image_height
#undef get_image_dim
#define read_imagef pk_read
#define read_imagei(...) __builtin_convertvector(pk_read(__VA_ARGS__), int4)
#define read_imageui(...) as_uint4(read_imagei(__VA_ARGS__))
#define write_imagef pk_write
#define write_imagei pk_write_signed
#define write_imageui pk_write_unsigned
#define get_image_width(image) ((int)(image).width)
#define get_image_height(image) ((int)(image).height)
#define get_image_dim(image) ((int2)((image).width, (image).height))
