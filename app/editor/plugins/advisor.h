#pragma once

#include "authoring/mistakes.h"
#include "editor/base/taskqueue.h"

#include <QTimer>

namespace pixkiln {

class Document;

/// Looks for common mistakes in the steps whose filters are not built in. It uses its own worker, and runs once the
/// edit has stopped changing for a moment.
class Advisor : public QObject
{
    Q_OBJECT

public:
    explicit Advisor(Document *document, QObject *parent = nullptr);

    /// Each mistake refers to a step of the document, and its text omits the filter's id.
    const QList<Mistake> &mistakes() const { return m_mistakes; }
    /// Whether mistakes() has yet to catch up with the edit.
    bool isBusy() const { return m_wanted || m_tasks.isBusy(); }
    void setPaused(bool paused);
    void setDevice(const QString &choice);

Q_SIGNALS:
    void changed();

private:
    void follow();
    void look();
    void setMistakes(QList<Mistake> mistakes);

    Document *m_document;
    QString m_device;
    QList<Mistake> m_mistakes;
    QHash<StepId, FilterPtr> m_suspects; ///< The steps that run, and whose filters are not built in.
    bool m_wanted = false;
    bool m_paused = false;
    QTimer m_lull;
    std::unique_ptr<Renderer> m_renderer; ///< Used only on the thread of m_tasks.
    TaskQueue m_tasks;
};

/// `message` without the id of `step`'s filter at its start, for places that name the step anyway.
QString withoutFilterId(const QString &message, const Step &step);

} // namespace pixkiln
