// The block "resample": kernels/schedules/resample.cl on a CPU, and resamplefours.cl or shrink.cl on a GPU.

#include "plan/blocks/resample.h"

#include "plan/block.h"

#include <cmath>
#include <numbers>

namespace pixkiln {
namespace {

using Method = Resampling::Method;

/// The radius of the filter's support, in input pixels.
double supportOf(const Resampling &how)
{
    const auto [method, ratio, offset, sigma] = how;
    // Truncating there loses an eighth of an 8-bit level. At a ratio of 1, one more tap is cheap, so include it.
    if (sigma > 0)
        return 3.3 * sigma + (ratio == 1);
    const double stretch = std::max(ratio, 1.);
    switch (method) {
    case Method::Lanczos3: return 3 * stretch;
    case Method::Linear: return stretch;
    case Method::Area: break;
    }
    return ratio / 2 + 0.5;
}

int tapsOf(const Resampling &how)
{
    return 2 * int(std::ceil(supportOf(how)));
}

/// A smooth function from 0 to `end`, interpolated to within a millionth. Each output pixel may need weights of its
/// own, and calling exp() or sin() for each takes longer than a GPU needs for the whole filter.
class Tabulated
{
public:
    Tabulated(double end, double (*function)(double)) : m_perUnit(steps / end)
    {
        for (int i = 0; i <= steps; ++i)
            m_values[i] = function(i / m_perUnit);
    }

