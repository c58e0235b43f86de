#pragma once

#include "core/plugin/kernelpass.h"
#include "core/request/deviceinfo.h"
#include "core/request/request.h"
#include "device/programcache.h"
#include "platform/drivers.h"

#include <QRect>

#include <variant>

namespace pixkiln {

/// Memory on the device. When the last reference is released, it returns to the device's pool.
struct Buffer;
using BufferPtr = std::shared_ptr<Buffer>;

// The kinds of kernel argument, other than a buffer and the bytes of a value.

/// An image that is filled from a buffer that holds exactly its pixels.
struct ImageArgument {
    BufferPtr buffer;
    QSize size;
    PixelForm::Channel channel = PixelForm::Channel::Float;
    bool copiesBack = false;
};
/// A 3D image with four floats per voxel.
struct VolumeArgument {
    std::shared_ptr<std::vector<float>> floats;
    QSize size;
    int depth = 1;
};
struct LocalArgument {
    qint64 bytes = 0;
};
struct Sampler {
    bool smooth = false;
    bool normalized = false;
    Edge edge = Edge::Clamp;
};
using Argument = std::variant<BufferPtr, QByteArray, ImageArgument, VolumeArgument, LocalArgument, Sampler>;

template <typename Value>
Argument valueArgument(const Value &value)
{
    return QByteArray(reinterpret_cast<const char *>(&value), sizeof value);
}

/// The global and local work sizes, in one to three dimensions. If `group` is empty, the driver chooses it.
struct WorkItems {
    std::vector<size_t> all;
    std::vector<size_t> group;
};

/// Whether `error` might be avoided by using less memory.
bool isOutOfMemory(const Error &error);

/// One open OpenCL device with its in-order queue. Calls queue their work and return at once. Each takes a Timing that
/// describes the work, and finish() fills in the times from the OpenCL events.
class Device
{
public:
    struct Opening {
        QList<DeviceInfo> devices;
        Result<std::unique_ptr<Device>> device;
        QStringList notices; ///< One for each better device that failed to open.
    };
    /// Lists all devices with the results of their self-tests, and opens the one that chooseDevice() picks. A device
    /// that fails to open is marked as rejected.
    static Opening open(const QString &choice, const QString &cacheFolder, const QList<InstalledDriver> &drivers,
                        const SelfTestResults &selfTests);

    Device(const std::shared_ptr<const DeviceContext> &context, const QString &cacheFolder);
    ~Device();
    Q_DISABLE_COPY_MOVE(Device)

    const DeviceInfo &info() const;
    ProgramCache &programs();
    /// The caller must fill in passesRun and passesFound.
    DeviceUse use();
    /// The device's copy bandwidth, in bytes read and written per second.
    Result<double> copyRate();

    /// Fails with Kind::Device if the context no longer runs commands, as after a kernel's fault on a GPU.
    Result<> checkHealth();

    Result<BufferPtr> allocate(qint64 bytes);
    /// A zeroed buffer for a third-party kernel. It bypasses the pool, and has a guard zone of at least `margin` bytes
    /// on each side.
    Result<BufferPtr> allocateGuarded(qint64 bytes, qint64 margin);
    /// Frees idle buffers until the pool holds at most `bytes`.
    void trimPool(qint64 bytes);

    /// These two wait for the queue.
    Result<> write(const BufferPtr &buffer, const void *data, qint64 bytes);
    Result<QByteArray> read(const BufferPtr &buffer, qint64 bytes);
    /// Repeats `pattern`, whose size is a power of two, over the first `bytes` of the buffer.
    Result<> fill(const BufferPtr &buffer, qint64 bytes, const QByteArray &pattern);
    /// Copies `part` of a picture that is `width` wide to a buffer that holds exactly that part.
    Result<> copy(const BufferPtr &from, int width, const QRect &part, int bytesPerPixel, const BufferPtr &to);

    /// For a device that shares the host's memory: a buffer backed by `memory`, without a copy. If the driver refuses,
    /// use upload() and download() instead.
    Result<BufferPtr> wrap(const std::shared_ptr<SharedMemory> &memory, SharedMemory::Access access);
    /// Hands a wrapped buffer to the device (Upload) or back to the host (Download).
    Result<> handOver(const BufferPtr &wrapped, Timing what);

    /// A buffer backed by a GpuMemory of another process. Only a device with a DeviceInfo::uuid can do this.
    Result<BufferPtr> import(Handle memory, qint64 bytes);
    /// Kernels may use an imported buffer only between a call with true and one with false.
    Result<> setImportInUse(const BufferPtr &imported, bool inUse);

    /// Copies between `part` of an image and a buffer that holds exactly that part. The image is not accessed after the
    /// call returns.
    Result<> upload(const Image &image, const QRect &part, const BufferPtr &buffer, const Timing &what);
    Result<> download(const BufferPtr &buffer, Image &image, const QRect &part, const Timing &what);

    static int mostInGroup(const KernelPtr &kernel);
    /// Launches one of a program's entry points. Arguments or sizes that do not match the kernel give Kind::Invalid.
    /// On a device that drives the display, this waits for most of the kernel's run, and the program must be built with
    /// kernels/engine/slices.cl.
    Result<> launch(const KernelPtr &kernel, int entry, const std::vector<Argument> &arguments, const WorkItems &items,
                    Timing what);

    /// Waits for all queued work, and returns its times.
    Result<Timings> finish();

private:
    struct Private;
    std::unique_ptr<Private> m_private;
};

} // namespace pixkiln
