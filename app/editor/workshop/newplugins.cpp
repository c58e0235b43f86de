#include "editor/workshop/newplugins.h"

#include "bundles/templates.h"
#include "catalog/barekernel.h"
#include "catalog/catalog.h"
#include "catalog/kernelguess.h"
#include "catalog/shaderplugins.h"
#include "core/base/text.h"
#include "editor/base/settings.h"
#include "editor/workshop/jsonedit.h"
#include "source/shaderlanguage.h"

#include <QFileInfo>
#include <QJsonDocument>

namespace pixkiln {

namespace {

/// A path in `parent` that is not taken.
QString freeFolder(const QString &parent, const QString &name)
{
    const QString stem = parent + u'/' + idForFolder(QString(name).replace(u'/', u' ').left(60)).section(u'.', -1);
    QString folder = stem;
    for (int number = 2; QFileInfo::exists(folder); ++number)
        folder = stem + u'-' + QString::number(number);
    return folder;
}

Result<QString> writePlugin(QMap<QString, QString> files, const QString &origin = {})
{
    QString &manifest = files["plugin.json"];
    const QString name = QJsonDocument::fromJson(manifest.toUtf8()).object().value("name").toString();
    const QString folder = freeFolder(workshopFolder(), name);
    manifest = withMember(manifest, {}, "id", idForFolder(folder));
    PK_CHECK(writeBareKernel({.files = files, .folder = origin}, folder));
    return folder;
}

} // namespace

QString workshopFolder()
{
    return userDataPath("workshop");
}

Result<QString> pluginFromTemplate(const QString &parent, const QString &name, const QString &kind)
{
    const QString folder = freeFolder(parent, name);
    PK_CHECK(createPlugin(folder, kind));
    return folder;
}

Result<QString> pluginFromKernelText(const QString &source)
{
    if (const ShaderLanguage language = languageOf({}, source); language != ShaderLanguage::OpenCl) {
        const QString file = "shader" + endingOf(language);
        return writePlugin({{file, source}, {"plugin.json", manifestForShader(file)}});
    }
    const QString file = "kernel.cl";
    const Result<KernelGuess> guess = guessManifest(file, source);
    if (!guess) {
        return fail(Error::Kind::Invalid,
                    Text::tr("The clipboard holds no OpenCL kernel and no shader. Copy all of one, and paste again."));
    }
    return writePlugin({{file, source}, {"plugin.json", guess->manifest}});
}

Result<QString> pluginFromKernelFile(const QString &path)
{
    PK_TRY(kernel, readBareKernel(path));
    return writePlugin(kernel.files, kernel.folder);
}

Result<QString> pluginFromCopy(const Filter &filter, const QString &folder)
{
    PK_TRY(files, readPluginTexts(folder));
    files["plugin.json"] = withMember(files["plugin.json"], {}, "name", Text::tr("%1 copy").arg(filter.name));
    return writePlugin(files, folder);
}

} // namespace pixkiln