    double operator()(double x) const
    {
        const double place = std::min(x * m_perUnit, double(steps));
        const int below = std::min(int(place), steps - 1);
        return m_values[below] + (place - below) * (m_values[below + 1] - m_values[below]);
    }

private:
    static constexpr int steps = 3072;
    double m_perUnit;
    std::array<double, steps + 1> m_values{};
};

/// The constants of resample.cl, for `count` output pixels.
Constants weightTable(const Resampling &how, int count, Edge edge)
{
    const double reach = supportOf(how), stretch = std::max(how.ratio, 1.);
    static const Tabulated gaussian(8, [](double x) { return std::exp(-x * x / 2); });
    static const Tabulated lanczos(3, [](double lobes) {
        const double x = std::numbers::pi * lobes;
        return x == 0 ? 1 : 3 * std::sin(x) * std::sin(x / 3) / (x * x);
    });
    const auto weight = [&](double distance) {
        if (distance >= reach)
            return 0.;
        if (how.sigma > 0)
            return gaussian(distance / how.sigma);
        if (how.method != Method::Lanczos3)
            return std::min(reach - distance, how.method == Method::Area ? std::min(how.ratio, 1.) : reach);
        return lanczos(distance / stretch);
    };
    const int taps = tapsOf(how);
    Constants constants{intBits(int(edge)), intBits(taps)};
    constants.reserve(2 + size_t(count) * (taps + 1));
    std::vector<double> weights(taps);
    double sum = 0, phase = NAN;
    for (int i = 0; i < count; ++i) {
        const double center = (i + 0.5) * how.ratio + how.offset - 0.5, first = std::floor(center - reach) + 1;
        if (std::exchange(phase, first - center) != first - center) {
            sum = 0;
            for (int tap = 0; tap < taps; ++tap)
                sum += weights[tap] = weight(std::abs(phase + tap));
        }
        constants.push_back(intBits(qint64(first)));
        for (const double value : weights)
            constants.push_back(float(value / sum));
    }
    return constants;
}

/// The constants of resamplefours.cl.
Constants weightTableByFours(const Resampling &how, int count, Edge edge)
{
    const int fours = (count + 3) / 4;
    const Constants single = weightTable(how, 4 * fours, edge);
    const int taps = std::bit_cast<int>(single[1]);
    const auto entry = [&](int place) { return &single[2 + size_t(place) * (taps + 1)]; };
    const auto firstOf = [&](int place) { return std::bit_cast<int>(*entry(place)); };
    int span = 0;
    for (int four = 0; four < fours; ++four)
        span = std::max(span, firstOf(4 * four + 3) + taps - firstOf(4 * four));

    span = (span + 3) / 4 * 4;

    const size_t weights = 4 + size_t(fours + 3) / 4 * 4;
    Constants constants(weights + size_t(4) * fours * span);
    constants[0] = single[0], constants[1] = intBits(span), constants[2] = intBits(fours);
    for (int place = 0; place < 4 * fours; ++place) {
        const int four = place / 4, shift = firstOf(place) - firstOf(4 * four);
        constants[4 + four] = intBits(firstOf(4 * four));
        for (int tap = 0; tap < taps; ++tap)
            constants[weights + 4 * (size_t(tap + shift) * fours + four) + place % 4] = entry(place)[1 + tap];
    }
    return constants;
}

Schedule resamplingSchedule(bool cpu, bool down, int count, const Resampling &how, Edge edge)
{
    constexpr int lanes = 4;
    Schedule schedule{.file = cpu ? "resample" : "resamplefours",
                      .defines = {{"PK_DOWN", down}, {"PK_LANES", lanes}},
                      .launcher = splitInto({wholeRow, down ? 1 : lanes}),
                      .fusion = Fusion::Epilogue,
                      .table = [=] { return (cpu ? weightTable : weightTableByFours)(how, count, edge); },
                      .tableKey = {double(how.method), how.ratio, how.offset, how.sigma, double(count), double(edge)}};
    if (!cpu) {
        // Groups of four pixels are aligned to the picture's edge, so a region that starts inside a group may need one
        // more work-item.
        schedule.launcher = [down](QSize region, int groupItems) {
            return splitInto(down ? QSize(1, 4) : QSize(4, 1))(region + (down ? QSize(0, 3) : QSize(3, 0)), groupItems);
        };
    }
    return schedule;
}

/// Adds to `footprint` what one direction reads.
void addDirection(Footprint &footprint, bool down, const Resampling &how)
{
    (down ? footprint.reach.rheight() : footprint.reach.rwidth()) = int(std::ceil(supportOf(how))) + 1;
    footprint.toInput.m[down ? 4 : 0] = how.ratio;
    footprint.toInput.m[down ? 5 : 2] = how.offset;
}

/// How many columns of the input a work-group of shrink.cl holds, and from how many rows it can filter them.
constexpr int shrinkColumns = 256, shrinkRows = 160;

bool suitsShrink(const Resampling &across, const Resampling &down)
{
    // With more taps across, most of what a work-group filters would be margin. Four rows share their taps, whose
    // number is rounded up to a multiple of four.
    return across.ratio >= 1 && tapsOf(across) <= shrinkColumns / 3 && tapsOf(down) + 3 * down.ratio + 4 <= shrinkRows;
}

Node shrinkNode(const Operations &operations, NodeId input, QSize size, const Resampling &across,
                const Resampling &down)
{
    const int taps = tapsOf(across), width = int((shrinkColumns - taps - 1) / across.ratio) + 1;
    const auto table = [=] {
        Constants constants = weightTableByFours(down, size.height(), Edge::Clamp);
        constants[3] = intBits(std::ssize(constants));
        constants.insert(constants.end(), {intBits(taps), intBits(width)});
        const Constants byColumn = weightTable(across, size.width(), Edge::Clamp);
        for (int field = 0; field <= taps; ++field) {
            for (int column = 0; column < size.width(); ++column)
                constants.push_back(byColumn[2 + size_t(column) * (taps + 1) + field]);
        }
        return constants;
    };
    // A region that starts inside a group of four rows may need one more work-group.
    const auto launcher = [=](QSize region, int groupItems) {
        const int items = std::min(groupItems, shrinkColumns / 2);
        return Launch{{(region.width() + width - 1) / width * items, (region.height() + 6) / 4}, {items, 1}};
    };
    Footprint footprint;
    addDirection(footprint, false, across);
    addDirection(footprint, true, down);
    Node node = operations.weightedSumNode(input, footprint,
                                           {.file = "shrink",
                                            .defines = {{"PK_RUN", shrinkColumns}, {"PK_MOST", shrinkRows}},
                                            .launcher = launcher,
                                            .fusion = Fusion::Epilogue,
                                            .table = table,
                                            .tableKey = {double(across.method), across.ratio, down.ratio}});
    node.size = size;
    return node;
}

} // namespace

Node resamplingNode(const Operations &operations, NodeId input, bool down, int count, const Resampling &how, Edge edge)
{
    Footprint footprint{.edge = edge};
    addDirection(footprint, down, how);
    Node node =
        operations.weightedSumNode(input, footprint, resamplingSchedule(operations.isForCpu(), down, count, how, edge));
    (down ? node.size.rheight() : node.size.rwidth()) = count;
    return node;
}

NodeId addResampling(const Operations &operations, NodeId input, QSize size, Method method)
{
    const QSizeF from = operations[input].size;
    if (from == size)
        return input;
    const Resampling across{method, from.width() / size.width()}, down{method, from.height() / size.height()};
    if (!operations.isForCpu() && suitsShrink(across, down))
        return operations.add(shrinkNode(operations, input, size, across, down));
    const NodeId rows = operations.add(resamplingNode(operations, input, true, size.height(), down, Edge::Clamp));
    return operations.add(resamplingNode(operations, rows, false, size.width(), across, Edge::Clamp));
}

namespace blocks {

QList<Block> resample()
{
    static const QStringList methods{"lanczos3", "linear", "area"};
    return {{{"resample", {{"method", methods, true}}, BlockSignature::Output::Resized, {}, true},
             [](const BlockCall &call) {
                 return addResampling(call.operations, call.input, call.size,
                                      Method(methods.indexOf(call.word("method"))));
             }}};
}

} // namespace blocks

} // namespace pixkiln
