#pragma once

#include "core/base/result.h"

#include <QByteArrayView>

#include <cstddef>
#include <memory>
#include <utility>

namespace pixkiln {

/// An operating system handle that closes itself.
class Handle
{
public:
    Handle() = default;
    explicit Handle(int descriptor) : m_descriptor(descriptor) {}
    Handle(Handle &&other) noexcept : m_descriptor(std::exchange(other.m_descriptor, -1)) {}
    Handle &operator=(Handle &&other) noexcept
    {
        std::swap(m_descriptor, other.m_descriptor);
        return *this;
    }
    ~Handle();

    /// A second handle to the same thing. Invalid if the process has no handles left.
    static Handle duplicate(int descriptor);

    int get() const { return m_descriptor; }
    /// Leaves the closing to someone else.
    int release() { return std::exchange(m_descriptor, -1); }
    explicit operator bool() const { return m_descriptor >= 0; }

private:
    int m_descriptor = -1;
};

/// Page-aligned memory of a fixed size that another process can map. It is anonymous, so it is freed when its last user
/// releases it.
class SharedMemory
{
public:
    enum class Access { Read, Write };

    /// Zero-filled. Pages take up memory only once they are touched.
    static Result<std::shared_ptr<SharedMemory>> create(size_t size);
    /// Maps what another process has shared.
    static Result<std::shared_ptr<SharedMemory>> open(Handle handle, Access access);
    /// Maps, for reading, what a process that is not trusted has handed over. Refuses it unless it is sealed, so that
    /// nobody can change it or take it away afterward.
    static Result<std::shared_ptr<SharedMemory>> openSealed(const Handle &handle);

    /// Unmaps `memory`, which must have no other owner, and seals it.
    static Result<Handle> seal(std::shared_ptr<SharedMemory> memory);
    /// Sealed memory of exactly these bytes, which can also be read like a file.
    static Result<Handle> sealedCopy(QByteArrayView bytes);

    ~SharedMemory();
    Q_DISABLE_COPY_MOVE(SharedMemory)

    /// A handle for another process, which can neither resize the memory nor, with Access::Read, write to it.
    Result<Handle> share(Access access) const;
    /// Maps every page in one go, which is faster than faulting them in one by one.
    void populate() const;

    uchar *data() const { return m_data; }
    size_t size() const { return m_size; }
    /// Unique within this process.
    quint64 id() const { return m_id; }

private:
    SharedMemory(Handle handle, uchar *data, size_t size, Access access);

    Handle m_handle;
    uchar *m_data;
    size_t m_size;
    Access m_access;
    quint64 m_id;
};

} // namespace pixkiln
