#include "core/recipe/geometry.h"

#include "core/base/text.h"
#include "core/plugin/scope.h"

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
        PK_TRY(result, through(recipe.steps, {sourceSize}, true));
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
    };

    Result<Shape> through(const QList<Step> &steps, Shape shape, bool enabled)
    {
        for (const Step &step : steps) {
            StepGeometry geometry{.inputSize = shape.size, .inputToSource = shape.toSource, .input = shape.maker};
            if (step.isGroup()) {
                const bool runs = enabled && step.enabled && (step.opacity > 0 || m_keepNeutral);
                PK_TRY(inner, through(step.steps, shape, runs));
                geometry.last = inner.maker;
                // With a blend mode such as Multiply, even a group that does nothing itself changes the picture.
                if (runs && (inner.maker != shape.maker || step.blend != Blend::Normal))
                    shape = {inner.size, inner.toSource, step.id};
            } else if (enabled && step.enabled) {
                PK_TRY(passes, passesOf(step, shape.size));
                geometry.passes = passes;
                if (!passes.isEmpty())
                    shape = {passes.last().size, shape.toSource * passes.last().toStepInput, step.id};
            }
            geometry.size = shape.size;
            geometry.toSource = shape.toSource;
            m_steps[step.id] = geometry;
        }
        return shape;
    }

    Result<QList<PassLayout>> passesOf(Step step, QSize inputSize)
    {
        const Filter &filter = *m_filters.value(step.filter);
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

QSize scaledSize(QSize size, double scale)
{
    return {std::max(1, qRound(size.width() * scale)), std::max(1, qRound(size.height() * scale))};
}

} // namespace pixkiln
