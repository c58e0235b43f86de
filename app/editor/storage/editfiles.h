#pragma once

#include "editor/document/history.h"
#include "photos/privatefiles.h"

namespace pixkiln {

/// Where edits are kept, and how they are read.
struct EditPlaces {
    Filters filters;
    bool writesSidecars = true;
    std::shared_ptr<PrivateFiles> edits = std::make_shared<PrivateFiles>("edits");
    std::shared_ptr<PrivateFiles> histories = std::make_shared<PrivateFiles>("history");
};

/// The result of loading a picture's edit.
struct FoundEdit {
    History history;
    /// Why a file could not be read. Such a file is never overwritten.
    std::optional<Error> unreadable;
    /// The picture that the edit was saved for, which may differ from the picture now at this path.
    PictureIdentity madeFor;
    /// The names of the versions that were added because the sidecar and the data folder held different edits.
    QStringList rivals;
    /// The edit of a different picture that used to have this path. It is not applied, and its file is left alone.
    std::optional<Recipe> ofEarlierPicture;
    QStringList notices;
    bool hasMoved = false; ///< The picture was moved or renamed, so its edit's files are still under its old path.
};

QString sidecarPath(const QString &picture);

/// The files that hold one picture's edit and history. All calls block, and must come from one thread.
///
/// The edit is in the sidecar. It goes to the user's data folder instead if the sidecar cannot be written, if the user
/// wants no sidecars, or if the picture is no longer at its path. The history is always in the data folder.
class EditFiles
{
public:
    /// For the picture at `path`. If that file has been replaced, `content` is the path of the original picture's copy.
    explicit EditFiles(const QString &path, const QString &content = {});

    /// Reads only the edit, without the history, which is faster than open().
    Result<SavedEdit> read(const EditPlaces &places);
    FoundEdit open(const EditPlaces &places);

    /// Writes the versions of `history`, and the history itself. An edit without steps or versions leaves no file.
    /// If another window has saved an edit since this object last read or wrote, that edit is kept as an extra version
    /// (a "rival"). Such versions are returned, for the caller to add to its own history.
    Result<QList<Version>> save(History history, const EditPlaces &places);
    /// Records that the picture is now at `path`. The next save() moves the edit's files too.
    void moveTo(const QString &path);
    /// Whether `other` is for a picture whose file has the same content.
    bool isForSameFile(const EditFiles &other) const { return m_digest == other.m_digest; }
    /// Supplies the picture's pixelSignature(), to avoid decoding the picture for it.
    void setSignature(const QString &signature) { m_signature = signature; }

private:
    struct Sources;

    Sources readSources(const EditPlaces &places);
    std::optional<SavedEdit> sidecarLeftAt(const QString &formerPath, const EditPlaces &places);
    bool isOwn(const PictureIdentity &picture);
    const QString &signature();
    QString stateOnDisk(const EditPlaces &places) const;
    void noteRivals(const History &history, const EditPlaces &places);
    Result<> writeEdit(SavedEdit edit, const EditPlaces &places);
    void removeLeftovers(QStringList &files, const QString &written);

    QString m_path;
    QString m_content;
    QString m_digest;
    qint64 m_modified;
    QString m_signature;
    QString m_seen;         ///< stateOnDisk() at the latest read or write.
    QString m_seenSidecar;  ///< The digest of the sidecar at the latest read or write.
    QStringList m_oldEdits; ///< Obsolete files, which the next save() replaces and then deletes.
    QStringList m_oldHistories;
    QList<Version> m_rivals; ///< Saved by another window, and not yet in the caller's history.
};

/// Adds as versions those of `versions` whose recipe is not already an entry of `history`, and returns the names that
/// they got. A version whose own name is taken is called `name`.
QStringList keepAsVersions(History &history, const QList<Version> &versions, const QString &name);

} // namespace pixkiln
