#include "editor/storage/startingedit.h"

#include "core/base/text.h"

#include <QDir>

namespace pixkiln {

Result<QStringList> saveStartingEdit(const QString &path, const Recipe &recipe, const EditPlaces &places)
{
    if (recipe.steps.isEmpty())
        return QStringList();
    EditFiles files(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    FoundEdit found = files.open(places);
    if (found.unreadable)
        return fail(*found.unreadable);
    if (!found.history.present().recipe.steps.isEmpty())
        return QStringList{Text::tr("%1: it keeps the edit that was saved for the file of this name").arg(path)};
    PK_TRY(completed, completeRecipe(recipe, places.filters));
    found.history.add(Text::tr("Starting edit"), completed);
    PK_CHECK(files.save(found.history, places));
    return QStringList();
}

} // namespace pixkiln
