#include "plan/graph.h"

#include <cmath>
#include <numbers>

namespace pixkiln {

bool Node::canFuseEpilogue() const
{
    return kind == Kind::Point || kind == Kind::Warp || kind == Kind::Gaussian || kind == Kind::Box
           || kind == Kind::Resample;
}

NodeId Graph::add(Node node)
{
    // Each part is the seed of the next: qHashMulti would let two small changes cancel out.
    size_t hash = 1;
    const auto bits = [&](const void *data, size_t size) { hash = qHashBits(data, size, hash + size); };
    const auto numbers = [&](std::initializer_list<double> values) {
        bits(values.begin(), values.size() * sizeof(double));
    };
    const Footprint &reads = node.footprint;
    numbers({double(node.kind), double(node.size.width()), double(node.size.height()), double(node.format), node.scale,
             double(node.source.id()), double(node.down), double(node.materialized), double(node.perTile),
             double(reads.edge), double(reads.reach.width()), double(reads.reach.height())});
    hash = qHash(node.steps.value(0), hash);
    if (node.resampling)
        numbers(
            {double(node.resampling->method), node.resampling->ratio, node.resampling->offset, node.resampling->sigma});
    bits(node.constants.data(), node.constants.size() * sizeof(float));
    for (const QString *text : {&node.function.name, &node.function.params, &node.defines})
        bits(text->constData(), text->size() * sizeof(QChar));
    if (const FilterPtr &filter = node.function.filter) {
        bits(filter->digest.constData(), filter->digest.size());
        numbers({double(node.function.pass - filter->passes.constData())});
    }
    for (const auto *ids : {&node.inputs, &node.pictures})
        for (const NodeId id : *ids)
            bits(&m_nodes[id].hash, sizeof(size_t));

    node.hash = hash;
    // A node that is made for one reader's region cannot serve another.
    if (const auto [found, isNew] = m_byHash.try_emplace(hash, size()); !isNew && !node.perTile)
        return found->second;
    m_nodes.push_back(std::move(node));
    return size() - 1;
}

double Resampling::support() const
{
    // What lies beyond that is an eighth of an 8-bit level. At full size, the next pixel is cheap to take in.
    if (sigma > 0)
        return 3.3 * sigma + (ratio == 1);
    const double stretch = std::max(ratio, 1.);
    switch (method) {
    case Pass::Resampling::Lanczos3: return 3 * stretch;
    case Pass::Resampling::Linear: return stretch;
    case Pass::Resampling::Area: break;
    }
    return ratio / 2 + 0.5;
}

Constants Resampling::table(int count, Edge edge) const
{
    const double reach = support(), stretch = std::max(ratio, 1.);
    const auto weight = [&](double distance) {
        if (distance >= reach)
            return 0.;
        if (sigma > 0)
            return std::exp(-distance * distance / (2 * sigma * sigma));
        if (method != Pass::Resampling::Lanczos3)
            return std::min(reach - distance, method == Pass::Resampling::Area ? std::min(ratio, 1.) : reach);
        const double x = std::numbers::pi * distance / stretch;
        return x < 1e-9 ? 1 : 3 * std::sin(x) * std::sin(x / 3) / (x * x);
    };
    const int taps = 2 * int(std::ceil(reach));
    Constants constants{intBits(int(edge)), intBits(taps)};
    constants.reserve(2 + size_t(count) * (taps + 1));
    std::vector<double> weights(taps);
    double sum = 0, phase = NAN;
    for (int i = 0; i < count; ++i) {
        const double center = (i + 0.5) * ratio + offset - 0.5, first = std::floor(center - reach) + 1;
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

Constants Resampling::tableByFours(int count, Edge edge) const
{
    const int fours = (count + 3) / 4;
    const Constants single = table(4 * fours, edge);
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

} // namespace pixkiln
