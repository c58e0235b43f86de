#include "formats/recipefile.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/recipe/recipejson.h"
#include "core/recipe/steptext.h"
#include "core/recipe/steptree.h"
#include "platform/atomicfile.h"
#include "platform/files.h"

#include <QDir>

namespace pixkiln {

namespace {

void forEachRecipe(SavedEdit &edit, const std::function<void(Recipe &)> &change)
{
    change(edit.shown.recipe);
    for (Version &version : edit.others)
        change(version.recipe);
}

} // namespace

Result<SavedEdit> readEditFile(const QString &path, const Filters &filters)
{
    PK_TRY(bytes, readSmallFile(path, limits::jsonBytes));
    PK_TRY(edit, parseEdit(decodeText(bytes), path, filters));
    forEachRecipe(edit, [&](Recipe &recipe) {
        forEachStep(recipe.steps, [&](Step &step) {
            if (isPluginPath(step.filter))
                step.filter = QDir::cleanPath(QFileInfo(path).absoluteDir().absoluteFilePath(step.filter));
        });
        recipe = withFilesBeside(path, std::move(recipe), filters);
    });
    return edit;
}

Result<Recipe> readRecipe(const QString &path, const Filters &filters)
{
    return readEditFile(path, filters).map([](const SavedEdit &edit) { return edit.shown.recipe; });
}

Recipe withFilesBeside(const QString &path, Recipe recipe, const Filters &filters)
{
    const QDir folder = QFileInfo(path).absoluteDir();
    return withPaths(std::move(recipe), filters, [&](const QString &file) {
        if (file.isEmpty())
            return file;
        // A recipe written on Windows may use backslashes as separators.
        const bool asWritten = !file.contains('\\') || folder.exists(file);
        return QDir::cleanPath(folder.absoluteFilePath(asWritten ? file : QString(file).replace('\\', '/')));
    });
}

QByteArray editFileText(const QString &path, SavedEdit edit, const Filters &filters)
{
    const QDir folder = QFileInfo(path).absoluteDir();
    const auto relative = [&](const QString &file) {
        return file.isEmpty() ? file : folder.relativeFilePath(QFileInfo(file).absoluteFilePath());
    };
    forEachRecipe(edit, [&](Recipe &recipe) {
        recipe = withPaths(std::move(recipe), filters, relative);
        forEachStep(recipe.steps, [&](Step &step) {
            if (isPluginPath(step.filter))
                step.filter = "./" + relative(step.filter);
        });
    });
    return editText(edit);
}

Result<> writeEditFile(const QString &path, SavedEdit edit, const Filters &filters)
{
    if (QFileInfo(path).isFile()) {
        if (const Result<Recipe> old = readRecipe(path, {}); !old && old.error().kind == Error::Kind::Unsupported)
            return fail(Error::Kind::Unsupported, Text::tr("%1, or save under another name").arg(old.error().message));
    }
    const QByteArray text = editFileText(path, std::move(edit), filters);
    if (text.size() > limits::jsonBytes) {
        return fail(Error::Kind::Limit, Text::tr("%1: would be larger than the limit of %2 MB, and could not be read "
                                                 "again; remove some brush strokes or versions")
                                            .arg(path, QString::number(limits::jsonBytes >> 20)));
    }
    return writeFileAtomically(path, text);
}

Result<> writeRecipe(const QString &path, const Recipe &recipe, const Filters &filters)
{
    return writeEditFile(path, {.shown = {.recipe = recipe}}, filters);
}

} // namespace pixkiln
