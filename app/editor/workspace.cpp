#include "editor/workspace.h"

#include "color/qimagebridge.h"
#include "formats/picturefiles.h"
#include "formats/recipefile.h"
#include "formats/textfields.h"
#include "lenses/lenses.h"
#include "platform/files.h"

#include <QDir>

#include <cstring>

namespace pixkiln {

namespace {

constexpr QSize sampleSize(2400, 1600);
constexpr int previewSide = 1600;

QString absolute(const QString &path)
{
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

Result<Image> blankPicture(QSize size, const Color &color)
{
    PK_TRY(image, Image::create(size, Depth::Bits8));
    for (int x = 0; x < size.width(); ++x)
        image.setPixel(x, 0, color);
    for (int y = 1; y < size.height(); ++y)
        std::memcpy(image.row(y), image.row(0), image.stride());
    image.setKnownOpaque(color.a == 1);
    return image;
}

Result<Image> samplePicture(const Filters &filters, const QString &device, const std::stop_token &stop)
{
    PK_TRY(recipe, readRecipe(dataPath(QStringLiteral("sample/sample.json")), filters));
    PK_TRY(blank, Image::create(sampleSize, Depth::Bits8));
    PK_TRY(drawn, Renderer({.device = device}).render({.source = blank, .recipe = recipe, .filters = filters}, stop));
    drawn.image.setKnownOpaque(!drawn.image.hasTransparency());
    return drawn.image;
}

} // namespace

Workspace::Workspace(QStringList pluginFolders, QObject *parent)
    : QObject(parent), m_plugins(std::move(pluginFolders), &m_settings), m_presets(m_plugins.filters()),
      m_edits(m_plugins.filters()), m_drafts(m_plugins.filters()),
      m_pastedEdits(&m_document, std::bind_front(&Workspace::changeHistory, this)), m_thumbnailer(m_plugins.filters()),
      m_folder(m_plugins.filters()), m_exporter(m_plugins.filters())
{
    m_document.setFilters(m_plugins.filters());
    m_edits.setWritesSidecars(writesSidecars());
    m_annotator.setWritesSidecars(writesSidecars());
    m_folder.pictures()->setDevice(device());
    m_thumbnailer.setDevice(device());
    m_exporter.setDevice(device());
    m_advisor.setDevice(device());
    connect(&m_plugins, &Plugins::changed, this, [this] {
        const auto pass = [this](auto &...services) { (services.setFilters(m_plugins.filters()), ...); };
        pass(m_presets, m_edits, m_drafts, m_thumbnailer, *m_folder.photos(), m_exporter, m_document);
    });
    connectAutosave();
    connect(&m_annotator, &Annotator::message, this, &Workspace::message);
    connect(&m_edits, &EditStore::saved, this, [this](const QString &path) { m_folder.photos()->reread({path}); });
    if (const QString refusal = Settings::refusal(); !refusal.isEmpty())
        QTimer::singleShot(0, this, [this, refusal] {
            Q_EMIT message({Message::Level::Warning, "settings", refusal});
        });

    connect(&m_document, &Document::recipeChanged, this, [this] { m_draftExport.clear(); });
    connect(&m_document, &Document::recipeChanged, this, &Workspace::followDevelopment, Qt::QueuedConnection);
    connect(&m_drafts, &Drafts::abandonedChanged, this, &Workspace::offerDrafts);
    connect(&m_exporter, &Exporter::finished, this, [this](const ExportSummary &summary) {
        // An export holds only one version, so keep a draft that has several.
        if (summary.written.contains(std::exchange(m_draftExport, {})) && m_document.history().heads().size() == 1)
            m_drafts.discard();
    });
    connect(&m_exporter, &Exporter::sourceReplaced, this, &Workspace::noteReplacement);
    connect(this, &Workspace::openingChanged, this, &Workspace::pauseThumbnails);
    connect(this, &Workspace::browsingChanged, this, &Workspace::pauseThumbnails);
    connect(this, &Workspace::openingChanged, this, &Workspace::selectOpenPicture);
    connect(this, &Workspace::browsingChanged, this, [this] { m_selectedPicture = wantedPath(); });
    connect(&m_folder, &FolderModel::listed, this, [this] {
        m_selectedPicture.clear();
        selectOpenPicture();
    });
    QThreadPool::globalInstance()->start([] { discardOldOriginals(); });
}

Workspace::~Workspace()
{
    save();
    if (m_replacement)
        settle(*m_replacement);
}

void Workspace::open(const QStringList &paths)
{
    if (paths.isEmpty())
        return;
    // Opening a sidecar opens its picture.
    if (const QString ending = sidecarPath({}); paths.size() == 1 && paths.first().endsWith(ending))
        return open({paths.first().chopped(ending.size())});
    const QString first = absolute(paths.first());
    const bool startsWithFile = !QFileInfo(first).isDir();
    if (startsWithFile) {
        if (paths.size() == 1 && std::exchange(m_isBrowsing, false))
            Q_EMIT browsingChanged();
        show(first);
    }
    list(paths, startsWithFile && paths.size() == 1, [this, first, startsWithFile] {
        if (!startsWithFile && !m_isBrowsing && m_folder.rowCount() > 0)
            show(m_folder.paths().first());
    });
}

/// With `waitsForFirst`, the only path is a picture. Its folder is listed, and is shown only if that picture opens.
void Workspace::list(const QStringList &paths, bool waitsForFirst, const std::function<void()> &then)
{
    Listed wanted{absolute(paths.first()), {.withSubfolders = m_showsSubfolders && !waitsForFirst}};
    for (const QString &path : paths)
        wanted.places.paths << (waitsForFirst ? QFileInfo(wanted.first).path() : absolute(path));
    m_listing.cancel();
    m_nextListed.reset();
    m_listing.run(
        [wanted, waitsForFirst](auto &) mutable {
            // A picture may have a name that no listing takes.
            if (waitsForFirst
                && (QFileInfo(wanted.first).isHidden()
                    || !readableSuffixes().contains(QFileInfo(wanted.first).suffix(), Qt::CaseInsensitive)))
                wanted.places.paths << wanted.first;
            wanted.listing = wanted.places.list();
            return wanted;
        },
        [this, waitsForFirst, then](const Listed &listed) {
            if (waitsForFirst && path() != listed.first) {
                m_nextListed = listed;
            } else if (listed.listing.pictures.isEmpty() && !m_isBrowsing) {
                Q_EMIT message(
                    {Message::Level::Notice, "open",
                     listed.listing.unreachable.value(0, tr("There are no pictures in %1.").arg(listed.first))});
            } else {
                showListed(listed);
                if (then)
                    then();
            }
        });
}

void Workspace::showListed(const Listed &listed)
{
    const QStringList &unreachable = listed.listing.unreachable;
    if (unreachable.isEmpty())
        Q_EMIT withdrawn("folder");
    else
        Q_EMIT message({Message::Level::Warning, "folder",
                        tr("Some pictures are not shown. %1").arg(unreachable.first()), unreachable.join(u'\n')});
    if (!listed.listing.pictures.isEmpty())
        m_settings.addRecentFile(listed.first);
    m_folder.setPlaces(listed.places, listed.listing.pictures);
    if (m_isBrowsing && m_folder.currentPath().isEmpty())
        m_folder.select(m_folder.paths().mid(0, 1));
}

void Workspace::setBrowsing(bool browsing)
{
    if (std::exchange(m_isBrowsing, browsing) == browsing)
        return;
    save();
    if (const QString current = m_folder.currentPath();
        !browsing && !current.isEmpty() && m_folder.rowOf(wantedPath()) != m_folder.rowOf(current))
        show(current);
    Q_EMIT browsingChanged();
}

void Workspace::setShowsSubfolders(bool shown)
{
    m_showsSubfolders = shown;
    if (!m_folder.places().paths.isEmpty())
        list(m_folder.places().paths, false);
}

void Workspace::selectOpenPicture()
{
    if (!m_isBrowsing && std::exchange(m_selectedPicture, wantedPath()) != wantedPath() && !wantedPath().isEmpty())
        m_folder.select({wantedPath()});
}

QStringList Workspace::chosenPhotos() const
{
    const QStringList selected = m_folder.selectedPaths();
    if (m_isBrowsing || (selected.size() > 1 && m_folder.rowOf(wantedPath()) >= 0))
        return selected;
    return wantedPath().isEmpty() ? QStringList() : QStringList(currentPhoto());
}

QString Workspace::currentPhoto() const
{
    return m_isBrowsing ? m_folder.currentPath() : m_folder.paths().value(m_folder.rowOf(wantedPath()), wantedPath());
}

void Workspace::show(const QString &path)
{
    if (!isOpening() || path != m_wantedPath)
        openFile(path, {});
}

void Workspace::showNeighbor(int offset)
{
    const int current = m_folder.rowOf(m_folder.currentPath());
    if (m_isBrowsing) {
        if (current + offset >= 0 && current + offset < m_folder.rowCount())
            m_folder.select({m_folder.paths().at(current + offset)});
        return;
    }
    // If a filter hides the open picture, the current row is the one that came after it.
    const int shown = m_folder.rowOf(wantedPath()), failed = m_folder.rowOf(m_wantedPath);
    const int open = shown >= 0 ? shown : std::max(current, 0) - (offset > 0);
    // Skip past a picture that has just failed to open.
    const qsizetype index = (failed >= 0 && (failed - open) * offset > 0 ? failed : open) + offset;
    if (index >= 0 && index < m_folder.paths().size())
        show(m_folder.paths().at(index));
}

void Workspace::openFile(const QString &path, const ReadOptions &options)
{
    save();
    const bool isReload = path == this->path();
    startOpening(
        path,
        [this, path, options, isReload, shown = m_document.recipe(),
         edit = m_edits.open(path)](const std::stop_token &stop) -> Result<Opened> {
            if (hasRawSuffix(path) && !isReload) {
                warmUpLenses();
                if (const QImage preview = readEmbeddedPreview(path, previewSide).value_or(QImage()); !preview.isNull())
                    m_opening.post(stop, [this, preview] { Q_EMIT previewRead(preview); });
            }
            const FoundEdit &found = edit.found.get();
            PK_TRY(picture,
                   readPicture(path, forRendering(options, isReload ? shown : found.history.present().recipe), stop));
            return Opened{picture, found, path, QFileInfo(path).fileName(), {}, edit.handle, false, textFieldsOf(path)};
        });
}

void Workspace::openPasted(const QImage &picture)
{
    startOpening({}, [picture](const std::stop_token &) -> Result<Opened> {
        PK_TRY(image, fromQImage(picture));
        return Opened{.picture = {image}, .title = tr("Pasted picture"), .unique = true};
    });
}

void Workspace::openPastedFile(const QByteArray &bytes)
{
    startOpening({}, [bytes](const std::stop_token &stop) -> Result<Opened> {
        PK_TRY(picture, readPictureFrom(bytes, tr("Pasted picture"), stop));
        return Opened{.picture = picture, .title = tr("Pasted picture"), .unique = true};
    });
}

void Workspace::openDrawing(const QString &path, int side)
{
    startOpening({}, [path, side](const std::stop_token &stop) -> Result<Opened> {
        PK_TRY(picture, readPicture(path, {.drawingSide = side}, stop));
        return Opened{.picture = picture, .title = QFileInfo(path).completeBaseName()};
    });
}

void Workspace::openBlank(QSize size, const Color &color)
{
    startOpening({}, [size, color](const std::stop_token &) -> Result<Opened> {
        PK_TRY(image, blankPicture(size, color));
        return Opened{.picture = {image}, .title = tr("New picture")};
    });
}

void Workspace::openSample()
{
    startOpening({}, [filters = m_plugins.filters(), device = device()](const std::stop_token &stop) -> Result<Opened> {
        PK_TRY(image, samplePicture(filters, device, stop));
        return Opened{.picture = {image}, .title = tr("Sample picture")};
    });
}

void Workspace::openDraft(const QString &folder)
{
    startOpening({}, [folder, filters = m_plugins.filters()](const std::stop_token &) -> Result<Opened> {
        PK_TRY(content, Drafts::read(folder, filters));
        return Opened{{content.image}, {content.history}, {}, tr("Restored picture"), folder, {}, true};
    });
}

void Workspace::close()
{
    m_listing.cancel();
    m_nextListed.reset();
    m_folder.setPlaces({}, {});
    closePicture();
}

void Workspace::closePicture()
{
    m_opening.cancel();
    adopt({});
    Q_EMIT openingChanged();
}

void Workspace::startOpening(const QString &path, Load load)
{
    m_opening.cancel();
    m_wantedPath = path;
    m_opening.run(
        [load = std::move(load)](const std::stop_token &stop) -> Result<Opened> {
            if (stop.stop_requested())
                return fail(Error::Kind::Canceled, {});
            return load(stop);
        },
        [this, path](Result<Opened> opened) {
            if (opened)
                adopt(std::move(*opened));
            else
                reportFailure(path, opened.error());
            Q_EMIT openingChanged();
        });
    Q_EMIT openingChanged();
}

void Workspace::adopt(Opened opened)
{
    save();
    m_drafts.release();
    // The open picture may have been edited while it was being reloaded, so the edit that was loaded with it is stale.
    const bool isReload = !opened.path.isEmpty() && opened.path == path();
    const bool hasWork = m_document.history().entries().size() > 1 || !m_document.history().edit().isEmpty();
    const std::optional<Replacement> replacement = std::exchange(m_replacement, std::nullopt);
    if (replacement)
        settle(*replacement);
    if (isReload) {
        opened.edit = {replacement ? replacement->carryOver(m_document.recipe()) : m_document.history()};
        m_edits.reread(opened.handle);
    }

    m_title = opened.title;
    m_metadata = opened.picture.metadata;
    m_document.setFields(opened.path.isEmpty() ? textFieldsOf(QString()) : opened.fields);
    m_document.reset(opened.picture.image, opened.edit.history);
    m_autosave.start(opened.path, opened.handle);
    m_folder.pictures()->setOpenPicture(opened.path, opened.picture.image);
    if (m_nextListed && m_nextListed->first == opened.path)
        showListed(std::exchange(m_nextListed, {}).value_or(Listed()));
    if (opened.path.isEmpty() && !opened.picture.image.isNull() && std::exchange(m_isBrowsing, false))
        Q_EMIT browsingChanged();
    if ((isReload && hasWork) || (opened.unique && (opened.draft.isEmpty() || !m_drafts.adopt(opened.draft))))
        m_autosave.saveNow();

    Q_EMIT withdrawn("open");
    Q_EMIT withdrawn("drawing");
    Q_EMIT this->opened();
    if (!opened.draft.isEmpty())
        offerDrafts();
    m_autosave.report(opened.edit);
    offerNewDevelopment();
    const QStringList notices =
        opened.picture.notices + opened.edit.notices + versionNotices(m_document.recipe(), m_plugins.filters());
    if (const std::optional<Error> &error = opened.edit.unreadable) {
        Q_EMIT message({Message::Level::Warning, "open",
                        tr("The saved edit cannot be read, and is left as it is: %1").arg(error->message)});
    } else if (!notices.isEmpty()) {
        Q_EMIT message({Message::Level::Notice, "open", notices.join(u'\n')});
    }
    if (opened.picture.isDrawing && !opened.path.isEmpty()) {
        const QSize size = opened.picture.image.size();
        Q_EMIT message({Message::Level::Notice,
                        "drawing",
                        tr("This drawing is shown at %1 × %2 pixels.").arg(size.width()).arg(size.height()),
                        {},
                        {{"drawingSize", tr("Draw it at another size…"),
                          [this, path = opened.path] { Q_EMIT drawingSizeWanted(path); }}}});
    }
}

void Workspace::offerNewDevelopment()
{
    if (!m_metadata.isRaw || !m_document.recipe().usesOldDevelopment) {
        Q_EMIT withdrawn("development");
        return;
    }
    const auto useNew = [this] {
        Recipe recipe = m_document.recipe();
        recipe.usesOldDevelopment = false;
        m_document.setRecipe(recipe, m_document.currentStep(), tr("Use the new development"));
    };
    Q_EMIT message({Message::Level::Notice,
                    "development",
                    tr("This edit was made with the earlier raw development, and looks as it did. The new one is "
                       "brighter, and keeps the highlights."),
                    {},
                    {{"develop", tr("Use the new development"), useNew}}});
}

/// The two developments start from different pixels, so the file is read again if the edit has changed to the other.
void Workspace::followDevelopment()
{
    const bool hasOld = !m_document.source().capture().needsRendering();
    if (m_metadata.isRaw && !path().isEmpty() && !isOpening() && hasOld != m_document.recipe().usesOldDevelopment)
        openFile(path(), {});
}

void Workspace::noteReplacement(const Replacement &replacement)
{
    m_folder.photos()->reread({replacement.path});
    // The user can keep editing the open picture until its new file has been read.
    if (replacement.path == path() && !m_replacement)
        m_replacement = replacement;
    else if (replacement.path != path())
        settle(replacement);
    if (replacement.path == wantedPath())
        openFile(replacement.path, {});
}

/// Moves the saved edit to the backup of the original. The picture's pixels now include the edit, which must not be
/// applied a second time.
void Workspace::settle(const Replacement &replacement)
{
    m_edits.replace(replacement.path, replacement.original,
                    [replacement](const Recipe &present) { return replacement.carryOver(present); });
    QString text = tr("The edit is now part of the pixels of %1. The original is kept for %2 days, with its steps, "
                      "versions and history.")
                       .arg(QFileInfo(replacement.path).fileName(), QString::number(originalsKeptDays));
    if (replacement.path == path() && replacement.leavesChanges(m_document.recipe()))
        text += u' ' + tr("Your changes to the exported steps during the export are kept only with the original.");
    Q_EMIT message(
        {Message::Level::Notice,
         "original",
         text,
         {},
         {{"open", tr("Open the original"), [this, original = replacement.original] { open({original}); }}}});
}

void Workspace::reportFailure(const QString &path, const Error &error)
{
    Message failure = Message::from("open", error);
    if (error.kind == Error::Kind::Truncated && !path.isEmpty()) {
        failure.actions.append(
            {"openPart", tr("Open the readable part"), [this, path] { openFile(path, {.acceptTruncated = true}); }});
    }
    Q_EMIT message(failure);
}

void Workspace::connectAutosave()
{
    connect(&m_autosave, &Autosave::message, this, &Workspace::message);
    connect(&m_autosave, &Autosave::withdrawn, this, &Workspace::withdrawn);
    connect(&m_autosave, &Autosave::pictureChanged, this, [this] {
        m_folder.photos()->reread({path()});
        if (m_replacement)
            return;
        Q_EMIT message({Message::Level::Notice,
                        "source",
                        tr("%1 has changed on disk. You see it as it was.").arg(m_title),
                        {},
                        {{"reload", tr("Reload"), [this] { openFile(path(), {}); }}}});
    });
    connect(&m_autosave, &Autosave::renamed, this, [this](const QString &from, const QString &to) {
        m_title = QFileInfo(to).fileName();
        m_pastedEdits.rename(from, to);
        m_folder.rename({{from, to}});
        m_settings.addRecentFile(to);
        Q_EMIT renamed();
    });
}

void Workspace::setWritesSidecars(bool writes)
{
    m_settings.setValue(Settings::Key::NoSidecars, !writes);
    m_edits.setWritesSidecars(writes);
    m_annotator.setWritesSidecars(writes);
}

void Workspace::offerDrafts()
{
    const QList<Drafts::Draft> drafts = Drafts::abandoned();
    if (drafts.isEmpty()) {
        Q_EMIT withdrawn("drafts");
        return;
    }
    const QString folder = drafts.first().folder;
    const QString time = QLocale().toString(drafts.first().changed, QLocale::ShortFormat);
    const QString text = drafts.size() == 1
                             ? tr("A picture from %1 was never saved, so it was kept for you.").arg(time)
                             : tr("%1 pictures were never saved, so they were kept for you. The latest is from %2.")
                                   .arg(QString::number(drafts.size()), time);
    Q_EMIT message({Message::Level::Notice,
                    "drafts",
                    text,
                    {},
                    {{"restore", tr("Restore"), [this, folder] { openDraft(folder); }},
                     {"discard", tr("Discard"), [this, folder] { m_drafts.remove(folder); }}}});
}

void Workspace::changeHistory(const QString &path, const History::Change &change)
{
    if (path.isEmpty() || path == this->path()) {
        History history = m_document.history();
        if (const Result<> changed = change(history); !changed)
            Q_EMIT message(Message::from("edits", changed.error()));
        m_document.setHistory(history);
        return save();
    }
    m_edits.change(path, change);
    // The picture being opened has already loaded its history without this change, so open it again.
    if (isOpening() && path == m_wantedPath)
        openFile(path, {});
}

ExportJob Workspace::exportJob(const QString &path, const std::optional<QString> &version)
{
    if (path != this->path())
        return {.sourcePath = path, .recipe = m_edits.load(path)};
    Recipe recipe = m_document.recipe();
    forEachStep(recipe.steps, [&](Step &step) { step.enabled = m_document.isOn(step.id); });
    for (const Version &other : m_document.history().edit().others) {
        if (other.name == version)
            recipe = other.recipe;
    }
    if (m_metadata.isRaw && !path.isEmpty()
        && recipe.usesOldDevelopment == m_document.source().capture().needsRendering())
        return {.sourcePath = path, .recipe = recipe};
    return {.sourcePath = path, .image = m_document.source(), .metadata = m_metadata, .recipe = recipe};
}

void Workspace::exportPictures(const QStringList &paths, const QList<BatchOutput> &outputs,
                               const ExportOptions &options, const QStringList &versions)
{
    save();
    QList<ExportJob> jobs;
    for (qsizetype i = 0; i < paths.size(); ++i) {
        jobs.append(exportJob(paths.at(i), versions.isEmpty() ? std::nullopt : std::optional(versions.at(i))));
        jobs.last().outputPath = outputs.at(i).path;
        jobs.last().options = options;
        if (paths.at(i).isEmpty())
            m_draftExport = outputs.at(i).path;
    }
    m_exporter.add(jobs);
}

void Workspace::setDevice(const QString &choice)
{
    if (choice == device())
        return;
    m_settings.setValue(Settings::Key::Device, choice);
    m_folder.pictures()->setDevice(choice);
    m_thumbnailer.setDevice(choice);
    m_exporter.setDevice(choice);
    m_advisor.setDevice(choice);
    Q_EMIT deviceChanged(choice);
}

void Workspace::adviseOfDriver(const QString &advice)
{
    if (advice.isEmpty() || m_settings.value(Settings::Key::DriverAdviceGiven).toBool())
        return;
    m_settings.setValue(Settings::Key::DriverAdviceGiven, true);
    Q_EMIT message({Message::Level::Warning, "driver", advice});
}

void Workspace::setCanvasBusy(bool busy)
{
    if (std::exchange(m_canvasBusy, busy) != busy)
        pauseThumbnails();
}

void Workspace::pauseThumbnails()
{
    const bool isCanvasFirst = m_canvasBusy || isOpening();
    m_thumbnailer.setPaused(isCanvasFirst || m_isBrowsing);
    m_advisor.setPaused(isCanvasFirst || m_isBrowsing);
    m_folder.pictures()->setPaused(isCanvasFirst && !m_isBrowsing);
    m_folder.setReadsAhead(m_isBrowsing);
}

} // namespace pixkiln
