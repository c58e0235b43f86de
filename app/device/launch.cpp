// Sets a kernel's arguments and enqueues it.

#include "core/base/text.h"
#include "device/device_p.h"

#include <numeric>

namespace pixkiln {
namespace {

cl::NDRange rangeOf(const std::vector<size_t> &sizes)
{
    switch (sizes.size()) {
    case 0: return cl::NullRange;
    case 1: return {sizes[0]};
    case 2: return {sizes[0], sizes[1]};
    default: return {sizes[0], sizes[1], sizes[2]};
    }
}

size_t groupSize(const WorkItems &items)
{
    return std::reduce(items.group.begin(), items.group.end(), size_t(1), std::multiplies());
}

Error groupTooLarge(const Kernel::Entry &entry, const WorkItems &items, const DeviceInfo &device)
{
    return {Error::Kind::Unsupported, Text::tr("a work-group of %1 is larger than the %2 that %3 allows this kernel")
                                          .arg(groupSize(items))
                                          .arg(entry.mostInGroup)
                                          .arg(device.name)};
}

Result<> checkFit(const Kernel::Entry &entry, const std::vector<Argument> &arguments, const WorkItems &items,
                  const DeviceInfo &device)
{
    if (entry.arguments != arguments.size()) {
        return fail(Error::Kind::Invalid, Text::tr("the kernel takes %1 arguments, but plugin.json lists %2")
                                              .arg(entry.arguments)
                                              .arg(arguments.size()));
    }
    for (size_t i = 0; i < items.group.size(); ++i) {
        if (items.all[i] % items.group[i] != 0) {
            return fail(Error::Kind::Invalid, Text::tr("the global size %1 is not a multiple of the local size %2")
                                                  .arg(items.all[i])
                                                  .arg(items.group[i]));
        }
    }
    if (groupSize(items) > size_t(device.workGroupSize))
        return fail(groupTooLarge(entry, items, device));
    qint64 localBytes = 0;
    for (const Argument &argument : arguments) {
        const auto *image = std::get_if<ImageArgument>(&argument);
        if (const auto *local = std::get_if<LocalArgument>(&argument))
            localBytes += local->bytes;
        const bool needsImages = image || std::holds_alternative<VolumeArgument>(argument);
        if (needsImages && device.imageSize.isEmpty())
            return fail(Error::Kind::Unsupported, Text::tr("it needs images, which %1 does not have").arg(device.name));
        if (needsImages && device.avoids(Feature::Images)) {
            return fail(Error::Kind::Unsupported,
                        Text::tr("it needs images, and those failed the self-test on %1 (%2); choose another device")
                            .arg(device.name, device.selfTest->avoided[Feature::Images]));
        }
        if (image && image->size.boundedTo(device.imageSize) != image->size) {
            return fail(Error::Kind::Limit,
                        Text::tr("it needs the whole picture as one image, and the device's largest is %1 × %2")
                            .arg(device.imageSize.width())
                            .arg(device.imageSize.height()));
        }
    }
    if (localBytes > device.localBytes) {
        return fail(Error::Kind::Unsupported, Text::tr("it needs %1 bytes of local memory, and %2 has %3")
                                                  .arg(localBytes)
                                                  .arg(device.name)
                                                  .arg(device.localBytes));
    }
    return {};
}

template <typename... Value>
Result<> setArgument(cl::Kernel &kernel, cl_uint index, const Value &...value)
{
    try {
        kernel.setArg(index, value...);
        return {};
    } catch (const cl::Error &error) {
        return fail(Error::Kind::Invalid, Text::tr("argument %1 of the kernel is not what plugin.json says (%2)")
                                              .arg(index + 1)
                                              .arg(errorName(error.err())));
    }
}

} // namespace

int Device::mostInGroup(const KernelPtr &kernel)
{
    return kernel->entries.front().mostInGroup;
}

Result<> Device::launch(const KernelPtr &kernel, int entry, const std::vector<Argument> &arguments,
                        const WorkItems &items, Timing what)
{
    PK_CHECK(checkFit(kernel->entries[entry], arguments, items, info()));
    return guarded([&]() -> Result<> {
        cl::CommandQueue &queue = m_private->queue;
        const cl::Context &context = m_private->context->context;
        cl::Kernel &function = kernel->entries[entry].kernel;
        // Setting an argument does not retain the object, so keep these alive until the launch is queued.
        std::vector<cl::Image2D> images(arguments.size());
        std::vector<cl::Image3D> volumes;
        std::vector<cl::Sampler> samplers;
        const auto copying = [&](const char *name) {
            return m_private->track({.name = what.name + " (" + Text::tr(name) + ')', .steps = what.steps});
        };
        // Mesa's rusticl 25.0 ignores the buffer's offset in a copy from an image, so images only meet buffers that
        // have none.
        const auto withoutOffset = [&](const BufferPtr &buffer) {
            return buffer->offset == 0 ? buffer : allocate(buffer->bytes);
        };
        for (cl_uint i = 0; i < arguments.size(); ++i) {
            if (const auto *buffer = std::get_if<BufferPtr>(&arguments[i])) {
                PK_CHECK(setArgument(function, i, (*buffer)->memory));
            } else if (const auto *bytes = std::get_if<QByteArray>(&arguments[i])) {
                PK_CHECK(setArgument(function, i, size_t(bytes->size()), bytes->constData()));
            } else if (const auto *local = std::get_if<LocalArgument>(&arguments[i])) {
                PK_CHECK(setArgument(function, i, cl::Local(local->bytes)));
            } else if (const auto *image = std::get_if<ImageArgument>(&arguments[i])) {
                const cl_channel_type type =
                    std::array{CL_UNSIGNED_INT8, CL_SIGNED_INT16, CL_FLOAT}.at(int(image->channel));
                images[i] = cl::Image2D(context, CL_MEM_READ_WRITE, cl::ImageFormat(CL_RGBA, type), image->size.width(),
                                        image->size.height());
                PK_TRY(plain, withoutOffset(image->buffer));
                if (plain != image->buffer)
                    queue.enqueueCopyBuffer(image->buffer->whole, plain->whole, image->buffer->offset, 0,
                                            image->buffer->bytes);
                queue.enqueueCopyBufferToImage(plain->whole, images[i], 0, origin(), extent(image->size), nullptr,
                                               copying(QT_TRANSLATE_NOOP("pixkiln", "to image")));
                PK_CHECK(setArgument(function, i, images[i]));
            } else if (const auto *volume = std::get_if<VolumeArgument>(&arguments[i])) {
                volumes.emplace_back(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                     cl::ImageFormat(CL_RGBA, CL_FLOAT), volume->size.width(), volume->size.height(),
                                     volume->depth, 0, 0, volume->floats->data());
                PK_CHECK(setArgument(function, i, volumes.back()));
            } else {
                const auto &[smooth, normalized, edge] = std::get<Sampler>(arguments[i]);
                const std::array modes{CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT,
                                       CL_ADDRESS_CLAMP};
                samplers.emplace_back(context, normalized, modes.at(int(edge)),
                                      smooth ? CL_FILTER_LINEAR : CL_FILTER_NEAREST);
                PK_CHECK(setArgument(function, i, samplers.back()));
            }
        }
        if (!items.group.empty())
            what.group = {int(items.group[0]), items.group.size() > 1 ? int(items.group[1]) : 1};
        try {
            if (info().drivesDisplay && items.all.size() < 3)
                m_private->launchInSlices(kernel->entries[entry], items, what);
            else
                queue.enqueueNDRangeKernel(function, cl::NullRange, rangeOf(items.all), rangeOf(items.group), nullptr,
                                           m_private->track(what));
        } catch (const cl::Error &error) {
            // Some drivers run larger groups than they promise for a kernel, so that figure only explains a refusal.
            if (groupSize(items) > size_t(kernel->entries[entry].mostInGroup))
                return fail(groupTooLarge(kernel->entries[entry], items, info()));
            if (error.err() != CL_INVALID_WORK_GROUP_SIZE && error.err() != CL_INVALID_WORK_ITEM_SIZE)
                throw;
            return fail(
                Error::Kind::Invalid,
                Text::tr("the kernel or the device needs another work-group size; set \"local\" in plugin.json"));
        }
        for (size_t i = 0; i < arguments.size(); ++i) {
            if (const auto *image = std::get_if<ImageArgument>(&arguments[i]); image && image->copiesBack) {
                PK_TRY(plain, withoutOffset(image->buffer));
                queue.enqueueCopyImageToBuffer(images[i], plain->whole, origin(), extent(image->size), 0, nullptr,
                                               copying(QT_TRANSLATE_NOOP("pixkiln", "from image")));
                if (plain != image->buffer)
                    queue.enqueueCopyBuffer(plain->whole, image->buffer->whole, 0, image->buffer->offset,
                                            image->buffer->bytes);
            }
        }
        return {};
    });
}

} // namespace pixkiln
