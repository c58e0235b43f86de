#include "editor/storage/originals.h"

#include "core/base/text.h"
#include "platform/files.h"

#include <QDir>
#include <QTemporaryDir>

namespace pixkiln {

namespace {

constexpr auto timeFormat = "yyyy-MM-dd hh.mm.ss";

} // namespace

QString originalsFolder()
{
    return userDataPath("originals");
}

Result<QString> keepOriginal(const QString &path)
{
    QDir().mkpath(originalsFolder());
    QTemporaryDir folder(originalsFolder() + u'/' + QDateTime::currentDateTime().toString(timeFormat) + " XXXXXX");
    QFile file(path);
    if (!folder.isValid() || !file.copy(folder.filePath(QFileInfo(path).fileName()))) {
        return fail(Error::Kind::File,
                    Text::tr("%1: is not replaced, since no copy of it can be kept in %2: %3")
                        .arg(path, originalsFolder(), folder.isValid() ? file.errorString() : folder.errorString()));
    }
    folder.setAutoRemove(false);
    return folder.filePath(QFileInfo(path).fileName());
}

void discardOriginal(const QString &copy)
{
    QFileInfo(copy).dir().removeRecursively();
}

void discardOldOriginals(const QDateTime &now)
{
    for (const QFileInfo &folder : QDir(originalsFolder()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        const QDateTime kept = QDateTime::fromString(folder.fileName().section(u' ', 0, 1), timeFormat);
        if (kept.isValid() && kept.addDays(originalsKeptDays) < now)
            QDir(folder.filePath()).removeRecursively();
    }
}

} // namespace pixkiln
