// A history file stores each distinct state of a step once, and the entries refer to the steps by index. Most changes
// touch one step, so an entry costs little more than that step:
//
//     {"format": 1, "picture": {...}, "versions": [{"name": "", "at": 2, "end": 2}],
//      "entries": [{"id": 2, "parent": 1, "label": "Exposure: Stops", "steps": [0, 1]},
//                  {"id": 1, "parent": 0, "label": "Add Exposure", "steps": [0, 2]}, ...],
//      "steps": [{a crop}, {exposure at 0.5}, {exposure at 0}]}

#include "editor/storage/historyfile.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/recipe/recipejson.h"
#include "platform/atomicfile.h"
#include "platform/files.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace pixkiln {

namespace {

constexpr int historyFormat = 1;

struct Packed {
    QJsonArray entries;
    QByteArrayList steps;
};

/// The entries from the newest back, as many as fit in `mostBytes`.
Packed pack(const History &history, qint64 mostBytes)
{
    constexpr int entryBytes = 150, indexBytes = 5;
    Packed packed;
    QHash<StepId, std::pair<const Step *, qsizetype>> latest;
    for (auto entry = history.entries().cend(); entry != history.entries().cbegin();) {
        --entry;
        QJsonArray indexes;
        for (const Step &step : entry->recipe.steps) {
            auto &[known, index] = latest[step.id];
            if (!known || *known != step) {
                known = &step, index = packed.steps.size();
                packed.steps << stepText(step);
                mostBytes -= packed.steps.last().size();
            }
            indexes << index;
        }
        mostBytes -= entryBytes + indexBytes * indexes.size() + entry->label.size();
        if (mostBytes < 0)
            break;
        QJsonObject json{{"id", entry.key()},     {"parent", entry->parent},
                         {"label", entry->label}, {"current", entry->current.text()},
                         {"steps", indexes},      {"currentBefore", entry->currentBefore.text()}};
        if (!entry->recipe.name.isEmpty() || !entry->recipe.description.isEmpty())
            json["name"] = entry->recipe.name, json["description"] = entry->recipe.description;
        if (entry->recipe.usesOldDevelopment)
            json["oldDevelopment"] = true;
        packed.entries << json;
    }
    return packed;
}

} // namespace

Result<SavedHistory> readHistoryFile(const QString &path)
{
    // The versions' present entries are always written, so a file can exceed mostBytes by up to the size of a sidecar.
    PK_TRY(bytes, readSmallFile(path, SavedHistory::mostBytes + limits::jsonBytes));
    const JsonReader json = JsonReader::of(QJsonDocument::fromJson(bytes).object()).about(path);
    json.checkFormat(historyFormat);
    const auto number = [](const JsonReader &value) { return int(value.number(History::none, History::none, 1e9)); };

    QList<Step> steps;
    for (const JsonReader &step : json["steps"].items(bytes.size()))
        steps << readStep(step);
    QMap<History::EntryId, History::Entry> entries;
    for (const JsonReader &entry : json["entries"].items(History::mostEntries + limits::versions)) {
        Recipe recipe{
            entry["name"].string(), entry["description"].string(), {}, entry["oldDevelopment"].boolean(false)};
        for (const JsonReader &index : entry["steps"].items(limits::steps))
            recipe.steps << steps.value(int(index.number(0, 0, double(steps.size() - 1))));
        entries[number(entry["id"])] = {number(entry["parent"]), entry["label"].string(), recipe,
                                        StepId(entry["current"].string()), StepId(entry["currentBefore"].string())};
    }
    QList<History::Head> heads;
    for (const JsonReader &head : json["versions"].items(limits::versions))
        heads << History::Head{head["name"].string(), number(head["at"]), number(head["end"])};
    const PictureIdentity picture = readPictureIdentity(json["picture"]);
    PK_CHECK(json.status());
    std::optional<History> history = History::fromParts(entries, heads);
    if (!history)
        return fail(Error::Kind::Damaged, Text::tr("%1: the file is damaged").arg(path));
    return SavedHistory{std::move(*history), picture};
}

Result<> writeHistoryFile(const QString &path, SavedHistory saved)
{
    Packed packed = pack(saved.history, SavedHistory::mostBytes);
    if (packed.entries.size() < saved.history.entries().size()) {
        saved.history.trim(int(packed.entries.size()));
        packed = pack(saved.history, std::numeric_limits<qint64>::max());
    }
    QJsonArray versions;
    for (const History::Head &head : saved.history.heads())
        versions << QJsonObject{{"name", head.name}, {"at", head.at}, {"end", head.end}};
    const QJsonObject json{{"format", historyFormat},
                           {"picture", toJson(saved.picture)},
                           {"versions", versions},
                           {"entries", packed.entries}};
    QDir().mkpath(QFileInfo(path).path());
    return writeFileAtomically(path, QJsonDocument(json).toJson(QJsonDocument::Compact).chopped(1) + ",\n\"steps\": ["
                                         + packed.steps.join(",\n") + "]}\n");
}

} // namespace pixkiln
