#include "plan/schedules/vectors.h"

#include "plan/enginesource.h"
#include "source/sourcetext.h"
#include "source/vectorform.h"

#include <QCache>

#include <mutex>

namespace pixkiln {

// Every frame of a drag is planned anew, so the answers are kept.
std::optional<QString> vectorSourceOf(const Filter &filter, const Pass &pass)
{
    static const QString helpers = engineSource("header/pixel.cl") + engineSource("header/color.cl");
    static QCache<QString, std::optional<QString>> known;
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    const QString key = passKey(filter, pass);
    if (!known.contains(key)) {
        const Result<QString> source = pluginSource({pass.source}, filter.files, filter.folderName);
        known.insert(key, new std::optional(source ? vectorForm(helpers, *source, pass.function) : std::nullopt));
    }
    return *known[key];
}

Schedule vectorSchedule(Fusion fusion)
{
    return {.file = "vectors", .launcher = splitInto({wholeRow, 1}), .fusion = fusion, .includes = {"vectors.cl"}};
}

} // namespace pixkiln
