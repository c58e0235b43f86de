#pragma once

#include "authoring/mistakes.h"
#include "editor/base/taskqueue.h"

#include <QTimer>

namespace pixkiln {

class Document;

/// Looks for the usual mistakes in the steps whose filters are not built in. It does so in a worker of its
/// own, once the edit has been still for a moment.
class Advisor : public QObject
{
    Q_OBJECT

public:
    explicit Advisor(Document *document, QObject *parent = nullptr);

    /// Their steps are the document's, and their texts do not repeat the filter's id.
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
    std::unique_ptr<Renderer> m_renderer; ///< Used on the thread of m_tasks alone.
    TaskQueue m_tasks;
};

/// `message` without the id of `step`'s filter at its start, for places that name the step anyway.
QString withoutFilterId(const QString &message, const Step &step);

} // namespace pixkiln
