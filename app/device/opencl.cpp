#include "device/opencl.h"

#include "core/base/text.h"
#include "device/device.h"
#include "platform/module.h"

#include <QVersionNumber>

namespace pixkiln {
namespace {

/// Some drivers count the closing NUL as part of the text.
QString text(const std::string &value)
{
    return QString::fromUtf8(value.c_str()).trimmed();
}

QString rejectionOf(const cl::Device &device, const DeviceInfo &info)
{
    const QString language = text(device.getInfo<CL_DEVICE_OPENCL_C_VERSION>());
    if (!device.getInfo<CL_DEVICE_AVAILABLE>())
        return Text::tr("the driver says that it is not available");
    if (!device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>())
        return Text::tr("it has no compiler");
    if (QVersionNumber::fromString(language.section(' ', 2, 2)) < QVersionNumber(1, 2))
        return Text::tr("it offers %1, and Pixkiln needs 1.2").arg(language);
    if (!device.getInfo<CL_DEVICE_ENDIAN_LITTLE>())
        return Text::tr("it is big-endian");
    if (info.allocationBytes < 128 << 20)
        return Text::tr("its largest buffer is %1 MB, and Pixkiln needs 128").arg(info.allocationBytes >> 20);
    return {};
}

void describe(const cl::Device &device, DeviceInfo &info)
{
    const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
    info.name = text(device.getInfo<CL_DEVICE_NAME>());
    info.vendor = text(device.getInfo<CL_DEVICE_VENDOR>());
    info.version = text(device.getInfo<CL_DEVICE_VERSION>());
    info.driver = text(device.getInfo<CL_DRIVER_VERSION>());
    info.type = (type & CL_DEVICE_TYPE_CPU) ? "cpu" : (type & CL_DEVICE_TYPE_GPU) ? "gpu" : "accelerator";
    info.computeUnits = int(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
    info.clockMhz = int(device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>());
    info.memoryBytes = qint64(device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>());
    info.allocationBytes = qint64(device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>());
    info.localBytes = qint64(device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>());
    info.workGroupSize = int(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>());
    if (device.getInfo<CL_DEVICE_IMAGE_SUPPORT>())
        info.imageSize = {int(device.getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>()),
                          int(device.getInfo<CL_DEVICE_IMAGE2D_MAX_HEIGHT>())};
    cl_bool unified = CL_FALSE;
    device.getInfo(CL_DEVICE_HOST_UNIFIED_MEMORY, &unified);
    info.sharesHostMemory = unified;
    info.extensions = text(device.getInfo<CL_DEVICE_EXTENSIONS>()).split(' ', Qt::SkipEmptyParts);
    if (info.extensions.contains("cl_khr_device_uuid")
        && info.extensions.contains("cl_khr_external_memory_opaque_fd")) {
        std::array<char, CL_UUID_SIZE_KHR> uuid{};
        if (clGetDeviceInfo(device(), CL_DEVICE_UUID_KHR, uuid.size(), uuid.data(), nullptr) == CL_SUCCESS)
            info.uuid = QByteArray(uuid.data(), uuid.size());
    }
    // Only NVIDIA's driver says whether a display is attached.
    info.drivesDisplay = (type & CL_DEVICE_TYPE_GPU)
                         && (!info.extensions.contains("cl_nv_device_attribute_query")
                             || device.getInfo<CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV>());
    info.rejection = rejectionOf(device, info);
}

/// The loader drops a driver without a word, so take the same steps to learn why. They are those of the extension
/// cl_khr_icd.
Result<> checkDriver(const InstalledDriver &driver)
{
    if (driver.library.isEmpty())
        return fail(Error::Kind::File, Text::tr("the file cannot be read, or names no library"));
    PK_TRY(lookUp, loadFunction(driver.library, "clGetExtensionFunctionAddress"));
    void *listPlatforms = reinterpret_cast<void *(*)(const char *)>(lookUp)("clIcdGetPlatformIDsKHR");
    cl_uint count = 0;
    if (listPlatforms)
        reinterpret_cast<decltype(&clGetPlatformIDs)>(listPlatforms)(0, nullptr, &count);
    if (count == 0)
        return fail(Error::Kind::NoDevice, Text::tr("this driver found no device"));
    return {};
}

} // namespace

std::vector<FoundDevice> findDevices(const QList<InstalledDriver> &drivers)
{
    std::vector<cl::Platform> platforms;
    try {
        cl::Platform::get(&platforms);
    } catch (const cl::Error &) {
        // The loader reports "no platform" as an error.
        platforms.clear();
    }
    std::vector<FoundDevice> found;
    const auto add = [&](const QString &platform, const cl::Device &device) -> DeviceInfo & {
        found.push_back({{.index = int(found.size()), .name = platform, .platform = platform}, device});
        return found.back().info;
    };
    for (const cl::Platform &platform : platforms) {
        QString name = Text::tr("unnamed platform");
        std::vector<cl::Device> devices;
        try {
            name = text(platform.getInfo<CL_PLATFORM_NAME>());
            platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
            if (devices.empty())
                add(name, {}).rejection = Text::tr("this driver found no device");
        } catch (const cl::Error &error) {
            add(name, {}).rejection = toError(error).message;
        }
        for (const cl::Device &device : devices) {
            DeviceInfo &info = add(name, device);
            try {
                describe(device, info);
            } catch (const cl::Error &error) {
                info.rejection = toError(error).message;
            }
        }
    }
    for (const InstalledDriver &driver : drivers)
        if (const Result<> loaded = checkDriver(driver); !loaded)
            add(driver.name, {}).rejection = loaded.error().message;
    return found;
}

QStringList imageFormatsOf(const DeviceContext &context)
{
    // In the order of OpenCL's enum values.
    static const QStringList orders = QString("R A RG RA RGB RGBA BGRA ARGB INTENSITY LUMINANCE").split(' ');
    static const QStringList types =
        QString("SNORM_INT8 SNORM_INT16 UNORM_INT8 UNORM_INT16 UNORM_SHORT_565 UNORM_SHORT_555 "
                "UNORM_INT_101010 SIGNED_INT8 SIGNED_INT16 SIGNED_INT32 UNSIGNED_INT8 "
                "UNSIGNED_INT16 UNSIGNED_INT32 HALF_FLOAT FLOAT")
            .split(' ');
    std::vector<cl::ImageFormat> formats;
    if (!context.info.imageSize.isEmpty())
        context.context.getSupportedImageFormats(CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D, &formats);
    QStringList names;
    for (const cl::ImageFormat &format : formats) {
        const QString order = orders.value(format.image_channel_order - CL_R),
                      type = types.value(format.image_channel_data_type - CL_SNORM_INT8);
        if (!order.isEmpty() && !type.isEmpty())
            names << order + ' ' + type;
    }
    return names;
}

QString errorName(cl_int code)
{
#define PK_NAMED(name)                                                                                                 \
    {                                                                                                                  \
        name, #name                                                                                                    \
    }
    static const QHash<cl_int, const char *> names{PK_NAMED(CL_DEVICE_NOT_FOUND),
                                                   PK_NAMED(CL_DEVICE_NOT_AVAILABLE),
                                                   PK_NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
                                                   PK_NAMED(CL_OUT_OF_RESOURCES),
                                                   PK_NAMED(CL_OUT_OF_HOST_MEMORY),
                                                   PK_NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED),
                                                   PK_NAMED(CL_MAP_FAILURE),
                                                   PK_NAMED(CL_BUILD_PROGRAM_FAILURE),
                                                   PK_NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
                                                   PK_NAMED(CL_INVALID_VALUE),
                                                   PK_NAMED(CL_INVALID_COMMAND_QUEUE),
                                                   PK_NAMED(CL_INVALID_MEM_OBJECT),
                                                   PK_NAMED(CL_INVALID_IMAGE_SIZE),
                                                   PK_NAMED(CL_INVALID_SAMPLER),
                                                   PK_NAMED(CL_INVALID_BINARY),
                                                   PK_NAMED(CL_INVALID_KERNEL_NAME),
                                                   PK_NAMED(CL_INVALID_ARG_INDEX),
                                                   PK_NAMED(CL_INVALID_ARG_VALUE),
                                                   PK_NAMED(CL_INVALID_ARG_SIZE),
                                                   PK_NAMED(CL_INVALID_KERNEL_ARGS),
                                                   PK_NAMED(CL_INVALID_WORK_GROUP_SIZE),
                                                   PK_NAMED(CL_INVALID_BUFFER_SIZE)};
#undef PK_NAMED
    return names.contains(code) ? QString(names[code]) : Text::tr("error %1").arg(code);
}

bool isOutOfMemory(const Error &error)
{
    return error.kind == Error::Kind::Limit && error.details.startsWith("CL_");
}

Error toError(const cl::Error &error)
{
    const QString cause = Text::tr("%1 in %2").arg(errorName(error.err()), error.what());
    // Drivers disagree on the code. NVIDIA's also uses CL_OUT_OF_RESOURCES for a kernel's fault, which
    // Device::checkHealth() tells apart.
    constexpr std::array noMemory{CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_HOST_MEMORY, CL_OUT_OF_RESOURCES,
                                  CL_INVALID_BUFFER_SIZE, CL_MAP_FAILURE};
    if (std::ranges::count(noMemory, error.err()) > 0)
        return {Error::Kind::Limit, Text::tr("the device is out of memory (%1)").arg(cause), errorName(error.err())};
    return {Error::Kind::Device, Text::tr("the OpenCL driver failed: %1").arg(cause)};
}

} // namespace pixkiln
