#pragma once

#include "editor/base/taskqueue.h"
#include "editor/document/history.h"

#include <QDateTime>

class QLockFile;

namespace pixkiln {

/// Keeps pictures that have no file, such as pasted ones, with their edits, so that they outlast a crash or an exit.
///
/// Each draft is a folder in the user's data folder, locked by the editor that has it open.
class Drafts : public QObject
{
    Q_OBJECT

public:
    struct Draft {
        QString folder;
        QDateTime changed;
    };
    struct Content {
        Image image;
        History history;
    };

    explicit Drafts(Filters filters, QObject *parent = nullptr);
    ~Drafts() override;

    void setFilters(Filters filters) { m_filters = std::move(filters); }

    /// The drafts that no running editor has open, newest first.
    static QList<Draft> abandoned();
    /// Blocks.
    static Result<Content> read(const QString &folder, const Filters &filters);

    /// Writes the open draft in the background, and starts one if none is open. The pixels are written only once.
    void keep(const Image &image, const History &history);
    /// Makes an abandoned draft the open one. Returns false if another editor has locked it first.
    bool adopt(const QString &folder);
    /// Unlocks the open draft, which stays on disk.
    void release();
    /// Deletes the open draft.
    void discard();
    /// Deletes an abandoned draft.
    void remove(const QString &folder);
    bool hasOpenDraft() const { return m_lock != nullptr; }
    bool isBusy() const { return m_tasks.isBusy(); }

Q_SIGNALS:
    void kept();
    /// The result of abandoned() may have changed.
    void abandonedChanged();
    void failed(const pixkiln::Error &error);

private:
    void finish(std::shared_ptr<QLockFile> lock, const QString &folderToDelete);

    Filters m_filters;
    QString m_folder;
    std::shared_ptr<QLockFile> m_lock;
    TaskQueue m_tasks;
};

} // namespace pixkiln
