// Transfers of pictures to and from the device.

#include "core/base/limits.h"
#include "device/device_p.h"

#include <cstring>
#include <future>

namespace pixkiln {
namespace {

constexpr qint64 slotBytes = 4 << 20;
constexpr int mostLanes = 4;
constexpr int slotsInLane = 2;

} // namespace

Result<BufferPtr> Device::wrap(const std::shared_ptr<SharedMemory> &memory, SharedMemory::Access access)
{
    return guarded([&]() -> Result<BufferPtr> {
        // Intel's and AMD's graphics drivers pin the pages for writing unless told that the host only reads them, and
        // that fails on a read-only mapping. They also copy a buffer whose size is not a multiple of 64; the memory is
        // made of whole pages, so rounding up stays inside it.
        const cl_mem_flags flags =
            access == SharedMemory::Access::Read ? CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY : CL_MEM_READ_WRITE;
        const cl::Buffer buffer(m_private->context->context, flags | CL_MEM_USE_HOST_PTR,
                                (memory->size() + 63) / 64 * 64, memory->data());
        return std::make_shared<Buffer>(m_private->counted({memory, buffer, qint64(memory->size())}));
    });
}

Result<> Device::handOver(const BufferPtr &wrapped, Timing what)
{
    return guarded([&]() -> Result<> {
        cl::CommandQueue &queue = m_private->queue;
        // No data is copied, so report no transfer rate.
        what.pixels = what.bytes = 0;
        if (what.category == Timing::Category::Upload) {
            queue.enqueueMigrateMemObjects({wrapped->memory}, 0, nullptr, m_private->track(std::move(what)));
        } else {
            // Mesa's rusticl 22.3 refuses to unmap before the map has finished, so this one blocks.
            void *mapped = queue.enqueueMapBuffer(wrapped->memory, CL_TRUE, CL_MAP_READ, 0, wrapped->bytes, nullptr,
                                                  m_private->track(std::move(what)));
            queue.enqueueUnmapMemObject(wrapped->memory, mapped);
        }
        return {};
    });
}

// Shared memory is pageable, and drivers transfer that several times more slowly than pinned memory. So the picture
// goes in bands through pinned staging slots. Each of a few threads has two slots, and copies to or from one while the
// other is being transferred.
Result<> Device::Private::transfer(bool up, Image image, const QRect &part, const Buffer &buffer, const Timing &what)
{
    static_assert(slotBytes >= qint64(limits::pictureSide) * bytesPerPixel(Depth::Float));
    if (!staged) {
        constexpr qint64 bytes = slotBytes * slotsInLane * mostLanes;
        staging = cl::Buffer(context->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes);
        staged = static_cast<uchar *>(queue.enqueueMapBuffer(staging, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes));
    }
    const qint64 pixel = bytesPerPixel(image.depth()), rowBytes = part.width() * pixel;
    const qint64 bandBytes =
        std::clamp<qint64>(rowBytes * part.height() / (slotsInLane * mostLanes), 1 << 20, slotBytes);
    const int rows = int(std::max<qint64>(bandBytes / rowBytes, 1)), bands = (part.height() + rows - 1) / rows;
    const int lanes = std::clamp(int(std::thread::hardware_concurrency()), 1, std::min(bands, mostLanes));

    const auto runLane = [&](int lane) {
        const auto rowsOf = [&](int band) { return std::min(rows, part.height() - band * rows); };
        const auto slotOf = [&](int band) {
            return staged + (lane * slotsInLane + band / lanes % slotsInLane) * slotBytes;
        };
        const auto send = [&](int band) {
            Timing timing = what;
            timing.pixels = qint64(part.width()) * rowsOf(band);
            timing.bytes = rowBytes * rowsOf(band);
            cl::Event *event = track(timing);
            if (up)
                queue.enqueueWriteBuffer(buffer.memory, CL_FALSE, band * rows * rowBytes, timing.bytes, slotOf(band),
                                         nullptr, event);
            else
                queue.enqueueReadBuffer(buffer.memory, CL_FALSE, band * rows * rowBytes, timing.bytes, slotOf(band),
                                        nullptr, event);
            queue.flush();
            return *event;
        };
        const auto copyOnHost = [&](int band) {
            for (int y = 0; y < rowsOf(band); ++y) {
                uchar *row = image.row(part.top() + band * rows + y) + part.left() * pixel,
                      *slot = slotOf(band) + y * rowBytes;
                std::memcpy(up ? slot : row, up ? row : slot, rowBytes);
            }
        };
        cl::Event earlier;
        for (int band = lane; band < bands + lanes; band += lanes) {
            if (up && band < bands)
                copyOnHost(band);
            const cl::Event latest = band < bands ? send(band) : cl::Event();
            if (earlier()) {
                earlier.wait();
                if (!up)
                    copyOnHost(band - lanes);
            }
            earlier = latest;
        }
    };
    std::vector<std::future<void>> others;
    for (int lane = 1; lane < lanes; ++lane)
        others.push_back(std::async(std::launch::async, runLane, lane));
    runLane(0);
    for (std::future<void> &other : others)
        other.get();
    return {};
}

Result<> Device::upload(const Image &image, const QRect &part, const BufferPtr &buffer, const Timing &what)
{
    return guarded([&] { return m_private->transfer(true, image, part, *buffer, what); });
}

Result<> Device::download(const BufferPtr &buffer, Image &image, const QRect &part, const Timing &what)
{
    return guarded([&] { return m_private->transfer(false, image, part, *buffer, what); });
}

} // namespace pixkiln
