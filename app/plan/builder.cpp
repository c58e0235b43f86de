#include "plan/builder.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/recipe/steptree.h"
#include "core/request/requestgeometry.h"
#include "plan/kernelcall.h"
#include "plan/masks.h"
#include "plan/params.h"
#include "plan/transforms.h"

#include <cmath>
#include <map>

namespace pixkiln {
namespace {

/// A node, and what its numbers mean. Conversions wait until a pass needs them, so that neighbors that agree need none.
struct TypedNode {
    NodeId node = -1;
    bool linear = false;
    bool premultiplied = false;
    bool table = false; ///< Numbers, which are neither converted nor scaled.
};

double statisticsScale(QSize size)
{
    return std::min(1., 1024. / std::max(size.width(), size.height()));
}

/// Works backward from the result, asking for each picture at the scale at which it is needed: the preview's, the fixed
/// one of statistics, or full size.
class Builder
{
public:
    Builder(Graph &graph, const RenderRequest &request, const Geometry &geometry, const PlanOptions &options)
        : m_engine(graph, options.forCpu, !options.fuse), m_request(request), m_geometry(geometry)
    {
    }

    Result<NodeId> result()
    {
        const double scale = m_request.scale;
        const StepId masked = m_request.maskOfStep;
        NodeId node = !masked ? convert(after(m_geometry.last, scale), false, false) : maskOnResult(masked, scale);
        const Node &last = m_engine[node];
        const auto format = Format(m_request.depth);
        if (format == Format::Float && last.opaque && last.kind != Node::Kind::Source)
            node = m_engine.apply("pk_opaque", node);
        else if (m_engine.isGeneral() || last.kind == Node::Kind::Source || last.materialized
                 || (!last.canFuseEpilogue() && last.format != format))
            node = m_engine.apply("pk_copy", node);
        if (m_error)
            return fail(*m_error);
        return node;
    }

private:
    const Step &stepAt(const StepId &index) const { return *findStep(m_request.recipe, index); }
    const StepGeometry &shapeAt(const StepId &index) const { return *m_geometry.steps.constFind(index); }
    FilterPtr filterAt(const StepId &index) const { return m_request.filters.value(stepAt(index).filter); }
    const ColorSpace &space() const { return m_request.source.colorSpace(); }

    Operations operationsOf(const StepId &index) const
    {
        const FilterPtr filter = filterAt(index);
        return m_engine.forOwner({{index}, filter ? filter->name : Text::tr("Group")});
    }

    void complain(const StepId &index, Error::Kind kind, const QString &complaint)
    {
        if (!m_error)
            m_error = blame({kind, complaint}, stepAt(index));
    }

    NodeId convert(TypedNode picture, bool linear, bool premultiplied)
    {
        if (picture.table)
            return picture.node;
        NodeId node = picture.node;
        const TransferCurve &curve = space().curve;
        const bool changesLight = picture.linear != linear && !curve.isLinear();
        const bool changesAlpha = !m_engine[node].opaque && (changesLight || picture.premultiplied != premultiplied);
        if (changesAlpha && picture.premultiplied)
            node = m_engine.apply("pk_unpremultiply", node);
        if (changesLight) {
            const Constants values{float(curve.gamma), float(curve.a), float(curve.b), float(curve.c), float(curve.d)};
            node = m_engine.perChannel(
                m_engine.engineNode(linear ? "pk_to_linear" : "pk_from_linear", m_engine[node].size, {node}, values));
        }
        return changesAlpha && premultiplied ? m_engine.apply("pk_premultiply", node) : node;
    }

    /// `picture`, averaged down to `size` if it is not that size.
    TypedNode fitted(TypedNode picture, QSize size)
    {
        if (m_engine[picture.node].size == size)
            return picture;
        Operations operations = m_engine.forOwner({{}, Text::tr("Scale down")});
        return {operations.resample(convert(picture, false, true), size, Pass::Resampling::Area), false, true};
    }

    TypedNode scaled(const Image &image, double scale)
    {
        return fitted({m_engine.source(image)}, scaledSize(image.size(), scale));
    }

    const Image &asset(const StepId &index, const QString &path)
    {
        const auto found = m_request.assets.constFind(path);
        if (found != m_request.assets.cend())
            return *found;
        complain(index, Error::Kind::File, Text::tr("a file that it needs was not loaded"));
        return m_request.source;
    }

    TypedNode before(const StepId &index, double scale) { return after(shapeAt(index).input, scale); }

    TypedNode after(const StepId &index, double scale)
    {
        return index ? remembered(index, -1, scale, scale, [&] { return afterStep(index, scale); })
                     : scaled(m_request.source, scale);
    }

