#include "openglpeer.h"

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

namespace pixkiln::test {
namespace {

bool makeContext()
{
    qputenv("LIBGL_ALWAYS_SOFTWARE", "1");
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    return eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API)
           && eglMakeCurrent(display, nullptr, nullptr, eglCreateContext(display, nullptr, nullptr, nullptr));
}

GLuint textureOf(const QImage &image)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, image.width(), image.height(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.bits());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
    return texture;
}

/// OpenGL's rows run from the bottom up.
QImage flipped(const QImage &image)
{
    return image.transformed(QTransform::fromScale(1, -1));
}

} // namespace

QImage drawnByOpenGl(const QByteArray &fragment, const QImage &photo)
{
    static const bool hasContext = makeContext();
    if (!hasContext)
        return {};
    const char *vertex =
        "#version 330\nout vec2 uv;\n"
        "void main() { uv = 2 * vec2(gl_VertexID & 1, gl_VertexID >> 1); gl_Position = vec4(2 * uv - 1, 0, 1); }";
    const GLuint program = glCreateProgram();
    for (const auto &[stage, text] :
         {std::pair(GL_VERTEX_SHADER, vertex), {GL_FRAGMENT_SHADER, fragment.constData()}}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "resolution"), float(photo.width()), float(photo.height()));

    QImage pixels = flipped(photo).convertToFormat(QImage::Format_RGBA8888);
    GLuint frame = 0;
    glGenFramebuffers(1, &frame);
    glBindFramebuffer(GL_FRAMEBUFFER, frame);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, textureOf(pixels), 0);
    textureOf(pixels);
    glViewport(0, 0, photo.width(), photo.height());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, photo.width(), photo.height(), GL_RGBA, GL_UNSIGNED_BYTE, pixels.bits());
    return glGetError() == GL_NO_ERROR ? flipped(pixels) : QImage();
}

} // namespace pixkiln::test
