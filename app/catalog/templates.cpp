#include "catalog/templates.h"

#include "catalog/bundle.h"
#include "core/files.h"
#include "core/limits.h"
#include "core/text.h"

#include <QDir>
#include <QRegularExpression>

namespace pixkiln {
namespace {

QString folderName(const QString &folder)
{
    return QDir(QDir::cleanPath(QDir(folder).absolutePath())).dirName();
}

/// "Soft glow" for "ann.soft-glow".
QString nameForFolder(const QString &folder)
{
    static const QRegularExpression gaps(R"([^\p{L}\p{M}\p{N}]+)");
    const QString words = folderName(folder).section('.', -1).replace(gaps, " ").trimmed();
    return words.isEmpty() ? Text::tr("My filter") : words.left(1).toUpper() + words.mid(1);
}

QByteArray member(const char *key, const QString &value)
{
    return QString(R"("%1": "%2")").arg(key, value).toUtf8();
}

} // namespace

const QStringList &templateKinds()
{
    static const QStringList kinds{"point", "generate", "area", "warp", "transform", "block", "kernel"};
    return kinds;
}

QString idForFolder(const QString &folder)
{
    static const QRegularExpression accents(R"(\p{M})"), gaps("[^a-z0-9]+");
    const QString plain = folderName(folder).normalized(QString::NormalizationForm_KD).remove(accents).toLower();
    QStringList parts;
    for (const QString &part : plain.split('.'))
        parts << part.split(gaps, Qt::SkipEmptyParts).join('-');
    parts.removeAll(QString());
    // An id that ends in .cl would be taken for a file.
    if (parts.isEmpty() || parts.last() == "cl")
        parts << "filter";
    if (parts.size() == 1)
        parts.prepend("me");
    return parts.join('.');
}

Result<> createPlugin(const QString &folder, const QString &kind)
{
    if (!templateKinds().contains(kind))
        return fail(Error::Kind::Invalid, unknownName(Text::tr("kind"), kind, templateKinds()));
    if (const QFileInfo target(folder); target.exists() && !(target.isDir() && QDir(folder).isEmpty()))
        return fail(Error::Kind::File, Text::tr("%1: is there already; name a new or an empty folder").arg(folder));

    PK_TRY(model, bundleOfFolder(dataPath("templates/" + kind)));
    model.files["plugin.json"]
        .replace(member("id", model.filter->id), member("id", idForFolder(folder)))
        .replace(member("name", model.filter->name), member("name", nameForFolder(folder)));
    if (model.files.contains("test.cpp")) {
        PK_TRY(makefile, readSmallFile(dataPath("templates/Makefile"), limits::pluginFileBytes));
        model.files["Makefile"] = makefile;
    }
    return writeFolder(folder, model.files);
}

} // namespace pixkiln
