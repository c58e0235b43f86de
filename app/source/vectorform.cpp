// A value is "varying" if it can differ between the sixteen pixels, and only those become vectors. OpenCL never turns a
// vector into a scalar, so one that is overlooked here gives a compile error. What needs care is the little that
// compiles for both and means something else: pointers, lists in braces, the value of a comparison, and the branch of
// `?:` that is not taken.

#include "source/vectorform.h"

#include "source/cltokens.h"

#include <QMap>
#include <QRegularExpression>
#include <QSet>

namespace pixkiln {
namespace {

using Replacements = QMap<qsizetype, QString>; ///< By the index of a token.

const QMap<QStringView, QString> vectorTypes{
    {u"float", "float16"}, {u"Pixel", "PkPixels"}, {u"Point", "PkPoints"}, {u"Place", "PkPlaces"}};
const QMap<QStringView, QString> vectorFunctions{{u"rgba", "pk_pixels"},
                                                 {u"xy", "pk_points"},
                                                 {u"power", "pk_powers"},
                                                 {u"sample", "pk_sample_pixels"},
                                                 {u"sample_smooth", "pk_sample_pixels_smooth"}};

bool hasVectorOverload(QStringView name)
{
    static const QRegularExpression names(
        "^(f?abs|atan2?|cbrt|ceil|clamp|copysign|cos|exp2?|floor|f?max|f?min|fmod|"
        "fract|hypot|log2?|mix|pow|round|r?sqrt|sign|sin|smoothstep|step|tan|trunc)$");
    return name.contains(names);
}

/// A declaration outside all functions, or a function.
struct Item {
    qsizetype start = 0, end = 0;
    qsizetype name = -1, body = -1; ///< Of a function.
};

QList<Item> itemsOf(const Code &code)
{
    QList<Item> items;
    Item item;
    for (qsizetype at = 0; at < code.size(); ++at) {
        if (code[at] == u"(" && code[code.closing(at) + 1] == u"{")
            item.name = at - 1, item.body = code.closing(at) + 1, at = code.closing(item.body);
        else if (isAnyOf(code[at], {u"(", u"[", u"{"}))
            at = code.closing(at);
        if (item.body >= 0 || code[at] == u";") {
            item.end = std::min(at + 1, code.size());
            items << std::exchange(item, {at + 1});
        }
    }
    return items;
}

class FunctionRewriter
{
public:
    FunctionRewriter(const Code &code, const Item &function, const QMap<QStringView, Item> &functions)
        : m_code(code), m_function(function), m_functions(functions)
    {
    }

    /// Returns false if the function has no vector form.
    bool rewrite(Replacements &replacements)
    {
        if (!readDeclarations())
            return false;
        for (qsizetype known = -1; std::exchange(known, m_varying.size()) != m_varying.size();) {
            if (!spreadThroughAssignments())
                return false;
        }
        for (qsizetype at = m_function.start; at < m_function.end; ++at) {
            if (!isSafe(at))
                return false;
            const bool isVector = at < m_function.body || m_varying.contains(m_code[at + 1]) || m_code[at] != u"float";
            if (vectorTypes.contains(m_code[at]) && isVector)
                replacements[at] = vectorTypes[m_code[at]];
            else if (isCall(at) && vectorFunctions.contains(m_code[at]) && !m_functions.contains(m_code[at]))
                replacements[at] = vectorFunctions[m_code[at]];
        }
        return true;
    }

private:
    bool isCall(qsizetype at) const { return m_code.token(at).isName && m_code[at + 1] == u"("; }
    bool isPair(qsizetype at) const { return m_code[at].end() == m_code[at + 1].begin(); }
    bool isDoubled(qsizetype at) const { return m_code[at] == m_code[at + 1] && isPair(at); }
    bool isHalfOfDoubled(qsizetype at) const { return isDoubled(at) || isDoubled(at - 1); }
    bool isAssignment(qsizetype at) const
    {
        return m_code[at] == u"=" && !isHalfOfDoubled(at)
               && (!isAnyOf(m_code[at - 1], {u"!", u"<", u">"}) || isDoubled(at - 2));
    }
    bool isComparison(qsizetype at) const
    {
        return isAnyOf(m_code[at], {u"<", u">"}) ? !isHalfOfDoubled(at)
                                                 : isAnyOf(m_code[at], {u"=", u"!"}) && m_code[at + 1] == u"=";
    }
    qsizetype after(qsizetype at) const
    {
        return (isAnyOf(m_code[at], {u"(", u"[", u"{"}) ? m_code.closing(at) : at) + 1;
    }

