#include "plan/schedules/handwritten.h"

#include "plan/schedules/point.h"

namespace pixkiln {

NodeId addHandWritten(const Operations &operations, const KernelCall &call, QSize size,
                      const std::vector<Input> &inputs)
{
    const KernelPass &kernel = call.kernel();
    const auto conversion = [&](const char *name, PixelForm form) {
        const bool swaps = kernel.hasBlueFirst(form, call.step.order) != (form.channel == PixelForm::Channel::Byte);
        const bool clamps = kernel.clampOutput && call.watch == Inspection::Watch::None;
        return engineFunction(name, {float(swaps), float(form.channel == PixelForm::Channel::Short), float(clamps)});
    };
    const auto placed = std::make_shared<KernelCall>(call);
    const bool feeds =
        std::ranges::any_of(kernel.allLaunches(), [](const KernelLaunch *one) { return one->feed >= 0; });
    Node node{.maker = placed,
              .function = {.filter = call.filter, .pass = call.pass, .isRewritten = call.hasBufferImages},
              .size = size,
              .format = Format(kernel.output.channel),
              .storage = call.pass->reach[0].isNull() ? Storage::Untiled : Storage::Exact};
    for (qsizetype i = 0; i < std::ssize(inputs); ++i) {
        const PixelForm form = i < kernel.inputs.size() ? kernel.inputs[i].form : kernel.output;
        Node staged = pointNode(operations, conversion("pk_to_kernel", form), operations[inputs[i].node].size);
        staged.inputs = {{inputs[i].node, Input::Access::Pixel}};
        // A buffer that stands in for an image of floats can keep the picture's own 8 or 16 bits.
        const Format stored = operations[inputs[i].node].format;
        const bool staysSmall = call.hasBufferImages && form.channel == PixelForm::Channel::Float
                                && stored < Format::Float && i < kernel.inputs.size() && !feeds
                                && !kernel.passesAsPixels(int(i));
        staged.format = staysSmall ? stored : Format(form.channel);
        placed->layouts << (!staysSmall               ? ImageLayout(form.channel)
                            : stored == Format::Bits8 ? ImageLayout::Unorm8Bgra
                                                      : ImageLayout::Unorm16);
        staged.storage = Storage::Exact;
        node.inputs.push_back({operations.add(std::move(staged)), Input::Access::Schedule, inputs[i].footprint});
    }
    return applyFunction(operations, conversion("pk_from_kernel", kernel.output), operations.add(std::move(node)));
}

} // namespace pixkiln
