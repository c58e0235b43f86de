// Turns the tree of a recipe's steps into a graph. It works backward from the result, and asks for each picture at the
// scale at which it is needed: the preview's, the fixed one of statistics, or full size.

#include "plan/builder.h"

#include "core/base/text.h"
#include "core/recipe/maskbounds.h"
#include "core/recipe/steptree.h"
#include "core/request/requestgeometry.h"
#include "plan/layers.h"
#include "plan/masks.h"
#include "plan/passes.h"
#include "plan/schedules/point.h"
#include "plan/schedules/warp.h"
#include "plan/transforms.h"

#include <map>

namespace pixkiln {
namespace {

class Builder
{
public:
    Builder(Graph &graph, const RenderRequest &request, const Geometry &geometry, const PlanOptions &options)
        : m_engine(graph, options), m_request(request), m_geometry(geometry), m_stored(PictureType::in(space()))
    {
        for (const Step *step : allSteps(request.recipe))
            m_steps[step->id] = step;
    }

    Result<NodeId> result()
    {
        NodeId node = m_request.maskOfStep ? maskOnResult(*m_steps[m_request.maskOfStep])
                                           : inOutputColors(resultOf(m_geometry.last, m_request.scale));
        // The last stage writes the target buffer. Append a node for that, unless the last node is computed per tile
        // and can already write the requested format.
        const Node &last = m_engine[node];
        const auto format = Format(m_request.depth);
        if (format == Format::Float && last.opaque && !last.source())
            node = applyFunction(m_engine, engineFunction("pk_opaque"), node);
        else if (!m_engine.fuses() || last.source() || last.storage != Storage::Tile
                 || (last.fusion() == Fusion::Never && last.format != format))
            node = applyFunction(m_engine, engineFunction("pk_copy"), node);
        if (m_error)
            return fail(*m_error);
        return node;
    }

private:
    const ColorSpace &space() const { return m_request.source.colorSpace(); }
    const StepGeometry &shapeOf(const Step &step) const { return *m_geometry.steps.constFind(step.id); }

    Operations operationsOf(const Step &step) const
    {
        const FilterPtr filter = m_request.filters.value(step.filter);
        return m_engine.forOwner({{step.id},
                                  filter           ? filter->name
                                  : step.layer     ? Text::tr("Layer")
                                  : step.isGroup() ? Text::tr("Group")
                                                   : step.filter});
    }

    void complain(const Step &step, Error::Kind kind, const QString &complaint)
    {
        if (!m_error)
            m_error = blame({kind, complaint}, step);
    }

    const Image &asset(const Step &step, const QString &path)
    {
        const auto found = m_request.assets.constFind(path);
        if (found != m_request.assets.cend())
            return *found;
        complain(step, Error::Kind::File, Text::tr("a file that it needs was not loaded"));
        return m_request.source;
    }

    /// The conversion to the display or the file.
    NodeId inOutputColors(TypedNode picture) const
    {
        const ColorSpace output = m_request.space.value_or(space());
        // Dimmer primaries make the conversion darken the picture.
        if (m_request.dimsHighlights) {
            for (double &entry : picture.type.toXyz.m)
                entry /= m_geometry.peak;
        }
        // Integer pictures cannot hold values beyond black and white. Clip in the picture's own space before changing
        // primaries, so that it has the same colors on every display and in every file.
        if (!samePrimaries(output.toXyz, space().toXyz) && m_request.source.depth() != Depth::Float
            && m_request.depth != Depth::Float) {
            const PictureType own = PictureType::in(space(), picture.type.curve != space().curve);
            if (!m_engine[picture.node].source())
                picture.node = addPerChannel(m_engine, engineFunction("pk_clip"), convert(m_engine, picture, own));
            picture.type = own;
        }
        const NodeId node = convert(m_engine, picture, PictureType::in(output));
        if (m_request.displayTable.isNull())
            return node;
        return applyFunction(m_engine, engineFunction("pk_display_table"), node,
                             {m_engine.source(m_request.displayTable)});
    }

    TypedNode scaled(const Image &image, double scale) const
    {
        PictureType type = PictureType::in(image.colorSpace());
        type.isData = image.capture().kind == Capture::Kind::Sensor;
        return downscaledTo(m_engine, {m_engine.source(image), type}, scaledSize(image.size(), scale), space());
    }

    /// A step's result, blended with its input. For a null id, the source picture.
    TypedNode resultOf(const StepId &id, double scale)
    {
        if (!id)
            return scaled(m_request.source, scale);
        return memoized(id, -1, scale, scale, [&] {
            if (const StepId group = groupOfInnerInput(id))
                return innerInput(*m_steps[group], scale);
            return m_steps[id]->layer ? layered(*m_steps[id], scale) : blended(*m_steps[id], scale);
        });
    }

    bool takesMask(const Step &step) const
    {
        return !step.isGroup() && m_request.filters.value(step.filter)->takesMask;
    }
    bool isIsolated(const Step &step) const
    {
        return step.mask.isolate && !step.mask.isEmpty() && !takesMask(step)
               && shapeOf(step).size == shapeOf(step).inputSize;
    }

