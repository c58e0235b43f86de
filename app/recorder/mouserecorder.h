#pragma once

#include "recorder/script.h"
#include "recorder/stroke.h"
#include "testkit/driver_p.h"

class QAbstractItemView;
class QMouseEvent;

namespace pixkiln {
class StepList;
}

namespace pixkiln::testkit {

/// Records clicks and drags on the picture, on lists, on tabs and on buttons.
///
/// What a press is on has to be found before the editor handles it, and what it amounts to is known only at the
/// release. So a press makes a function, which the release calls.
class MouseRecorder
{
public:
    MouseRecorder(Driver::Private &driver, Script &script) : m_driver(driver), m_script(script) {}

    void press(QWidget &target, const QMouseEvent &event, bool isPanKeyDown);
    void markDoubleClick() { m_isDoubleClick = true; }
    void move(const QMouseEvent &event);
    void release();
    bool isDragging() const { return m_finish != nullptr; }
    /// For a press that opens a menu, and so gets no release. Returns its call, if a press is under way.
    std::optional<Line> takeMenuOpener();
    /// The pressure of a pen that touches its tablet.
    void setPressure(std::optional<double> pressure) { m_pressure = pressure; }
    void turnWheel(QWidget &target, const QWheelEvent &event);
    /// Records what could be seen only after the editor had handled the release.
    void flush();

    /// The canvas or the loupe, if `target` is a part of it.
    static QWidget *pictureViewOf(QWidget &target);

private:
    using Finish = std::function<void()>;

    Finish pressPicture(QWidget &view, Qt::MouseButton button);
    Finish pressRow(QAbstractItemView &list);
    Finish pressStep(StepList &list, const StepId &step, QPoint point);
    void recordStroke(const QRectF &picture, bool isFreehand);
    void recordMove(const Recipe &before, const StepId &step);
    /// Adds `line` in place of the first click of the double click that it stands for.
    void addDoubleClick(const Line &line);
    QPointF placeOf(QPointF point, const QRectF &picture) const;
    bool hasMoved() const;

    Driver::Private &m_driver;
    Script &m_script;
    Finish m_finish, m_afterRelease;
    std::optional<Line> m_menuOpener;
    QPointer<QWidget> m_widget; ///< What the trail is relative to.
    QPointF m_origin;           ///< Where that was on the screen at the press.
    QList<Touch> m_trail;
    Qt::KeyboardModifiers m_modifiers;
    std::optional<double> m_pressure;
    bool m_hasPen = false, m_isDoubleClick = false;
    QString m_lastClick; ///< The source of the line for the latest single click.
    QPointF m_wheelPlace;
    int m_wheelAngle = 0;
};

/// A photo as the driver's calls name it: by its file's name, with its folders if another photo has that name too.
QString photoName(const QString &path, Driver::Private &driver);

} // namespace pixkiln::testkit
