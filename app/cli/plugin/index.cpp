#include "bundles/pluginindex.h"

#include "authoring/trials.h"
#include "bundles/bundle.h"
#include "cli/console.h"
#include "cli/engine.h"
#include "cli/outputs.h"
#include "cli/plugin/plugin.h"
#include "core/base/limits.h"
#include "core/base/naming.h"
#include "core/recipe/geometry.h"
#include "core/recipe/steptree.h"
#include "platform/atomicfile.h"
#include "platform/files.h"

#include <QDir>

namespace pixkiln::cli {
namespace {

constexpr int previewSide = 400;

/// Renders a bundle at its example settings, and writes that preview into the folder `previews` beside it.
Result<Offer> offerOf(const QDir &folder, const QString &name, const Image &picture, Engine &engine)
{
    PK_TRY(bytes, readSmallFile(folder.filePath(name), limits::bundleBytes));
    PK_TRY(bundle, parseBundle(bytes, name));
    const Filter &filter = *bundle.filter;
    RenderRequest request{.source = exampleSource(filter, picture),
                          .recipe = withIds({.steps = {exampleStep(filter)}}),
                          .filters = {{filter.id, bundle.filter}},
                          .assets = exampleAssets(picture.size()),
                          .depth = Depth::Bits8};
    request.scale = scaleToFit(picture.size(), previewSide);
    PK_TRY(rendering, engine.render(request).map_error(naming(name)));
    const QString preview = QString("previews/%1-%2.png").arg(filter.id, filter.version);
    folder.mkdir("previews");
    PK_CHECK(engine.write(folder.filePath(preview), rendering.image, {}, {.format = FileFormat::Png}));
    PK_TRY(written, readSmallFile(folder.filePath(preview), limits::bundleBytes));
    Offer offer = Offer::of(filter);
    offer.bundle = IndexedFile::of(name, bytes);
    offer.preview = IndexedFile::of(preview, written);
    return offer;
}

Result<Status> run(const Arguments &arguments, const std::stop_token &stop)
{
    PK_TRY(path, onlyArgument(arguments, Text::tr("a folder of bundles")));
    const QDir folder(path);
    const QStringList names = folder.entryList({"*.pkf"}, QDir::Files, QDir::Name);
    if (names.isEmpty())
        return fail(Error::Kind::File, Text::tr("%1: has no .pkf files; \"pixkiln plugin pack\" makes them").arg(path));
    const QString output = arguments.has("output") ? arguments.value("output") : folder.filePath("index.json");
    if (!output.endsWith(".json") || !isSameFile(QFileInfo(output).path(), path))
        return wrongUsage(Text::tr("the index must be a .json file beside its bundles, such as %1")
                              .arg(folder.filePath("index.json")));
    PK_TRY(engine, Engine::start(arguments, true, stop));
    PK_TRY(picture, arguments.has("picture")
                        ? engine->read(arguments.value("picture")).map_error(notUsage).map(&Picture::image)
                        : trialPicture({previewSide, 300}, false, 2));
    QList<Offer> offers;
    for (const QString &name : names) {
        PK_TRY(offer, offerOf(folder, name, picture, *engine).map_error(notUsage));
        for (const Offer &other : std::as_const(offers)) {
            if (other.id == offer.id && other.version == offer.version)
                return fail(
                    Error::Kind::File,
                    Text::tr("%1 and %2 both hold %3 %4").arg(other.bundle.path, name, offer.id, offer.version));
        }
        offers << offer;
    }
    PK_CHECK(writeFileAtomically(output, indexText(offers)));
    PK_CHECK(engine->writeTrace());
    print(Text::tr("Wrote %1. Put all of its folder on a web host.").arg(output));
    return Status::Done;
}

} // namespace

Command pluginIndexCommand()
{
    const QList<Option> own{
        {"output", "INDEX.json", Text::tr("The file to write. Default: DIR/index.json."), 'o'},
        {"picture", "FILE", Text::tr("The photo to make the previews from. Default: a test pattern.")}};
    return {"index",
            "DIR",
            Text::tr("Makes a folder of bundles into a source that others can add."),
            Text::tr("It runs each plugin once, for its preview."),
            own + engineOptions(),
            run};
}

} // namespace pixkiln::cli