    TypedNode remembered(const StepId &index, int passIndex, double scale, double shown,
                         const std::function<TypedNode()> &make)
    {
        const std::tuple key(index.text(), passIndex, scale, shown);
        if (const auto found = m_pictures.find(key); found != m_pictures.end())
            return found->second;
        return m_pictures[key] = make();
    }

    TypedNode afterStep(const StepId &index, double scale)
    {
        const Step &step = stepAt(index);
        const StepGeometry &shape = shapeAt(index);
        TypedNode made =
            step.isGroup() ? after(shape.last, scale) : afterPass(index, int(shape.passes.size()) - 1, scale, scale);
        made.table = false;
        made = fitted(made, scaledSize(shape.size, scale));
        if (step.opacity == 1 && step.blend == Blend::Normal && step.mask.isEmpty())
            return made;

        Operations operations = operationsOf(index);
        const QSize size = m_engine[made.node].size;
        const NodeId input = backdrop(index, scale);
        NodeId node = convert(made, false, false);
        const auto combine = [&](const QString &function, std::vector<NodeId> inputs, Constants values) {
            Node combined = operations.engineNode(function, size, std::move(inputs), std::move(values));
            combined.opaque = m_engine[input].opaque && m_engine[node].opaque;
            node = operations.point(combined);
        };
        if (step.blend != Blend::Normal)
            combine("pk_blend_" + QString(blendNames()[int(step.blend)]).replace('-', '_'), {input, node}, {});
        if (step.opacity != 1 || !step.mask.isEmpty())
            combine("pk_fade", {input, node, mask(index, scale)}, {float(step.opacity)});
        return {node};
    }

    /// The step's input in the size of its output, from the top left.
    NodeId backdrop(const StepId &index, double scale)
    {
        const NodeId input = convert(before(index, scale), false, false);
        const QSize size = scaledSize(shapeAt(index).size, scale);
        if (m_engine[input].size == size)
            return input;
        return operationsOf(index).transform(input, size, {}, Edge::Transparent, true, false);
    }

    NodeId mask(const StepId &index, double scale)
    {
        const StepGeometry &shape = shapeAt(index);
        const QSize size = scaledSize(shape.size, scale);
        Operations operations = operationsOf(index);
        const auto fileNode = [&](const QString &path) {
            const Image &image = asset(index, path);
            return convert(scaled(image, std::min(1., scale * m_request.source.width() / image.width())), false, true);
        };
        return maskNode(operations, stepAt(index).mask,
                        {size, shape.toSource * scalingBetween(size, shape.size), m_request.source.size(), space(),
                         [&] { return backdrop(index, scale); }, fileNode});
    }

    NodeId maskOnResult(const StepId &index, double scale)
    {
        const StepGeometry &shape = shapeAt(index);
        if (shape.size == m_geometry.size && shape.toSource == m_geometry.toSource)
            return mask(index, scale);
        const Matrix3 toStep = shape.toSource.inverted().value_or(Matrix3()) * m_geometry.toSource;
        const QSize size = scaledSize(m_geometry.size, scale);
        const Matrix3 matrix =
            scalingBetween(shape.size, scaledSize(shape.size, scale)) * toStep * scalingBetween(size, m_geometry.size);
        return m_engine.transform(mask(index, scale), size, matrix, Edge::Clamp, false, false);
    }

    TypedNode named(const StepId &index, const PassLayout &layout, const QString &name, double scale, double shown)
    {
        if (layout.writers.contains(name))
            return afterPass(index, layout.writers[name], scale, shown);
        if (name == "input")
            return before(index, scale);
        return scaled(asset(index, stepAt(index).values[name].toString()), scale);
    }

    bool isTable(const StepId &index, const PassLayout &layout) const
    {
        const int writer = layout.writers.value(layout.inputs.first(), -1);
        return layout.pass->makesTable()
               || (layout.pass->kind != Pass::Kind::Generate && writer >= 0
                   && isTable(index, shapeAt(index).passes[writer]));
    }

    TypedNode afterPass(const StepId &index, int passIndex, double scale, double shown)
    {
        const PassLayout &layout = shapeAt(index).passes[passIndex];
        const Pass &pass = *layout.pass;
        const bool table = isTable(index, layout);
        const double ownScale = table || (pass.kind == Pass::Kind::Kernel && pass.reach[0].isNull()) ? 1 : scale;
        shown = ownScale == scale && !table ? shown : ownScale;
        const TypedNode made = remembered(index, passIndex, ownScale, shown, [&] {
            const Scope scope(*filterAt(index), stepAt(index).values, layout.sizes, ownScale);
            PassContext context{index,
                                layout,
                                pass,
                                scope,
                                ownScale,
                                shown,
                                table,
                                scaledSize(layout.size, ownScale),
                                operationsOf(index)};
            return make(context);
        });
        return table ? made : fitted(made, scaledSize(layout.size, scale));
    }

