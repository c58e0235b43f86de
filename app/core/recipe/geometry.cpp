#include "core/recipe/geometry.h"

#include "core/base/text.h"
#include "core/plugin/scope.h"
#include "core/recipe/maskbounds.h"
#include "core/recipe/steptree.h"

#include <cmath>

namespace pixkiln {
namespace {

/// Tracks the picture's size and transform through the tree of steps.
class ShapeFollower
{
public:
    ShapeFollower(const Filters &filters, const Assets &assets, bool keepNeutral, QJsonObject captured)
        : m_filters(filters), m_assets(assets), m_keepNeutral(keepNeutral), m_captured(std::move(captured))
    {
    }

    Result<Geometry> follow(const Recipe &recipe, QSize sourceSize)
    {
        PK_TRY(result, through(recipe.steps, {sourceSize, {}, {}, sourceSize}, true));
        return Geometry{result.size,
                        result.toSource,
                        result.maker,
                        m_steps,
                        m_warnings,
                        m_isWarped,
                        m_captured.value("light.peak").toDouble(1)};
    }

private:
    struct Shape {
        QSize size;
        Matrix3 toSource;
        StepId maker;
        QSize sourceSize;
        QList<WarpPlace> warps;
    };

    Result<Shape> through(const QList<Step> &steps, Shape shape, bool enabled)
    {
        for (const Step &step : steps) {
            StepGeometry geometry{.inputSize = shape.size,
                                  .inputToSource = shape.toSource,
                                  .input = shape.maker,
                                  .sourceSize = shape.sourceSize,
                                  .warps = shape.warps};
            const bool runs = enabled && step.enabled && (step.opacity > 0 || m_keepNeutral || !step.isGroup());
            if (step.layer) {
                PK_CHECK(throughLayer(step, runs, geometry));
                shape.maker = runs ? step.id : shape.maker;
            } else if (step.isGroup()) {
                Shape start = shape;
                if (step.mask.isolate && !step.mask.isEmpty())
                    start.maker = innerInputOf(step.id);
                PK_TRY(inner, through(step.steps, start, runs));
                geometry.last = inner.maker;
                // With a blend mode such as Multiply, even a group that does nothing itself changes the picture.
                if (runs && (inner.maker != start.maker || step.blend != Blend::Normal))
                    shape = {inner.size, inner.toSource, step.id, shape.sourceSize, inner.warps};
            } else if (runs) {
                PK_TRY(marked, withMarks(step, geometry));
                PK_TRY(passes, passesOf(marked, geometry));
                geometry.passes = passes;
                if (!passes.isEmpty())
                    shape = {passes.last().size, shape.toSource * passes.last().toStepInput, step.id, shape.sourceSize,
                             shape.warps + warpsOf(step, passes)};
            }
            geometry.size = shape.size;
            geometry.toSource = shape.toSource;
            m_steps[step.id] = geometry;
        }
        return shape;
    }

    /// A text or a shape has no size until it is drawn, so that of the picture under it stands in.
    Result<> throughLayer(const Step &step, bool runs, StepGeometry &geometry)
    {
        const auto *picture = std::get_if<PictureSource>(&step.layer->source);
        const QSize own =
            picture && m_assets.contains(picture->file) ? m_assets[picture->file].size() : geometry.inputSize;
        const QJsonObject captured = std::exchange(m_captured, {});
        const bool wasWarped = m_isWarped;
        PK_TRY(inner, through(step.steps, {own, {}, innerInputOf(step.id), own}, runs));
        m_captured = captured, m_isWarped = wasWarped;
        geometry.last = inner.maker;
        geometry.layerSize = inner.size;

        const Matrix3 toOuter = geometry.inputToSource * step.layer->placement(inner.size, geometry.inputSize);
        const Matrix3 toOwn = inner.toSource * toOuter.inverted().value_or(Matrix3());
        const Recipe children{.steps = step.steps};
        for (const Step *child : allSteps(children))
            m_steps[child->id].photoToSource = m_steps[child->id].photoToSource * toOwn;
        return {};
    }

    /// A masked warp bends only a part of the picture, and a mask cannot follow that.
    static QList<WarpPlace> warpsOf(const Step &step, const QList<PassLayout> &passes)
    {
        QList<WarpPlace> warps;
        for (int index = 0; index < passes.size() && !step.isBlended(); ++index) {
            if (passes[index].pass->kind == Pass::Kind::Warp && !passes[index].isTable)
                warps << WarpPlace{step.id, index};
        }
        return warps;
    }

