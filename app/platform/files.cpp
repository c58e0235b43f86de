#include "platform/files.h"

#include "core/base/text.h"

#include <QDir>
#include <QFile>
#include <QStandardPaths>

namespace pixkiln {
namespace {

QString namedProgramFolder;

} // namespace

Result<QByteArray> readSmallFile(const QString &path, qint64 mostBytes)
{
    if (QFileInfo(path).isDir())
        return fail(Error::Kind::File, Text::tr("%1: is a folder, not a file").arg(path));
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return fail(Error::Kind::File, Text::tr("%1: cannot open: %2").arg(path, file.errorString()));
    QByteArray bytes;
    // Read in chunks, since a pipe does not report its size.
    while (file.size() <= mostBytes && bytes.size() <= mostBytes) {
        const QByteArray piece = file.read(1 << 16);
        if (file.error() != QFile::NoError)
            return fail(Error::Kind::File, Text::tr("%1: cannot read: %2").arg(path, file.errorString()));
        if (piece.isEmpty())
            return bytes;
        bytes += piece;
    }
    return fail(Error::Kind::Limit,
                Text::tr("%1: larger than the limit of %2 MB").arg(path, QString::number(mostBytes >> 20)));
}

QString programFolder()
{
    return namedProgramFolder.isEmpty() ? QCoreApplication::applicationDirPath() : namedProgramFolder;
}

void setProgramFolder(const QString &binFolder)
{
    namedProgramFolder = binFolder;
}

QString userDataPath(const QString &name)
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/pixkiln/" + name;
}

QString dataPath(const QString &name)
{
    return QDir::cleanPath(programFolder() + "/../share/pixkiln/" + name);
}

} // namespace pixkiln
