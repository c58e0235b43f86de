#include "cli/outputs.h"

#include "cli/command.h"
#include "formats/picturefiles.h"
#include "platform/atomicfile.h"

#include <QFileInfo>

namespace pixkiln::cli {

bool isStandardOutput(const QString &path)
{
    return path == u"/dev/stdout" || isSameFile(path, QStringLiteral("/dev/stdout"));
}

Result<> guardReport(const QString &option, const QString &path, const QStringList &others)
{
    if (path.isEmpty())
        return {};
    if (std::ranges::any_of(others, [&](const QString &other) { return other == path || isSameFile(other, path); }))
        return wrongUsage(Text::tr("%1 would replace %2; give it a file of its own").arg(option, path));
    // This catches "--trace *.jpg", where the user mistook the option for a switch.
    if (readableSuffixes().contains(QFileInfo(path).suffix(), Qt::CaseInsensitive))
        return wrongUsage(Text::tr("%1 takes a file to write, and %2 is a picture's name").arg(option, path));
    if (path == u"-")
        return wrongUsage(Text::tr("%1 takes a file to write, not \"-\"").arg(option));
    if (!QFileInfo(QFileInfo(path).path()).isDir())
        return fail(Error::Kind::File, Text::tr("%1: cannot be written: its folder does not exist").arg(path));
    return {};
}

} // namespace pixkiln::cli
