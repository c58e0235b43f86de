#include "worker/handwritten.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "plan/tiles.h"

#include <cmath>

namespace pixkiln {
namespace {

using Kind = KernelArgument::Kind;
using Show = ScratchBuffer::Show;

Result<VolumeArgument> cubeVolume(const Image &packed)
{
    // See packLut() in core/image/lut.cpp for the layout.
    const auto *floats = reinterpret_cast<const float *>(packed.row(0));
    const int side = int(floats[11]);
    if (floats[3] > 0 || side < 2)
        return fail(Error::Kind::Unsupported, Text::tr("only a 3D LUT without a shaper can be a volume"));
    const float *first = floats + 16;
    auto entries = std::make_shared<std::vector<float>>(first, first + 4LL * side * side * side);
    for (size_t alpha = 3; alpha < entries->size(); alpha += 4)
        (*entries)[alpha] = 1;
    return VolumeArgument{entries, {side, side}, side};
}

Result<VolumeArgument> stackVolume(const QList<Image> &slices, qint64 mostBytes)
{
    const QSize size = slices.first().size();
    if (std::ranges::count(slices, size, &Image::size) != slices.size())
        return fail(Error::Kind::Invalid, Text::tr("the pictures of a volume must have one size"));
    if (areaOf({{}, size}) * slices.size() * 16 > mostBytes)
        return fail(Error::Kind::Limit, Text::tr("the volume is past the device's largest buffer"));
    // OpenCL wants two slices or more.
    const QList<Image> all = slices.size() == 1 ? slices + slices : slices;
    auto floats = std::make_shared<std::vector<float>>();
    for (const Image &slice : all) {
        for (int y = 0; y < size.height(); ++y) {
            for (int x = 0; x < size.width(); ++x) {
                const Color color = slice.pixel(x, y);
                floats->insert(floats->end(), {float(color.r), float(color.g), float(color.b), float(color.a)});
            }
        }
    }
    return VolumeArgument{floats, size, int(all.size())};
}

class Runner
{
public:
    Runner(Device &device, const HandWrittenRun &run)
        : m_device(device), m_run(run), m_kernel(run.call.kernel()),
          m_numbers(run.call, run.call.pass->reach[0].isNull() ? QRect() : run.canvas)
    {
    }

    Result<QList<Readback>> run()
    {
        PK_CHECK(preparePictures());
        for (const ScratchBuffer &buffer : m_kernel.buffers) {
            const qint64 most = m_device.info().allocationBytes / buffer.type.bytes();
            PK_TRY(count,
                   m_numbers.count(buffer.count, 1, most, Text::tr("the count of buffer \"%1\"").arg(buffer.name)));
            const qint64 bytes = count * buffer.type.bytes();
            PK_TRY(memory, allocateGuarded(bytes, bytes / std::max(m_run.canvas.height(), 16)));
            m_buffers.emplace_back(memory, count);
        }
        PK_CHECK(perform(m_kernel.launch, 0, 0, 1));

        QList<Readback> readbacks;
        for (qsizetype i = 0; i < m_kernel.buffers.size(); ++i)
            PK_CHECK(show(m_kernel.buffers[i], m_buffers[i].first, m_buffers[i].second, readbacks));
        const QRect part = m_run.out.region.translated(-m_run.canvas.topLeft());
        if (m_output != m_run.out.buffer)
            PK_CHECK(m_device.copy(m_output, m_run.canvas.width(), part, m_kernel.output.bytes(), m_run.out.buffer));
        return readbacks;
    }

private:
    /// Allocates a buffer with guard zones. Many kernels read a few rows out of bounds, which happens to work on their
    /// author's GPU, and the guard zones make it work here too. They are omitted under Oclgrind, whose purpose is to
    /// catch such reads.
    Result<BufferPtr> allocateGuarded(qint64 bytes, qint64 rowBytes = 0)
    {
        const bool lenient = m_device.info().platform != "Oclgrind";
        return m_device.allocateGuarded(bytes, lenient ? 16 * rowBytes + 4096 : 0);
    }

    Result<> prepareOutput()
    {
        const QSize size = m_run.canvas.size();
        const qint64 pixel = m_kernel.output.bytes(), bytes = areaOf(m_run.canvas) * pixel;
        // Nothing can be written beyond an image, so it needs no guard, and no memory that is slow for being new.
        const bool needsGuard = m_kernel.passesAsPixels(KernelArgument::output);
        PK_TRY(output, needsGuard                         ? allocateGuarded(bytes, size.width() * pixel)
                       : m_run.canvas == m_run.out.region ? m_run.out.buffer
                                                          : m_device.allocate(bytes));
        m_output = output;
        if (m_kernel.startsAsCopy)
            return m_device.copy(m_run.inputs.back().buffer, size.width(), {{}, size}, int(pixel), output);
        if (m_run.call.watch == Inspection::Watch::Gaps) {
            using Lane = NumberType::Lane;
            const NumberType channel{
                std::array{Lane::Uchar, Lane::Short, Lane::Float}.at(int(m_kernel.output.channel))};
            return m_device.fill(output, bytes, channel.encode(channel.isWhole() ? 255 : 1).repeated(4));
        }
        return needsGuard ? Result<>() : m_device.fill(output, bytes, QByteArray(pixel, 0));
    }