    /// Where the expression that starts at `at` ends.
    qsizetype endOf(qsizetype at) const
    {
        while (at < m_function.end && !isAnyOf(m_code[at], {u",", u";", u")", u"]", u"}"}))
            at = after(at);
        return at;
    }

    /// The token before the one at `at`, or the opening bracket if that one closes a pair.
    qsizetype before(qsizetype at) const
    {
        qsizetype open = at - 1;
        while (isAnyOf(m_code[at - 1], {u")", u"]"}) && open > m_function.start
               && !(isAnyOf(m_code[open], {u"(", u"["}) && m_code.closing(open) == at - 1))
            --open;
        return open;
    }

    bool varies(qsizetype from, qsizetype to) const
    {
        for (qsizetype at = from; at < to; ++at) {
            const QStringView name = m_code[at - 1] == u"." ? QStringView() : m_code[at];
            if (m_places.contains(name)      ? m_code[at + 1] != u"." || isAnyOf(m_code[at + 2], {u"x", u"u"})
                : !isCall(at)                ? m_varying.contains(name)
                : m_functions.contains(name) ? vectorTypes.contains(m_code[m_functions[name].name - 1])
                                             : vectorFunctions.contains(name))
                return true;
        }
        return false;
    }

    bool readDeclarations()
    {
        for (qsizetype at = m_function.name + 1; at < m_function.end; ++at) {
            if (!vectorTypes.contains(m_code[at]) || m_code[at + 1] == u")")
                continue;
            const bool isParameter = at < m_function.body;
            QSet<QStringView> names;
            for (qsizetype name = at + 1; names.isEmpty() || (!isParameter && m_code[name - 1] == u",");
                 name = endOf(name) + 1) {
                if (!m_code.token(name).isName || (isParameter && m_code[name + 1] == u"["))
                    return false;
                names << m_code[name];
            }
            m_declarations << names;
            if (m_code[at] == u"Place")
                m_places += names;
            if (isParameter || m_code[at] != u"float")
                m_varying += names;
        }
        return true;
    }

    bool spreadThroughAssignments()
    {
        for (qsizetype at = m_function.body; at < m_function.end; ++at) {
            if (!isAssignment(at))
                continue;
            qsizetype target = before(at);
            while (target > m_function.body && (!m_code.token(target).isName || m_code[target - 1] == u"."))
                target = before(target);
            const QStringView name = m_code[target];
            if (m_code[at + 1] == u"{" && (m_varying.contains(name) || varies(at, endOf(at))))
                return false;
            if (!varies(at, endOf(at)))
                continue;
            m_varying << name;
            if (std::ranges::none_of(m_declarations, [&](const auto &names) { return names.contains(name); }))
                return false;
        }
        // The names of one declaration share their type.
        for (const QSet<QStringView> &names : std::as_const(m_declarations))
            m_varying += names.intersects(m_varying) ? names : QSet<QStringView>();
        return true;
    }

    /// Whether it is nothing but comparisons joined by && and ||. For vectors, true is -1 rather than 1.
    bool isPlainCondition(qsizetype from, qsizetype to) const
    {
        if (m_code[from] == u"(" && after(from) == to)
            return isPlainCondition(from + 1, to - 1);
        int comparisons = 0, nested = 0;
        for (qsizetype at = from; at < to; at = after(at)) {
            if (isAnyOf(m_code[at], {u"&", u"|", u"^"}))
                return isDoubled(at) && isPlainCondition(from, at) && isPlainCondition(at + 2, to);
            comparisons += isComparison(at);
        }
        for (qsizetype at = from; at < to; ++at)
            nested += isComparison(at);
        return comparisons == 1 && nested == 1;
    }

