#pragma once

#include "ui/commands/windowcommands.h"

#include <QWidget>

class QLabel;
class QMimeData;
class QStackedWidget;

namespace pixkiln {

/// The middle of the window: the welcome page, the canvas or Browse, with what floats over them.
///
/// Nothing that comes and goes takes room from the picture. A strip above the canvas is always kept free, and shows the
/// picture's name. A tool's options cover that strip. So does a message, or it floats below the options.
class CenterArea : public QWidget
{
    Q_OBJECT

public:
    explicit CenterArea(const WindowCommands &commands);

    /// Hides the part for one view, runs `rearrange`, and shows the part for the other. The window would grow if the
    /// parts of both showed at once.
    void setBrowsing(bool browsing, const std::function<void()> &rearrange);
    /// Gives the keyboard to the picture, or to the photos of Browse.
    void focusPicture();

    /// Shows where to drop `data` to add it as a layer, if it can be one. Null hides that place.
    void offerLayer(const QMimeData *data);
    /// Whether that place shows, and has `point` of the window in it.
    bool takesLayerAt(QPoint point) const;

protected:
    bool event(QEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void followPicture();
    void placeBars();

    const WindowCommands m_commands;
    QWidget *m_editing;
    QLabel *m_strip;
    QStackedWidget *m_pages;
    QLabel *m_layerTarget;
    QWidget *m_toolOptions;
};

} // namespace pixkiln
