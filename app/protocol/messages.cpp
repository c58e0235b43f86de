#include "protocol/messages.h"

#include "core/base/text.h"
#include "core/plugin/manifest.h"
#include "core/recipe/recipejson.h"
#include "core/recipe/steptree.h"

#include <QJsonDocument>

namespace pixkiln::protocol {
namespace {

QJsonObject imageJson(const Image &image, SharedMemory::Access access)
{
    const ColorSpace &space = image.colorSpace();
    QJsonArray toXyz;
    std::ranges::copy(space.toXyz.m, std::back_inserter(toXyz));
    return {{"memory", memoryKey(*image.memory(), access)},
            {"id", qint64(image.id())},
            {"size", QJsonArray{image.width(), image.height()}},
            {"depth", int(image.depth())},
            {"stride", qint64(image.stride())},
            {"opaque", image.isKnownOpaque()},
            {"curve", QJsonArray{space.curve.gamma, space.curve.a, space.curve.b, space.curve.c, space.curve.d}},
            {"toXyz", toXyz},
            {"capture", pixkiln::toJson(image.capture())}};
}

Result<Image> readImage(const QJsonValue &json, Received &received)
{
    const auto found = received.memories.find(json["memory"].toInteger());
    if (found == received.memories.end())
        return fail(Error::Kind::Limit, Text::tr("the worker could not map a picture's memory"));
    if (std::exchange(found->imageId, json["id"].toInteger()) != json["id"].toInteger()) {
        found->image = Image(found->memory, {json["size"][0].toInt(), json["size"][1].toInt()},
                             Depth(json["depth"].toInt()), json["stride"].toInteger());
    }
    const QJsonValue curve = json["curve"];
    ColorSpace space;
    space.curve = {curve[0].toDouble(), curve[1].toDouble(), curve[2].toDouble(), curve[3].toDouble(),
                   curve[4].toDouble()};
    for (int i = 0; i < 9; ++i)
        space.toXyz.m[i] = json["toXyz"][i].toDouble();
    Image image = found->image;
    image.setColorSpace(space);
    image.setCapture(captureFromJson(json["capture"]));
    image.setKnownOpaque(json["opaque"].toBool());
    return image;
}

} // namespace

QString toText(const Setup &setup)
{
    QJsonArray drivers;
    for (const InstalledDriver &driver : setup.drivers)
        drivers << QJsonObject{{"name", driver.name}, {"library", driver.library}};
    QJsonObject crashes;
    for (const auto &[program, count] : setup.compilerCrashes.asKeyValueRange())
        crashes[program] = count;
    const QJsonObject json{{"device", setup.device},
                           {"cacheFolder", setup.cacheFolder},
                           {"drivers", drivers},
                           {"selfTests", pixkiln::toJson(setup.selfTests)},
                           {"compilerCrashes", crashes}};
    return QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact));
}

Setup readSetup(const QString &text)
{
    const QJsonDocument json = QJsonDocument::fromJson(text.toUtf8());
    Setup setup{
        json["device"].toString(), json["cacheFolder"].toString(), {}, selfTestsFromJson(json["selfTests"].toObject())};
    for (const QJsonValue driver : json["drivers"].toArray())
        setup.drivers << InstalledDriver{driver["name"].toString(), driver["library"].toString()};
    const QJsonObject crashes = json["compilerCrashes"].toObject();
    for (const QString &program : crashes.keys())
        setup.compilerCrashes[program] = crashes[program].toInt();
    return setup;
}

qint64 memoryKey(const SharedMemory &memory, SharedMemory::Access access)
{
    return qint64(memory.id()) * 2 + (access == SharedMemory::Access::Write);
}

QJsonObject pluginMessage(const Filter &filter)
{
    QJsonObject files;
    for (const auto &[path, text] : filter.files.asKeyValueRange())
        files[path] = text;
    return {{"type", "plugin"}, {"folder", filter.folderName}, {"files", files}};
}

Result<FilterPtr> readPlugin(const QJsonObject &json, const BlockSignatures &blocks)
{
    QMap<QString, QString> files;
    const QJsonObject sent = json["files"].toObject();
    for (auto file = sent.begin(); file != sent.end(); ++file)
        files[file.key()] = file.value().toString();
    return parsePlugin(json["folder"].toString(), files, blocks);
}

QJsonObject renderMessage(const Job &job)
{
    const RenderRequest &request = job.request;
    QJsonObject plugins, assets;
    for (const auto &[id, filter] : request.filters.asKeyValueRange())
        plugins[id] = QString(filter->digest.toHex());
    for (const auto &[name, image] : request.assets.asKeyValueRange())
        assets[name] = imageJson(image, SharedMemory::Access::Read);
    const QRect &region = request.region;
    const Tuning &tuning = request.tuning;
    const Inspection &inspection = request.inspection;
    return {
        {"type", "render"},
        {"source", imageJson(request.source, SharedMemory::Access::Read)},
        {"target", imageJson(job.target, SharedMemory::Access::Write)},
        {"recipe", QString::fromUtf8(recipeText(request.recipe))},
        {"plugins", plugins},
        {"assets", assets},
        {"scale", request.scale},
        {"region", QJsonArray{region.x(), region.y(), region.width(), region.height()}},
        {"interactive", request.interactive},
        {"headroom", request.headroom},
        {"dimsHighlights", request.dimsHighlights},
        {"showsPlaces", request.showsPlaces},
        {"maskOfStep", request.maskOfStep.text()},
        {"displayTable",
         request.displayTable.isNull() ? QJsonValue() : imageJson(request.displayTable, SharedMemory::Access::Read)},
        {"tuning", QJsonArray{tuning.fuse, tuning.tileSide, tuning.asDiscreteGpu, tuning.allocationBytes,
                              tuning.runNeutral, tuning.driverImages}},
        {"inspection", QJsonArray{inspection.step.text(), inspection.pass, int(inspection.watch), inspection.sources}},
        {"stepByStep", job.stepByStep},
        {"optionalSteps", toJson(request.optionalSteps)},
        {"frame", job.frame}};
}

