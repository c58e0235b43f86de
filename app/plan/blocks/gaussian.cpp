// The block "gaussian". A small blur on a CPU uses kernels/schedules/gaussian.cl; any other is up to four resamplings.

#include "plan/blocks/gaussian.h"

#include "core/base/limits.h"
#include "plan/block.h"
#include "plan/blocks/resample.h"

#include <cmath>
#include <numbers>

namespace pixkiln {
namespace {

/// The weights from the center outward. Truncating at three sigmas plus a pixel loses less than a third of an 8-bit
/// level.
std::vector<float> gaussianWeights(double sigma)
{
    std::vector<double> weights(size_t(std::min(std::ceil(4 * sigma), std::ceil(3 * sigma) + 1)) + 1, 1.);
    double sum = 1;
    for (size_t i = 1; i < weights.size(); ++i)
        sum += 2 * (weights[i] = std::exp(-double(i * i) / (2 * sigma * sigma)));
    std::vector<float> normalized;
    std::ranges::transform(weights, std::back_inserter(normalized), [&](double weight) { return float(weight / sum); });
    return normalized;
}

NodeId addSmallGaussian(const Operations &operations, NodeId input, QSizeF sigma, Edge edge)
{
    constexpr int mostRadius = 12;
    constexpr QSize block(96, 256);
    const std::array weights{gaussianWeights(sigma.width()), gaussianWeights(sigma.height())};
    const QSize radius(int(weights[0].size()) - 1, int(weights[1].size()) - 1);
    Constants constants{intBits(int(edge)), intBits(radius.width()), intBits(radius.height())};
    for (std::vector<float> side : weights) {
        Q_ASSERT(side.size() <= mostRadius + 1);
        side.resize(mostRadius + 1);
        constants.insert(constants.end(), side.begin(), side.end());
    }
    const bool staysOpaque = operations[input].opaque && edge != Edge::Transparent;
    const int channels = operations[input].format == Format::Gray ? 1 : staysOpaque ? 3 : 4;
    return operations.add(operations.weightedSumNode(input, {.reach = radius, .edge = edge},
                                                     {.file = "gaussian",
                                                      .defines = {{"PK_MOST", mostRadius},
                                                                  {"PK_RUN", block.width()},
                                                                  {"PK_ROWS", block.height()},
                                                                  {"PK_CHANNELS", channels}},
                                                      .constants = constants,
                                                      .launcher = splitInto(block),
                                                      .fusion = Fusion::Epilogue}));
}

} // namespace

// A Gaussian blur equals two blurs in a row, each with sigma / sqrt(2). The first removes the fine detail, so it is
// evaluated only every sigma / 1.25 pixels, and the second interpolates back to full size. That costs about twelve taps
// per pixel at any sigma. The aliasing error is exp(-(1.25 pi)^2 / 2) of the picture's contrast, or a tenth of an 8-bit
// level. The downsampled picture has a margin, so that the edge mode is applied at full size.
NodeId addGaussian(const Operations &operations, NodeId input, QSizeF sigma, Edge edge)
{
    const double widest = std::max(sigma.width(), sigma.height());
    if (operations.isForCpu() && widest > 0 && widest < 3.5)
        return addSmallGaussian(operations, input, sigma, edge);

    constexpr int margin = 4;
    const QSize size = operations[input].size;
    // A blur of 8-bit values stays within 0 to 1, and 16 bits hold it well enough until the last pass.
    const bool isNarrow = operations[input].format == Format::Bits8 && sigma.height() / 1.25 >= 2;
    const auto pass = [&](bool down, bool first) {
        const double wanted = down ? sigma.height() : sigma.width(), gap = wanted / 1.25;
        const bool shrinks = gap >= 2;
        if (!shrinks && (!first || wanted == 0))
            return;
        // Truncating the tails lowers the variance by 1%, which this factor compensates.
        const double part = 1.005 * wanted / std::numbers::sqrt2;
        const int count = down ? size.height() : size.width();
        Node node =
            !shrinks ? resamplingNode(operations, input, down, count, {.sigma = wanted}, edge)
            : first  ? resamplingNode(operations, input, down, int(count / gap) + 1 + 2 * margin,
                                      {{}, gap, -margin * gap, part}, edge)
                     : resamplingNode(operations, input, down, count, {{}, 1 / gap, margin, part / gap}, Edge::Clamp);
        if (isNarrow && (first || !down))
            node.format = Format::Bits16;
        if (shrinks && first && !down)
            node.storage = Storage::MaterializedIfItFits;
        input = operations.add(std::move(node));
    };
    // The vertical passes get the full-size picture, since they vectorize well.
    pass(true, true);
    pass(false, true);
    pass(false, false);
    pass(true, false);
    return input;
}

namespace blocks {

QList<Block> gaussian()
{
    return {{{.name = "gaussian", .settings = {{"sigma"}}, .takesOneChannel = true}, [](const BlockCall &call) {
                 return addGaussian(call.operations, call.input, call.pair("sigma", limits::reach), call.pass.edge);
             }}};
}

} // namespace blocks

} // namespace pixkiln