    /// A pass on its way to becoming nodes.
    struct PassContext {
        StepId index;
        const PassLayout &layout;
        const Pass &pass;
        const Scope &scope;
        double scale;
        double shown; ///< The scale of the step's result: below `scale` where a later pass enlarges this one.
        bool table;
        QSize size;
        Operations operations;
    };

    /// A named picture as the pass asks for it. A table comes out the same at every zoom.
    NodeId read(const PassContext &context, const QString &name, double scale)
    {
        if (context.table && !context.pass.everyPixel)
            scale = statisticsScale(context.layout.sizes[name]);
        const double shown = context.table ? scale : context.shown;
        return convert(named(context.index, context.layout, name, scale, shown), context.pass.linear,
                       context.pass.premultiplied);
    }

    QSizeF lengths(const PassContext &context, const std::array<Expression, 2> &pair, int most)
    {
        const QSizeF both(context.scope.evaluate(pair[0]), context.scope.evaluate(pair[1]));
        for (const double length : {both.width(), both.height()}) {
            if (!(length >= 0 && length <= most)) {
                complain(context.index, Error::Kind::Limit,
                         Text::tr("a reach or radius of %1 is not from 0 to %2").arg(length).arg(most));
                return {0, 0};
            }
        }
        return both;
    }

    Inspection::Watch watchOf(const PassContext &context) const
    {
        return m_request.inspection.step == context.index ? m_request.inspection.watch : Inspection::Watch::None;
    }

    Footprint footprintOf(const PassContext &context)
    {
        if (context.pass.reach[0].isNull())
            return {.edge = context.pass.edge, .whole = true};
        QSizeF reach = lengths(context, context.pass.reach, limits::reach);
        if (watchOf(context) == Inspection::Watch::Gaps)
            reach += QSizeF(16, 16);
        return {.reach = {int(std::ceil(reach.width())), int(std::ceil(reach.height()))}, .edge = context.pass.edge};
    }

    TypedNode make(PassContext &context)
    {
        const Pass &pass = context.pass;
        if (pass.kind == Pass::Kind::Transform)
            return transform(context);
        const NodeId node = pass.kind == Pass::Kind::Block    ? block(context)
                            : pass.kind == Pass::Kind::Kernel ? kernel(context)
                                                              : function(context);
        return {node, pass.linear, pass.premultiplied, context.table};
    }

    NodeId function(PassContext &context)
    {
        const Pass &pass = context.pass;
        const FilterPtr filter = filterAt(context.index);
        const Step &step = stepAt(context.index);
        Node node{.size = context.size, .scale = context.scale};
        if (pass.kind != Pass::Kind::Generate)
            for (const QString &name : context.layout.inputs)
                node.inputs.push_back(read(context, name, context.scale));
        if (std::ranges::any_of(node.inputs, [&](NodeId input) { return m_engine[input].size != node.size; })) {
            complain(context.index, Error::Kind::Invalid,
                     Text::tr("a table and a picture cannot both be \"inputs\"; list the table in \"pictures\""));
            return node.inputs.front();
        }
        for (const QString &name : pass.pictures)
            node.pictures.push_back(read(context, name, context.scale));
        for (const Parameter &parameter : filter->parameters)
            if (parameter.type == Parameter::Type::Lut)
                node.pictures.push_back(m_engine.source(asset(context.index, step.values[parameter.id].toString())));
        bindFunction(node, filter, pass,
                     {step, context.scope, space(), !m_engine.isGeneral(), &m_request.assets, m_engine.isForCpu()});

        if (pass.kind == Pass::Kind::Warp) {
            node.footprint = footprintOf(context);
            return context.operations.warp(node, false, true);
        }
        if (pass.kind == Pass::Kind::Area)
            return context.operations.point(node, footprintOf(context));
        return pass.perChannel ? context.operations.perChannel(node) : context.operations.point(node);
    }

    /// A pass that enlarges the step's input needs more of it than the preview's scale would give. So does one that
    /// enlarges what the step worked on at a reduced size, and then the pass that shrank it has less to do.
    static double inputScale(const PassContext &context)
    {
        const double stretch = stretchOf(context.layout.toInput);
        const bool resamples = context.pass.kind == Pass::Kind::Block;
        if (resamples && stretch > 1)
            return context.shown;
        const bool enlarges = (resamples || context.layout.inputs.first() == "input")
                              && isAffine(context.layout.toInput) && stretch < 0.99;
        return enlarges ? std::min(1., context.scale / std::max(stretch, 1e-9)) : context.scale;
    }

