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
    if (pass.kind == Pass::Kind::Block && pass.block == Pass::Block::Reduce)
        width = height = 1;
    else if (pass.kind == Pass::Kind::Block && pass.block == Pass::Block::Histogram)
        width = 256,
        height = std::clamp<qint64>(whole(pass.grid[0]), 1, 64) * std::clamp<qint64>(whole(pass.grid[1]), 1, 64);
    else if (!pass.size[0].isNull())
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
        // cos(90°) is not quite 0, yet a quarter turn must move whole pixels.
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

        // An unnamed result gets a name that no manifest can spell.
        latest = pass.output.isEmpty() ? '#' + QString::number(passes.size()) : pass.output;
        sizes[latest] = size;
        writers[latest] = int(passes.size());
        passes << layout;
    }
    return passes;
}

Result<Geometry> follow(const Recipe &recipe, const Filters &filters, QSize sourceSize, const Assets &assets,
                        bool keepNeutral)
{
    Geometry geometry{sourceSize};
    for (const Step &step : recipe.steps) {
        StepGeometry shape{geometry.size, geometry.size, geometry.toSource, geometry.toSource};
        const Filter *filter = filters.value(step.filter).get();
        const auto hasItsFiles = [&] {
            return std::ranges::none_of(filter->parameters, [&](const Parameter &parameter) {
                return parameter.isFile() && toPaths(step.values[parameter.id]).isEmpty();
            });
        };
        if (step.enabled && (!isNeutral(step, *filter) || (keepNeutral && hasItsFiles()))) {
            auto passes = layOut(step, *filter, geometry.size, assets);
            if (!passes)
                return fail(
                    {passes.error().kind, step.filter + ": " + passes.error().message, {}, int(geometry.steps.size())});
            shape.passes = *passes;
        }
        if (!shape.passes.isEmpty()) {
            geometry.size = shape.size = shape.passes.last().size;
            geometry.toSource = shape.toSource = geometry.toSource * shape.passes.last().toStepInput;
        }
        geometry.steps << shape;
    }
    return geometry;
}

} // namespace

Result<Geometry> geometryOf(const Recipe &recipe, const Filters &filters, QSize sourceSize, const Assets &assets)
{
    PK_TRY(complete, completeRecipe(recipe, filters));
    return follow(complete, filters, sourceSize, assets, false);
}

Result<Geometry> geometryWithNeutralSteps(const Recipe &recipe, const Filters &filters, QSize sourceSize,
                                          const Assets &assets)
{
    return follow(recipe, filters, sourceSize, assets, true);
}

QSize scaledSize(QSize size, double scale)
{
    return {std::max(1, qRound(size.width() * scale)), std::max(1, qRound(size.height() * scale))};
}

} // namespace pixkiln
