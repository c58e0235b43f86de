#pragma once

#include "core/image/capture.h"
#include "core/image/color.h"
#include "platform/sharedmemory.h"

#include <QSize>

namespace pixkiln {

/// How a pixel is stored. Every depth has four channels with straight alpha, and the memory layout of a QImage format.
enum class Depth {
    Bits8,  ///< Format_ARGB32: one 0xAARRGGBB word, so B, G, R, A in memory.
    Bits16, ///< Format_RGBA64: R, G, B, A.
    Float,  ///< Format_RGBA32FPx4: R, G, B, A.
};

constexpr int bytesPerPixel(Depth depth)
{
    return depth == Depth::Bits8 ? 4 : depth == Depth::Bits16 ? 8 : 16;
}

/// Refuses sizes that are empty or past the limits.
Result<> checkPictureSize(qint64 width, qint64 height);

/// A picture in shared memory, which the worker can map. Copies share the pixels. The creator fills in the pixels, and
/// nobody may change them afterward, because the engine caches results by id().
class Image
{
public:
    Image() = default;
    /// A view of `memory`, which must hold `size.height()` rows of `stride` bytes.
    Image(std::shared_ptr<SharedMemory> memory, QSize size, Depth depth, qsizetype stride);

    /// Allocates a transparent black image. `stride` is in bytes and must be a multiple of the pixel size; 0 means no
    /// padding.
    static Result<Image> create(QSize size, Depth depth, qsizetype stride = 0);

    bool isNull() const { return !m_memory; }
    quint64 id() const { return m_id; }
    QSize size() const { return m_size; }
    int width() const { return m_size.width(); }
    int height() const { return m_size.height(); }
    Depth depth() const { return m_depth; }
    qsizetype stride() const { return m_stride; }
    const std::shared_ptr<SharedMemory> &memory() const { return m_memory; }

    const uchar *row(int y) const { return m_memory->data() + y * m_stride; }
    uchar *row(int y) { return m_memory->data() + y * m_stride; }
    /// For single pixels; loops use row().
    Color pixel(int x, int y) const;
    void setPixel(int x, int y, const Color &color);

    const ColorSpace &colorSpace() const { return m_colorSpace; }
    void setColorSpace(ColorSpace space) { m_colorSpace = std::move(space); }

    /// For sensor data, colorSpace() is the space that it is developed into.
    const Capture &capture() const { return m_capture; }
    void setCapture(Capture capture) { m_capture = std::move(capture); }

    /// True guarantees that every alpha is 1, which lets the engine skip premultiplying. False means unknown.
    bool isKnownOpaque() const { return m_knownOpaque; }
    void setKnownOpaque(bool opaque) { m_knownOpaque = opaque; }
    /// Whether any alpha is below 1. Reads the pixels unless the picture is known to be opaque.
    bool hasTransparency() const;

private:
    std::shared_ptr<SharedMemory> m_memory;
    quint64 m_id = 0;
    QSize m_size;
    Depth m_depth = Depth::Bits8;
    qsizetype m_stride = 0;
    ColorSpace m_colorSpace;
    Capture m_capture;
    bool m_knownOpaque = false;
};

} // namespace pixkiln