    bool isSafeChoice(qsizetype mark) const
    {
        qsizetype start = mark;
        while (start > m_function.body && !isAssignment(start - 1)
               && !isAnyOf(m_code[start - 1], {u"(", u"[", u",", u"?", u":", u";", u"{", u"return"}))
            start = before(start);
        if (!varies(start, mark))
            return true;
        // For vectors, both branches run.
        for (qsizetype at = start, end = endOf(mark); at < end; ++at) {
            if (isAssignment(at) || (isAnyOf(m_code[at], {u"+", u"-"}) && isDoubled(at)))
                return false;
        }
        return isPlainCondition(start, mark);
    }

    bool isSafe(qsizetype at) const
    {
        const QStringView word = m_code[at];
        if (isAnyOf(word, {u"goto", u"sizeof", u"struct", u"union", u"typedef", u"Hsl"})
            || (word == u"column" && m_places.contains(m_code[at - 2])))
            return false;
        // It may only combine bits, and not take an address, as it would after a cast to a pointer.
        if (word == u"&" && !isHalfOfDoubled(at))
            return m_code[at - 1] == u")" ? m_code[at - 2] != u"*"
                                          : m_code[at - 1] == u"]" || m_code[at - 1].back().isLetterOrNumber();
        if (word == u"?")
            return isSafeChoice(at);
        if (!isCall(at) || m_functions.contains(word) || hasVectorOverload(word)
            || isAnyOf(word, {u"return", u"else", u"rgba", u"xy", u"power"}))
            return true;
        return isAnyOf(word, {u"if", u"for", u"while", u"switch", u"sample", u"sample_smooth", u"fetch", u"lookup",
                              u"entry", u"apply_curve", u"gradient_at", u"random_at"})
               && !varies(at + 1, m_code.closing(at + 1));
    }

    const Code &m_code;
    Item m_function;
    const QMap<QStringView, Item> &m_functions;
    QList<QSet<QStringView>> m_declarations;
    QSet<QStringView> m_varying, m_places;
};

} // namespace

std::optional<QString> vectorForm(const QString &helpers, const QString &source, const QString &entry)
{
    // Macros are not followed, so they may stand only for plain values.
    static const QRegularExpression busyMacro(R"(#\s*(define\s+\w+(\(|.*([{&?=\\]|\+\+|--|\w\s*\())|if|el|undef))"),
        plainLoop(R"(\b(for|while)\s*\()"), unrolledLoop(R"(#\s*pragma\s+unroll)");
    if (source.contains(busyMacro))
        return {};
    const Code code(helpers + source);
    const auto isHelper = [&](const Item &item) { return code.offsetOf(item.start) < helpers.size(); };
    const QList<Item> items = itemsOf(code);
    QMap<QStringView, Item> functions;
    for (const Item &item : items) {
        if (item.body >= 0 && !(isHelper(item) && vectorFunctions.contains(code[item.name])))
            functions[code[item.name]] = item;
    }
    if (!functions.contains(entry))
        return {};

    Replacements replacements;
    QList<qsizetype> reached{functions[entry].name};
    for (qsizetype next = 0; next < reached.size(); ++next) {
        const Item function = functions[code[reached[next]]];
        if (!FunctionRewriter(code, function, functions).rewrite(replacements))
            return {};
        for (qsizetype at = function.body; at < function.end; ++at) {
            if (code[at + 1] != u"(" || !functions.contains(code[at]))
                continue;
            // A helper must not come to call the author's function of the same name.
            if (isHelper(function) && !isHelper(functions[code[at]]))
                return {};
            if (!reached.contains(functions[code[at]].name))
                reached << functions[code[at]].name;
        }
    }

    QString text;
    qsizetype copied = 0;
    const auto replace = [&](qsizetype first, qsizetype last, const QString &with) {
        text += code.source().mid(copied, code.offsetOf(first) - copied) + with;
        copied = code.offsetOf(last) + code[last].size();
    };
    for (const Item &item : items) {
        if (!reached.contains(item.name) && (item.body >= 0 || isHelper(item)))
            replace(item.start, item.end - 1, {});
        for (auto found = replacements.lowerBound(item.start); found != replacements.lowerBound(item.end); ++found)
            replace(found.key(), found.key(), *found);
    }
    text += code.source().mid(copied);
    return text.count(plainLoop) > text.count(unrolledLoop) ? std::optional(text) : std::nullopt;
}

} // namespace pixkiln