    TypedNode transform(PassContext &context)
    {
        const PassLayout &layout = context.layout;
        const QString &name = layout.inputs.first();
        if (movesWholePixels(layout.toInput)) {
            // Nothing is mixed, so the pixels stay as they are. A preview moves whole pixels too.
            TypedNode picture = named(context.index, layout, name, context.scale, context.shown);
            Matrix3 matrix = layout.toInput;
            for (const int shift : {2, 5})
                matrix.m[shift] = std::round(matrix.m[shift] * context.scale);
            const auto bounds = layout.toInput.mapBounds(QRectF({}, layout.size));
            const bool staysInside = bounds && QRectF({}, layout.sizes[name]).contains(*bounds);
            picture.node = context.operations.transform(picture.node, context.size, matrix,
                                                        staysInside ? Edge::Clamp : context.pass.edge, true, false);
            return picture;
        }
        const double scale = inputScale(context);
        const NodeId input = read(context, name, scale);
        const Matrix3 matrix = scalingBetween(layout.sizes[name], m_engine[input].size) * layout.toInput
                               * scalingBetween(context.size, layout.size);
        const bool shrinks = !isAffine(layout.toInput) || stretchOf(layout.toInput) * scale / context.scale > 1.02;
        return {context.operations.transform(input, context.size, matrix, context.pass.edge, false, shrinks),
                context.pass.linear, context.pass.premultiplied, context.table};
    }

    NodeId block(PassContext &context)
    {
        const Pass &pass = context.pass;
        Operations &operations = context.operations;
        const NodeId input = read(context, context.layout.inputs.first(),
                                  pass.block == Pass::Block::Resample ? inputScale(context) : context.scale);
        switch (pass.block) {
        case Pass::Block::Gaussian:
            return operations.gaussian(input, lengths(context, pass.radius, limits::reach), pass.edge);
        case Pass::Block::Resample: return operations.resample(input, context.size, pass.resampling);
        case Pass::Block::Reduce: return operations.reduce(input, pass.reduction);
        case Pass::Block::Histogram:
            return operations.histogram(input, lengths(context, pass.grid, 64).toSize().expandedTo({1, 1}));
        case Pass::Block::Median:
            return operations.median(input, lengths(context, pass.radius, limits::medianRadius).toSize().width(),
                                     pass.edge);
        default:
            return operations.window(input, pass.block, lengths(context, pass.radius, limits::reach).toSize(),
                                     pass.edge);
        }
    }

    NodeId kernel(PassContext &context)
    {
        const Pass &pass = context.pass;
        const Step &step = stepAt(context.index);
        KernelCall call{filterAt(context.index), &pass, step, context.layout.sizes, context.scale, watchOf(context)};
        call.sizes["output"] = context.layout.size;
        for (const QString &id : pass.kernel->volumes) {
            QList<Image> &slices = call.volumes.emplace_back();
            for (const QString &path : toPaths(step.values[id]))
                slices << asset(context.index, path);
        }
        Node node{.size = context.size,
                  .footprint = footprintOf(context),
                  .function = {{}, call.filter, &pass},
                  .call = std::make_shared<KernelCall>(call)};
        for (const QString &name : pass.pictures)
            node.inputs.push_back(read(context, name, context.scale));
        if (pass.kernel->startsAsCopy) {
            const NodeId base = read(context, context.layout.inputs.first(), context.scale);
            node.inputs.push_back(
                m_engine[base].size == node.size
                    ? base
                    : context.operations.transform(base, node.size, {}, Edge::Transparent, true, false));
        }
        if (!node.footprint.whole
            && std::ranges::any_of(node.inputs, [&](NodeId input) { return m_engine[input].size != node.size; }))
            complain(context.index, Error::Kind::Invalid, Text::tr("a kernel with a reach needs images of one size"));
        return context.operations.kernel(node);
    }

    Operations m_engine;
    const RenderRequest &m_request;
    const Geometry &m_geometry;
    std::map<std::tuple<QString, int, double, double>, TypedNode> m_pictures;
    std::optional<Error> m_error;
};

} // namespace

Result<NodeId> buildGraph(Graph &graph, const RenderRequest &request, const PlanOptions &options)
{
    PK_TRY(geometry, geometryOf(request));
    return Builder(graph, request, geometry, options).result();
}

} // namespace pixkiln
