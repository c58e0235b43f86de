#pragma once

#include "editor/base/filewatch.h"
#include "editor/document/editstore.h"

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
    void pictureRemoved();
    void editChanged(const pixkiln::Recipe &recipe);

private:
    using Stamp = std::pair<QDateTime, qint64>;

    static Stamp stampOf(const QString &path);
    void look();

    EditStore *m_edits;
    QString m_path;
    Stamp m_picture, m_sidecar;
    Recipe m_recipe;
    FileWatch m_watch;
    TaskQueue m_tasks;
};

} // namespace pixkiln