    Result<> preparePictures()
    {
        PK_CHECK(prepareOutput());
        m_inputs.resize(m_kernel.inputs.size());
        for (qsizetype i = 0; i < m_kernel.volumes.size(); ++i) {
            const QList<Image> &slices = m_run.call.volumes[i];
            const bool isLut = m_run.call.filter->parameter(m_kernel.volumes[i])->type == Parameter::Type::Lut;
            PK_TRY(volume, isLut ? cubeVolume(slices.first()) : stackVolume(slices, m_device.info().allocationBytes));
            m_volumes.push_back(volume);
        }
        return {};
    }

    /// A private, guarded copy of an input, which the kernel may overwrite or read out of bounds.
    Result<BufferPtr> ownInput(int index)
    {
        if (!m_inputs[index]) {
            const BufferRegion &part = m_run.inputs[index];
            const int pixel = m_kernel.inputs[index].form.bytes();
            PK_TRY(copy, allocateGuarded(areaOf(part.region) * pixel, qint64(part.region.width()) * pixel));
            PK_CHECK(m_device.copy(part.buffer, part.region.width(), {{}, part.region.size()}, pixel, copy));
            m_inputs[index] = copy;
        }
        return m_inputs[index];
    }

    Result<Argument> argumentFor(const KernelArgument &argument)
    {
        const int index = argument.index;
        switch (argument.kind) {
        case Kind::Image:
            if (index == KernelArgument::output)
                return ImageArgument{m_output, m_run.canvas.size(), m_kernel.output.channel, true};
            return ImageArgument{m_inputs[index] ? m_inputs[index] : m_run.inputs[index].buffer,
                                 m_run.inputs[index].region.size(), m_kernel.inputs[index].form.channel};
        case Kind::Pixels: return index == KernelArgument::output ? m_output : ownInput(index);
        case Kind::Volume: return m_volumes[index];
        case Kind::Buffer: return m_buffers[index].first;
        case Kind::Sampler: return Sampler{argument.smooth, argument.normalized, argument.edge};
        case Kind::Local: {
            PK_TRY(count, m_numbers.count(argument.values.first(), 1, 1 << 30, Text::tr("the count of local memory")));
            return LocalArgument{count * argument.type.bytes()};
        }
        case Kind::Array: {
            const QByteArray bytes = m_numbers.bytesOf(argument);
            PK_TRY(buffer, m_device.allocateGuarded(bytes.size(), 0));
            PK_CHECK(m_device.write(buffer, bytes.constData(), bytes.size()));
            return buffer;
        }
        default: return m_numbers.bytesOf(argument);
        }
    }

    Result<std::vector<size_t>> sizesOf(const QList<Expression> &expressions, qint64 most, const QString &what) const
    {
        std::vector<size_t> sizes;
        for (const Expression &expression : expressions) {
            PK_TRY(size, m_numbers.count(expression, 1, most, what));
            sizes.push_back(size);
        }
        return sizes;
    }

    /// Turns images and samplers into what kernels/engine/images.cl takes for them.
    void passImagesAsBuffers(const KernelLaunch &launch, std::vector<Argument> &arguments) const
    {
        for (qsizetype i = 0; i < launch.arguments.size(); ++i) {
            const KernelArgument &stated = launch.arguments[i];
            if (stated.kind == Kind::Sampler)
                arguments[i] = valueArgument(int(stated.normalized) | int(stated.edge) << 1 | int(stated.smooth) << 3);
            if (stated.kind != Kind::Image)
                continue;
            const ImageArgument image = std::get<ImageArgument>(arguments[i]);
            const ImageLayout layout = image.copiesBack ? ImageLayout(image.channel) : m_run.call.layouts[stated.index];
            arguments[i] = image.buffer;
            arguments.push_back(valueArgument(std::array{image.size.width(), image.size.height(), int(layout), 0}));
        }
    }

    Result<> launchOnce(const KernelLaunch &launch)
    {
        std::vector<Argument> arguments;
        for (const KernelArgument &argument : launch.arguments) {
            PK_TRY(made, argumentFor(argument));
            arguments.push_back(made);
        }
        if (m_run.call.hasBufferImages)
            passImagesAsBuffers(launch, arguments);
        PK_TRY(all, sizesOf(launch.global, std::numeric_limits<quint32>::max(), Text::tr("a global size")));
        PK_TRY(group, sizesOf(launch.local, 1 << 16, Text::tr("a local size")));
        if (all.empty())
            all = {size_t(m_run.canvas.width()), size_t(m_run.canvas.height())};
        Timing what = m_run.what;
        if (m_kernel.functions.size() > 1)
            what.name += ": " + launch.function;
        // With several launches, we cannot know how many pixels each one handles.
        if (!m_kernel.launch.launches.isEmpty())
            what.pixels = what.bytes = 0;
        return m_device.launch(m_run.kernel, int(m_kernel.functions.indexOf(launch.function)), arguments, {all, group},
                               what);
    }

