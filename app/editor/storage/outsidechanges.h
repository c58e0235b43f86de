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

    /// Starts on the picture at `path`, whose edit is `recipe`; on none for an empty path.
    void watch(const QString &path, const Recipe &recipe);
    /// The edit was handed to the store, so finding it there is no news.
    void noteSaved(const Recipe &recipe);

Q_SIGNALS:
    void pictureChanged();
    /// It has another name in its folder. Call watch() again.
    void pictureRenamed(const QString &path);
    /// It was deleted, or moved to another folder.
    void pictureRemoved();
    /// After it was changed or removed, the very same file is at its path again.
    void pictureReturned();
    void editChanged(const pixkiln::Recipe &recipe);
    void editRemoved();

private:
    /// What stays the same when a file is renamed, and changes when it is written or replaced.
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
    Stamp m_opened; ///< Of the picture's file as it was opened.
    Stamp m_picture, m_sidecar;
    Recipe m_recipe;
    FileWatch m_watch;
    TaskQueue m_search;
    TaskQueue m_reading;
};

} // namespace pixkiln
