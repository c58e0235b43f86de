#pragma once

#include "core/recipe/steptree.h"
#include "ui/commands/commands.h"

class QMenu;

namespace pixkiln {

/// Retouching, and working on a part of the picture.
class RetouchCommands : public Commands
{
    Q_OBJECT

public:
    explicit RetouchCommands(const CommandContext &context);

    QAction *const heal = make("heal", tr("&Heal and clone"), "Q");
    QAction *const remove = make("removeObject", tr("&Remove an object"), "Shift+Q");
    QAction *const redEye = make("redEye", tr("Red &eye"));
    QAction *const liquify = make("liquify", tr("&Liquify"));
    QAction *const blurBackground = make("blurBackground", tr("Bl&ur the background"));
    QAction *const cutOut = make("cutOut", tr("Cu&t out the subject"));

    QMenu *retouchMenu() const { return m_retouch; }
    /// Each shape in it starts a local adjustment.
    QMenu *maskMenu() const { return m_mask; }

private:
    /// Null, after a message, if the filter of the action's step is missing.
    std::optional<Step> stepOfAction(const QString &name);
    /// Where a new step goes: into the picture layer that is being worked on, or else under the layers.
    StepPlace placeFor(const Step &step) const;
    void startRetouching(const QString &name);
    void adjustLocally(const MaskShape &shape);
    void useSubject(const QString &name, bool isForBackground);

    QMenu *m_retouch;
    QMenu *m_mask;
};

} // namespace pixkiln
