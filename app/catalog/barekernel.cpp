#include "catalog/barekernel.h"

#include "catalog/kernelguess.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/plugin/manifest.h"
#include "plan/block.h"
#include "platform/files.h"
#include "source/sanitize.h"

#include <QDir>
#include <QRegularExpression>

namespace pixkiln {

Result<BareKernel> readBareKernel(const QString &path)
{
    static const QRegularExpression include(R"(#\s*include\s*["<]([^">\n]+\.(?:cl|h))[">])");
    const QFileInfo file(path);
    const QString root = file.absoluteDir().canonicalPath();
    const QString name = file.suffix() == "cl" ? file.fileName() : file.completeBaseName() + ".cl";
    BareKernel kernel;
    for (QStringList wanted{name}; !wanted.isEmpty() && kernel.files.size() < limits::bundleFiles;) {
        const QString next = wanted.takeFirst();
        PK_TRY(bytes, readSmallFile(next == name ? path : root + '/' + next, limits::pluginFileBytes));
        kernel.files[next] = decodeText(bytes);
        // An include that is missing or outside the folder is skipped here, and reported at its line when the kernel is
        // built.
        for (const QRegularExpressionMatch &match : include.globalMatch(sanitizeSource(kernel.files[next]).text)) {
            const QString other = QDir::cleanPath(QFileInfo(next).path() + '/' + match.captured(1));
            const QFileInfo found(root + '/' + other);
            if (found.isFile() && found.canonicalFilePath() == found.filePath() && !kernel.files.contains(other)
                && !wanted.contains(other))
                wanted << other;
        }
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
    return parsePlugin(QFileInfo(path).absoluteDir().dirName(), kernel.files, builtInBlocks());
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
    return {};
}

} // namespace pixkiln
