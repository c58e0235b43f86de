#include "device/device.h"

#include "core/text.h"
#include "device/opencl.h"

#include <list>

namespace pixkiln {

struct Buffer {
    std::shared_ptr<SharedMemory> host; ///< What a wrapped buffer is made of.
    cl::Buffer memory;
    qint64 bytes = 0;
};

namespace {

using Triple = cl::array<cl::size_type, 3>;

Triple extent(QSize size, int bytesPerPixel = 1)
{
    return {size_t(size.width()) * bytesPerPixel, size_t(size.height()), 1};
}

Triple origin(QPoint point = {}, int bytesPerPixel = 1)
{
    return {size_t(point.x()) * bytesPerPixel, size_t(point.y()), 0};
}

} // namespace

struct Device::Private {
    Private(const std::shared_ptr<const DeviceContext> &opened, const QString &cacheFolder)
        : context(opened), queue(opened->context, opened->device, CL_QUEUE_PROFILING_ENABLE),
          programs(opened, cacheFolder)
    {
    }

    /// The event to give to a command that is queued now.
    cl::Event *track(Timing what)
    {
        what.startNs = nowNs();
        return &pending.emplace_back(std::move(what), cl::Event()).second;
    }

    cl::Image2D image(QSize size, cl_mem_flags flags) const
    {
        return {context->context, flags, cl::ImageFormat(CL_RGBA, CL_FLOAT), size_t(size.width()),
                size_t(size.height())};
    }

