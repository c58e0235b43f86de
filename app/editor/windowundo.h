#pragma once

#include <QObject>

#include <optional>

namespace pixkiln {

class Workspace;

/// One Undo and one Redo for the edits and the annotations of a window, which take the latest change of either.
class WindowUndo : public QObject
{
    Q_OBJECT

public:
    explicit WindowUndo(Workspace *workspace, QObject *parent = nullptr);

    std::optional<QString> undoLabel() const;
    std::optional<QString> redoLabel() const;
    void undo();
    void redo();

Q_SIGNALS:
    /// One of the labels may have changed.
    void changed();

private:
    /// In Browse, the open picture is out of sight, so of its history only a paste counts.
    std::optional<QString> editLabel(bool undone) const;
    bool undoesAnnotation() const;
    bool redoesAnnotation() const;

    Workspace *m_workspace;
    qsizetype m_olderAnnotations = 0; ///< How many of the changes that can be undone came before the latest edit.
    QList<bool> m_undone;             ///< For each Undo since the latest change, whether it was of an annotation.
    bool m_isWalking = false;
};

} // namespace pixkiln
