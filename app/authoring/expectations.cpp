#include "authoring/check.h"
#include "core/base/jsonreader.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/assetcache.h"
#include "formats/reader.h"
#include "platform/files.h"

#include <QDir>

namespace pixkiln {

Result<QList<Expectation>> readExpectations(const QString &folder, const FilterPtr &filter)
{
    const QDir tests(folder + "/tests");
    if (folder.isEmpty() || !tests.exists("expected.json"))
        return {};
    PK_TRY(bytes, readSmallFile(tests.filePath("expected.json"), limits::jsonBytes));
    PK_TRY(json, JsonReader::parse(decodeText(bytes), filter->folderName + "/tests/expected.json"));
    json.checkFormat(1);
    json.allowOnly({"format", "cases"});

    const Filters filters{{filter->id, filter}};
    AssetCache files;
    QList<Expectation> expectations;
    for (const JsonReader &entry : json.required("cases").items(limits::steps)) {
        entry.allowOnly({"input", "values", "expected", "tolerance"});
        entry["values"].allowOnly(filter->parameterIds());
        const QString input = entry.required("input").string(), expected = entry.required("expected").string();
        const double tolerance = entry["tolerance"].number(1, 0, 255);
        const Result<Step> step =
            completeStep({.filter = filter->id, .values = entry["values"].value().toObject()}, *filter);
        if (!step)
            entry["values"].complain(step.error().message);
        PK_CHECK(json.status());

        const Recipe recipe =
            withPaths({.steps = {*step}}, filters, [&](const QString &path) { return tests.filePath(path); });
        PK_TRY(source, readPicture(tests.filePath(input)));
        PK_TRY(result, readPicture(tests.filePath(expected)));
        PK_TRY(assets, files.load(recipe, filters, source.image.colorSpace()));
        expectations << Expectation{expected, source.image, recipe.steps.first(), assets, result.image, tolerance};
    }
    PK_CHECK(json.status());
    return expectations;
}

} // namespace pixkiln
