#include "editor/windowundo.h"

#include "editor/workspace.h"

#include <QScopedValueRollback>

namespace pixkiln {

WindowUndo::WindowUndo(Workspace *workspace, QObject *parent) : QObject(parent), m_workspace(workspace)
{
    const auto noteEdit = [this] {
        if (!m_isWalking) {
            m_olderAnnotations = m_workspace->annotator()->undoCount();
            m_undone.clear();
        }
        Q_EMIT changed();
    };
    // Opening a picture changes the history too, but is no edit.
    connect(workspace->document(), &Document::sourceChanged, this, [this] { m_isWalking = true; });
    connect(workspace, &Workspace::opened, this, [this] { m_isWalking = false; });
    connect(workspace->document(), &Document::historyChanged, this, noteEdit);
    connect(workspace->pastedEdits(), &PastedEdits::pasted, this, noteEdit);
    connect(workspace->annotator(), &Annotator::historyChanged, this, [this] {
        m_olderAnnotations = std::min(m_olderAnnotations, m_workspace->annotator()->undoCount());
        if (!m_isWalking)
            m_undone.clear();
        Q_EMIT changed();
    });
    connect(workspace->pastedEdits(), &PastedEdits::changed, this, &WindowUndo::changed);
    connect(workspace, &Workspace::browsingChanged, this, noteEdit);
    // A rating is taken back where it can be seen.
    connect(workspace->annotator(), &Annotator::revisited, this, [workspace](const QStringList &paths) {
        if (workspace->isBrowsing() && workspace->folder()->rowOf(paths.first()) >= 0)
            workspace->folder()->select(paths);
        else if (!workspace->isBrowsing() && !paths.contains(workspace->wantedPath()))
            workspace->show(paths.first());
    });
}

std::optional<QString> WindowUndo::editLabel(bool undone) const
{
    const PastedEdits &edits = *m_workspace->pastedEdits();
    if (m_workspace->isBrowsing() && !edits.isNext(undone))
        return {};
    return undone ? edits.redoLabel() : edits.undoLabel();
}

bool WindowUndo::undoesAnnotation() const
{
    return m_workspace->annotator()->undoCount() > m_olderAnnotations || !editLabel(false);
}

bool WindowUndo::redoesAnnotation() const
{
    return (m_workspace->annotator()->redoLabel() && !m_undone.endsWith(false)) || !editLabel(true);
}

std::optional<QString> WindowUndo::undoLabel() const
{
    return undoesAnnotation() ? m_workspace->annotator()->undoLabel() : editLabel(false);
}

std::optional<QString> WindowUndo::redoLabel() const
{
    return redoesAnnotation() ? m_workspace->annotator()->redoLabel() : editLabel(true);
}

void WindowUndo::undo()
{
    const QScopedValueRollback walking(m_isWalking, true);
    m_undone << undoesAnnotation();
    m_undone.last() ? m_workspace->annotator()->undo() : m_workspace->pastedEdits()->undo();
}

void WindowUndo::redo()
{
    const QScopedValueRollback walking(m_isWalking, true);
    const bool isAnnotation = redoesAnnotation();
    m_undone.resize(std::max<qsizetype>(m_undone.size() - 1, 0));
    if (isAnnotation)
        return m_workspace->annotator()->redo();
    m_olderAnnotations = m_workspace->annotator()->undoCount();
    m_workspace->pastedEdits()->redo();
}

} // namespace pixkiln
