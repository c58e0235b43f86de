#include "editor/storage/autosave.h"

#include "photos/pictureidentity.h"

#include <QFileInfo>

namespace pixkiln {

namespace {

/// The save delay, which is also the most work that a crash can lose.
constexpr int saveDelayMs = 400;

} // namespace

Autosave::Autosave(Document *document, EditStore *edits, Drafts *drafts)
    : m_document(document), m_edits(edits), m_drafts(drafts)
{
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &Autosave::flush);
    connect(document, &Document::historyChanged, this, [this] {
        m_unsaved = true;
        if (!m_timer.isActive())
            m_timer.start(saveDelayMs);
    });
    connect(edits, &EditStore::saveFailed, this, &Autosave::reportFailure);
    connect(edits, &EditStore::saved, this, &Autosave::forgetFailure);
    connect(edits, &EditStore::changeRefused, this,
            [this](const Error &error) { Q_EMIT message(Message::from("edits", error)); });
    connect(edits, &EditStore::rivalsKept, this, &Autosave::adoptRivals);
    connect(drafts, &Drafts::failed, this, [this](const Error &error) { reportFailure({}, error); });
    connect(drafts, &Drafts::kept, this, [this] { forgetFailure({}); });
    reportOutsideChanges();
}

void Autosave::start(const QString &path, EditStore::Handle handle)
{
    m_path = path;
    m_handle = std::move(handle);
    m_signature = path.isEmpty() ? QString() : pixelSignature(m_document->source());
    m_unsaved = false;
    m_timer.stop();
    m_failedPaths.removeAll(QString());
    m_outside.watch(path, m_document->recipe());
    for (const char *topic : {"source", "sidecar"})
        Q_EMIT withdrawn(topic);
}

void Autosave::flush()
{
    m_timer.stop();
    if (!std::exchange(m_unsaved, false) || m_document->isEmpty())
        return;
    if (m_path.isEmpty())
        m_drafts->keep(m_document->source(), m_document->history());
    else
        m_edits->save(m_handle, m_path, m_document->history(), m_signature);
    m_outside.noteSaved(m_document->recipe());
}

void Autosave::saveNow()
{
    m_unsaved = true;
    flush();
}

QString Autosave::fileName() const
{
    return QFileInfo(m_path).fileName();
}

Message::Action Autosave::showVersion(const QString &name)
{
    return {"version", tr("Show that version"), [this, name] {
                if (History history = m_document->history(); history.versionNames().contains(name)) {
                    history.useVersion(name);
                    m_document->setHistory(history);
                }
            }};
}

void Autosave::report(const FoundEdit &found)
{
    // Save conflicting edits into one file now, so that the conflict is reported only once.
    if (found.hasMoved || !found.rivals.isEmpty())
        saveNow();
    if (!found.rivals.isEmpty()) {
        Q_EMIT message(
            {Message::Level::Notice,
             "sidecar",
             tr("%1 had two different edits, one beside it and one kept on this computer. You see one, and the "
                "other is now the version “%2”.")
                 .arg(fileName(), found.rivals.first()),
             {},
             {showVersion(found.rivals.first())}});
    } else if (!found.madeFor.pixels.isEmpty() && !isSamePicture(found.madeFor.pixels, m_signature)
               && !m_document->recipe().steps.isEmpty()) {
        Q_EMIT message(
            {Message::Level::Notice,
             "sidecar",
             tr("This edit was made for a different picture: %1 has been changed or replaced since.").arg(fileName()),
             {},
             {{"keep", tr("Keep the edit"), [this] { saveNow(); }},
              {"remove", tr("Start without it"), [this] { m_document->setRecipe({}, {}, tr("Remove all steps")); }}}});
    } else if (found.ofEarlierPicture) {
        const auto take = [this, recipe = *found.ofEarlierPicture] {
            m_document->setRecipe(recipe, {}, tr("Take the earlier picture’s edit"));
        };
        Q_EMIT message({Message::Level::Notice,
                        "sidecar",
                        tr("A different picture called %1 was edited here before. Its edit is kept for it, and is not "
                           "applied to this one.")
                            .arg(fileName()),
                        {},
                        {{"reload", tr("Take that edit"), take}}});
    }
}

void Autosave::reportFailure(const QString &path, const Error &error)
{
    m_unsaved |= path == m_path;
    if (!m_failedPaths.contains(path))
        m_failedPaths << path;
    const QString name = path.isEmpty() ? tr("this picture") : QFileInfo(path).fileName();
    Q_EMIT message({Message::Level::Error,
                    "save",
                    tr("The edit of %1 could not be saved: %2").arg(name, error.message),
                    {},
                    {{"retry", tr("Try again"), [this] { retryFailedSaves(); }}}});
}

void Autosave::forgetFailure(const QString &path)
{
    if (m_failedPaths.removeOne(path) && m_failedPaths.isEmpty())
        Q_EMIT withdrawn("save");
}

void Autosave::retryFailedSaves()
{
    flush();
    m_edits->retryFailedSaves();
}

void Autosave::reportOutsideChanges()
{
    connect(&m_outside, &OutsideChanges::pictureRenamed, this, &Autosave::followRename);
    connect(&m_outside, &OutsideChanges::pictureChanged, this, &Autosave::pictureChanged);
    connect(&m_outside, &OutsideChanges::pictureReturned, this, [this] { Q_EMIT withdrawn("source"); });
    connect(&m_outside, &OutsideChanges::pictureRemoved, this, [this] {
        // The sidecar may or may not have moved with the picture. Saving now puts the edit in the data folder, where it
        // is found wherever the picture turns up.
        if (!m_document->history().edit().isEmpty())
            saveNow();
        Q_EMIT withdrawn("sidecar");
        Q_EMIT message(
            {Message::Level::Warning, "source",
             tr("%1 was deleted or moved. If it was moved, its edit will be there when you open it. If it was "
                "deleted, export the picture to keep it.")
                 .arg(fileName())});
    });
    connect(&m_outside, &OutsideChanges::editRemoved, this, [this] {
        Q_EMIT message(
            {Message::Level::Notice,
             "sidecar",
             tr("The saved edit of %1 was deleted or moved. Your next change will save it again.").arg(fileName()),
             {},
             {{"keep", tr("Save it now"), [this] { saveNow(); }}}});
    });
    connect(&m_outside, &OutsideChanges::editChanged, this, [this](const Recipe &other) {
        const auto take = [this, other] { m_document->setRecipe(other, {}, tr("Take the other edit")); };
        Q_EMIT message({Message::Level::Notice,
                        "sidecar",
                        tr("Another window saved a different edit of %1. If you go on here, it is kept as a version.")
                            .arg(fileName()),
                        {},
                        {{"reload", tr("Take that edit"), take}}});
    });
}

void Autosave::followRename(const QString &path)
{
    const QString from = m_path;
    const bool hasWork = m_document->history().hasWork();
    m_edits->move(m_handle, from, path);
    forgetFailure(from);
    start(path, m_handle);
    if (hasWork)
        saveNow();
    Q_EMIT renamed(from, path);
}

void Autosave::adoptRivals(const QString &path, const QList<Version> &versions)
{
    Message news{Message::Level::Notice, "sidecar",
                 tr("The edit of %1 that another window saved is kept as a version.").arg(QFileInfo(path).fileName())};
    if (path == m_path) {
        History history = m_document->history();
        const QStringList names = keepAsVersions(history, versions, tr("From another window"));
        if (names.isEmpty())
            return;
        m_document->setHistory(history);
        news.actions = {showVersion(names.first())};
    }
    Q_EMIT message(news);
}

} // namespace pixkiln
