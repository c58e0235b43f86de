#include "plan/kernelcall.h"

#include "core/base/text.h"
#include "plan/enginesource.h"
#include "source/bufferimages.h"
#include "source/sourcetext.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <cmath>

namespace pixkiln {
namespace {

QString textOf(const KernelPass::Replacement &replacement, const KernelNumbers &numbers)
{
    if (replacement.number.isNull())
        return replacement.text;
    const double value = numbers.evaluate(replacement.number);
    const QString text =
        value == std::floor(value) && std::abs(value) < 1e15 ? QString::number(qint64(value)) : numberText(value);
    return value < 0 ? '(' + text + ')' : text;
}

/// Replaces `name` with `text`, except in an array initializer: in `int a[2] = {0}`, the `{0}` is not a placeholder.
void substitute(QString &source, const QString &name, const QString &text)
{
    const QString exception = name.startsWith('{') ? R"(\]\s*=\s*\{(*SKIP)(*FAIL)|)" : "";
    source = source.split(QRegularExpression(exception + QRegularExpression::escape(name))).join(text);
}

int alignmentOf(const KernelArgument &argument)
{
    int alignment = argument.members.isEmpty() ? argument.type.bytes() : 1;
    for (const KernelArgument &member : argument.members)
        alignment = std::max(alignment, alignmentOf(member));
    return alignment;
}

void padTo(QByteArray &bytes, int alignment)
{
    bytes.append((alignment - bytes.size() % alignment) % alignment, '\0');
}

} // namespace

QString KernelCall::identity() const
{
    QStringList parts{QJsonDocument(step.values).toJson(QJsonDocument::Compact), QString::number(int(watch)),
                      numberText(scale)};
    for (const QString &name : sizes.keys())
        parts << QString("%1 %2 %3").arg(name).arg(sizes[name].width()).arg(sizes[name].height());
    parts.sort();
    return parts.join('\n');
}

QString KernelCall::programKey() const
{
    const KernelNumbers numbers(*this);
    QStringList parts{filter->digest.toHex(), QString::number(pass - filter->passes.constData()),
                      QString::number(hasBufferImages)};
    for (const KernelPass::Replacement &replacement : kernel().defines + kernel().substitutions)
        parts << textOf(replacement, numbers);
    return parts.join('\n');
}

Result<QString> KernelCall::source() const
{
    const KernelNumbers numbers(*this);
    QString text;
    for (const KernelPass::Replacement &define : kernel().defines)
        text += "#define " + define.name + ' ' + textOf(define, numbers) + '\n';
    QMap<QString, QString> files = filter->files;
    for (QString &file : files)
        for (const KernelPass::Replacement &substitution : kernel().substitutions)
            substitute(file, substitution.name, textOf(substitution, numbers));
    PK_TRY(own, pluginSource(kernel().includes + QStringList{pass->source}, files, filter->folderName));
    const std::optional<BufferImageSource> rewritten = hasBufferImages ? withBufferImages(text + own) : std::nullopt;
    return rewritten ? engineSource("engine/images.cl") + rewritten->text : text + own;
}

bool KernelCall::suitsBufferImages() const
{
    const std::optional<BufferImageSource> rewritten = withBufferImages(source().value_or(QString()));
    bool hasImages = false;
    // Where the manifest and the kernel disagree, the driver's own images give the better message.
    for (const KernelLaunch *launch : kernel().allLaunches()) {
        QList<bool> isImage;
        for (const KernelArgument &argument : launch->arguments)
            isImage << (argument.kind == KernelArgument::Kind::Image);
        // A launch that has the output twice reads a copy of it, as it was before the launch.
        const auto outputs = std::ranges::count_if(launch->arguments, [](const KernelArgument &argument) {
            return argument.kind <= KernelArgument::Kind::Pixels && argument.index == KernelArgument::output;
        });
        if (outputs > 1 || !rewritten || rewritten->isImage.value(launch->function) != isImage)
            return false;
        hasImages |= isImage.contains(true);
    }
    return hasImages;
}

KernelNumbers::KernelNumbers(const KernelCall &call, const QRect &tile)
    : m_call(call), m_scope(*call.filter, call.step.values, call.sizes, call.scale), m_tile(tile)
{
}

double KernelNumbers::evaluate(const Expression &expression) const
{
    return expression.evaluate([&](const QString &name) {
        if (name == "iteration" && !m_call.filter->parameter(name) && !m_call.filter->lets.contains(name))
            return double(m_iteration);
        if (name == "output.left" || name == "output.top")
            return double(name == "output.left" ? m_tile.left() : m_tile.top());
        const QString picture = name.section('.', 0, 0);
        if (m_call.tables.contains(picture))
            return double(name.endsWith(".width") ? m_call.sizes[picture].width() : m_call.sizes[picture].height());
        if (m_tile.isValid() && name.contains('.') && m_call.sizes.contains(picture))
            return double(name.endsWith(".width") ? m_tile.width() : m_tile.height());
        return m_scope.value(name);
    });
}

Result<qint64> KernelNumbers::count(const Expression &expression, qint64 least, qint64 most, const QString &what) const
{
    const double value = std::round(evaluate(expression));
    if (value >= double(least) && value <= double(most))
        return qint64(value);
    return fail(Error::Kind::Limit,
                Text::tr("%1 is %2, and must be from %3 to %4").arg(what).arg(value, 0, 'g', 15).arg(least).arg(most));
}

QByteArray KernelNumbers::bytesOf(const KernelArgument &argument) const
{
    QByteArray bytes;
    for (const KernelArgument &member : argument.members) {
        padTo(bytes, alignmentOf(member));
        bytes += bytesOf(member);
    }
    std::vector<double> lanes;
    for (const Expression &value : argument.values)
        lanes.push_back(evaluate(value));
    if (m_call.filter->arrays.contains(argument.name))
        lanes = m_scope.array(argument.name);
    for (const auto &row : m_call.step.values[argument.name].toArray())
        for (const auto &entry : row.toArray())
            lanes.push_back(entry.toDouble());
    for (size_t i = 0; i < lanes.size(); ++i) {
        if (i % argument.type.lanes == 0)
            padTo(bytes, argument.type.bytes());
        bytes += argument.type.encode(lanes[i]);
    }
    padTo(bytes, alignmentOf(argument));
    return bytes;
}

} // namespace pixkiln