    /// Finds where the step's spots and its mask lie on its input, and adds what expressions know of that to its
    /// values.
    Result<Step> withMarks(Step step, StepGeometry &geometry) const
    {
        const Filter &filter = *m_filters.value(step.filter);
        const Matrix3 fromSource = geometry.inputToSource.inverted().value_or(Matrix3());
        for (const Parameter &parameter : filter.parameters) {
            if (parameter.type != Parameter::Type::Spots)
                continue;
            const Result<QList<Dab>> dabs =
                dabsOf(parameter, step.values.value(parameter.id), geometry.sourceSize, fromSource);
            if (!dabs)
                return fail(blame(dabs.error(), step));
            geometry.dabs[parameter.id] = *dabs;
            step.values[parameter.id + ".count"] = dabs->size();
        }
        if (filter.takesMask) {
            const QRectF all({}, geometry.inputSize), bounds = boundsOf(step.mask, geometry.sourceSize);
            const Matrix3 toInput =
                fromSource * Matrix3::scaling(geometry.sourceSize.width(), geometry.sourceSize.height());
            // How far a warp moves the mask is not known here. This allows for a lens's.
            const double moved =
                step.mask.followsWarps && !geometry.warps.isEmpty() ? 0.03 * std::max(all.width(), all.height()) : 1;
            if (!bounds.isEmpty())
                geometry.maskBounds =
                    toInput.mapBounds(bounds).value_or(all).adjusted(-moved, -moved, moved, moved) & all;
            step.values["mask.left"] = geometry.maskBounds.left() / all.width();
            step.values["mask.top"] = geometry.maskBounds.top() / all.height();
            step.values["mask.right"] = geometry.maskBounds.right() / all.width();
            step.values["mask.bottom"] = geometry.maskBounds.bottom() / all.height();
        }
        return step;
    }

    Result<QList<PassLayout>> passesOf(Step step, const StepGeometry &geometry)
    {
        const Filter &filter = *m_filters.value(step.filter);
        const QSize inputSize = geometry.inputSize;
        if (filter.takesMask && geometry.maskBounds.isEmpty())
            return {};
        for (auto value = m_captured.constBegin(); value != m_captured.constEnd(); ++value)
            step.values[value.key()] = *value;
        // A step that changes the kind of light has work to do even at its neutral values.
        const QJsonObject after = capturedAfter(step, filter, inputSize);
        if (m_keepNeutral ? !unchosenFiles(step, filter).isEmpty() : isNeutral(step, filter) && after == m_captured)
            return {};
        PK_TRY(passes, layOutPasses(step, filter, inputSize, m_assets).map_error([&](const Error &error) {
            return blame(error, step);
        }));
        if (!passes.isEmpty())
            m_captured = after;

        const Scope scope(filter, step.values, passes.value(0, {.sizes = {{"input", inputSize}}}).sizes);
        for (const Warning &warning : filter.warnings) {
            if (scope.evaluate(warning.when) != 0)
                m_warnings << Text::tr("warning: %1: %2").arg(step.filter, warning.text);
        }
        m_isWarped |=
            std::ranges::any_of(passes, [](const PassLayout &layout) { return layout.pass->kind == Pass::Kind::Warp; });
        return passes;
    }

    QJsonObject capturedAfter(const Step &step, const Filter &filter, QSize inputSize) const
    {
        QJsonObject after = m_captured;
        if (m_captured.isEmpty() || step.isBlended())
            return after;
        const Scope scope(filter, step.values, {{"input", inputSize}});
        for (const auto &[name, expression] : filter.gives.asKeyValueRange()) {
            if (const double value = scope.evaluate(expression); std::abs(value - scope.value(name)) > 1e-6)
                after[name] = value;
        }
        return after;
    }

    const Filters &m_filters;
    const Assets &m_assets;
    bool m_keepNeutral;
    QJsonObject m_captured; ///< As the steps so far have left it.
    QHash<StepId, StepGeometry> m_steps;
    QStringList m_warnings;
    bool m_isWarped = false;
};

} // namespace

Result<Geometry> geometryOf(const Recipe &recipe, const Filters &filters, QSize sourceSize, const Assets &assets,
                            bool keepNeutral, const QJsonObject &captured)
{
    PK_TRY(complete, completeRecipe(recipe, filters));
    return ShapeFollower(filters, assets, keepNeutral, captured).follow(complete, sourceSize);
}

StepId innerInputOf(const StepId &group)
{
    return StepId(group.text() + '/');
}

StepId groupOfInnerInput(const StepId &id)
{
    return id.text().endsWith('/') ? StepId(id.text().chopped(1)) : StepId();
}

double scaleToFit(QSize size, int longSide)
{
    return std::min(1.0, double(longSide) / std::max({size.width(), size.height(), 1}));
}

QSize scaledSize(QSize size, double scale)
{
    return {std::max(1, qRound(size.width() * scale)), std::max(1, qRound(size.height() * scale))};
}

} // namespace pixkiln
