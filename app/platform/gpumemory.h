#pragma once

#include "platform/sharedmemory.h"

namespace pixkiln {

/// Memory on a graphics card that OpenCL in one process and OpenGL in another can both use. Only Vulkan can make such
/// memory, so it is loaded for this alone, on first use.
class GpuMemory
{
public:
    /// `gpu` is the card's UUID. This fails if Vulkan is not installed, or does not offer that card.
    static Result<std::shared_ptr<GpuMemory>> create(const QByteArray &gpu, size_t size);
    ~GpuMemory();
    Q_DISABLE_COPY_MOVE(GpuMemory)

    /// A new handle, which a driver takes over when it imports the memory.
    Result<Handle> share() const;
    size_t size() const { return m_size; }
    /// Unique within this process, and never 0.
    qint64 id() const { return m_id; }

private:
    struct Allocation;
    GpuMemory(std::unique_ptr<Allocation> allocation, size_t size);

    std::unique_ptr<Allocation> m_allocation;
    size_t m_size;
    qint64 m_id;
};

} // namespace pixkiln
