// Memory of another API, through cl_khr_external_memory. It needs OpenCL 3.0, so its functions are looked up by name.

#include "core/base/text.h"
#include "device/device_p.h"
#include "platform/module.h"

namespace pixkiln {

Result<BufferPtr> Device::import(Handle memory, qint64 bytes)
{
    constexpr cl_ulong opaqueHandle = 0x2060, deviceList = 0x2051;
    using Create = cl_mem (*)(cl_context, const cl_ulong *, cl_mem_flags, size_t, void *, cl_int *);
    PK_TRY(create, loadFunction("libOpenCL.so.1", "clCreateBufferWithProperties"));
    const DeviceContext &context = *m_private->context;
    const std::array<cl_ulong, 6> properties{opaqueHandle, cl_ulong(memory.get()), deviceList,
                                             reinterpret_cast<cl_ulong>(context.device())};
    cl_int code = CL_SUCCESS;
    cl_mem made = reinterpret_cast<Create>(create)(context.context(), properties.data(), CL_MEM_READ_WRITE, bytes,
                                                   nullptr, &code);
    if (code != CL_SUCCESS)
        return fail(toError({code, "clCreateBufferWithProperties"}));
    memory.release();
    return std::make_shared<Buffer>(m_private->counted({.memory = cl::Buffer(made), .bytes = bytes}));
}

Result<> Device::setImportInUse(const BufferPtr &imported, bool inUse)
{
    using HandOver = cl_int (*)(cl_command_queue, cl_uint, const cl_mem *, cl_uint, const cl_event *, cl_event *);
    const char *name = inUse ? "clEnqueueAcquireExternalMemObjectsKHR" : "clEnqueueReleaseExternalMemObjectsKHR";
    return guarded([&]() -> Result<> {
        const cl::Platform platform(m_private->context->device.getInfo<CL_DEVICE_PLATFORM>());
        // Drivers that follow an early draft of the extension need no such call, and have none.
        const auto handOver = reinterpret_cast<HandOver>(clGetExtensionFunctionAddressForPlatform(platform(), name));
        if (const cl_int code =
                handOver ? handOver(m_private->queue(), 1, &imported->memory(), 0, nullptr, nullptr) : CL_SUCCESS)
            throw cl::Error(code, name);
        return {};
    });
}

} // namespace pixkiln
