#include "source/kernelusage.h"

#include "core/base/limits.h"
#include "core/plugin/expression.h"

#include <QRegularExpression>

#include <bit>

namespace pixkiln {
namespace {

constexpr int mostNamesFollowed = 32;

QStringList captures(const QString &text, const QString &pattern)
{
    QStringList found;
    for (const QRegularExpressionMatch &match : QRegularExpression(pattern).globalMatch(text))
        found << match.captured(1);
    return found;
}

bool holds(const QString &text, const QString &pattern)
{
    return text.contains(QRegularExpression(pattern));
}

/// Guesses a work-group's side from a local array's size, by rounding down to a power of two. For example, a tile of 18
/// is a group of 16 plus a halo.
int groupSide(const QString &size)
{
    const Result<Expression> expression = Expression::parse(size);
    const double value = expression ? expression->evaluate([](const QString &) { return 0.; }) : 0;
    return value >= 1 ? int(std::bit_floor(unsigned(std::min(value, 256.)))) : 16;
}

} // namespace

KernelUsage::KernelUsage(const Code &code, const KernelSignature &kernel)
    : m_code(code), m_kernel(kernel), m_all(code.joined(0, code.size())),
      m_body(code.joined(kernel.body, code.closing(kernel.body)))
{
}

bool KernelUsage::anywhere(const QString &pattern) const
{
    return holds(m_all, pattern);
}

bool KernelUsage::inBody(const QString &pattern) const
{
    return holds(m_body, pattern);
}

QString KernelUsage::aliases(const Argument &argument) const
{
    QStringList names{argument.name};
    for (qsizetype i = 0; i < names.size() && i < mostNamesFollowed; ++i) {
        names << captures(m_body, R"(\w \* (?:const )?(\w+) = (?:\( [\w ]+\* \) |[(&] )*)" + names[i] + ' ');
        names.removeDuplicates();
    }
    return "(?<!\\w)(?:" + names.mid(0, mostNamesFollowed).join('|') + ") ";
}

bool KernelUsage::isWritten(const Argument &argument) const
{
    const QString name = aliases(argument), assigned = R"(((\.|->) \w+ )?([-+*/|&^] )?= [^=])";
    return isCounted(argument) || inBody(name + R"(\[ [^;=]*\] )" + assigned) || inBody(name + R"(-> \w+ = [^=])")
           || inBody(R"([;{})] (else )?(\* |\( )(\( [\w ]+\* \) |\( )*)" + name + "[^;=]*" + assigned)
           || inBody(R"(write_image\w+ \( )" + name) || inBody(R"(vstore\w+ \( [^;]*, )" + name + "[^;,]*;");
}

bool KernelUsage::isRead(const Argument &argument) const
{
    if (!argument.isPointer)
        return inBody("read_image\\w+ \\( " + argument.name + ' ');
    const QRegularExpression use("(?<!\\w)" + argument.name + ' ');
    const QRegularExpression store("(?<=[;{})] |else )" + argument.name + R"( \[ [^;=]*\] = [^=])");
    return m_body.count(use) > m_body.count(store);
}

bool KernelUsage::isCounted(const Argument &argument) const
{
    return inBody(R"(atom(ic)?_(inc|add) \( (\( [\w ]+\* \) |[(&] )*)" + aliases(argument));
}

QString KernelUsage::withDefinitions(QString text) const
{
    const QString name = R"((?<![\w.])([A-Za-z_]\w*) (?![(\[]))";
    QStringList names = captures(text, name);
    names.removeDuplicates();
    for (qsizetype i = 0; i < names.size() && i < mostNamesFollowed; ++i) {
        const QString found = captures(m_body, "(?<!\\w)" + names[i] + R"( ((?:\+ )?[=<] [^;]*;))").join(' ');
        text += ' ' + found;
        names << captures(found, name);
        names.removeDuplicates();
    }
    return text;
}

int KernelUsage::channels(const Argument &buffer) const
{
    if (!buffer.fields.isEmpty())
        return int(buffer.fields.size());
    const QString name = aliases(buffer);
    if (!isAnyOf(buffer.type, {u"uchar", u"char", u"float"})
        || inBody(R"((v(load|store)4 \( [^;]*|(4|int) \* \) (\( |& )*))" + name))
        return 4;
    if (inBody(R"(v(load|store)3 \( [^;]*)" + name))
        return 3;
    const QStringList indices = captures(m_body, name + R"((\[ [^\];]*|\+ [^;]*))");
    // If the body never indexes the buffer, a helper function must, so search the whole source.
    const QString text = indices.isEmpty() ? m_all : withDefinitions(indices.join(' '));
    const auto stepsBy = [&](const QString &step) {
        return holds(text, QString(R"((\*|\+ =) (%1) |(?<![\w.])(%1) \*)").arg(step));
    };
    if (stepsBy(R"(4u?|(?i:\w*(channels|components)|cn|bpp|bytes_?per_?pixel))")
        || holds(text, R"(< < 2 |get_global_id \( 2 |v(load|store)4)"))
        return 4;
    return stepsBy("3u?") ? 3 : 1;
}

bool KernelUsage::isNormalized(const Argument &sampler) const
{
    const QString places = captures(m_body, R"(read_image\w+ \( \w+ , )" + sampler.name + " , ([^;]*;)").join(' ');
    return holds(withDefinitions(places), R"((?i)/ [^;*]*(get_image_|get_global_size|width|size|\bw )[^;*]*;)")
           && !holds(places, R"(^\( int2 )")
           && !inBody("int2 " + QRegularExpression::escape(places.section(' ', 0, 0)) + ' ');
}

bool KernelUsage::countsBytes(const QString &name) const
{
    return name.contains("byte", Qt::CaseInsensitive) || inBody(name + " (/ (4|16|sizeof)|> > [24]) ")
           || inBody(R"(char \* \) \w+ (\) )?\+ [^;\[]*(?<!\w))" + name + ' ');
}

bool KernelUsage::countsPixels(const QString &name, int channels) const
{
    const QString plain =
        QString(m_body).replace(QRegularExpression(R"(get_\w+ \( \d \)|\( (int|uint|size_t|long) \))"), "id");
    return holds(plain, QString(R"(\( [^();]*%1 [^();]*\) (\* %2|< < 2) |%2 \* \( [^();]*%1 |%1 \* %2 |%2 \* %1 )")
                            .arg(name, QString::number(channels)));
}

int KernelUsage::dimensions() const
{
    return inBody(R"(get_global_id \( 2 \))") ? 3 : anywhere(R"(get_(global_id|group_id) \( 1 \))") ? 2 : 1;
}

QList<int> KernelUsage::group() const
{
    if (m_kernel.requiredGroup.size() == 3 && !m_kernel.requiredGroup.contains(0))
        return m_kernel.requiredGroup;
    const bool isFlat = dimensions() == 1;
    static const QRegularExpression tile(R"(\b(?:__)?local [\w ]+\[ ([^\]]+)\] (?:\[ ([^\]]+)\])?)");
    const QRegularExpressionMatch match = tile.match(m_body);
    if (!match.hasMatch()) {
        const bool hasLocal = std::ranges::any_of(m_kernel.arguments, &Argument::isLocal);
        return !hasLocal ? QList<int>() : isFlat ? QList{64, 1, 1} : QList{8, 8, 1};
    }
    const int first = groupSide(match.captured(1));
    if (isFlat)
        return {first, 1, 1};
    if (match.hasCaptured(2))
        return {groupSide(match.captured(2)), first, 1};
    const int side = 1 << (std::countr_zero(unsigned(first)) / 2);
    return {side, side, 1};
}

QStringList KernelUsage::undefinedMacros() const
{
    if (holds(m_code.source(), R"(#\s*include)"))
        return {};
    QStringList names = captures(m_body, R"((?<![\w.])(?<!\. |> )([A-Z][A-Z_]*) )");
    names.removeDuplicates();
    names = names.mid(0, mostNamesFollowed);
    names.removeIf([&](const QString &name) {
        return anywhere(QString(R"(\w(?<!return) %1 |(?<!\w)%1 = [^=])").arg(name))
               || holds(m_code.source(), R"(#\s*define\s+)" + name + "\\b");
    });
    return names;
}

QMap<QString, int> KernelUsage::placeholders() const
{
    QMap<QString, int> found;
    for (qsizetype at = m_code.size() - 1; at > 0; --at) {
        // After = ) { or a comma, `{0}` is an initializer list rather than a placeholder.
        if (m_code[at] == u"{" && m_code[at + 2] == u"}" && m_code[at + 1].size() == 1 && m_code[at + 1][0].isDigit()
            && !isAnyOf(m_code[at - 1], {u"=", u")", u"{", u","}))
            found[m_code.joined(at, at + 3).remove(' ')] = m_code.token(at).line;
    }
    return found;
}

QString withMacrosExpanded(QString source)
{
    static const QRegularExpression definition(
        R"(^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+([^\n\\]{1,80}?)\s*?(/[/*].*)?$)", QRegularExpression::MultilineOption);
    QHash<QString, QString> macros;
    for (const QRegularExpressionMatch &match : definition.globalMatch(source))
        if (!macros.contains(match.captured(1)) && !match.capturedView(2).startsWith('/'))
            macros[match.captured(1)] = match.captured(2);
    // Expand several times, since macros often use other macros.
    for (int round = 0; round < 3 && !macros.isEmpty(); ++round) {
        QString expanded;
        qsizetype copied = 0;
        for (const Token &token : tokensOf(source)) {
            const auto macro =
                token.isName && !token.inDirective ? macros.constFind(token.text.toString()) : macros.cend();
            if (macro == macros.cend() || expanded.size() > limits::pluginFileBytes)
                continue;
            const qsizetype at = token.text.data() - source.constData();
            expanded.append(QStringView(source).mid(copied, at - copied)).append(*macro);
            copied = at + token.text.size();
        }
        source = expanded + source.mid(copied);
    }
    return source;
}

} // namespace pixkiln
