#include "core/plugin/kernelpass.h"

namespace pixkiln {

bool KernelPass::hasBlueFirst(PixelForm form, ChannelOrder stepOrder) const
{
    const ChannelOrder chosen = stepOrder == ChannelOrder::Usual ? order : stepOrder;
    return chosen == ChannelOrder::Usual ? form.blueFirst : chosen == ChannelOrder::Bgra;
}

ChannelOrder swappedOrder(const Filter &filter)
{
    for (const Pass &pass : filter.passes) {
        if (const KernelPass *kernel = pass.kernel.get()) {
            const PixelForm form = kernel->inputs.isEmpty() ? kernel->output : kernel->inputs.first().form;
            return kernel->hasBlueFirst(form, ChannelOrder::Usual) ? ChannelOrder::Rgba : ChannelOrder::Bgra;
        }
    }
    return ChannelOrder::Usual;
}

} // namespace pixkiln
