#pragma once

#include "editor/base/message.h"
#include "editor/document/document.h"
#include "editor/storage/drafts.h"
#include "editor/storage/outsidechanges.h"

namespace pixkiln {

/// Saves a Document's edit and history as they change, and tells the user when the files on disk conflict with the open
/// edit.
class Autosave : public QObject
{
    Q_OBJECT

public:
    /// All three must outlive this object.
    Autosave(Document *document, EditStore *edits, Drafts *drafts);

    /// Call this when the document has loaded the picture at `path`; `handle` refers to its edit's files. A picture
    /// without a path is saved as a draft.
    void start(const QString &path, EditStore::Handle handle);
    /// Acts on what was found when the edit was loaded: saves the edit if it was stored in the wrong place, and tells
    /// the user about any conflict or problem.
    void report(const FoundEdit &found);
    /// Empty if the picture has no file. It is updated when the file is renamed.
    const QString &path() const { return m_path; }

    /// Starts saving any change at once, without the usual delay.
    void flush();
    /// The same, even if nothing has changed.
    void saveNow();
    /// Whether some change has yet to reach the disk.
    bool isBusy() const { return m_timer.isActive() || m_edits->isBusy() || m_drafts->isBusy(); }
    /// The pictures whose latest save has failed. An empty path stands for the open picture, if that has no file.
    const QStringList &failedPaths() const { return m_failedPaths; }
    void retryFailedSaves();

Q_SIGNALS:
    void renamed(const QString &from, const QString &to);
    /// Another program has written the picture's file.
    void pictureChanged();
    void message(const pixkiln::Message &message);
    /// The messages on `topic` no longer apply.
    void withdrawn(const QString &topic);

private:
    QString fileName() const;
    void reportFailure(const QString &path, const Error &error);
    void forgetFailure(const QString &path);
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
    QStringList m_failedPaths;
    bool m_unsaved = false;
    QTimer m_timer;
};

} // namespace pixkiln
