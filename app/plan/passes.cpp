// Turns each kind of pass into nodes.

#include "plan/passes.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "plan/block.h"
#include "plan/params.h"
#include "plan/schedules/handwritten.h"
#include "plan/schedules/point.h"
#include "plan/schedules/warp.h"
#include "plan/transforms.h"

#include <cmath>

namespace pixkiln {
namespace {

/// Statistics are computed at a fixed scale whatever the zoom, so that the preview and the export agree.
double statisticsScale(QSize size)
{
    return std::min(1., 1024. / std::max(size.width(), size.height()));
}

class PassBuilder : PassContext
{
public:
    explicit PassBuilder(const PassContext &context)
        : PassContext(context), m_pass(*layout.pass), m_scope(*filter, step.values, layout.sizes, scale),
          m_size(scaledSize(layout.size, scale)),
          m_type(PictureType::in(request.source.colorSpace(), m_pass.linear, m_pass.premultiplied))
    {
        if (isTable)
            m_type.scaling = PictureType::Scaling::Fixed;
    }

    TypedNode build()
    {
        switch (m_pass.kind) {
        case Pass::Kind::Transform: return transform();
        case Pass::Kind::Block: return {block(), m_type};
        case Pass::Kind::Kernel: return {kernel(), m_type};
        default: return {function(), m_type};
        }
    }

private:
    /// A named picture, converted to be linear or premultiplied if the pass asks for that.
    NodeId read(const QString &name, double atScale) const
    {
        if (isTable && !m_pass.block.everyPixel)
            atScale = statisticsScale(layout.sizes[name]);
        return convert(operations, named(name, atScale, isTable ? atScale : resultScale), m_type);
    }

    std::vector<NodeId> readAll(const QStringList &names) const
    {
        std::vector<NodeId> nodes;
        for (const QString &name : names)
            nodes.push_back(read(name, scale));
        return nodes;
    }

    bool haveOwnSize(const std::vector<NodeId> &nodes) const
    {
        return std::ranges::all_of(nodes, [&](NodeId node) { return operations[node].size == m_size; });
    }

    QSizeF lengths(const std::array<Expression, 2> &pair, int most) const
    {
        const QSizeF both(m_scope.evaluate(pair[0]), m_scope.evaluate(pair[1]));
        for (const double length : {both.width(), both.height()}) {
            if (!(length >= 0 && length <= most)) {
                complain(Error::Kind::Limit,
                         Text::tr("a reach or radius of %1 is not from 0 to %2").arg(length).arg(most));
                return {0, 0};
            }
        }
        return both;
    }

    Inspection::Watch watch() const
    {
        return request.inspection.step == step.id ? request.inspection.watch : Inspection::Watch::None;
    }

    Footprint footprint() const
    {
        if (m_pass.reach[0].isNull())
            return {.edge = m_pass.edge, .whole = true};
        QSizeF reach = lengths(m_pass.reach, limits::reach);
        if (watch() == Inspection::Watch::Gaps)
            reach += QSizeF(16, 16);
        return {.reach = {int(std::ceil(reach.width())), int(std::ceil(reach.height()))}, .edge = m_pass.edge};
    }

    /// The scale at which a transform or a resampling reads its input.
    /// A pass that enlarges needs its input at a higher scale than the preview's, or the preview would be blurry. This
    /// applies both to the step's input and to a copy that the step has shrunk earlier. In the second case, the
    /// shrinking pass then reduces by a smaller factor.
    double inputScale() const
    {
        const double stretch = stretchOf(layout.toInput);
        const bool resamples = m_pass.kind == Pass::Kind::Block;
        if (resamples && stretch > 1)
            return resultScale;
        const bool enlarges =
            (resamples || layout.inputs.first() == "input") && isAffine(layout.toInput) && stretch < 0.99;
        return enlarges ? std::min(1., scale / std::max(stretch, 1e-9)) : scale;
    }

