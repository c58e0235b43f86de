#pragma once

#include "editor/base/filewatch.h"
#include "editor/storage/editstore.h"

#include <QDateTime>

namespace pixkiln {

/// Notices when another program or window changes the open picture's file, or its saved edit.
class OutsideChanges : public QObject
{
    Q_OBJECT

public:
    explicit OutsideChanges(EditStore *edits, QObject *parent = nullptr);

    /// Starts watching the picture at `path`, whose edit is `recipe`. An empty path stops watching.
    void watch(const QString &path, const Recipe &recipe);
    /// Records that we saved `recipe` ourselves, so that finding it on disk does not count as an outside change.
    void noteSaved(const Recipe &recipe);

Q_SIGNALS:
    void pictureChanged();
    /// The picture was renamed within its folder. Call watch() again.
    void pictureRenamed(const QString &path);
    /// The picture was deleted, or moved to another folder.
    void pictureRemoved();
    /// The original file is back at its path, after having been changed or removed.
    void pictureReturned();
    void editChanged(const pixkiln::Recipe &recipe);
    void editRemoved();

private:
    /// File properties that survive a rename, but change when the file is written or replaced.
    struct Stamp {
        QByteArray identity;
        QDateTime modified;
        qint64 size = 0;

        bool operator==(const Stamp &) const = default;
    };

    static Stamp stampOf(const QString &path);
    void look();
    void lookForPicture(bool isGone);
    void lookAtEdit();

    EditStore *m_edits;
    QString m_path;
    Stamp m_opened; ///< The picture's file as it was when opened.
    Stamp m_picture, m_sidecar;
    Recipe m_recipe;
    FileWatch m_watch;
    TaskQueue m_search;
    TaskQueue m_reading;
};

} // namespace pixkiln
