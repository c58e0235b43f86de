#include "core/base/text.h"
#include "device/device_p.h"

namespace pixkiln {

Buffer Device::Private::counted(Buffer buffer)
{
    ++use.objects;
    use.bytes += buffer.bytes;
    buffer.tally = std::shared_ptr<void>(nullptr, [this, bytes = buffer.bytes](void *) {
        --use.objects;
        use.bytes -= bytes;
    });
    return buffer;
}

Device::Opening Device::open(const QString &choice, const QString &cacheFolder, const QList<InstalledDriver> &drivers,
                             const SelfTestResults &selfTests)
{
    const std::vector<FoundDevice> found = findDevices(drivers);
    QList<DeviceInfo> devices;
    for (const FoundDevice &entry : found) {
        DeviceInfo &device = devices.emplace_back(entry.info);
        if (device.rejection.isEmpty() && selfTests.contains(device.identity())) {
            device.selfTest = selfTests[device.identity()];
            device.rejection = device.selfTest->rejection;
        }
    }
    QStringList notices;
    for (;;) {
        const Result<DeviceInfo> chosen = chooseDevice(devices, choice);
        if (!chosen)
            return {devices, fail(chosen.error())};
        const cl::Device &device = found[chosen->index].device;
        auto opened = guarded([&]() -> Result<std::unique_ptr<Device>> {
            DeviceContext context{*chosen, device, device};
            devices[chosen->index].imageFormats = imageFormatsOf(context);
            return std::make_unique<Device>(std::make_shared<DeviceContext>(context), cacheFolder);
        });
        if (opened)
            return {devices, std::move(opened), notices};
        notices
            << Text::tr("%1 did not start (%2), so another device took over").arg(chosen->name, opened.error().message);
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

Result<> Device::checkHealth()
{
    const Result<> worked = guarded([&]() -> Result<> {
        m_private->queue.enqueueMarkerWithWaitList();
        m_private->queue.finish();
        return {};
    });
    if (worked)
        return {};
    const QString cause = isOutOfMemory(worked.error()) ? worked.error().details : worked.error().message;
    return fail(Error::Kind::Device, Text::tr("the device stopped working (%1)").arg(cause));
}

Result<BufferPtr> Device::allocate(qint64 bytes)
{
    return guarded([&]() -> Result<BufferPtr> {
        std::list<Buffer> &pool = m_private->pool;
        // Prefer the most recently used buffer, which is the most likely to be in the CPU's or GPU's cache.
        const auto fitting = std::find_if(pool.rbegin(), pool.rend(), [&](const Buffer &idle) {
            return idle.bytes >= bytes && idle.bytes <= 2 * bytes + 4096;
        });
        const auto made = [&] {
            // Allocate a little extra, so that a slightly larger tile can reuse the buffer.
            const qint64 size = std::max(bytes, std::min(bytes + bytes / 16 + 256, info().allocationBytes));
            return m_private->counted(
                {.memory = cl::Buffer(m_private->context->context, CL_MEM_READ_WRITE, size), .bytes = size});
        };
        Buffer buffer = fitting == pool.rend() ? made() : *fitting;
        if (fitting != pool.rend())
            pool.erase(std::next(fitting).base());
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

Result<BufferPtr> Device::allocateGuarded(qint64 bytes, qint64 margin)
{
    return guarded([&]() -> Result<BufferPtr> {
        // A sub-buffer must start at a multiple of the device's alignment.
        margin = bytes + 2 * margin + 8192 > info().allocationBytes ? 0 : (margin + 4095) / 4096 * 4096;
        cl::Buffer memory(m_private->context->context, CL_MEM_READ_WRITE, bytes + 2 * margin);
        if (bytes % 4 == 0)
            m_private->queue.enqueueFillBuffer(memory, cl_uint(0), 0, bytes + 2 * margin);
        else
            m_private->queue.enqueueFillBuffer(memory, cl_uchar(0), 0, bytes + 2 * margin);
        Buffer buffer{.memory = memory, .bytes = bytes, .offset = size_t(margin)};
        if (const cl_buffer_region part{size_t(margin), size_t(bytes)}; margin > 0)
            buffer.memory = memory.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &part);
        return std::make_shared<Buffer>(m_private->counted(buffer));
    });
}

Result<> Device::write(const BufferPtr &buffer, const void *data, qint64 bytes)
{
    return guarded([&]() -> Result<> {
        m_private->queue.enqueueWriteBuffer(buffer->memory, CL_TRUE, 0, bytes, data);
        return {};
    });
}

Result<QByteArray> Device::read(const BufferPtr &buffer, qint64 bytes)
{
    return guarded([&]() -> Result<QByteArray> {
        QByteArray data(bytes, Qt::Uninitialized);
        m_private->queue.enqueueReadBuffer(buffer->memory, CL_TRUE, 0, bytes, data.data());
        return data;
    });
}

Result<> Device::fill(const BufferPtr &buffer, qint64 bytes, const QByteArray &pattern)
{
    // The C++ binding takes only patterns whose size is known when compiling.
    const cl_int code = clEnqueueFillBuffer(m_private->queue(), buffer->memory(), pattern.constData(), pattern.size(),
                                            0, bytes, 0, nullptr, nullptr);
    return code == CL_SUCCESS ? Result<>() : fail(toError({code, "clEnqueueFillBuffer"}));
}

Result<> Device::copy(const BufferPtr &from, int width, const QRect &part, int bytesPerPixel, const BufferPtr &to)
{
    return guarded([&]() -> Result<> {
        const size_t stride = size_t(width) * bytesPerPixel;
        Triple source = origin(part.topLeft(), bytesPerPixel);
        source[0] += from->offset;
        if (part.width() == width)
            m_private->queue.enqueueCopyBuffer(from->whole, to->whole, from->offset + part.top() * stride, to->offset,
                                               part.height() * stride);
        else
            m_private->queue.enqueueCopyBufferRect(from->whole, to->whole, source, {to->offset, 0, 0},
                                                   extent(part.size(), bytesPerPixel), stride, 0, 0, 0);
        return {};
    });
}

DeviceUse Device::use()
{
    DeviceUse all = m_private->use;
    const ProgramCache::Counts counts = m_private->programs.counts();
    all.objects += counts.held;
    all.programsCompiled = counts.compiled;
    all.programsFound = counts.found;
    return all;
}

Result<double> Device::copyRate()
{
    const qint64 bytes = std::min<qint64>(96 << 20, info().allocationBytes);
    PK_TRY(from, allocateGuarded(bytes, 0));
    PK_TRY(to, allocateGuarded(bytes, 0));
    PK_CHECK(guarded([&]() -> Result<> {
        for (int round = 0; round < 5; ++round)
            m_private->queue.enqueueCopyBuffer(from->memory, to->memory, 0, 0, bytes, nullptr, m_private->track({}));
        return {};
    }));
    PK_TRY(timings, finish());
    std::ranges::sort(timings, {}, &Timing::durationNs);
    return 2e9 * double(bytes) / double(std::max<qint64>(timings[timings.size() / 2].durationNs, 1));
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
            // A driver that allocates lazily reports a lack of memory only here.
            if (const cl_int status = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(); status < 0)
                throw cl::Error(status, "a queued command");
            // The device has its own clock. Convert to the host's by aligning the two at the moment the command was
            // queued.
            const cl_ulong start = event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
            timing.startNs += qint64(start - event.getProfilingInfo<CL_PROFILING_COMMAND_QUEUED>());
            timing.durationNs = qint64(event.getProfilingInfo<CL_PROFILING_COMMAND_END>() - start);
            timings << timing;
        }
        return timings;
    });
}

} // namespace pixkiln
