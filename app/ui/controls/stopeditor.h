#pragma once

#include <QJsonArray>
#include <QWidget>

namespace pixkiln {

/// The base of the curve and gradient editors. It edits a list of stops, which are [position, value] pairs with
/// positions ascending from 0 to 1. The pointer and the keys can add, move and remove stops. Places are fractions of
/// plot(), with y up.
class StopEditor : public QWidget
{
    Q_OBJECT

public:
    const QJsonArray &stops() const { return m_stops; }
    void setStops(const QJsonArray &stops);
    int selected() const { return m_selected; }
    double positionOf(int index) const { return m_stops[index][0].toDouble(); }
    /// Moves the selected stop as near to `position` as its neighbors allow, and gives it `value`.
    void setSelected(double position, const QJsonValue &value);
    /// Where a stop's marker is in the widget.
    virtual QPointF markerAt(int index) const = 0;
    QPointF toWidget(QPointF place) const;

Q_SIGNALS:
    void edited(const QJsonArray &stops);
    void finished();
    void selectionChanged();

protected:
    /// Neighbors stay at least `leastGap` apart.
    explicit StopEditor(double leastGap);

    virtual QRectF plot() const = 0;
    /// The value for a new stop at `position` that changes the result as little as possible.
    virtual QJsonValue valueAt(double position) const = 0;
    /// `value` after it has been dragged up by a fraction of the plot's height.
    virtual QJsonValue raised(const QJsonValue &value, double by) const = 0;
    /// The value for a stop that a click at `place` adds.
    virtual QJsonValue valueForClick(QPointF place) const { return valueAt(place.x()); }

    void drawMarker(QPainter &painter, int index, const QColor &fill, double radius) const;

    bool event(QEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    struct Held {
        QJsonArray stops; ///< The stops when the button was pressed, including the dragged one.
        int index;
        QPointF from;
    };

    QPointF toPlace(QPointF at) const;
    int stopAt(QPointF at) const;
    double allowedPosition(const QJsonArray &stops, int index, double position) const;
    void select(int index);
    void take(const QJsonArray &stops, int selected);
    bool add(double position, const QJsonValue &value);
    void remove(QJsonArray stops, int index);
    void move(QJsonArray stops, int index, QPointF by);

    double m_leastGap;
    QJsonArray m_stops;
    int m_selected = 0;
    std::optional<Held> m_drag;
};

} // namespace pixkiln
