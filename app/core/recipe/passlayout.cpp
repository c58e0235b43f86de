#include "core/recipe/passlayout.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/plugin/scope.h"

#include <cmath>
#include <span>

namespace pixkiln {
namespace {

/// A pass goes by its function, or else by what it reads.
QString nameOf(const Pass &pass)
{
    return pass.function.isEmpty() ? Text::tr("that reads %1").arg(pass.inputs.join(", "))
                                   : u'"' + pass.function + u'"';
}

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

/// "level[3]" for "level[i + 1]" where i is 2.
QString resolved(const QString &name, const Pass &pass, const Scope &scope)
{
    if (!pass.subscripts.contains(name))
        return name;
    // Adding zero turns -0 into 0.
    return withoutSubscript(name) + '[' + numberText(std::round(scope.evaluate(pass.subscripts[name])) + 0.) + ']';
}

class Layouter
{
public:
    Layouter(const Filter &filter, QHash<QString, QSize> sizes) : m_filter(filter), m_sizes(std::move(sizes)) {}

    const QList<PassLayout> &layouts() const { return m_layouts; }

    Result<> add(std::span<const Pass> passes, const QJsonObject &values)
    {
        while (!passes.empty()) {
            const Pass &pass = passes.front();
            const std::span body = passes.subspan(1, pass.repeat.passCount);
            passes = passes.subspan(1 + body.size());
            PK_CHECK(count());
            const Scope scope(m_filter, values, m_sizes);
            if (!pass.when.isNull() && scope.evaluate(pass.when) == 0)
                continue;
            PK_CHECK(pass.kind == Pass::Kind::Repeat ? addRounds(pass.repeat, body, scope, values)
                                                     : addOne(pass, scope, values));
        }
        return {};
    }

private:
    Result<> count()
    {
        if (++m_count <= limits::repeatedPasses)
            return {};
        return fail(Error::Kind::Limit, Text::tr("it repeats past the limit of %1 passes").arg(limits::repeatedPasses));
    }

    Result<> addRounds(const Repeat &repeat, std::span<const Pass> body, const Scope &scope, QJsonObject values)
    {
        const auto whole = [&](const Expression &expression) { return std::round(scope.evaluate(expression)); };
        const double from = whole(repeat.from), to = whole(repeat.to), step = whole(repeat.step);
        if (!(std::abs(from) + std::abs(to) + std::abs(step) < 1e9) || step == 0)
            return fail(Error::Kind::Invalid,
                        Text::tr("a repeat cannot count from %1 to %2 in steps of %3").arg(from).arg(to).arg(step));
        for (auto value = qint64(from); (to - double(value)) * step >= 0; value += qint64(step)) {
            if (!repeat.counter.isEmpty())
                values[repeat.counter] = value;
            PK_CHECK(add(body, values));
        }
        return {};
    }

    /// Adds the pictures that the pass reads to `layout`.
    Result<> findPictures(PassLayout &layout, const Scope &scope) const
    {
        const Pass &pass = *layout.pass;
        for (const QString &spelled : layout.inputs + pass.pictures) {
            const QString name = resolved(spelled, pass, scope);
            if (const int writer = m_writers.value(name, -1); writer >= 0) {
                layout.writers[spelled] = writer;
                if (layout.sizes.value(spelled) != m_layouts[writer].size)
                    layout.sizes[spelled] = m_layouts[writer].size;
            } else if (!m_sizes.contains(name)) {
                return fail(Error::Kind::Invalid,
                            Text::tr("a pass reads \"%1\", which no running pass wrote").arg(name));
            }
            const QString &first = layout.inputs.constFirst();
            const QSize size = layout.sizes.value(spelled), firstSize = layout.sizes.value(first);
            if (pass.inputs.contains(spelled) && size != firstSize) {
                return fail(
                    Error::Kind::Invalid,
                    Text::tr("the inputs of the pass %1 differ in size: \"%2\" is %3 × %4, but \"%5\" is %6 × %7")
                        .arg(nameOf(pass))
                        .arg(name)
                        .arg(size.width())
                        .arg(size.height())
                        .arg(resolved(first, pass, scope))
                        .arg(firstSize.width())
                        .arg(firstSize.height()));
            }
        }
        return {};
    }

    Result<> addOne(const Pass &pass, const Scope &scope, const QJsonObject &values)
    {
        using Kind = Pass::Kind;
        PassLayout layout{&pass, {}, pass.inputs.isEmpty() ? QStringList{m_latest} : pass.inputs, m_sizes, values};
        PK_CHECK(findPictures(layout, scope));
        const QString first = pass.kind == Kind::Generate ? "input" : layout.inputs.first();
        const QSize inputSize = layout.sizes.value(first);
        PK_TRY(size, sizeOf(pass, scope, inputSize));
        layout.size = size;
        layout.toInput =
            Matrix3::scaling(double(inputSize.width()) / size.width(), double(inputSize.height()) / size.height());
        if (pass.kind == Kind::Transform) {
            PK_TRY(matrix, matrixOf(pass, scope));
            layout.toInput = matrix;
        }
        const PassLayout *before = layout.writers.contains(first) ? &m_layouts.at(layout.writers[first]) : nullptr;
        if (before)
            layout.toStepInput = before->toStepInput * layout.toInput;
        else if (first == "input" || first == "mask")
            layout.toStepInput = layout.toInput;
        const bool passesDataOn = pass.kind == Kind::Block || pass.kind == Kind::Warp || pass.kind == Kind::Transform;
        layout.isData = pass.channels > 0 || (passesDataOn && before && before->isData);
        layout.isTable = pass.makesTable() || (before && before->isTable);

        // An unnamed result gets a name that is not valid in a manifest, so it cannot clash.
        m_latest = pass.output.isEmpty() ? "#" : resolved(pass.output, pass, scope);
        if (m_latest == pass.output && !pass.subscripts.contains(pass.output))
            m_sizes[m_latest] = size;
        m_writers[m_latest] = int(m_layouts.size());
        m_layouts << layout;
        return {};
    }

    const Filter &m_filter;
    QHash<QString, QSize> m_sizes; ///< Of the pictures that expressions can name, which are those without a subscript.
    QHash<QString, int> m_writers;
    QString m_latest = "input";
    QList<PassLayout> m_layouts;
    int m_count = 0;
};

} // namespace

Result<QList<PassLayout>> layOutPasses(const Step &step, const Filter &filter, QSize inputSize, const Assets &assets)
{
    QHash<QString, QSize> sizes{{"input", inputSize}};
    if (filter.takesMask)
        sizes["mask"] = inputSize;
    for (const Parameter &parameter : filter.parameters)
        if (parameter.type == Parameter::Type::Image)
            sizes[parameter.id] = assets.value(step.values[parameter.id].toString()).size().expandedTo({1, 1});

    const Scope scope(filter, step.values, sizes);
    for (const auto &[name, array] : filter.arrays.asKeyValueRange()) {
        if (const double count = std::round(scope.evaluate(array.count));
            !(count >= 1 && count <= limits::arrayEntries))
            return fail(Error::Kind::Limit, Text::tr("array \"%1\" has %2 entries, and must have from 1 to %3")
                                                .arg(name)
                                                .arg(count)
                                                .arg(limits::arrayEntries));
    }
    Layouter layouter(filter, sizes);
    PK_CHECK(layouter.add({filter.passes.constData(), size_t(filter.passes.size())}, step.values));
    return layouter.layouts();
}

} // namespace pixkiln
