#include "catalog/barekernel.h"

#include "catalog/catalog.h"
#include "catalog/kernelguess.h"
#include "catalog/shaderplugins.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/plugin/manifest.h"
#include "platform/files.h"
#include "source/sanitize.h"
#include "source/shaderlanguage.h"

#include <QDir>
#include <QRegularExpression>

namespace pixkiln {

QString bareKernelName(const QString &path)
{
    const QFileInfo file(path);
    if (file.suffix() == "cl" || isShaderFile(path))
        return file.fileName();
    const QString text = decodeText(readSmallFile(path, limits::pluginFileBytes).value_or(QByteArray()));
    return file.completeBaseName() + endingOf(languageOf({}, text));
}

Result<BareKernel> readBareKernel(const QString &path)
{
    static const QRegularExpression include(R"(#\s*include\s*["<]([^">\n]+\.(?:cl|h|glsl|dctl))[">])");
    const QFileInfo file(path);
    const QString root = file.absoluteDir().canonicalPath();
    const QString name = bareKernelName(path);
    BareKernel kernel;
    QStringList wanted{name};
    if (const QString vertex = file.completeBaseName() + ".vs";
        isShaderFile(name) && QFileInfo(root + '/' + vertex).isFile())
        wanted << vertex;
    while (!wanted.isEmpty() && kernel.files.size() < limits::bundleFiles) {
        const QString next = wanted.takeFirst();
        PK_TRY(bytes, readSmallFile(next == name ? path : root + '/' + next, limits::pluginFileBytes));
        kernel.files[next] = decodeText(bytes);
        // An include that is missing or outside the folder is skipped here, and reported at its line when the kernel is
        // built.
        for (const QRegularExpressionMatch &match :
             include.globalMatch(isShaderFile(name) ? kernel.files[next] : sanitizeSource(kernel.files[next]).text)) {
            const QString other = QDir::cleanPath(QFileInfo(next).path() + '/' + match.captured(1));
            const QFileInfo found(root + '/' + other);
            if (found.isFile() && found.canonicalFilePath() == found.filePath() && !kernel.files.contains(other)
                && !wanted.contains(other))
                wanted << other;
        }
    }
    kernel.folder = root;
    if (isShaderFile(name)) {
        kernel.files["plugin.json"] = manifestForShader(name);
        return kernel;
    }
    PK_TRY(guess, guessManifest(name, kernel.files[name]));
    kernel.files["plugin.json"] = guess.manifest;
    kernel.doubts = guess.doubts;
    return kernel;
}

Result<FilterPtr> loadBareKernel(const QString &path)
{
    PK_TRY(kernel, readBareKernel(path));
    if (!kernel.doubts.isEmpty()) {
        return fail({Error::Kind::Invalid,
                     Text::tr("%1, which \"pixkiln plugin import\" writes").arg(kernel.doubts.first()),
                     kernel.doubts.mid(1).join('\n')});
    }
    return loadFromTexts(QFileInfo(path).absolutePath(), kernel.files);
}

Result<> writeBareKernel(const BareKernel &kernel, const QString &folder)
{
    const QDir directory(folder);
    if (QFileInfo::exists(folder)
        && !(directory.exists() && directory.isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)))
        return fail(Error::Kind::File, Text::tr("%1: is there already; name a new or empty folder").arg(folder));
    for (const auto &[path, text] : kernel.files.asKeyValueRange()) {
        QFile file(directory.filePath(path));
        QDir().mkpath(QFileInfo(file).path());
        if (!file.open(QIODevice::WriteOnly) || file.write(text.toUtf8()) < 0 || !file.flush())
            return fail(Error::Kind::File, Text::tr("%1: cannot write: %2").arg(file.fileName(), file.errorString()));
    }
    // A plugin that does not compile yet is still written, so that its author can mend it.
    const Result<FilterPtr> filter = compilePlugin(directory.dirName(), kernel.files);
    for (const Parameter &parameter : filter ? (*filter)->parameters : QList<Parameter>()) {
        const QString name = parameter.isFile() ? parameter.defaultValue.toString() : QString();
        if (name.isEmpty() || kernel.folder.isEmpty() || directory.exists(name))
            continue;
        PK_TRY(original, ownFile(kernel.folder, name));
        QDir().mkpath(QFileInfo(directory.filePath(name)).path());
        if (QFile file(original); !file.copy(directory.filePath(name)))
            return fail(Error::Kind::File, Text::tr("%1: cannot copy: %2").arg(original, file.errorString()));
    }
    return {};
}

} // namespace pixkiln
