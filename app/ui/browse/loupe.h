#pragma once

#include <QWidget>

#include <optional>

namespace pixkiln {

class FolderModel;

/// Shows the current photo large, or compares two to four. All of them zoom and pan together.
class Loupe : public QWidget
{
    Q_OBJECT

public:
    static constexpr int mostCompared = 4;

    explicit Loupe(FolderModel *folder, QWidget *parent = nullptr);

    /// With none, it shows the current photo, and reads its neighbors ahead. Otherwise the arrow keys move among these.
    void setCompared(const QStringList &paths);
    QStringList shownPaths() const;
    /// The pane of each of shownPaths(), and where the whole of that photo lies.
    QRect paneAt(qsizetype index) const;
    qsizetype paneUnder(QPoint place) const;
    QRectF placeOf(qsizetype index) const;
    /// Whether all that shows is final.
    bool isComplete();

    /// In screen pixels for each of the photo's; 0 fits it.
    void setZoom(double zoom);
    void zoomBy(double factor, std::optional<QPointF> around = {});
    void setShowsFocus(bool shown);
    void setShowsShootingData(bool shown);

protected:
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    int wantedSide() const;
    void paintPane(QPainter &painter, qsizetype index);
    void paintCaption(QPainter &painter, const QRect &pane, const QString &path, const QString &note);
    void zoomAt(QPointF place, double zoom);
    void pan(QPointF pixels);
    void step(int offset);

    FolderModel *m_folder;
    QStringList m_compared;
    double m_zoom = 0;
    QPointF m_center{0.5, 0.5}; ///< The place of each photo that lies in the middle of its pane, in fractions.
    QPointF m_pointer;
    QHash<QString, QSizeF> m_sizes; ///< Of the shown photos at full size, as far as that is known.
    bool m_showsFocus = false, m_showsShootingData = false;
};

} // namespace pixkiln
