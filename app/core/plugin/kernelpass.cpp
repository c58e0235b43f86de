#include "core/plugin/kernelpass.h"

namespace pixkiln {

QList<const KernelLaunch *> KernelPass::allLaunches() const
{
    QList<const KernelLaunch *> all{&launch};
    for (qsizetype next = 0; next < all.size(); ++next) {
        for (const KernelLaunch &inner : all[next]->launches)
            all << &inner;
    }
    return all;
}

bool KernelPass::passesAsPixels(int index) const
{
    return std::ranges::any_of(allLaunches(), [=](const KernelLaunch *one) {
        return std::ranges::any_of(one->arguments, [=](const KernelArgument &argument) {
            return argument.kind == KernelArgument::Kind::Pixels && argument.index == index;
        });
    });
}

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
