// The types of the kernel header, for functions in GLSL. Its functions are declared from the header's own text.

#define Pixel vec4
#define Point vec2
#define PI 3.14159265358979

struct Rect { float x, y, width, height; };
struct PkVector { float x, y, z, w; };
struct PkRange { float low, high; };
struct Place { float x, y, u, v; int column, row; float width, height, scale; };
struct Hsl { float h, s, l; };
struct Dab { Point at, offset, move; float radius, softness, strength; int mode, first, count; };

struct Area { int pk_opaque; };
struct Picture { int width, height, pk_opaque; };
struct Curve { int pk_opaque; };
struct Gradient { int pk_opaque; };
struct Matrix { int rows, columns, pk_opaque; };
struct Lut { int pk_opaque; };
struct Spots { int count, pk_opaque; };
struct PkText { int length, pk_opaque; };
struct pk_array { int pk_opaque; };
