#include "platform/sharedmemory.h"

#include "core/base/text.h"

#include <atomic>
#include <cerrno>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace pixkiln {
namespace {

constexpr size_t pageBytes = 4096;

tl::unexpected<Error> systemError(size_t size)
{
    const QString cause = qt_error_string(errno);
    return fail(Error::Kind::Limit, Text::tr("cannot get %1 MB of memory: %2").arg(size >> 20).arg(cause));
}

} // namespace

Handle::~Handle()
{
    if (m_descriptor >= 0)
        ::close(m_descriptor);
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
    void *data =
        ::mmap(nullptr, size, PROT_READ | (access == Access::Write ? PROT_WRITE : 0), MAP_SHARED, handle.get(), 0);
    if (data == MAP_FAILED)
        return systemError(size);
    return std::shared_ptr<SharedMemory>(new SharedMemory(std::move(handle), static_cast<uchar *>(data), size, access));
}

Result<Handle> SharedMemory::share(Access access) const
{
    // The holder of a read-only handle could reopen it for writing, so seal the memory. Existing mappings stay
    // writable.
    if (access == Access::Read)
        ::fcntl(m_handle.get(), F_ADD_SEALS, F_SEAL_FUTURE_WRITE);
    const QByteArray path = "/proc/self/fd/" + QByteArray::number(m_handle.get());
    Handle handle(access == Access::Read ? ::open(path.constData(), O_RDONLY | O_CLOEXEC)
                                         : ::fcntl(m_handle.get(), F_DUPFD_CLOEXEC, 0));
    if (!handle)
        return systemError(m_size);
    return handle;
}

void SharedMemory::populate() const
{
    // This is only a hint: Linux before 5.14 rejects it, and the pages then fault in as usual. It is done in chunks,
    // because other threads cannot map memory during each call.
    constexpr size_t pieceBytes = 2 << 20;
    for (size_t offset = 0; offset < m_size; offset += pieceBytes)
        ::madvise(m_data + offset, std::min(pieceBytes, m_size - offset),
                  m_access == Access::Write ? MADV_POPULATE_WRITE : MADV_POPULATE_READ);
}

} // namespace pixkiln
