#include "editor/workshop/completion.h"

#include "core/base/limits.h"
#include "platform/files.h"

#include <QDir>
#include <QRegularExpression>

namespace pixkiln {

namespace {

QStringList readHeaderFunctions()
{
    // Our fast versions of OpenCL's functions are overloads named pk_NAME, which authors call as NAME through a macro.
    static const QRegularExpression form(R"(^(?|PK_INLINE \w+ (?!pk_)|PK_OVERLOAD float pk_)(\w+\([^)]*\)))",
                                         QRegularExpression::MultilineOption);
    QStringList functions;
    for (const QFileInfo &file : QDir(":/workshop/header").entryInfoList({"*.cl"})) {
        const QString text = readSmallFile(file.filePath(), limits::pluginFileBytes).value_or(QByteArray());
        for (const QRegularExpressionMatch &match : form.globalMatch(text))
            functions.append(match.captured(1));
    }
    functions.sort();
    functions.removeDuplicates();
    return functions;
}

} // namespace

Completions completionsFor(const QString &line, const FilterPtr &filter)
{
    static const QRegularExpression end(R"((\w*\.)?(\w*)$)");
    static const QStringList functions = readHeaderFunctions();
    const QRegularExpressionMatch match = end.match(line.right(200));
    const QString owner = match.captured(1), word = match.captured(2);

    QStringList entries;
    if (owner.isEmpty())
        entries = functions;
    else if (owner == u"k." && filter)
        entries = filter->parameterIds() + filter->lets.keys();
    else if (owner == u"at.")
        entries = QStringList{"x", "y", "u", "v", "column", "row", "width", "height", "scale"};
    entries.removeIf([&](const QString &entry) { return !entry.startsWith(word) || entry == word; });
    return {word.size(), entries};
}

} // namespace pixkiln
