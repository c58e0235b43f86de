#pragma once

#include "core/deviceinfo.h"
#include "core/image.h"
#include "core/timings.h"
#include "device/programcache.h"

#include <QRect>

#include <variant>

namespace pixkiln {

/// Memory on the device. When its last holder lets go, it returns to the device's pool.
struct Buffer;
using BufferPtr = std::shared_ptr<Buffer>;

// What a kernel's argument can be, beside a buffer and the bytes of a value.

/// An image of floats, filled from a buffer that holds exactly its pixels.
struct InputImage {
    BufferPtr buffer;
    QSize size;
};
/// An image of floats that starts transparent. After the launch, its `part` is copied to `buffer`.
struct OutputImage {
    BufferPtr buffer;
    QSize size;
    QRect part;
};
struct Sampler {
    bool smooth = false;
};
using Argument = std::variant<BufferPtr, QByteArray, InputImage, OutputImage, Sampler>;

template <typename Value>
Argument valueArgument(const Value &value)
{
    return QByteArray(reinterpret_cast<const char *>(&value), sizeof value);
}

/// One open OpenCL device with its queue. Work is queued in order and returns at once; each piece is given a Timing
/// that says what it is, which finish() completes from its event.
class Device
{
public:
    struct Opening {
        QList<DeviceInfo> devices;
        Result<std::unique_ptr<Device>> device;
    };
    /// Lists all devices, and opens the one that chooseDevice() picks. One that fails to open is rejected.
    static Opening open(const QString &choice, const QString &cacheFolder);

    Device(const std::shared_ptr<const DeviceContext> &context, const QString &cacheFolder);
    ~Device();
    Q_DISABLE_COPY_MOVE(Device)

    const DeviceInfo &info() const;
    ProgramCache &programs();

    Result<BufferPtr> allocate(qint64 bytes);
    /// Frees the idle buffers of the pool beyond `bytes`.
    void trimPool(qint64 bytes);
    /// A buffer that holds a copy of `bytes` when this returns.
    Result<BufferPtr> constants(const void *data, qint64 bytes);

    /// For a device that shares the host's memory: a buffer that is `memory`, without a copy.
    Result<BufferPtr> wrap(const std::shared_ptr<SharedMemory> &memory, SharedMemory::Access access);
    /// Hands a wrapped buffer to the device (Upload) or back to the host (Download).
    Result<> handOver(const BufferPtr &wrapped, Timing what);

    /// Copies between `part` of an image and a buffer that holds exactly that part.
    Result<> upload(const Image &image, const QRect &part, const BufferPtr &buffer, Timing what);
    Result<> download(const BufferPtr &buffer, Image &image, const QRect &part, Timing what);

    static int mostInGroup(const KernelPtr &kernel);
    /// An empty `group` leaves it to the driver. Arguments that do not fit the kernel are Kind::Invalid.
    Result<> launch(const KernelPtr &kernel, const std::vector<Argument> &arguments, QSize items, QSize group,
                    Timing what);

    /// Waits for all queued work, and returns its times.
    Result<Timings> finish();

private:
    struct Private;
    std::unique_ptr<Private> m_private;
};

} // namespace pixkiln
