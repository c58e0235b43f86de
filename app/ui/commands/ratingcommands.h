#pragma once

#include "formats/annotations.h"
#include "ui/commands/commands.h"

class QMenu;

namespace pixkiln {

/// Stars, flags and color labels for the chosen photos, in Browse and while editing.
class RatingCommands : public Commands
{
    Q_OBJECT

public:
    explicit RatingCommands(const CommandContext &context);

    QList<QAction *> stars;  ///< From none to five.
    QList<QAction *> labels; ///< From red to purple.
    /// While editing, its key belongs to the Perspective tool.
    QAction *const pick = make("pick", tr("&Pick"), "P");
    QAction *const pickAndAdvance = make("pickAndAdvance", tr("Pick, and go to the &next"), "Shift+P");
    QAction *const toggleFlag = make("toggleFlag", tr("Pick or un&flag"), "`", "flag");
    QAction *const reject = make("reject", tr("&Reject"), "X", "reject");
    QAction *const unflag = make("unflag", tr("&Unflag"), "U");
    QAction *const autoAdvance = make("autoAdvance", tr("Go on after each ra&ting"), "Shift+A");

    /// For the stars, the flags and the labels.
    const QList<QAction *> &menus() const { return m_menus; }

private:
    /// Those of the current photo.
    Annotations shown() const;
    void rate(const Annotations &change, const QString &label, bool advances = false);
    void follow();

    QList<QAction *> m_menus;
};

} // namespace pixkiln
