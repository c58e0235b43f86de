#include "editor/preview/actionrecipes.h"

#include "formats/recipefile.h"
#include "platform/files.h"

namespace pixkiln {

Recipe actionRecipe(const QString &name)
{
    return readRecipe(dataPath("actions/" + name + ".json"), {}).value_or(Recipe());
}

} // namespace pixkiln