    /// What a step's passes, or a group's steps, start from.
    TypedNode innerInput(const Step &step, double scale)
    {
        if (step.layer) {
            const auto *picture = std::get_if<PictureSource>(&step.layer->source);
            return scaled(asset(step, picture ? picture->file : QString()), scale);
        }
        const TypedNode input = resultOf(shapeOf(step).input, scale);
        if (!isIsolated(step))
            return input;
        const Operations operations = operationsOf(step);
        const NodeId whole = convert(m_engine, input, m_stored);
        return {operations.add(pointNode(operations, engineFunction("pk_isolate"), m_engine[whole].size,
                                         {whole, mask(step, scale).node})),
                m_stored};
    }

    TypedNode layered(const Step &step, double scale)
    {
        const StepGeometry &shape = shapeOf(step);
        const Operations operations = operationsOf(step);
        const PictureType premultiplied = PictureType::in(space(), false, true);
        const NodeId content =
            convert(m_engine, resultOf(shape.last, layerScale(*step.layer, shape, scale)), premultiplied);
        const NodeId placed = addPlacedLayer(operations, content, *step.layer, shape, scaledSize(shape.size, scale));
        return {addLayerOver(operations, backdrop(step, scale), convert(m_engine, {placed, premultiplied}, m_stored),
                             mask(step, scale).node, step),
                m_stored};
    }

    TypedNode memoized(const StepId &id, int passIndex, double scale, double resultScale,
                       const std::function<TypedNode()> &make)
    {
        const std::tuple key(id.text(), passIndex, scale, resultScale);
        if (const auto found = m_pictures.find(key); found != m_pictures.end())
            return found->second;
        return m_pictures[key] = make();
    }

    TypedNode blended(const Step &step, double scale)
    {
        const StepGeometry &shape = shapeOf(step);
        TypedNode made =
            step.isGroup() ? resultOf(shape.last, scale) : passResult(step, int(shape.passes.size()) - 1, scale, scale);
        // If the step ends with a table or with data, show those numbers as a picture.
        made.type.scaling = PictureType::Scaling::WithPreview;
        made.type.isData = false;
        made = downscaledTo(m_engine, made, scaledSize(shape.size, scale), space());
        const bool isMasked = !step.mask.isEmpty() && !takesMask(step);
        if (step.opacity == 1 && step.blend == Blend::Normal && !isMasked)
            return made;

        const Operations operations = operationsOf(step);
        const NodeId input = backdrop(step, scale);
        NodeId node = convert(m_engine, made, m_stored);
        const auto combine = [&](Function function, const std::vector<NodeId> &inputs) {
            Node combined = pointNode(operations, std::move(function), m_engine[node].size, inputs);
            combined.opaque = m_engine[input].opaque && m_engine[node].opaque;
            node = operations.add(std::move(combined));
        };
        if (isIsolated(step))
            combine(engineFunction("pk_rejoin"), {input, node});
        if (step.blend != Blend::Normal)
            combine(blendFunction(step.blend), {input, node});
        if (step.opacity != 1 || isMasked) {
            const TypedNode share = addMask(operations, isMasked ? step.mask : Mask(), maskContext(step, scale));
            combine(engineFunction("pk_fade", {float(step.opacity)}), {input, node, share.node});
        }
        return {node, m_stored};
    }

    /// The step's input, cropped or padded to the size of its output and aligned at the top left.
    NodeId backdrop(const Step &step, double scale)
    {
        const StepGeometry &shape = shapeOf(step);
        return addCanvasOfSize(operationsOf(step), convert(m_engine, resultOf(shape.input, scale), m_stored),
                               scaledSize(shape.size, scale));
    }

    TypedNode mask(const Step &step, double scale)
    {
        return addMask(operationsOf(step), step.mask, maskContext(step, scale));
    }

    MaskContext maskContext(const Step &step, double scale)
    {
        const StepGeometry &shape = shapeOf(step);
        const QSize size = scaledSize(shape.size, scale);
        const auto fileNode = [&, scale](const QString &path) {
            const Image &image = asset(step, path);
            return convert(m_engine, scaled(image, std::min(1., scale * shape.sourceSize.width() / image.width())),
                           PictureType::in(space(), false, true));
        };
        const auto throughWarps = [&, scale](const Drawing &draw) {
            return warped(draw, step.mask.followsWarps ? shape.warps : QList<WarpPlace>(), shape.size, shape.toSource,
                          scale);
        };
        return {size,
                shape.toSource * scalingBetween(size, shape.size),
                shape.sourceSize,
                space(),
                [&, scale] { return backdrop(step, scale); },
                fileNode,
                [&](qsizetype index) { return m_engine.source(asset(step, selectionAssetName(step.id, index))); },
                throughWarps};
    }