Result<Job> readJob(const QJsonObject &json, Received &received)
{
    RenderRequest request;
    const QJsonObject plugins = json["plugins"].toObject(), assets = json["assets"].toObject();
    for (const QString &id : plugins.keys())
        if (const FilterPtr filter = received.plugins.value(plugins[id].toString()))
            request.filters[id] = filter;
    for (const QString &name : assets.keys()) {
        PK_TRY(asset, readImage(assets[name], received));
        request.assets[name] = asset;
    }
    PK_TRY(source, readImage(json["source"], received));
    PK_TRY(target, readImage(json["target"], received));
    PK_TRY(recipe, parseRecipe(json["recipe"].toString(), {}, {}));
    const QJsonValue tuning = json["tuning"], inspection = json["inspection"];
    request.source = source;
    request.recipe = recipe;
    request.optionalSteps = readSteps(json["optionalSteps"], recipe);
    request.scale = json["scale"].toDouble();
    request.region = toRect(json["region"]).toRect();
    request.depth = target.depth();
    request.space = target.colorSpace();
    if (json["displayTable"].isObject()) {
        PK_TRY(table, readImage(json["displayTable"], received));
        request.displayTable = table;
    }
    request.interactive = json["interactive"].toBool();
    request.headroom = json["headroom"].toDouble();
    request.dimsHighlights = json["dimsHighlights"].toBool();
    request.lastStartingStep = Filter::Role::None; // The recipe has them already.
    request.showsPlaces = json["showsPlaces"].toBool();
    request.maskOfStep = StepId(json["maskOfStep"].toString());
    request.tuning = {tuning[0].toBool(),    tuning[1].toInt(),  tuning[2].toBool(),
                      tuning[3].toInteger(), tuning[4].toBool(), tuning[5].toBool()};
    request.inspection = {StepId(inspection[0].toString()), inspection[1].toInt(),
                          Inspection::Watch(inspection[2].toInt()), inspection[3].toBool()};
    return Job{request, target, json["stepByStep"].toBool(), json["frame"].toInteger()};
}

QJsonObject doneMessage(const Rendering &rendering)
{
    QJsonArray timings, readbacks, sources;
    for (const Timing &t : rendering.timings)
        timings.append(QJsonArray{int(t.category), t.name, t.startNs, t.durationNs, toJson(t.steps), t.pixels, t.bytes,
                                  t.group.width(), t.group.height(), t.stage});
    for (const Readback &shown : rendering.readbacks) {
        // As text, since JSON has no NaN.
        QJsonArray values;
        for (const double value : shown.values)
            values << numberText(value);
        readbacks.append(QJsonArray{toJson(QList{shown.step}), shown.name, shown.asJson, shown.lanes, values});
    }
    for (const ProgramSource &source : rendering.sources)
        sources.append(QJsonArray{source.name, toJson(source.steps), source.text});
    const DeviceUse &use = rendering.use;
    return {{"type", "done"},
            {"timings", timings},
            {"readbacks", readbacks},
            {"sources", sources},
            {"leftOut", toJson(rendering.leftOut)},
            {"use", QJsonArray{use.bytes, use.objects, use.programsCompiled, use.programsFound, use.passesRun,
                               use.passesFound}}};
}

Rendering readDone(const QJsonObject &json, const Recipe &recipe)
{
    // Clamp counts and durations so that summing them cannot overflow. Start times are clamped separately.
    const auto count = [](const QJsonValue &value) { return std::clamp<qint64>(value.toInteger(), 0, 1LL << 40); };
    Rendering made;
    for (const QJsonValue entry : json["timings"].toArray()) {
        made.timings << Timing{Timing::Category(std::clamp(entry[0].toInt(), 0, int(Timing::Category::Encode))),
                               entry[1].toString(),
                               std::clamp<qint64>(entry[2].toInteger(), 0, nowNs()),
                               count(entry[3]),
                               readSteps(entry[4], recipe),
                               count(entry[5]),
                               count(entry[6]),
                               {entry[7].toInt(), entry[8].toInt()},
                               entry[9].toInt()};
    }
    for (const QJsonValue entry : json["readbacks"].toArray()) {
        Readback shown{readSteps(entry[0], recipe).value(0), entry[1].toString(), entry[2].toBool(),
                       std::clamp(entry[3].toInt(), 1, 16)};
        for (const auto &value : entry[4].toArray())
            shown.values << value.toString().toDouble();
        if (shown.step && shown.values.size() % shown.lanes == 0)
            made.readbacks << shown;
    }
    for (const QJsonValue entry : json["sources"].toArray())
        made.sources << ProgramSource{entry[0].toString(), readSteps(entry[1], recipe), entry[2].toString()};
    made.leftOut = readSteps(json["leftOut"], recipe);
    const QJsonValue use = json["use"];
    made.use = {count(use[0]), count(use[1]), count(use[2]), count(use[3]), count(use[4]), count(use[5])};
    return made;
}

QJsonArray toJson(const QList<StepId> &steps)
{
    QJsonArray json;
    for (const StepId &step : steps)
        json << step.text();
    return json;
}

QList<StepId> readSteps(const QJsonValue &json, const Recipe &recipe)
{
    QList<StepId> steps;
    for (const auto &entry : json.toArray())
        if (const StepId step(entry.toString()); findStep(recipe, step))
            steps << step;
    return steps;
}

} // namespace pixkiln::protocol
