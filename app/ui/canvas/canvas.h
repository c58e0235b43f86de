#pragma once

#include "core/image/image.h"

#include <QWidget>

namespace pixkiln {

class CanvasTools;
class Document;
class Previewer;

/// The pixel under the pointer. Colors are stored values, in the picture's own space.
struct PixelReadout {
    QPoint place;                ///< Its position in the full-size result.
    std::optional<Color> before; ///< The color of the source pixel that maps to this position, if any.
    Color after;
};

/// Shows a Document, optionally next to its "before" picture, and lets tools work on it. It updates itself when the
/// document changes.
///
/// Mouse: the wheel or a pinch zooms around the pointer. Dragging pans; while a tool is in use, drag with the middle
/// button or with Space held. A double-click switches between fit and 100%. The split line can be dragged, and a
/// double-click on its knob switches between vertical and horizontal.
///
/// Keys, anywhere except in a text field: hold \ or B to see the picture before the edit.
/// Keys on the canvas: the arrows pan; comma and period move the split; H selects the next handle and Shift+H the
/// previous one, which the arrows then move (ten times as far with Shift). ui/canvas/tools/canvastools.h lists the keys
/// of each tool. The window provides the shortcuts for zooming and for views.
class Canvas : public QWidget
{
    Q_OBJECT

public:
    enum class View {
        After,
        Split,          ///< Before on the left of a line, after on its right.
        SplitTopBottom, ///< Before above the line.
        SideBySide,     ///< Two panes that zoom and pan together.
        Difference,
    };
    /// What "before" means.
    enum class Baseline {
        Original,    ///< The source, cropped and turned as the result is.
        WithoutStep, ///< The edit without its current step.
    };

    static constexpr double maxZoom = 32;

    /// `document` and `previewer` must outlive the canvas.
    Canvas(Document *document, Previewer *previewer, QWidget *parent = nullptr);
    ~Canvas() override;

    Document *document() const;
    Previewer *previewer() const;
    /// Crop, straighten, perspective, masks and the eyedropper.
    CanvasTools *tools() const;

    View view() const;
    void setView(View view);
    Baseline baseline() const;
    void setBaseline(Baseline baseline);
    /// Where the split's line is, from 0 to 1 across its pane.
    double split() const;
    void setSplit(double fraction);
    /// Shows the "before" picture instead of the result, as holding the key does.
    void setShowingBefore(bool showing);

    /// Shows the output of one pass of `step` instead of the result. `pass` is its index in the manifest; -1 shows the
    /// result again.
    void setShownPass(const StepId &step, int pass);

    /// Keeps the edit as it is now in a pane of its own. It stays when another picture is opened.
    void pinSnapshot();
    /// Shows another picture in the pinned pane.
    void pinReference(Image picture, const QString &name);
    void unpin();
    bool hasPinned() const;

    /// Shows the edit of `source` with its light above white, dimmed until the screen can show that. `source` is the
    /// open picture, perhaps with its gain map applied. A null image ends this view, and so does opening another
    /// picture.
    void showHighlights(Image source);

    /// Marks blown highlights in red and blocked shadows in blue.
    void setClippingShown(bool shown);

    /// Screen pixels for each pixel of the picture: 1 is 100%, on HiDPI screens too.
    double zoom() const;
    /// Whether the zoom follows the sizes of the canvas and the picture.
    bool isFit() const;
    void setZoom(double zoom);
    void zoomIn();
    void zoomOut();
    void zoomToFit();

    /// Maps a position in the displayed full-size picture to this widget's coordinates, in the result's pane.
    QPointF toWidget(QPointF place) const;
    /// The whole picture's rectangle in widget coordinates, which may extend beyond the widget.
    QRectF pictureRect() const;
    /// The positions of the visible handles, by id. The knob of a split is "canvas.split".
    QMap<QString, QPointF> handles() const;

    QSize sizeHint() const override;

Q_SIGNALS:
    void viewChanged(pixkiln::Canvas::View view);
    /// zoom() or isFit() changed.
    void zoomChanged(double zoom);
    void pinnedChanged(bool pinned);
    /// The pointer is over another pixel, or that pixel changed.
    void pixelHovered(const pixkiln::PixelReadout &readout);
    /// The pointer has left the picture.
    void pixelLeft();

protected:
    bool event(QEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    class Private;
    std::unique_ptr<Private> m_private;
};

} // namespace pixkiln
