#pragma once

#include "core/request/request.h"

#include <functional>
#include <list>

namespace pixkiln {

/// Keeps the frames that are on screen as OpenGL textures. One context must be current for every call, and for the
/// destructor. The texture of an 8-bit frame has blue in its first channel.
class FrameTextures
{
public:
    using Function = void (*)();
    /// `resolve` finds a function of OpenGL by its name.
    explicit FrameTextures(std::function<Function(const char *)> resolve);
    ~FrameTextures();
    Q_DISABLE_COPY_MOVE(FrameTextures)

    /// The UUID of the context's graphics card, if it can read GpuMemory. Otherwise empty.
    QByteArray gpu() const;
    /// Binds the texture of a frame. It is filled only the first time for each `id`. Returns false if that fails.
    bool bind(quint64 id, const Rendering &rendering, Depth depth);
    /// Call this after each paint. The textures that it did not use are then free for new frames.
    void notePainted();

private:
    struct Texture {
        unsigned name = 0;
        quint64 frame = 0;
        QSize size;
        Depth depth = Depth::Bits8;
        qint64 lastPaint = 0;
    };
    struct Import {
        std::weak_ptr<GpuMemory> memory;
        unsigned object = 0, buffer = 0;
    };

    bool fill(Texture &texture, const Rendering &rendering, Depth depth);
    /// Makes `memory` the source of pixels.
    void bindImport(const std::shared_ptr<GpuMemory> &memory);
    void forgetImports(bool all);

    std::function<Function(const char *)> m_resolve;
    std::list<Texture> m_textures;
    std::list<Import> m_imports;
    qint64 m_paints = 0;
};

} // namespace pixkiln
