#include "core/recipe/geometry.h"

#include "core/base/text.h"
#include "core/plugin/scope.h"

#include <cmath>

namespace pixkiln {
namespace {

Result<QSize> sizeOf(const Pass &pass, const Scope &scope, QSize inputSize)
{
    const auto whole = [&](const Expression &expression) {
        const double value = scope.evaluate(expression);
        return std::isfinite(value) ? qint64(std::clamp(std::round(value), -1e9, 1e9)) : 0;
    };
    qint64 width = inputSize.width(), height = inputSize.height();
    if (pass.isStatistic()) {
        return pass.block.signature->tableSize([&](const QString &key) {
            return QSizeF(double(whole(pass.block.pairs[key][0])), double(whole(pass.block.pairs[key][1])));
        });
    }
    if (!pass.size[0].isNull())
        width = whole(pass.size[0]), height = whole(pass.size[1]);
    PK_CHECK(checkPictureSize(width, height));
    return QSize(int(width), int(height));
}

Result<Matrix3> matrixOf(const Pass &pass, const Scope &scope)
{
    Matrix3 matrix;
    for (size_t i = 0; i < matrix.m.size(); ++i) {
        const double entry = scope.evaluate(pass.matrix[i]);
        if (!std::isfinite(entry))
            return fail(Error::Kind::Invalid, Text::tr("these settings leave no picture: the matrix is not finite"));
        // cos(90°) is not exactly 0 in floating point, but a quarter turn must map pixels exactly onto pixels.
        matrix.m[i] = i < 6 && std::abs(entry - std::round(entry)) < 1e-9 ? std::round(entry) : entry;
    }
    return matrix;
}

Result<QList<PassLayout>> layOut(const Step &step, const Filter &filter, QSize inputSize, const Assets &assets)
{
    QHash<QString, QSize> sizes{{"input", inputSize}};
    for (const Parameter &parameter : filter.parameters)
        if (parameter.type == Parameter::Type::Image)
            sizes[parameter.id] = assets.value(step.values[parameter.id].toString()).size().expandedTo({1, 1});

    QList<PassLayout> passes;
    QHash<QString, int> writers;
    QString latest = "input";
    for (const Pass &pass : filter.passes) {
        const Scope scope(filter, step.values, sizes);
        if (!pass.when.isNull() && scope.evaluate(pass.when) == 0)
            continue;
        PassLayout layout{&pass, writers, pass.inputs.isEmpty() ? QStringList{latest} : pass.inputs, sizes};
        const QString first = pass.kind == Pass::Kind::Generate ? "input" : layout.inputs.first();
        for (const QString &name : layout.inputs + pass.pictures) {
            if (!sizes.contains(name))
                return fail(Error::Kind::Invalid,
                            Text::tr("a pass reads \"%1\", which no running pass wrote").arg(name));
            if (pass.inputs.contains(name) && sizes[name] != sizes[first]) {
                return fail(Error::Kind::Invalid, Text::tr("\"%1\" is %2 × %3, but \"%4\" is %5 × %6")
                                                      .arg(name)
                                                      .arg(sizes[name].width())
                                                      .arg(sizes[name].height())
                                                      .arg(first)
                                                      .arg(sizes[first].width())
                                                      .arg(sizes[first].height()));
            }
        }
        PK_TRY(size, sizeOf(pass, scope, sizes[first]));
        layout.size = size;
        layout.toInput = Matrix3::scaling(double(sizes[first].width()) / size.width(),
                                          double(sizes[first].height()) / size.height());
        if (pass.kind == Pass::Kind::Transform) {
            PK_TRY(matrix, matrixOf(pass, scope));
            layout.toInput = matrix;
        }
        if (writers.contains(first))
            layout.toStepInput = passes[writers[first]].toStepInput * layout.toInput;
        else if (first == "input")
            layout.toStepInput = layout.toInput;

        // An unnamed result gets a name that is not valid in a manifest, so it cannot clash.
        latest = pass.output.isEmpty() ? '#' + QString::number(passes.size()) : pass.output;
        sizes[latest] = size;
        writers[latest] = int(passes.size());
        passes << layout;
    }
    return passes;
}

/// Tracks the picture's size and transform through the tree of steps.
class ShapeFollower
{
public:
    ShapeFollower(const Filters &filters, const Assets &assets, bool keepNeutral)
        : m_filters(filters), m_assets(assets), m_keepNeutral(keepNeutral)
    {
    }

    Result<Geometry> follow(const Recipe &recipe, QSize sourceSize)
    {
        PK_TRY(result, through(recipe.steps, {sourceSize}, true));
        return Geometry{result.size, result.toSource, result.maker, m_steps, m_warnings, m_isWarped};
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
                note(step, passes);
                if (!passes.isEmpty())
                    shape = {passes.last().size, shape.toSource * passes.last().toStepInput, step.id};
            }
            geometry.size = shape.size;
            geometry.toSource = shape.toSource;
            m_steps[step.id] = geometry;
        }
        return shape;
    }

    Result<QList<PassLayout>> passesOf(const Step &step, QSize inputSize) const
    {
        const Filter &filter = *m_filters.value(step.filter);
        if (m_keepNeutral ? !unchosenFiles(step, filter).isEmpty() : isNeutral(step, filter))
            return {};
        return layOut(step, filter, inputSize, m_assets).map_error([&](const Error &error) {
            return blame(error, step);
        });
    }

    void note(const Step &step, const QList<PassLayout> &passes)
    {
        if (passes.isEmpty())
            return;
        const Filter &filter = *m_filters.value(step.filter);
        const Scope scope(filter, step.values, passes.first().sizes);
        for (const Warning &warning : filter.warnings) {
            if (scope.evaluate(warning.when) != 0)
                m_warnings << Text::tr("warning: %1: %2").arg(step.filter, warning.text);
        }
        m_isWarped |=
            std::ranges::any_of(passes, [](const PassLayout &layout) { return layout.pass->kind == Pass::Kind::Warp; });
    }

    const Filters &m_filters;
    const Assets &m_assets;
    bool m_keepNeutral;
    QHash<StepId, StepGeometry> m_steps;
    QStringList m_warnings;
    bool m_isWarped = false;
};

} // namespace

Result<Geometry> geometryOf(const Recipe &recipe, const Filters &filters, QSize sourceSize, const Assets &assets,
                            bool keepNeutral)
{
    PK_TRY(complete, completeRecipe(recipe, filters));
    return ShapeFollower(filters, assets, keepNeutral).follow(complete, sourceSize);
}

QSize scaledSize(QSize size, double scale)
{
    return {std::max(1, qRound(size.width() * scale)), std::max(1, qRound(size.height() * scale))};
}

} // namespace pixkiln
