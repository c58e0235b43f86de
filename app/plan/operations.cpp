#include "plan/operations.h"

#include "plan/kernelcall.h"
#include "plan/transforms.h"

#include <cmath>
#include <numbers>

namespace pixkiln {
namespace {

using Kind = Node::Kind;

QString define(const char *name, int value)
{
    return QString("#define %1 %2\n").arg(name).arg(value);
}

/// From the center out. Three sigmas and a pixel leave out less than a third of an 8-bit level.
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

} // namespace

Operations Operations::forOwner(Owner owner) const
{
    Operations operations = *this;
    operations.m_owner = std::move(owner);
    return operations;
}

NodeId Operations::add(Node node)
{
    if (node.steps.isEmpty())
        node.steps = m_owner.steps;
    if (node.label.isEmpty())
        node.label = m_owner.label;
    return m_graph.add(std::move(node));
}

Node Operations::reading(Kind kind, NodeId input, Footprint footprint) const
{
    return {.kind = kind,
            .size = m_graph[input].size,
            .inputs = {input},
            .footprint = footprint,
            .opaque = m_graph[input].opaque && footprint.edge != Edge::Transparent};
}

Node Operations::weighing(Kind kind, NodeId input, Footprint footprint) const
{
    const Node &made = m_graph[input];
    const bool premultiplies = !m_general && !made.function.filter && made.function.name == u"pk_premultiply";
    Node node = reading(kind, premultiplies ? made.inputs.front() : input, footprint);
    node.defines = define("PK_PREMULTIPLIES", premultiplies);
    return node;
}

NodeId Operations::source(const Image &image)
{
    return m_graph.add({.kind = Kind::Source,
                        .size = image.size(),
                        .format = Format(image.depth()),
                        .source = image,
                        .opaque = image.isKnownOpaque()});
}

NodeId Operations::pad(NodeId input, Format format, Edge edge)
{
    Node node = reading(Kind::Pad, input, {.edge = edge});
    node.format = format;
    node.constants = {intBits(int(edge))};
    node.perTile = true;
    return add(node);
}

NodeId Operations::point(Node node, const std::optional<Footprint> &area)
{
    for (NodeId &input : node.inputs) {
        if (area)
            input = pad(input, Format::Planar, area->edge);
        else if (m_general && m_graph[input].format != Format::Float && node.function.name != "pk_copy")
            input = forOwner({}).apply("pk_copy", input);
    }
    node.footprint = area.value_or(Footprint());
    return add(std::move(node));
}

Node Operations::engineNode(const QString &function, QSize size, std::vector<NodeId> inputs, Constants values) const
{
    constexpr size_t fixedValues = 16;
    values.resize(std::max(values.size(), fixedValues));
    return {.size = size, .inputs = std::move(inputs), .function = {function}, .constants = std::move(values)};
}

NodeId Operations::apply(const QString &function, NodeId input, Constants values)
{
    Node node = engineNode(function, m_graph[input].size, {input}, std::move(values));
    node.opaque = m_graph[input].opaque;
    return point(node);
}

NodeId Operations::perChannel(Node node)
{
    const NodeId inputId = node.inputs.front();
    const Node &input = m_graph[inputId];
    node.opaque = input.opaque;
    const bool continues = input.looksUpLevels();
    if (m_general || (!continues && input.format != Format::Bits8))
        return point(node);

    const QSize levels(256, 1);
    Node result = engineNode("pk_look_up_levels", node.size, {continues ? input.inputs.front() : inputId});
    result.opaque = node.opaque;
    result.steps = (continues ? input.steps : QList<StepId>()) + m_owner.steps;
    QStringList labels{continues ? input.label : QString(), m_owner.label};
    labels.removeAll(QString());
    result.label = labels.join(" + ");

    node.size = levels;
    node.inputs = {continues ? input.pictures.front() : m_graph.add(engineNode("pk_ramp", levels, {}))};
    result.pictures = {point(node)};
    return point(result);
}

NodeId Operations::warp(Node node, bool exact, bool shrinks)
{
    const Node &input = m_graph[node.inputs.front()];
    node.kind = Kind::Warp;
    node.format = exact ? input.format : Format::Float;
    node.opaque = input.opaque && node.footprint.edge != Edge::Transparent;
    node.defines =
        define("PK_EDGE", int(node.footprint.edge)) + define("PK_EXACT", exact) + define("PK_SHRINKS", shrinks);
    // Room for the interpolation, and for the widest patch that warp.cl averages over.
    const int margin = shrinks ? 15 : 2;
    node.footprint.reach += QSize(margin, margin);
    return add(std::move(node));
}

NodeId Operations::transform(NodeId input, QSize size, const Matrix3 &toInput, Edge edge, bool exact, bool shrinks)
{
    Node node = engineNode(isAffine(toInput) ? "pk_affine" : "pk_transform", size, {input},
                           Constants(toInput.m.begin(), toInput.m.end()));
    node.footprint = {.toInput = toInput, .edge = edge};
    return warp(node, exact, shrinks);
}

NodeId Operations::resampleAxis(NodeId input, bool down, int count, Resampling how, Edge edge, Format format,
                                bool materialized)
{
    Node node = weighing(Kind::Resample, input, {.edge = edge});
    node.format = format;
    (down ? node.size.rheight() : node.size.rwidth()) = count;
    (down ? node.footprint.reach.rheight() : node.footprint.reach.rwidth()) = int(std::ceil(how.support())) + 1;
    node.footprint.toInput.m[down ? 4 : 0] = how.ratio;
    node.footprint.toInput.m[down ? 5 : 2] = how.offset;
    node.resampling = how;
    node.down = down;
    node.materialized = materialized;
    return add(node);
}

NodeId Operations::resample(NodeId input, QSize size, Pass::Resampling method)
{
    const QSizeF from = m_graph[input].size;
    if (from == size)
        return input;
    const NodeId rows = resampleAxis(input, true, size.height(), {method, from.height() / size.height()}, Edge::Clamp);
    return resampleAxis(rows, false, size.width(), {method, from.width() / size.width()}, Edge::Clamp);
}

NodeId Operations::smallGaussian(NodeId input, QSizeF sigma, Edge edge)
{
    constexpr size_t mostRadius = 12;
    const std::array weights{gaussianWeights(sigma.width()), gaussianWeights(sigma.height())};
    const QSize radius(int(weights[0].size()) - 1, int(weights[1].size()) - 1);
    Node node = weighing(Kind::Gaussian, input, {.reach = radius, .edge = edge});
    node.constants = {intBits(int(edge)), intBits(radius.width()), intBits(radius.height())};
    for (std::vector<float> side : weights) {
        Q_ASSERT(side.size() <= mostRadius + 1);
        side.resize(mostRadius + 1);
        node.constants.insert(node.constants.end(), side.begin(), side.end());
    }
    return add(node);
}

// A Gaussian is two in a row, each of sigma / sqrt(2). The first leaves no fine detail, so it is evaluated only every
// sigma / 1.25 pixels, and the second fills in between. That is about twelve taps a pixel at any sigma. What aliases is
// exp(-(1.25 pi)^2 / 2) of the picture's contrast, a tenth of an 8-bit level. The small picture reaches beyond the
// edges, so that they follow their rule at full size.
NodeId Operations::gaussian(NodeId input, QSizeF sigma, Edge edge)
{
    const double widest = std::max(sigma.width(), sigma.height());
    if (m_forCpu && widest > 0 && widest < 3.5)
        return smallGaussian(input, sigma, edge);

    constexpr int margin = 4;
    const QSize size = m_graph[input].size;
    // A blur of 8-bit values stays within 0 to 1, and half the bytes hold it well enough until the last pass.
    const bool isNarrow = m_graph[input].format == Format::Bits8 && sigma.height() / 1.25 >= 2;
    const auto pass = [&](bool down, bool first) {
        const double wanted = down ? sigma.height() : sigma.width(), gap = wanted / 1.25;
        // Cutting off the tails takes a hundredth from the variance, which this gives back.
        const double part = 1.005 * wanted / std::numbers::sqrt2;
        const int count = down ? size.height() : size.width();
        const Format format = isNarrow && (first || !down) ? Format::Bits16 : Format::Float;
        if (gap < 2 && first && wanted > 0)
            input = resampleAxis(input, down, count, {.sigma = wanted}, edge, format);
        else if (gap >= 2 && first)
            input = resampleAxis(input, down, int(count / gap) + 1 + 2 * margin, {{}, gap, -margin * gap, part}, edge,
                                 format, !down);
        else if (gap >= 2)
            input = resampleAxis(input, down, count, {{}, 1 / gap, margin, part / gap}, Edge::Clamp, format);
    };
    // The full-size passes are the ones that go down, since those run as wide vectors.
    pass(true, true);
    pass(false, true);
    pass(false, false);
    pass(true, false);
    return input;
}

NodeId Operations::window(NodeId input, Pass::Block block, QSize radius, Edge edge)
{
    if (m_forCpu && block == Pass::Block::Box && m_graph[input].format == Format::Bits8 && !radius.isNull()
        && radius.boundedTo({1024, 1024}) == radius) {
        Node node = reading(Kind::Box, input, {.reach = radius, .edge = edge});
        node.constants = {intBits(int(edge)), intBits(radius.width()), intBits(radius.height()),
                          intBits(64 + 4 * radius.height())};
        return add(node);
    }
    for (const bool down : {true, false}) {
        const int reach = down ? radius.height() : radius.width(), side = 2 * reach + 1;
        if (reach == 0)
            continue;
        Node node = reading(m_forCpu && block != Pass::Block::Box ? Kind::Extreme : Kind::Window, input,
                            {.reach = down ? QSize(0, reach) : QSize(reach, 0), .edge = edge});
        node.format = block == Pass::Block::Box ? Format::Float : m_graph[input].format;
        // Enough whole windows to be worth a work-item.
        const int share = side * (!m_forCpu ? 1 : 1 + (down ? 32 : 4096) / side);
        node.constants = {intBits(int(edge)), intBits(reach), intBits(share)};
        node.defines =
            define("PK_BOX", block == Pass::Block::Box) + define("PK_MINIMUM", block == Pass::Block::Minimum);
        node.down = down;
        input = add(node);
    }
    return input;
}

NodeId Operations::median(NodeId input, int radius, Edge edge)
{
    if (radius == 0)
        return input;
    const Format format = m_graph[input].format;
    const QSize reach(radius, radius);
    Node node = radius <= 2
                    ? reading(Kind::SmallMedian, input, {.reach = reach, .edge = edge})
                    : reading(m_forCpu && format == Format::Bits8 && radius > 3 ? Kind::WideMedian : Kind::Median,
                              pad(input, format, edge), {.reach = reach});
    node.format = format;
    node.constants = {intBits(radius)};
    if (radius <= 2)
        node.defines = define("PK_RADIUS", radius) + define("PK_EDGE", int(edge));
    return add(node);
}

NodeId Operations::histogram(NodeId input, QSize grid)
{
    return add({.kind = Kind::Histogram,
                .size = {256, grid.width() * grid.height()},
                .inputs = {input},
                .footprint = {.whole = true},
                .constants = {intBits(grid.width()), intBits(grid.height())},
                .materialized = true});
}

NodeId Operations::reduce(NodeId input, Pass::Reduction reduction)
{
    constexpr int side = 16;
    QSize size = m_graph[input].size;
    const double factor = reduction == Pass::Reduction::Mean ? 1. / size.width() / size.height() : 1;
    do {
        size = {(size.width() + side - 1) / side, (size.height() + side - 1) / side};
        input = add({.kind = Kind::Reduce,
                     .size = size,
                     .inputs = {input},
                     .footprint = {Matrix3::scaling(side, side)},
                     .constants = {size == QSize(1, 1) ? float(factor) : 1},
                     .defines = define("PK_MINIMUM", reduction == Pass::Reduction::Minimum)
                                + define("PK_MAXIMUM", reduction == Pass::Reduction::Maximum),
                     .materialized = true});
    } while (size != QSize(1, 1));
    return input;
}

// A kernel is given buffers that hold exactly its region, in the form that it asks for.
NodeId Operations::kernel(Node node)
{
    using Watch = Inspection::Watch;
    const std::shared_ptr<const KernelCall> call = node.call;
    const KernelPass &kernel = call->kernel();
    const auto conversion = [&](const char *function, NodeId input, PixelForm form) {
        const bool swaps = kernel.hasBlueFirst(form, call->step.order) != (form.channel == PixelForm::Channel::Byte);
        const bool clamps = kernel.clampOutput && call->watch == Watch::None;
        return engineNode(function, m_graph[input].size, {input},
                          {float(swaps), float(form.channel == PixelForm::Channel::Short), float(clamps)});
    };
    for (qsizetype i = 0; i < std::ssize(node.inputs); ++i) {
        const PixelForm form = i < kernel.inputs.size() ? kernel.inputs[i].form : kernel.output;
        Node staged = conversion("pk_to_kernel", node.inputs[i], form);
        staged.format = Format(form.channel);
        staged.perTile = true;
        node.inputs[i] = add(staged);
    }
    node.kind = Kind::Kernel;
    node.format = Format(kernel.output.channel);
    node.defines = call->identity();
    node.materialized = node.untiled = node.footprint.whole;
    node.perTile = !node.untiled;
    return point(conversion("pk_from_kernel", add(std::move(node)), kernel.output));
}

} // namespace pixkiln
