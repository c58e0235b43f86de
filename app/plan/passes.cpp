// Turns each kind of pass into nodes.

#include "plan/passes.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "plan/block.h"
#include "plan/params.h"
#include "plan/schedules/handwritten.h"
#include "plan/schedules/patches.h"
#include "plan/schedules/point.h"
#include "plan/schedules/vectors.h"
#include "plan/schedules/warp.h"
#include "plan/spots.h"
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
        : PassContext(context), m_pass(*layout.pass), m_scope(*filter, layout.values, layout.sizes, scale),
          m_size(layout.isTable ? layout.size : scaledSize(layout.size, scale)),
          m_type(PictureType::in(request.source.colorSpace(), m_pass.linear, m_pass.premultiplied))
    {
        if (layout.isTable)
            m_type.scaling = PictureType::Scaling::Fixed;
    }

    TypedNode build()
    {
        switch (m_pass.kind) {
        case Pass::Kind::Transform: return transform();
        case Pass::Kind::Block: return typed(block());
        case Pass::Kind::Kernel: return typed(kernel());
        default: return typed(function());
        }
    }

private:
    TypedNode typed(NodeId node) const
    {
        if (!layout.isData)
            return {node, m_type};
        if (m_pass.channels == 1) {
            Node gray = pointNode(operations, engineFunction("pk_red_as_gray"), m_size, {node});
            gray.format = Format::Gray;
            node = operations.add(std::move(gray));
        }
        PictureType type = PictureType::in(request.source.colorSpace());
        type.channels = operations[node].format == Format::Gray ? 1 : 4;
        type.scaling = m_type.scaling;
        type.isData = true;
        return {node, type};
    }

    /// A named picture, with four channels unless the pass's schedule can read one.
    TypedNode readable(const QString &name, double atScale, double forScale) const
    {
        TypedNode picture = named(name, atScale, forScale);
        const bool needsFour = m_pass.kind == Pass::Kind::Warp || m_pass.kind == Pass::Kind::Transform
                               || (m_pass.kind == Pass::Kind::Block && !m_pass.block.signature->takesOneChannel);
        if (picture.type.isData && picture.type.channels == 1 && needsFour) {
            picture.node = applyFunction(operations, engineFunction("pk_copy"), picture.node);
            picture.type.channels = 4;
        }
        return picture;
    }

    TypedNode readUnconverted(const QString &name, double atScale) const
    {
        if (layout.isTable && !m_pass.block.everyPixel && m_pass.within.isEmpty())
            atScale = statisticsScale(layout.sizes[name]);
        return readable(name, atScale, layout.isTable ? atScale : resultScale);
    }

    /// A named picture, converted to be linear or premultiplied if the pass asks for that.
    NodeId read(const QString &name, double atScale) const
    {
        return convert(operations, readUnconverted(name, atScale), m_type);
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
        QSizeF reach = lengths(m_pass.reach, m_pass.within.isEmpty() ? limits::reach : 4 * limits::pictureSide);
        if (watch() == Inspection::Watch::Gaps)
            reach += QSizeF(16, 16);
        return {.reach = {int(std::ceil(reach.width())), int(std::ceil(reach.height()))}, .edge = m_pass.edge};
    }

    /// The scale at which a resampling reads its input. A picture that is smaller than the step's result keeps as many
    /// pixels as the preview shows, if it has them, or the preview would be blurry. So in a preview at a quarter of the
    /// size, the levels of a pyramid have the scales 1/4, 1/2, 1, 1 and so on.
    double scaleToResample() const
    {
        const QSizeF input = layout.sizes[layout.inputs.first()];
        const double smaller = std::min(geometry.size.width() / input.width(), geometry.size.height() / input.height());
        return smaller > 1.01 ? std::min(1., resultScale * smaller) : resultScale;
    }

    /// The same for a transform, which may enlarge the step's input.
    double scaleToTransform() const
    {
        const double stretch = stretchOf(layout.toInput);
        const bool enlarges = layout.inputs.first() == "input" && isAffine(layout.toInput) && stretch < 0.99;
        return enlarges ? std::min(1., scale / std::max(stretch, 1e-9)) : scale;
    }

    /// On a CPU, the loops of an area function are fast in vector form, or else when they are unrolled.
    Function boundFunction() const
    {
        const bool isAreaOnCpu = m_pass.kind == Pass::Kind::Area && operations.isForCpu();
        const bool inVectors = isAreaOnCpu && operations.mayRewrite(*filter, m_pass) && vectorSourceOf(*filter, m_pass);
        const QSize taps = isAreaOnCpu ? 2 * footprint().reach + QSize(1, 1) : QSize(1, 1);
        const bool keepsLoops = inVectors || taps.width() * taps.height() > mostUnrolledTaps;
        Function bound = bindFunction(filter, m_pass,
                                      {step, m_scope, request.source.colorSpace(), operations.fuses(), &request.assets,
                                       operations.isForCpu(), true, keepsLoops});
        bound.scale = scale;
        bound.unrolls = isAreaOnCpu && bound.fixedReach && !keepsLoops;
        bound.isRewritten = inVectors;
        return bound;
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
            else if (parameter.type == Parameter::Type::Spots)
                pictures.push_back(
                    addSpots(operations, geometry.dabs.value(parameter.id), geometry.inputSize, inputSize()));
        }
        const Function bound = boundFunction();

        if (m_pass.kind == Pass::Kind::Warp)
            return addWarp(operations, bound, m_size, inputs.front(), pictures, footprint(), Sampling::Averaged);
        if (m_pass.kind == Pass::Kind::Area)
            return addArea(operations, bound, m_size, inputs, pictures, footprint());
        if (m_pass.perChannel)
            return addPerChannel(operations, bound, inputs.front(), pictures);
        Node node = pointNode(operations, bound, m_size, inputs, pictures);
        if (m_pass.within.isEmpty())
            return operations.add(std::move(node));
        // Copying all the other pixels into floats would cost more than the spots, and would slow the steps after it.
        if (m_pass.within != "mask" && !layout.isTable && !m_pass.channels
            && operations[inputs.front()].format == Format::Bits8)
            node.format = Format::Bits8;
        QStringList local = m_pass.pictures;
        local.removeIf([&](const QString &name) {
            return layout.sizes[name] != geometry.inputSize || readUnconverted(name, scale).type.isTable();
        });
        return operations.add(withinPatches(operations, std::move(node), patches(), readAll(local), layout.isTable));
    }

    QSize inputSize() const { return scaledSize(geometry.inputSize, scale); }

    std::vector<Patch> patches() const
    {
        if (layout.isTable
                ? m_pass.kind == Pass::Kind::Point || m_size.height() != geometry.dabs.value(m_pass.within).size()
                : m_size != inputSize()) {
            complain(
                Error::Kind::Invalid,
                Text::tr("a pass with \"within\" has the size of the step's input, or as a table a row for each dab"));
            return {};
        }
        if (m_pass.within != "mask")
            return patchesOf(geometry.dabs.value(m_pass.within), geometry.inputSize, inputSize(),
                             layout.isTable ? m_size.width() : 0);
        const QRect made = scalingBetween(geometry.inputSize, inputSize())
                               .mapBounds(geometry.maskBounds)
                               .value_or(QRectF())
                               .toAlignedRect();
        const Footprint around = footprint();
        const QSize reach = around.whole ? inputSize() : around.reach;
        return {{made, made.adjusted(-reach.width(), -reach.height(), reach.width(), reach.height())}};
    }

    TypedNode transform() const
    {
        const QString &name = layout.inputs.first();
        if (movesWholePixels(layout.toInput)) {
            // No pixels are interpolated, so their values need no conversion. In a preview, the shift is rounded to
            // whole pixels.
            const TypedNode picture = readable(name, scale, resultScale);
            Matrix3 matrix = layout.toInput;
            for (const int shift : {2, 5})
                matrix.m[shift] = std::round(matrix.m[shift] * scale);
            const auto bounds = layout.toInput.mapBounds(QRectF({}, layout.size));
            const bool staysInside = bounds && QRectF({}, layout.sizes[name]).contains(*bounds);
            return {addTransform(operations, picture.node, m_size, matrix, staysInside ? Edge::Clamp : m_pass.edge,
                                 Sampling::Nearest),
                    picture.type};
        }
        const NodeId input = read(name, scaleToTransform());
        const Matrix3 matrix = scalingBetween(layout.sizes[name], operations[input].size) * layout.toInput
                               * scalingBetween(m_size, layout.size);
        const bool shrinks = !isAffine(layout.toInput) || stretchOf(layout.toInput) * scaleToTransform() / scale > 1.02;
        return typed(addTransform(operations, input, m_size, matrix, m_pass.edge,
                                  shrinks ? Sampling::Averaged : Sampling::Bilinear));
    }

    NodeId block() const
    {
        const BlockUse &use = m_pass.block;
        const NodeId input =
            read(layout.inputs.first(), use.makes(BlockSignature::Output::Resized) ? scaleToResample() : scale);
        const auto pair = [&](const QString &key, int most) { return lengths(use.pairs[key], most); };
        return blockOf(*use.signature).build({operations, input, m_size, m_pass, pair});
    }

    NodeId kernel() const
    {
        KernelCall call{filter, &m_pass, step, layout.sizes, scale, watch()};
        call.step.values = layout.values;
        call.sizes["output"] = layout.size;
        call.hasBufferImages =
            operations.mayRewrite(*filter, m_pass) && !request.tuning.driverImages && call.suitsBufferImages();
        for (const QString &id : m_pass.kernel->volumes) {
            QList<Image> &slices = call.volumes.emplace_back();
            for (const QString &path : toPaths(step.values[id]))
                slices << asset(path);
        }
        const Footprint reads = footprint();
        std::vector<Input> inputs;
        for (const QString &name : m_pass.pictures) {
            const TypedNode picture = readUnconverted(name, scale);
            const bool isWhole = picture.type.isTable() && !layout.isTable;
            if (isWhole)
                call.tables << name;
            inputs.push_back({.node = convert(operations, picture, m_type),
                              .footprint = isWhole ? Footprint{.whole = true} : reads});
        }
        if (m_pass.kernel->startsAsCopy) {
            inputs.push_back(
                {.node = addCanvasOfSize(operations, read(layout.inputs.first(), scale), m_size), .footprint = reads});
        }
        if (std::ranges::any_of(
                inputs, [&](const Input &input) { return !input.footprint.whole && !haveOwnSize({input.node}); }))
            complain(Error::Kind::Invalid, Text::tr("a kernel with a reach needs images of one size"));
        return addHandWritten(operations, call, m_size, inputs);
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
