#include "bundles/templates.h"

#include "bundles/bundle.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "platform/files.h"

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

Result<> addGuiTest(Bundle &model, const QString &id)
{
    // The first parameter of every template is a number whose minimum has a visible effect.
    const Parameter &parameter = model.filter->parameters.first();
    for (const QString name : {"gui-test/CMakeLists.txt", "gui-test/ci.sh", "gui-test/tst_plugin.cpp"}) {
        PK_TRY(text, readSmallFile(dataPath("templates/" + name), limits::pluginFileBytes));
        model.files[name] = text.replace("@ID@", id.toUtf8())
                                .replace("@PARAMETER@", parameter.id.toUtf8())
                                .replace("LEAST_VALUE", numberText(parameter.min).toUtf8());
    }
    return {};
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

Result<> createPlugin(const QString &folder, const QString &kind, bool guiTest)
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
    if (guiTest)
        PK_CHECK(addGuiTest(model, idForFolder(folder)));
    PK_CHECK(writeFolder(folder, model.files));
    // A failure is harmless: on a file system without execute permissions, `sh ci.sh` still runs the script.
    if (QFile script(folder + "/gui-test/ci.sh"); guiTest)
        script.setPermissions(script.permissions() | QFile::ExeOwner | QFile::ExeGroup | QFile::ExeOther);
    return {};
}

} // namespace pixkiln
