#pragma once

#include "editor/base/message.h"
#include "editor/browse/photoindex.h"

namespace pixkiln {

/// Changes the annotations of photos, and takes such changes back. They show at once, and are stored in the background,
/// in order. The destructor waits for that.
class Annotator : public QObject
{
    Q_OBJECT

public:
    /// Gives the change for a photo with these annotations. It is called on any thread.
    using Change = std::function<Annotations(const Annotations &)>;

    explicit Annotator(PhotoIndex *index) : m_index(index) {}

    void setWritesSidecars(bool writes) { m_writesSidecars = writes; }
    void annotate(const QStringList &paths, const Change &change, const QString &label);

    qsizetype undoCount() const { return m_done.size(); }
    std::optional<QString> undoLabel() const;
    std::optional<QString> redoLabel() const;
    void undo();
    void redo();
    /// For when photos have been moved.
    void clearHistory();

    bool isBusy() const { return m_tasks.isBusy(); }
    /// Other work on the photos' files goes here, so that it cannot overtake a change.
    TaskQueue &tasks() { return m_tasks; }

Q_SIGNALS:
    void historyChanged();
    /// A change of these photos was undone or redone.
    void revisited(const QStringList &paths);
    void message(const pixkiln::Message &message);

private:
    struct Entry {
        QStringList paths;
        Change change;
        QString label;
        /// What takes the change back, by path. Only the thread of m_tasks uses it.
        std::shared_ptr<QHash<QString, Annotations>> back = std::make_shared<QHash<QString, Annotations>>();
    };

    void apply(const Entry &entry, bool undoes);

    PhotoIndex *m_index;
    bool m_writesSidecars = true;
    QList<Entry> m_done, m_undone;
    TaskQueue m_tasks;
};

} // namespace pixkiln
