#include "formats/xmpfile.h"

#include "core/base/limits.h"
#include "core/base/naming.h"
#include "formats/decoder.h"
#include "platform/atomicfile.h"
#include "platform/files.h"

#include <QFileInfo>

namespace pixkiln {
namespace {

Result<Packet> askAbout(const QString &path, QJsonObject request)
{
    PK_TRY(bytes, QFileInfo::exists(path) ? readSmallFile(path, limits::jsonBytes) : QByteArray());
    request["xmp"] = QString::fromLatin1(bytes.toBase64());
    return askDecoder({request}, {std::chrono::seconds(30)}).map_error(naming(path));
}

} // namespace

Result<Annotations> readXmpFile(const QString &path)
{
    PK_TRY(answer, askAbout(path, {{"type", "annotations"}}));
    return annotationsFromJson(answer.json["annotations"]);
}

Result<> annotateXmpFile(const QString &path, const Annotations &change)
{
    PK_TRY(answer, askAbout(path, {{"type", "annotate"}, {"change", toJson(change)}}));
    return writeFileAtomically(path, answer.json["xmp"].toString().toUtf8());
}

} // namespace pixkiln
