#include "ui/commands/mimedata.h"

#include <QMimeData>
#include <QRegularExpression>
#include <QUrl>

namespace pixkiln {

QStringList localFiles(const QMimeData &data)
{
    QStringList paths;
    for (const QUrl &url : data.urls()) {
        if (url.isLocalFile())
            paths.append(url.toLocalFile());
    }
    return paths;
}

std::optional<QByteArray> encodedPicture(const QMimeData &data)
{
    const QStringList formats = data.formats().filter(QRegularExpression("^image/"));
    if (formats.isEmpty())
        return std::nullopt;
    return data.data(formats.contains("image/png") ? "image/png" : formats.first());
}

} // namespace pixkiln