    Result<> feed(int index)
    {
        const QSize size = m_run.canvas.size();
        if (m_run.inputs[index].region.size() != size)
            return fail(Error::Kind::Invalid, Text::tr("the output cannot feed a picture of another size"));
        PK_TRY(input, ownInput(index));
        return m_device.copy(m_output, size.width(), {{}, size}, m_kernel.output.bytes(), input);
    }

    /// Runs `launch`, which accounts for the progress from `from` to `from + share`.
    Result<> perform(const KernelLaunch &launch, qint64 iteration, double from, double share)
    {
        m_numbers.setIteration(iteration);
        PK_TRY(rounds, launch.repeat.isNull()
                           ? 1
                           : m_numbers.count(launch.repeat, 0, limits::kernelLaunches, Text::tr("\"repeat\"")));
        for (qint64 round = 0; round < rounds; ++round) {
            const double each = share / double(rounds), start = from + each * double(round);
            if (++m_launches > limits::kernelLaunches)
                return fail(Error::Kind::Limit,
                            Text::tr("it repeats past the limit of %1 launches").arg(limits::kernelLaunches));
            if (round > 0)
                PK_CHECK(m_run.pause(start));
            if (round > 0 && launch.feed >= 0)
                PK_CHECK(feed(launch.feed));
            iteration = launch.repeat.isNull() ? iteration : round;
            m_numbers.setIteration(iteration);
            if (launch.launches.isEmpty())
                PK_CHECK(launchOnce(launch));
            const double part = each / double(launch.launches.size());
            for (qsizetype i = 0; i < launch.launches.size(); ++i)
                PK_CHECK(perform(launch.launches[i], iteration, start + part * double(i), part));
        }
        return {};
    }

    Result<> show(const ScratchBuffer &buffer, const BufferPtr &memory, qint64 count, QList<Readback> &readbacks)
    {
        const NumberType type = buffer.type;
        if (buffer.show == Show::No)
            return {};
        if (buffer.show == Show::Gray)
            return showAsGray(buffer, memory, count);
        if (count * type.lanes > limits::shownNumbers) {
            return fail(Error::Kind::Limit, Text::tr("buffer \"%1\" is past the limit of %2 numbers to show")
                                                .arg(buffer.name)
                                                .arg(limits::shownNumbers));
        }
        PK_TRY(bytes, m_device.read(memory, count * type.bytes()));
        Readback &shown = readbacks.emplace_back(
            Readback{m_run.what.steps.value(0), buffer.name, buffer.show == Show::Json, type.lanes});
        for (qint64 i = 0; i < count * type.lanes; ++i)
            shown.values << type.decode(bytes.constData() + i / type.lanes * type.bytes()
                                        + i % type.lanes * type.laneBytes());
        return {};
    }

    Result<> showAsGray(const ScratchBuffer &buffer, const BufferPtr &memory, qint64 count)
    {
        if (count != areaOf(m_run.canvas)) {
            return fail(Error::Kind::Invalid,
                        Text::tr("buffer \"%1\" has %2 values, but the gray picture has %3 pixels")
                            .arg(buffer.name)
                            .arg(count)
                            .arg(areaOf(m_run.canvas)));
        }
        const qint64 each = buffer.type.bytes();
        PK_TRY(bytes, m_device.read(memory, count * each));
        double white = buffer.white.isNull() ? 0 : m_numbers.evaluate(buffer.white);
        for (qint64 i = 0; i < count && buffer.white.isNull(); ++i)
            white = std::max(white, buffer.type.decode(bytes.constData() + i * each));
        std::vector<std::array<float, 4>> pixels(count);
        for (qint64 i = 0; i < count; ++i) {
            const auto gray = float(white == 0 ? 0 : buffer.type.decode(bytes.constData() + i * each) / white);
            pixels[i] = {gray, gray, gray, 1};
        }
        return m_device.write(m_output, pixels.data(), count * m_kernel.output.bytes());
    }

    Device &m_device;
    const HandWrittenRun &m_run;
    const KernelPass &m_kernel;
    KernelNumbers m_numbers;
    BufferPtr m_output;
    std::vector<BufferPtr> m_inputs; ///< Each is null until ownInput() is called for it.
    std::vector<VolumeArgument> m_volumes;
    std::vector<std::pair<BufferPtr, qint64>> m_buffers; ///< With their element counts.
    qint64 m_launches = 0;
};

} // namespace

Result<QList<Readback>> runHandWritten(Device &device, const HandWrittenRun &run)
{
    return Runner(device, run).run();
}

} // namespace pixkiln
