#include "plan/enginesource.h"

#include "source/sourcetext.h"

#include <QDirIterator>

namespace pixkiln {

QString engineSource(const QString &path)
{
    static const QMap<QString, QString> files = [] {
        const QDir root(":/kernels");
        QMap<QString, QString> all;
        for (QDirIterator found(root.path(), QDir::Files, QDirIterator::Subdirectories); found.hasNext();) {
            QFile file(found.next());
            if (file.open(QIODevice::ReadOnly))
                all[root.relativeFilePath(file.fileName())] = QString::fromUtf8(file.readAll());
        }
        return all;
    }();
    Q_ASSERT(files.contains(path));
    const Result<QString> text = withIncludes(path, files, "kernels");
    if (!text)
        qFatal("%s", qPrintable(text.error().message));
    return *text;
}

} // namespace pixkiln
