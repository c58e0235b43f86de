#include "ui/textures/frametextures.h"

#include "platform/gpumemory.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#define PK_GL(name) reinterpret_cast<decltype(&(name))>(m_resolve(#name))

namespace pixkiln {

FrameTextures::FrameTextures(std::function<Function(const char *)> resolve) : m_resolve(std::move(resolve)) {}

FrameTextures::~FrameTextures()
{
    for (const Texture &texture : m_textures)
        PK_GL(glDeleteTextures)(1, &texture.name);
    forgetImports(true);
}

QByteArray FrameTextures::gpu() const
{
    GLint count = 0;
    PK_GL(glGetIntegerv)(GL_NUM_EXTENSIONS, &count);
    for (int i = 0; i < count; ++i) {
        if (qstrcmp(reinterpret_cast<const char *>(PK_GL(glGetStringi)(GL_EXTENSIONS, i)), "GL_EXT_memory_object_fd")
            != 0)
            continue;
        QByteArray uuid(GL_UUID_SIZE_EXT, 0);
        PK_GL(glGetUnsignedBytei_vEXT)(GL_DEVICE_UUID_EXT, 0, reinterpret_cast<GLubyte *>(uuid.data()));
        return uuid;
    }
    return {};
}

bool FrameTextures::bind(quint64 id, const Rendering &rendering, Depth depth)
{
    auto texture = std::ranges::find(m_textures, id, &Texture::frame);
    if (texture == m_textures.end())
        texture =
            std::ranges::find_if(m_textures, [&](const Texture &other) { return other.lastPaint < m_paints - 1; });
    if (texture == m_textures.end()) {
        texture = m_textures.emplace(m_textures.end());
        PK_GL(glGenTextures)(1, &texture->name);
    }
    texture->lastPaint = m_paints;
    PK_GL(glBindTexture)(GL_TEXTURE_2D, texture->name);
    if (texture->frame != id)
        texture->frame = fill(*texture, rendering, depth) ? id : 0;
    return texture->frame == id;
}

bool FrameTextures::fill(Texture &texture, const Rendering &rendering, Depth depth)
{
    const QSize size = rendering.region.size();
    const GLenum type = std::array{GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_FLOAT}.at(int(depth));
    // This clears an error that is not ours.
    PK_GL(glGetError)();
    if (texture.frame == 0 || texture.size != size || texture.depth != depth) {
        texture.size = size, texture.depth = depth;
        PK_GL(glTexImage2D)
        (GL_TEXTURE_2D, 0, depth == Depth::Bits8 ? GL_RGBA8 : GL_RGBA16, size.width(), size.height(), 0, GL_RGBA, type,
         nullptr);
        for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
            PK_GL(glTexParameteri)(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
    }
    const auto copyFrom = [&](const void *pixels) {
        PK_GL(glTexSubImage2D)(GL_TEXTURE_2D, 0, 0, 0, size.width(), size.height(), GL_RGBA, type, pixels);
    };
    if (rendering.onGpu) {
        bindImport(rendering.onGpu);
        copyFrom(nullptr);
        PK_GL(glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, 0);
        // Once the frame is dropped, the worker may write to its memory again.
        PK_GL(glFinish)();
    } else {
        PK_GL(glPixelStorei)(GL_UNPACK_ROW_LENGTH, int(rendering.image.stride() / bytesPerPixel(depth)));
        copyFrom(rendering.image.row(0));
        PK_GL(glPixelStorei)(GL_UNPACK_ROW_LENGTH, 0);
    }
    return PK_GL(glGetError)() == GL_NO_ERROR;
}

void FrameTextures::bindImport(const std::shared_ptr<GpuMemory> &memory)
{
    const auto known = std::ranges::find(m_imports, memory, [](const Import &one) { return one.memory.lock(); });
    if (known != m_imports.end())
        return PK_GL(glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, known->buffer);
    Import &made = m_imports.emplace_back(Import{memory});
    PK_GL(glCreateMemoryObjectsEXT)(1, &made.object);
    // Without a handle, the calls after this one set the error that fill() reports.
    if (Result<Handle> handle = memory->share())
        PK_GL(glImportMemoryFdEXT)(made.object, memory->size(), GL_HANDLE_TYPE_OPAQUE_FD_EXT, handle->release());
    PK_GL(glGenBuffers)(1, &made.buffer);
    PK_GL(glBindBuffer)(GL_PIXEL_UNPACK_BUFFER, made.buffer);
    PK_GL(glBufferStorageMemEXT)(GL_PIXEL_UNPACK_BUFFER, GLsizeiptr(memory->size()), made.object, 0);
}

void FrameTextures::forgetImports(bool all)
{
    m_imports.remove_if([&](const Import &import) {
        if (!all && !import.memory.expired())
            return false;
        PK_GL(glDeleteBuffers)(1, &import.buffer);
        PK_GL(glDeleteMemoryObjectsEXT)(1, &import.object);
        return true;
    });
}

void FrameTextures::notePainted()
{
    ++m_paints;
    forgetImports(false);
}

} // namespace pixkiln