    NodeId function() const
    {
        const std::vector<NodeId> inputs = readAll(m_pass.kind == Pass::Kind::Generate ? QStringList() : layout.inputs);
        if (!haveOwnSize(inputs)) {
            complain(Error::Kind::Invalid,
                     Text::tr("a table and a picture cannot both be \"inputs\"; list the table in \"pictures\""));
            return inputs.front();
        }
        std::vector<NodeId> pictures = readAll(m_pass.pictures);
        for (const Parameter &parameter : filter->parameters) {
            if (parameter.type == Parameter::Type::Lut)
                pictures.push_back(operations.source(asset(step.values[parameter.id].toString())));
        }
        Function bound = bindFunction(
            filter, m_pass,
            {step, m_scope, request.source.colorSpace(), operations.fuses(), &request.assets, operations.isForCpu()});
        bound.scale = scale;

        if (m_pass.kind == Pass::Kind::Warp)
            return addWarp(operations, bound, m_size, inputs.front(), pictures, footprint(), Sampling::Averaged);
        if (m_pass.kind == Pass::Kind::Area)
            return addArea(operations, bound, m_size, inputs, pictures, footprint());
        if (m_pass.perChannel)
            return addPerChannel(operations, bound, inputs.front(), pictures);
        return operations.add(pointNode(operations, bound, m_size, inputs, pictures));
    }

    TypedNode transform() const
    {
        const QString &name = layout.inputs.first();
        if (movesWholePixels(layout.toInput)) {
            // No pixels are interpolated, so their values need no conversion. In a preview, the shift is rounded to
            // whole pixels.
            const TypedNode picture = named(name, scale, resultScale);
            Matrix3 matrix = layout.toInput;
            for (const int shift : {2, 5})
                matrix.m[shift] = std::round(matrix.m[shift] * scale);
            const auto bounds = layout.toInput.mapBounds(QRectF({}, layout.size));
            const bool staysInside = bounds && QRectF({}, layout.sizes[name]).contains(*bounds);
            return {addTransform(operations, picture.node, m_size, matrix, staysInside ? Edge::Clamp : m_pass.edge,
                                 Sampling::Nearest),
                    picture.type};
        }
        const NodeId input = read(name, inputScale());
        const Matrix3 matrix = scalingBetween(layout.sizes[name], operations[input].size) * layout.toInput
                               * scalingBetween(m_size, layout.size);
        const bool shrinks = !isAffine(layout.toInput) || stretchOf(layout.toInput) * inputScale() / scale > 1.02;
        return {addTransform(operations, input, m_size, matrix, m_pass.edge,
                             shrinks ? Sampling::Averaged : Sampling::Bilinear),
                m_type};
    }

    NodeId block() const
    {
        const BlockUse &use = m_pass.block;
        const NodeId input =
            read(layout.inputs.first(), use.makes(BlockSignature::Output::Resized) ? inputScale() : scale);
        const auto pair = [&](const QString &key, int most) { return lengths(use.pairs[key], most); };
        return blockOf(*use.signature).build({operations, input, m_size, m_pass, pair});
    }

    NodeId kernel() const
    {
        KernelCall call{filter, &m_pass, step, layout.sizes, scale, watch()};
        call.sizes["output"] = layout.size;
        for (const QString &id : m_pass.kernel->volumes) {
            QList<Image> &slices = call.volumes.emplace_back();
            for (const QString &path : toPaths(step.values[id]))
                slices << asset(path);
        }
        std::vector<NodeId> inputs = readAll(m_pass.pictures);
        if (m_pass.kernel->startsAsCopy)
            inputs.push_back(addCanvasOfSize(operations, read(layout.inputs.first(), scale), m_size));
        const Footprint reads = footprint();
        if (!reads.whole && !haveOwnSize(inputs))
            complain(Error::Kind::Invalid, Text::tr("a kernel with a reach needs images of one size"));
        return addHandWritten(operations, call, m_size, inputs, reads);
    }

    const Pass &m_pass;
    Scope m_scope;
    QSize m_size;
    PictureType m_type;
};

} // namespace

TypedNode addPass(const PassContext &context)
{
    return PassBuilder(context).build();
}

} // namespace pixkiln
