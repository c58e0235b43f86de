// Connects the workspace's services. workspacefolder.cpp, workspaceopening.cpp and workspaceexport.cpp have the rest.

#include "editor/workspace.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace pixkiln {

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
    m_autosave.retryFailedSaves();
    if (m_replacement)
        settle(*m_replacement);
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

void Workspace::finishSaving()
{
    m_autosave.retryFailedSaves();
    while (isSaving())
        QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents | QEventLoop::WaitForMoreEvents);
}

QStringList Workspace::unsavedPictures() const
{
    QStringList names;
    for (const QString &path : m_autosave.failedPaths())
        names << (path.isEmpty() ? m_title : QFileInfo(path).fileName());
    return names;
}

void Workspace::setWritesSidecars(bool writes)
{
    m_settings.setValue(Settings::Key::NoSidecars, !writes);
    m_edits.setWritesSidecars(writes);
    m_annotator.setWritesSidecars(writes);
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
