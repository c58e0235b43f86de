#pragma once

#include "core/recipe/recipe.h"

#include <QUndoCommand>

namespace pixkiln {

enum class PasteMode { Append, Replace };

/// Whether a step is likely to suit other pictures too: it is on, keeps the picture's shape and has no mask.
bool suitsOtherPictures(const Step &step, const Filters &filters);

/// The history entry that gives several pictures new edits at once.
class PastedEdits : public QUndoCommand
{
public:
    struct Target {
        QString path; ///< Empty for an open picture that has no file.
        Recipe before, after;
    };
    using Apply = std::function<void(const QString &path, const Recipe &recipe)>;

    PastedEdits(QList<Target> targets, Apply apply);

    /// An entry for another history that starts where this one ends: pushing it changes nothing, but it can be undone.
    /// Null if no picture with a file is concerned.
    std::unique_ptr<PastedEdits> carriedOver() const;

    void undo() override;
    void redo() override;

private:
    QList<Target> m_targets;
    Apply m_apply;
    bool m_applied = false;
};

} // namespace pixkiln