    /// Draws where the first of `warps` reads, runs each of them on the drawing, and brings that to a picture of
    /// `fullSize`. The crops and turns in between are all in the matrices.
    NodeId warped(const Drawing &draw, QList<WarpPlace> warps, QSize fullSize, const Matrix3 &toSource, double scale)
    {
        const QSize size = scaledSize(fullSize, scale);
        const Matrix3 fromPixels = toSource * scalingBetween(size, fullSize);
        if (warps.isEmpty())
            return draw(size, fromPixels);
        const WarpPlace last = warps.takeLast();
        const Step &step = *m_steps[last.step];
        PassLayout layout = shapeOf(step).passes[last.pass];
        const Matrix3 warpToSource = shapeOf(step).inputToSource * layout.toStepInput;
        NodeId before = warped(draw, warps, layout.size, warpToSource, scale);
        if (m_engine[before].format == Format::Gray)
            before = applyFunction(m_engine, engineFunction("pk_copy"), before);
        layout.inputs = {"the drawing"};
        layout.isData = true;
        const NodeId bent =
            addPass(passContext(step, layout, scale, scale, [&](const QString &name, double atScale, double forScale) {
                return name == layout.inputs.first() ? TypedNode{before, {.isData = true}}
                                                     : named(step, layout, name, atScale, forScale);
            })).node;
        if (layout.size == fullSize && warpToSource == toSource)
            return bent;
        const Matrix3 toBent =
            scalingBetween(layout.size, m_engine[bent].size) * warpToSource.inverted().value_or(Matrix3()) * fromPixels;
        return addTransform(m_engine, bent, size, toBent, Edge::Clamp, Sampling::Bilinear);
    }

    /// A step's mask as a gray picture, transformed by the later steps' crops and rotations so that it lines up with
    /// the result.
    NodeId maskOnResult(const Step &step)
    {
        const double scale = m_request.scale;
        const StepGeometry &shape = shapeOf(step);
        const NodeId gray = m_request.showsPlaces ? addMaskPlaces(m_engine, maskContext(step, scale))
                                                  : convert(m_engine, mask(step, scale), m_stored);
        const Matrix3 toSource = shape.photoToSource * m_geometry.toSource;
        if (shape.size == m_geometry.size && shape.toSource == toSource)
            return gray;
        const Matrix3 toStep = shape.toSource.inverted().value_or(Matrix3()) * toSource;
        const QSize size = scaledSize(m_geometry.size, scale);
        const Matrix3 matrix =
            scalingBetween(shape.size, scaledSize(shape.size, scale)) * toStep * scalingBetween(size, m_geometry.size);
        const bool isInLayer = layerAround(m_request.recipe, step.id) && !m_request.showsPlaces;
        return addTransform(m_engine, gray, size, matrix, isInLayer ? Edge::Transparent : Edge::Clamp,
                            Sampling::Bilinear);
    }

    /// The picture that a pass of `step` knows by `name`.
    TypedNode named(const Step &step, const PassLayout &layout, const QString &name, double scale, double resultScale)
    {
        if (layout.writers.contains(name))
            return passResult(step, layout.writers[name], scale, resultScale);
        if (name == "input")
            return resultOf(innerInputOf(step.id), scale);
        return name == "mask" ? mask(step, scale) : scaled(asset(step, step.values[name].toString()), scale);
    }

    PassContext passContext(const Step &step, const PassLayout &layout, double scale, double resultScale,
                            decltype(PassContext::named) pictures)
    {
        return {.operations = operationsOf(step),
                .request = m_request,
                .step = step,
                .filter = m_request.filters.value(step.filter),
                .layout = layout,
                .scale = scale,
                .resultScale = resultScale,
                .geometry = shapeOf(step),
                .named = std::move(pictures),
                .asset = [&](const QString &path) -> const Image & { return asset(step, path); },
                .complain = [&](Error::Kind kind, const QString &text) { complain(step, kind, text); }};
    }

    TypedNode passResult(const Step &step, int passIndex, double scale, double resultScale)
    {
        const PassLayout &layout = shapeOf(step).passes[passIndex];
        const bool table = layout.isTable;
        // A hand-written kernel that declares no reach may rely on seeing the whole picture at full size.
        const bool needsFullSize =
            layout.pass->kernel ? layout.pass->reach[0].isNull() : layout.pass->fullSizeAbove.has_value();
        const auto pictures = [&](const QString &name, double atScale, double forScale) {
            return named(step, layout, name, atScale, forScale);
        };
        if (scale <= layout.pass->fullSizeAbove.value_or(0))
            return pictures(layout.inputs.first(), scale, resultScale);
        const double ownScale = (table && layout.pass->within.isEmpty()) || needsFullSize ? 1 : scale;
        resultScale = ownScale == scale && !table ? resultScale : ownScale;

        const TypedNode made = memoized(step.id, passIndex, ownScale, resultScale, [&] {
            return addPass(passContext(step, layout, ownScale, resultScale, pictures));
        });
        return table ? made : downscaledTo(m_engine, made, scaledSize(layout.size, scale), space());
    }

    Operations m_engine; ///< For nodes that belong to no step.
    const RenderRequest &m_request;
    const Geometry &m_geometry;
    PictureType m_stored; ///< The source's encoding with straight alpha. Steps are blended in this type.
    QHash<StepId, const Step *> m_steps;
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
