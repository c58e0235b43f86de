#include "catalog/barekernel.h"
#include "cli/console.h"
#include "cli/plugin/plugin.h"

#include <QDir>

namespace pixkiln::cli {
namespace {

Result<Status> run(const Arguments &arguments, const std::stop_token &)
{
    const QStringList &words = arguments.positional();
    if (words.size() != 2 || words.contains(QString()))
        return wrongUsage(Text::tr("import needs a kernel and a folder to make: pixkiln plugin import FILE.cl DIR"));
    PK_TRY(kernel, readBareKernel(words[0]).map_error(notUsage));
    PK_CHECK(writeBareKernel(kernel, words[1]));
    for (const QString &doubt : kernel.doubts)
        tell(doubt);
    print(Text::tr("Wrote the guess to %1, to refine.").arg(QDir(words[1]).filePath("plugin.json")));
    return Status::Done;
}

} // namespace

Command pluginImportCommand()
{
    return {"import",
            "FILE.cl DIR",
            Text::tr("Makes a plugin of a bare kernel or a shader."),
            Text::tr("An argument that cannot be guessed is named, and gets an entry to correct."),
            {},
            run};
}

} // namespace pixkiln::cli
