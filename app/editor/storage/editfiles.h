#pragma once

#include "editor/document/history.h"
#include "editor/storage/privatefiles.h"

namespace pixkiln {

/// Where edits are kept, and how they are read.
struct EditPlaces {
    Filters filters;
    bool writesSidecars = true;
    std::shared_ptr<PrivateFiles> edits = std::make_shared<PrivateFiles>("edits");
    std::shared_ptr<PrivateFiles> histories = std::make_shared<PrivateFiles>("history");
};

/// What was found for a picture.
struct FoundEdit {
    History history;
    /// Why a file could not be read. Such a file is never overwritten.
    std::optional<Error> unreadable;
    /// The picture that the edit was saved for, which may not be the one that now has the name.
    PictureIdentity madeFor;
    /// The versions that were added because the sidecar and the data folder held different edits.
    QStringList rivals;
    /// The edit of a different picture that had this path before. It is not applied, and stays where it is.
    std::optional<Recipe> ofEarlierPicture;
    QStringList notices;
    bool hasMoved = false; ///< The picture was moved or renamed since, so its files are still under its old path.
};

QString sidecarPath(const QString &picture);

/// The files that hold one picture's edit and history. All calls block, and must come from one thread.
///
/// The edit is in the sidecar. It goes to the user's data folder instead if the sidecar cannot be written, if the user
/// wants no sidecars, or if the picture is no longer at its path. The history is always in the data folder.
class EditFiles
{
public:
    /// For the picture that is at `path`. If that has been replaced, `content` is where the picture is now.
    explicit EditFiles(const QString &path, const QString &content = {});

    /// Only the edit, which is quicker than open().
    Result<SavedEdit> read(const EditPlaces &places);
    FoundEdit open(const EditPlaces &places);

    /// Writes the versions of `history`, and the history itself. An edit without steps or versions leaves no file.
    ///
    /// If another window has saved an edit since this one last read or wrote, that edit is written too, as a version.
    /// Those versions are returned, for the caller to add to its own history.
    Result<QList<Version>> save(History history, const EditPlaces &places);
    /// The picture is now at `path`. The next save() takes the files along.
    void moveTo(const QString &path);
    /// Spares decoding the picture for its pixelSignature().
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
    QString m_seenSidecar;  ///< The digest of the sidecar then.
    QStringList m_oldEdits; ///< Files whose content the next save() includes, and which it then deletes.
    QStringList m_oldHistories;
    QList<Version> m_rivals; ///< Saved by another window, and not yet in the caller's history.
};

/// Adds to `history` those of `versions` that it has never been in, and returns their names there. A version whose own
/// name is taken is called `name`.
QStringList keepAsVersions(History &history, const QList<Version> &versions, const QString &name);

} // namespace pixkiln