    std::shared_ptr<const DeviceContext> context;
    cl::CommandQueue queue;
    ProgramCache programs;
    /// Idle buffers, oldest first. The queue runs in order, so one can be handed out while work on it is still queued.
    std::list<Buffer> pool;
    std::list<std::pair<Timing, cl::Event>> pending;
};

Device::Opening Device::open(const QString &choice, const QString &cacheFolder)
{
    const std::vector<FoundDevice> found = findDevices();
    QList<DeviceInfo> devices;
    for (const FoundDevice &entry : found)
        devices << entry.info;
    for (;;) {
        const Result<DeviceInfo> chosen = chooseDevice(devices, choice);
        if (!chosen)
            return {devices, fail(chosen.error())};
        const cl::Device &device = found[chosen->index].device;
        auto opened = guarded([&]() -> Result<std::unique_ptr<Device>> {
            return std::make_unique<Device>(std::make_shared<DeviceContext>(DeviceContext{*chosen, device, device}),
                                            cacheFolder);
        });
        if (opened)
            return {devices, std::move(opened)};
        devices[chosen->index].rejection = opened.error().message;
    }
}

Device::Device(const std::shared_ptr<const DeviceContext> &context, const QString &cacheFolder)
    : m_private(std::make_unique<Private>(context, cacheFolder))
{
}

Device::~Device() = default;

const DeviceInfo &Device::info() const
{
    return m_private->context->info;
}

ProgramCache &Device::programs()
{
    return m_private->programs;
}

Result<BufferPtr> Device::allocate(qint64 bytes)
{
    return guarded([&]() -> Result<BufferPtr> {
        std::list<Buffer> &pool = m_private->pool;
        // The most recently used is the likeliest to be in a cache.
        const auto fitting = std::find_if(pool.rbegin(), pool.rend(), [&](const Buffer &idle) {
            return idle.bytes >= bytes && idle.bytes <= 2 * bytes + 4096;
        });
        Buffer buffer;
        if (fitting == pool.rend()) {
            // A little spare lets the next, slightly larger tile have it too.
            buffer.bytes = std::max(bytes, std::min(bytes + bytes / 16 + 256, info().allocationBytes));
            buffer.memory = cl::Buffer(m_private->context->context, CL_MEM_READ_WRITE, buffer.bytes);
        } else {
            buffer = std::move(*fitting);
            pool.erase(std::next(fitting).base());
        }
        return BufferPtr(new Buffer(std::move(buffer)), [&pool](Buffer *released) {
            pool.push_back(std::move(*released));
            delete released;
        });
    });
}

void Device::trimPool(qint64 bytes)
{
    constexpr size_t mostBuffers = 256;
    std::list<Buffer> &pool = m_private->pool;
    qint64 idle = 0;
    for (const Buffer &buffer : pool)
        idle += buffer.bytes;
    for (; idle > bytes || pool.size() > mostBuffers; pool.pop_front())
        idle -= pool.front().bytes;
}

Result<BufferPtr> Device::constants(const void *data, qint64 bytes)
{
    return guarded([&]() -> Result<BufferPtr> {
        PK_TRY(buffer, allocate(bytes));
        m_private->queue.enqueueWriteBuffer(buffer->memory, CL_TRUE, 0, bytes, data);
        return buffer;
    });
}

Result<BufferPtr> Device::wrap(const std::shared_ptr<SharedMemory> &memory, SharedMemory::Access access)
{
    return guarded([&]() -> Result<BufferPtr> {
        const cl_mem_flags flags = access == SharedMemory::Access::Read ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE;
        const cl::Buffer buffer(m_private->context->context, flags | CL_MEM_USE_HOST_PTR, memory->size(),
                                memory->data());
        return std::make_shared<Buffer>(Buffer{memory, buffer, qint64(memory->size())});
    });
}

Result<> Device::handOver(const BufferPtr &wrapped, Timing what)
{
    return guarded([&]() -> Result<> {
        cl::CommandQueue &queue = m_private->queue;
        if (what.category == Timing::Category::Upload) {
            queue.enqueueMigrateMemObjects({wrapped->memory}, 0, nullptr, m_private->track(std::move(what)));
        } else {
            void *mapped = queue.enqueueMapBuffer(wrapped->memory, CL_FALSE, CL_MAP_READ, 0, wrapped->bytes, nullptr,
                                                  m_private->track(std::move(what)));
            queue.enqueueUnmapMemObject(wrapped->memory, mapped);
        }
        return {};
    });
}

Result<> Device::upload(const Image &image, const QRect &part, const BufferPtr &buffer, Timing what)
{
    return guarded([&]() -> Result<> {
        const int pixel = bytesPerPixel(image.depth());
        m_private->queue.enqueueWriteBufferRect(buffer->memory, CL_FALSE, origin(), origin(part.topLeft(), pixel),
                                                extent(part.size(), pixel), 0, 0, image.stride(), 0, image.row(0),
                                                nullptr, m_private->track(std::move(what)));
        return {};
    });
}

Result<> Device::download(const BufferPtr &buffer, Image &image, const QRect &part, Timing what)
{
    return guarded([&]() -> Result<> {
        const int pixel = bytesPerPixel(image.depth());
        m_private->queue.enqueueReadBufferRect(buffer->memory, CL_FALSE, origin(), origin(part.topLeft(), pixel),
                                               extent(part.size(), pixel), 0, 0, image.stride(), 0, image.row(0),
                                               nullptr, m_private->track(std::move(what)));
        return {};
    });
}

int Device::mostInGroup(const KernelPtr &kernel)
{
    return kernel->mostInGroup;
}

Result<> Device::launch(const KernelPtr &kernel, const std::vector<Argument> &arguments, QSize items, QSize group,
                        Timing what)
{
    return guarded([&]() -> Result<> {
        cl::CommandQueue &queue = m_private->queue;
        const cl_uint expected = kernel->kernel.getInfo<CL_KERNEL_NUM_ARGS>();
        if (expected != arguments.size()) {
            return fail(Error::Kind::Invalid, Text::tr("the kernel takes %1 arguments, but plugin.json lists %2")
                                                  .arg(expected)
                                                  .arg(arguments.size()));
        }
        // Setting an argument does not hold it; the queued launch does.
        std::vector<cl::Image2D> images(arguments.size());
        std::vector<cl::Sampler> samplers(arguments.size());
        const auto copying = [&](const char *name) {
            return m_private->track({.name = what.name + " (" + Text::tr(name) + ')', .steps = what.steps});
        };
        for (cl_uint i = 0; i < expected; ++i) {
            const auto set = [&](const auto &...value) -> Result<> {
                try {
                    kernel->kernel.setArg(i, value...);
                    return {};
                } catch (const cl::Error &error) {
                    return fail(Error::Kind::Invalid,
                                Text::tr("argument %1 of the kernel is not what plugin.json says (%2)")
                                    .arg(i + 1)
                                    .arg(errorName(error.err())));
                }
            };
            if (const auto *buffer = std::get_if<BufferPtr>(&arguments[i])) {
                PK_CHECK(set((*buffer)->memory));
            } else if (const auto *bytes = std::get_if<QByteArray>(&arguments[i])) {
                PK_CHECK(set(size_t(bytes->size()), bytes->constData()));
            } else if (const auto *input = std::get_if<InputImage>(&arguments[i])) {
                images[i] = m_private->image(input->size, CL_MEM_READ_ONLY);
                queue.enqueueCopyBufferToImage(input->buffer->memory, images[i], 0, origin(), extent(input->size),
                                               nullptr, copying(QT_TRANSLATE_NOOP("pixkiln", "to image")));
                PK_CHECK(set(images[i]));
            } else if (const auto *output = std::get_if<OutputImage>(&arguments[i])) {
                images[i] = m_private->image(output->size, CL_MEM_WRITE_ONLY);
                queue.enqueueFillImage(images[i], cl_float4{}, origin(), extent(output->size));
                PK_CHECK(set(images[i]));
            } else {
                const cl_filter_mode mode =
                    std::get<Sampler>(arguments[i]).smooth ? CL_FILTER_LINEAR : CL_FILTER_NEAREST;
                samplers[i] = cl::Sampler(m_private->context->context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, mode);
                PK_CHECK(set(samplers[i]));
            }
        }
        const auto range = [](QSize size) {
            return size.isEmpty() ? cl::NullRange : cl::NDRange(size.width(), size.height());
        };
        queue.enqueueNDRangeKernel(kernel->kernel, cl::NullRange, range(items), range(group), nullptr,
                                   m_private->track(what));
        for (cl_uint i = 0; i < expected; ++i) {
            if (const auto *output = std::get_if<OutputImage>(&arguments[i])) {
                queue.enqueueCopyImageToBuffer(images[i], output->buffer->memory, origin(output->part.topLeft()),
                                               extent(output->part.size()), 0, nullptr,
                                               copying(QT_TRANSLATE_NOOP("pixkiln", "from image")));
            }
        }
        return {};
    });
}

Result<Timings> Device::finish()
{
    return guarded([&]() -> Result<Timings> {
        const auto pending = std::exchange(m_private->pending, {});
        m_private->queue.finish();
        Timings timings;
        for (auto [timing, event] : pending) {
            if (!event())
                continue;
            // The device has a clock of its own. It and the host's meet at the moment of queuing.
            const cl_ulong start = event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
            timing.startNs += qint64(start - event.getProfilingInfo<CL_PROFILING_COMMAND_QUEUED>());
            timing.durationNs = qint64(event.getProfilingInfo<CL_PROFILING_COMMAND_END>() - start);
            timings << timing;
        }
        return timings;
    });
}

} // namespace pixkiln
