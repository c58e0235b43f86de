#include "formats/recipefile.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/recipe/recipejson.h"
#include "core/recipe/steptext.h"
#include "platform/atomicfile.h"
#include "platform/files.h"

#include <QDir>

namespace pixkiln {

Result<Recipe> readRecipe(const QString &path, const Filters &filters)
{
    PK_TRY(bytes, readSmallFile(path, limits::jsonBytes));
    PK_TRY(recipe, parseRecipe(decodeText(bytes), path, filters));
    for (Step &step : recipe.steps)
        if (isPluginPath(step.filter))
            step.filter = QDir::cleanPath(QFileInfo(path).absoluteDir().absoluteFilePath(step.filter));
    return withFilesBeside(path, std::move(recipe), filters);
}

Recipe withFilesBeside(const QString &path, Recipe recipe, const Filters &filters)
{
    const QDir folder = QFileInfo(path).absoluteDir();
    return withPaths(std::move(recipe), filters, [&](const QString &file) {
        if (file.isEmpty())
            return file;
        // A recipe written on Windows may part its folders with backslashes.
        const bool asWritten = !file.contains('\\') || folder.exists(file);
        return QDir::cleanPath(folder.absoluteFilePath(asWritten ? file : QString(file).replace('\\', '/')));
    });
}

Result<> writeRecipe(const QString &path, const Recipe &recipe, const Filters &filters)
{
    if (QFileInfo(path).isFile()) {
        if (const Result<Recipe> old = readRecipe(path, {}); !old && old.error().kind == Error::Kind::Unsupported)
            return fail(Error::Kind::Unsupported, Text::tr("%1, or save under another name").arg(old.error().message));
    }
    const QDir folder = QFileInfo(path).absoluteDir();
    Recipe relative = withPaths(recipe, filters, [&](const QString &file) {
        return file.isEmpty() ? file : folder.relativeFilePath(QFileInfo(file).absoluteFilePath());
    });
    for (Step &step : relative.steps)
        if (isPluginPath(step.filter))
            step.filter = "./" + folder.relativeFilePath(QFileInfo(step.filter).absoluteFilePath());
    return writeFileAtomically(path, recipeText(relative));
}

} // namespace pixkiln
