#include "editor/workspace.h"

#include "color/qimagebridge.h"
#include "formats/recipefile.h"
#include "platform/files.h"

#include <QDir>
#include <QUndoStack>

#include <cstring>

namespace pixkiln {

namespace {

/// The most work that a crash can lose.
constexpr int saveDelayMs = 400;
constexpr QSize sampleSize(2400, 1600);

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
      m_edits(m_plugins.filters()), m_drafts(m_plugins.filters()), m_thumbnailer(m_plugins.filters()),
      m_folder(&m_edits, &m_thumbnailer, m_plugins.filters()), m_exporter(m_plugins.filters())
{
    m_document.setFilters(m_plugins.filters());
    m_edits.setWritesSidecars(writesSidecars());
    m_thumbnailer.setDevice(device());
    m_exporter.setDevice(device());
    m_advisor.setDevice(device());
    connect(&m_plugins, &Plugins::changed, this, [this] {
        const auto pass = [this](auto &...services) { (services.setFilters(m_plugins.filters()), ...); };
        pass(m_presets, m_edits, m_drafts, m_thumbnailer, m_folder, m_exporter, m_document);
    });
    reportOutsideChanges();
    if (const QString refusal = Settings::refusal(); !refusal.isEmpty())
        QTimer::singleShot(0, this, [this, refusal] {
            Q_EMIT message({Message::Level::Warning, "settings", refusal});
        });

    m_saveTimer.setSingleShot(true);
    m_saveTimer.callOnTimeout(this, &Workspace::save);
    connect(&m_document, &Document::recipeChanged, this, [this] {
        m_unsaved = true;
        m_draftExport.clear();
        if (!m_saveTimer.isActive())
            m_saveTimer.start(saveDelayMs);
    });

    const auto saveFailed = [this](const QString &path, const Error &error) {
        m_unsaved |= path == m_path;
        Q_EMIT message({Message::Level::Error,
                        "save",
                        tr("The edit could not be saved: %1").arg(error.message),
                        {},
                        {{"retry", tr("Try again"), [this] { save(); }}}});
    };
    connect(&m_edits, &EditStore::saveFailed, this, saveFailed);
    connect(&m_drafts, &Drafts::failed, this, [saveFailed](const Error &error) { saveFailed({}, error); });
    connect(&m_drafts, &Drafts::abandonedChanged, this, &Workspace::offerDrafts);
    connect(&m_exporter, &Exporter::finished, this, [this](const ExportSummary &summary) {
        if (summary.written.contains(std::exchange(m_draftExport, {})))
            m_drafts.discard();
    });
    connect(&m_exporter, &Exporter::sourceReplaced, this, [this](const QString &path) {
        // The edit is in the pixels now, and must not be applied a second time.
        setEdit(path, {});
        m_folder.forget(path);
        if (path == wantedPath())
            openFile(path, {});
    });
    connect(this, &Workspace::openingChanged, this, &Workspace::pauseThumbnails);
}

Workspace::~Workspace()
{
    save();
}

void Workspace::open(const QStringList &paths)
{
    if (paths.isEmpty())
        return;
    // A saved edit stands for its picture.
    if (const QString ending = EditStore::sidecarPath({}); paths.size() == 1 && paths.first().endsWith(ending))
        return open({paths.first().chopped(ending.size())});
    const QString first = absolute(paths.first());
    const bool startsWithFile = !QFileInfo(first).isDir();
    if (startsWithFile)
        show(first);

    m_listing.cancel();
    m_listing.run(
        [paths, first, startsWithFile](auto &) {
            QStringList pictures;
            if (paths.size() == 1 && startsWithFile)
                pictures = picturesInFolder(QFileInfo(first).path());
            for (const QString &path : paths) {
                if (QFileInfo::exists(path))
                    pictures += QFileInfo(path).isDir() ? picturesInFolder(absolute(path)) : QStringList(path);
            }
            for (QString &picture : pictures)
                picture = absolute(picture);
            pictures.removeDuplicates();
            return pictures;
        },
        [this, first, startsWithFile](const QStringList &pictures) {
            if (startsWithFile && !pictures.contains(first))
                return;
            if (pictures.isEmpty()) {
                Q_EMIT message({Message::Level::Notice, "open", tr("There are no pictures in %1.").arg(first)});
                return;
            }
            m_settings.addRecentFile(first);
            m_folder.setPaths(pictures);
            if (!startsWithFile)
                show(pictures.first());
        });
}

void Workspace::show(const QString &path)
{
    if (!isOpening() || path != m_wantedPath)
        openFile(path, {});
}

void Workspace::showNeighbor(int offset)
{
    const qsizetype open = m_folder.paths().indexOf(wantedPath()), failed = m_folder.paths().indexOf(m_wantedPath);
    // The way goes on beyond a picture that just failed to open.
    const qsizetype index = (failed >= 0 && (failed - open) * offset > 0 ? failed : open) + offset;
    if (index >= 0 && index < m_folder.paths().size())
        show(m_folder.paths().at(index));
}

void Workspace::openFile(const QString &path, const ReadOptions &options)
{
    save();
    startOpening(path, [path, options, edit = m_edits.load(path)](const std::stop_token &stop) -> Result<Opened> {
        PK_TRY(picture, readPicture(path, options, stop));
        return Opened{picture, edit.get(), path, QFileInfo(path).fileName()};
    });
}

void Workspace::openPasted(const QImage &picture)
{
    startOpening({}, [picture](const std::stop_token &) -> Result<Opened> {
        PK_TRY(image, fromQImage(picture));
        return Opened{.picture = {image}, .title = tr("Pasted picture"), .unique = true};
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
        return Opened{{content.image}, content.recipe, {}, tr("Restored picture"), folder, true};
    });
}

void Workspace::close()
{
    m_opening.cancel();
    m_listing.cancel();
    m_folder.setPaths({});
    adopt({});
    Q_EMIT openingChanged();
}

void Workspace::startOpening(const QString &path, Load load)
{
    m_opening.cancel();
    m_wantedPath = path;
    m_wantedEdit.reset();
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
    if (!opened.path.isEmpty() && opened.path == m_path)
        opened.recipe = m_document.recipe();
    else if (!opened.path.isEmpty() && m_wantedEdit)
        opened.recipe = *m_wantedEdit;

    // Looking through the pictures is how a paste is judged, so it can still be undone from the next one.
    QUndoStack *history = m_document.history();
    const auto *paste = dynamic_cast<const PastedEdits *>(history->command(history->index() - 1));
    std::unique_ptr<PastedEdits> carried = paste ? paste->carriedOver() : nullptr;

    m_path = opened.path;
    m_title = opened.title;
    m_metadata = opened.picture.metadata;
    m_document.reset(opened.picture.image, opened.recipe.value_or(Recipe()));
    if (carried && !m_path.isEmpty())
        history->push(carried.release());
    m_unsaved = opened.unique && (opened.draft.isEmpty() || !m_drafts.adopt(opened.draft));
    save();
    m_outside.watch(m_path, m_document.recipe());

    for (const char *topic : {"open", "source", "sidecar"})
        Q_EMIT withdrawn(topic);
    Q_EMIT this->opened();
    if (!opened.draft.isEmpty())
        offerDrafts();
    if (!opened.recipe) {
        Q_EMIT message(
            {Message::Level::Warning, "open",
             tr("The saved edit cannot be read, and is left as it is: %1").arg(opened.recipe.error().message)});
    } else if (const QStringList notices = opened.picture.notices + versionNotices(*opened.recipe, m_plugins.filters());
               !notices.isEmpty()) {
        Q_EMIT message({Message::Level::Notice, "open", notices.join(u'\n')});
    }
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

void Workspace::reportOutsideChanges()
{
    connect(&m_outside, &OutsideChanges::pictureRemoved, this, [this] {
        Q_EMIT message({Message::Level::Warning, "source",
                        tr("%1 was deleted or moved. The picture is still here; export it to keep it.").arg(m_title)});
    });
    connect(&m_outside, &OutsideChanges::pictureChanged, this, [this] {
        m_folder.forget(m_path);
        Q_EMIT message({Message::Level::Notice,
                        "source",
                        tr("%1 has changed on disk. You see it as it was.").arg(m_title),
                        {},
                        {{"reload", tr("Reload"), [this] { openFile(m_path, {}); }}}});
    });
    connect(&m_outside, &OutsideChanges::editChanged, this, [this](const Recipe &other) {
        const auto take = [this, other] {
            m_document.setRecipe(other, int(other.steps.size()) - 1, tr("Take the other edit"));
        };
        Q_EMIT message({Message::Level::Notice,
                        "sidecar",
                        tr("Another window saved a different edit of %1. A change here will replace it.").arg(m_title),
                        {},
                        {{"reload", tr("Take that edit"), take}}});
    });
}

bool Workspace::isSaving() const
{
    return m_saveTimer.isActive() || m_pasting.isBusy() || m_edits.isBusy() || m_drafts.isBusy();
}

void Workspace::save()
{
    m_saveTimer.stop();
    if (!std::exchange(m_unsaved, false) || m_document.isEmpty())
        return;
    if (m_path.isEmpty())
        m_drafts.keep(m_document.source(), m_document.recipe());
    else
        m_edits.save(m_path, m_document.recipe());
    m_outside.noteSaved(m_document.recipe());
}

void Workspace::setWritesSidecars(bool writes)
{
    m_settings.setValue(Settings::Key::NoSidecars, !writes);
    m_edits.setWritesSidecars(writes);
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

void Workspace::pasteEdits(const QStringList &paths, const QList<Step> &steps, PasteMode mode)
{
    save();
    QList<EditStore::Pending> stored;
    for (const QString &path : paths)
        stored.append(path.isEmpty() ? EditStore::Pending() : m_edits.load(path));
    m_pasting.run(
        [stored](auto &) {
            QList<Recipe> recipes;
            for (const EditStore::Pending &edit : stored)
                recipes.append(edit.valid() ? edit.get().value_or(Recipe()) : Recipe());
            return recipes;
        },
        [this, paths, steps, mode](const QList<Recipe> &recipes) {
            QList<PastedEdits::Target> targets;
            for (qsizetype i = 0; i < paths.size(); ++i) {
                const Recipe &before = paths.at(i) == m_path ? m_document.recipe() : recipes.at(i);
                Recipe after = before;
                after.steps = mode == PasteMode::Append ? before.steps + steps : steps;
                targets.append({paths.at(i), before, after});
            }
            m_document.history()->push(
                new PastedEdits(targets, [this](const QString &path, const Recipe &recipe) { setEdit(path, recipe); }));
        });
}

void Workspace::setEdit(const QString &path, const Recipe &recipe)
{
    if (path == m_path)
        return m_document.restoreRecipe(recipe);
    if (path.isEmpty())
        return;
    if (path == m_wantedPath)
        m_wantedEdit = recipe;
    m_edits.save(path, recipe);
}

ExportJob Workspace::exportJob(const QString &path)
{
    if (path != m_path)
        return {.sourcePath = path, .recipe = m_edits.load(path)};
    Recipe recipe = m_document.recipe();
    for (int i = 0; i < m_document.stepCount(); ++i)
        recipe.steps[i].enabled &= !m_document.problem(i);
    return {.sourcePath = path, .image = m_document.source(), .metadata = m_metadata, .recipe = recipe};
}

void Workspace::exportPictures(const QStringList &paths, const QList<BatchOutput> &outputs,
                               const ExportOptions &options)
{
    save();
    QList<ExportJob> jobs;
    for (qsizetype i = 0; i < paths.size(); ++i) {
        jobs.append(exportJob(paths.at(i)));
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
    m_thumbnailer.setDevice(choice);
    m_exporter.setDevice(choice);
    m_advisor.setDevice(choice);
    Q_EMIT deviceChanged(choice);
}

void Workspace::setCanvasBusy(bool busy)
{
    if (std::exchange(m_canvasBusy, busy) != busy)
        pauseThumbnails();
}

void Workspace::pauseThumbnails()
{
    m_thumbnailer.setPaused(m_canvasBusy || isOpening());
    m_folder.setPaused(m_canvasBusy || isOpening());
    m_advisor.setPaused(m_canvasBusy || isOpening());
}

} // namespace pixkiln
