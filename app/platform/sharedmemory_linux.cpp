#include "platform/sharedmemory.h"

#include "core/base/text.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <fcntl.h>
#include <linux/magic.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace pixkiln {
namespace {

constexpr size_t pageBytes = 4096, hugePageBytes = 2 << 20;
/// MADV_COLLAPSE, which the headers of older C libraries lack.
constexpr int collapseIntoHugePage = 25;
constexpr int allSeals = F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE;

tl::unexpected<Error> systemError(size_t size)
{
    const QString cause = qt_error_string(errno);
    return fail(Error::Kind::Limit,
                Text::tr("cannot get %1 MB of memory: %2").arg(std::max<size_t>(size >> 20, 1)).arg(cause));
}

Handle reopenedForReading(const Handle &handle)
{
    const QByteArray path = "/proc/self/fd/" + QByteArray::number(handle.get());
    return Handle(::open(path.constData(), O_RDONLY | O_CLOEXEC));
}

/// Maps the memory at a multiple of the size of a huge page, since it cannot have huge pages anywhere else.
void *mapAligned(const Handle &handle, size_t size, int protection)
{
    if (size < hugePageBytes)
        return ::mmap(nullptr, size, protection, MAP_SHARED, handle.get(), 0);
    const size_t used = (size + pageBytes - 1) / pageBytes * pageBytes;
    auto *room =
        static_cast<char *>(::mmap(nullptr, used + hugePageBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    if (room == MAP_FAILED)
        return MAP_FAILED;
    const size_t before = -reinterpret_cast<size_t>(room) % hugePageBytes;
    void *data = ::mmap(room + before, size, protection, MAP_SHARED | MAP_FIXED, handle.get(), 0);
    if (data == MAP_FAILED) {
        ::munmap(room, used + hugePageBytes);
        return MAP_FAILED;
    }
    if (before > 0)
        ::munmap(room, before);
    ::munmap(room + before + used, hugePageBytes - before);
    return data;
}

} // namespace

Handle::~Handle()
{
    if (m_descriptor >= 0)
        ::close(m_descriptor);
}

Handle Handle::duplicate(int descriptor)
{
    return Handle(::fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
}

SharedMemory::SharedMemory(Handle handle, uchar *data, size_t size, Access access)
    : m_handle(std::move(handle)), m_data(data), m_size(size), m_access(access)
{
    static std::atomic<quint64> lastId;
    m_id = ++lastId;
}

SharedMemory::~SharedMemory()
{
    ::munmap(m_data, m_size);
}

Result<std::shared_ptr<SharedMemory>> SharedMemory::create(size_t size)
{
    size = (size + pageBytes - 1) / pageBytes * pageBytes;
    // Use memfd rather than /dev/shm, which is small in containers and whose files outlive a crash.
    Handle handle(::memfd_create("pixkiln", MFD_CLOEXEC | MFD_ALLOW_SEALING));
    if (!handle || ::ftruncate(handle.get(), off_t(size)) != 0
        || ::fcntl(handle.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) != 0)
        return systemError(size);
    return open(std::move(handle), Access::Write);
}

Result<std::shared_ptr<SharedMemory>> SharedMemory::open(Handle handle, Access access)
{
    struct stat status = {};
    if (::fstat(handle.get(), &status) != 0)
        return systemError(0);
    const auto size = size_t(status.st_size);
    void *data = mapAligned(handle, size, PROT_READ | (access == Access::Write ? PROT_WRITE : 0));
    if (data == MAP_FAILED)
        return systemError(size);
    return std::shared_ptr<SharedMemory>(new SharedMemory(std::move(handle), static_cast<uchar *>(data), size, access));
}

Result<std::shared_ptr<SharedMemory>> SharedMemory::openSealed(const Handle &handle)
{
    // Memory of huge pages can be sealed too, but touching it ends a process when the system has none left.
    struct statfs system = {};
    const int seals = ::fcntl(handle.get(), F_GET_SEALS);
    if (seals < 0 || (seals & allSeals) != allSeals || ::fstatfs(handle.get(), &system) != 0
        || system.f_type != TMPFS_MAGIC)
        return fail(Error::Kind::Invalid, Text::tr("its memory is not sealed"));
    // Before 6.7, Linux maps sealed memory only through a handle that is not for writing.
    Handle readable = reopenedForReading(handle);
    if (!readable)
        return systemError(0);
    return open(std::move(readable), Access::Read);
}

Result<Handle> SharedMemory::seal(std::shared_ptr<SharedMemory> memory)
{
    Q_ASSERT(memory.use_count() == 1);
    Handle handle = std::move(memory->m_handle);
    const size_t size = memory->size();
    memory.reset();
    if (::fcntl(handle.get(), F_ADD_SEALS, allSeals) != 0)
        return systemError(size);
    return handle;
}

Result<Handle> SharedMemory::sealedCopy(QByteArrayView bytes)
{
    Handle handle(::memfd_create("pixkiln", MFD_CLOEXEC | MFD_ALLOW_SEALING));
    for (QByteArrayView rest = bytes; !rest.isEmpty();) {
        const ssize_t count = ::write(handle.get(), rest.data(), size_t(rest.size()));
        if (count < 0)
            return systemError(size_t(bytes.size()));
        rest = rest.sliced(count);
    }
    if (::fcntl(handle.get(), F_ADD_SEALS, allSeals) != 0)
        return systemError(size_t(bytes.size()));
    return handle;
}

Result<Handle> SharedMemory::share(Access access) const
{
    // The holder of a read-only handle could reopen it for writing, so seal the memory. Existing mappings stay
    // writable.
    if (access == Access::Read)
        ::fcntl(m_handle.get(), F_ADD_SEALS, F_SEAL_FUTURE_WRITE);
    Handle handle = access == Access::Read ? reopenedForReading(m_handle) : Handle::duplicate(m_handle.get());
    if (!handle)
        return systemError(m_size);
    return handle;
}

void SharedMemory::populate() const
{
    // Shared memory gets no huge pages unless it asks, and small ones take six times as long to get and to give back.
    // Linux makes a huge page of a range that has at least one page. Both requests are only hints: Linux before 6.1
    // rejects the one, and before 5.14 the other too, and the pages then fault in as usual.
    const int advice = m_access == Access::Write ? MADV_POPULATE_WRITE : MADV_POPULATE_READ;
    for (size_t offset = 0; offset < m_size; offset += hugePageBytes) {
        const size_t bytes = std::min(hugePageBytes, m_size - offset);
        ::madvise(m_data + offset, pageBytes, advice);
        if (bytes < hugePageBytes || ::madvise(m_data + offset, bytes, collapseIntoHugePage) != 0)
            ::madvise(m_data + offset, bytes, advice);
    }
}

} // namespace pixkiln
