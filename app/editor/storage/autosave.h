#pragma once

#include "editor/base/message.h"
#include "editor/document/document.h"
#include "editor/storage/drafts.h"
#include "editor/storage/outsidechanges.h"

namespace pixkiln {

/// Saves a Document's edit and history as they change, and tells the user when the disk disagrees with the window.
class Autosave : public QObject
{
    Q_OBJECT

public:
    /// All three must outlive it.
    Autosave(Document *document, EditStore *edits, Drafts *drafts);

    /// The document now holds the picture at `path`, whose files `handle` stands for. Without a path, it is saved as a
    /// draft.
    void start(const QString &path, EditStore::Handle handle);
    /// Follows up on how the document's edit was found: saves it if it was in the wrong place, and tells the user of
    /// doubts.
    void report(const FoundEdit &found);
    /// Empty if the picture has no file. It follows a rename.
    const QString &path() const { return m_path; }

    /// Starts saving any change at once, rather than in a moment.
    void flush();
    /// The same, even if nothing has changed.
    void saveNow();
    /// Whether some change has yet to reach the disk.
    bool isBusy() const { return m_timer.isActive() || m_edits->isBusy() || m_drafts->isBusy(); }

Q_SIGNALS:
    void renamed(const QString &from, const QString &to);
    /// Another program has written the picture's file.
    void pictureChanged();
    void message(const pixkiln::Message &message);
    /// The messages on `topic` no longer hold.
    void withdrawn(const QString &topic);

private:
    QString fileName() const;
    void reportFailure(const QString &path, const Error &error);
    void reportOutsideChanges();
    void followRename(const QString &path);
    void adoptRivals(const QString &path, const QList<Version> &versions);
    Message::Action showVersion(const QString &name);

    Document *m_document;
    EditStore *m_edits;
    Drafts *m_drafts;
    OutsideChanges m_outside{m_edits};
    QString m_path;
    EditStore::Handle m_handle;
    QString m_signature;
    bool m_unsaved = false;
    QTimer m_timer;
};

} // namespace pixkiln
