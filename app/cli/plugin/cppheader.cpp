#include "cli/plugin/cppheader.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "plan/params.h"

#include <QRegularExpression>

// The values come from the code that packs them for the device, so the two cannot differ. For a vignette:
//
//     namespace pixkiln::plugin {
//     typedef struct { float amount; float size; Point center; int pk_end; } Params;
//     #include "filter.cl"
//     inline Setup<Params> vignette_setup()
//     {
//         return {.k = {0.5f, 0.3f, {0.5f, 0.5f}, 0}, .reach_x = 0, ...};
//     }
//     }

namespace pixkiln::cli {
namespace {

QString literal(float value)
{
    if (!std::isfinite(value))
        return std::isnan(value) ? "NAN" : value > 0 ? "INFINITY" : "-INFINITY";
    QString text;
    for (int digits = 6; digits == 6 || (digits <= 9 && text.toFloat() != value); ++digits)
        text = QString::number(value, 'g', digits);
    return text + (text.contains('.') || text.contains('e') ? "f" : ".f");
}

/// The initializer of a function's Params, with its constants written as literals. Pictures are empty, and LUTs are the
/// identity.
QString initializerOf(const Function &function)
{
    static const QRegularExpression mark(
        R"(as_int\(\$0\[(\d+)\]\)|\$0\[(\d+)\]|(\$0)|pk_lut\([^)]+\)|(\$\d+|pk_nothing))");
    const QString &params = function.params;
    QString text;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch &match : mark.globalMatch(params)) {
        text += params.mid(copied, match.capturedStart() - copied);
        copied = match.capturedEnd();
        if (match.hasCaptured(1))
            text += QString::number(std::bit_cast<int>(function.constants.at(match.captured(1).toInt())));
        else if (match.hasCaptured(2))
            text += literal(function.constants.at(match.captured(2).toInt()));
        else
            text += match.hasCaptured(3) ? "pk_table" : match.hasCaptured(4) ? "no_picture()" : "Lut()";
    }
    return text + params.mid(copied);
}

QString tableOf(const Function &function)
{
    constexpr size_t perLine = 8;
    QString text = "    static const float pk_table[] = {";
    for (size_t index = 0; index < function.constants.size(); ++index)
        text += (index % perLine == 0 ? "\n        " : " ") + literal(function.constants[index]) + ',';
    return text + "};\n";
}

QString setupOf(const QString &name, const FilterPtr &filter, const Pass &pass, const ParamsContext &context)
{
    const Function function = bindFunction(filter, pass, context);
    const QString initializer = initializerOf(function);
    const auto reach = [&](const Expression &length) {
        const double pixels = length.isNull() ? 0 : context.scope.evaluate(length);
        return QString::number(pixels > 0 ? std::min<double>(std::ceil(pixels), limits::reach) : 0);
    };
    const auto flag = [](bool value) { return QString(value ? "true" : "false"); };
    const QStringList edges{"clamp", "wrap", "mirror", "transparent"};
    return QString(
               "\ninline Setup<Params> %1()\n{\n%2    return {.k = %3,\n"
               "            .reach_x = %4, .reach_y = %5, .edge = Edge::%6, .linear = %7, .premultiplied = %8};\n}\n")
        .arg(name, initializer.contains("pk_table") ? tableOf(function) : QString(), initializer, reach(pass.reach[0]),
             reach(pass.reach[1]), edges[int(pass.edge)], flag(pass.linear), flag(pass.premultiplied));
}

} // namespace

Result<QString> cppHeader(const FilterPtr &filter, const Step &step, QSize size)
{
    QHash<QString, QSize> sizes{{"input", size}};
    for (const QString &id : filter->parameterIds())
        sizes[id] = size;
    for (const Pass &pass : filter->passes)
        sizes[pass.output] = size;
    const Scope scope(*filter, step.values, sizes);
    const ColorSpace srgb;

    QStringList includes;
    QString setups;
    QHash<QString, int> uses;
    for (const Pass &pass : filter->passes) {
        if (pass.function.isEmpty() || pass.kind == Pass::Kind::Kernel)
            continue;
        includes << "#include \"" + pass.source + "\"\n";
        const int use = ++uses[pass.function];
        setups += setupOf(pass.function + "_setup" + (use > 1 ? QString::number(use) : QString()), filter, pass,
                          {step, scope, srgb, false});
    }
    if (includes.isEmpty())
        return fail(
            Error::Kind::Unsupported,
            Text::tr("%1 has no point, generate, area or warp pass, so nothing of it compiles as C++").arg(filter->id));
    includes.removeDuplicates();
    return QString("// %1 as C++, for a picture of %2 x %3. Made by \"pixkiln plugin params\".\n#pragma once\n\n"
                   "#include <pixkiln/filter.hpp>\n\nnamespace pixkiln::plugin {\n\n%4\n%5%6\n} // namespace "
                   "pixkiln::plugin")
        .arg(filter->id, QString::number(size.width()), QString::number(size.height()), paramsDeclaration(*filter),
             includes.join(QString()), setups);
}

} // namespace pixkiln::cli
