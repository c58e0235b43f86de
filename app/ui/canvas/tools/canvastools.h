#pragma once

#include "core/recipe/recipe.h"

#include <QObject>
#include <QPointer>

namespace pixkiln {

class Document;

/// Which tool is in use on the canvas, and its options. Tools work on the document's current step, and stop when
/// another step becomes current. Enter finishes a tool. So does Escape, which also reverts a crop, a straightening or a
/// perspective correction. Each drag is one undo entry.
///
/// - With no tool, the current step's points, rectangles, angles and radii have handles. Shift snaps angles to 15°.
///   A layer can be dragged, and snaps to the picture's edges and middle unless Ctrl is held.
/// - Crop: drag a corner or a side, drag inside to move the frame, or drag outside to draw a new one. Shift keeps the
///   proportions, X swaps them, the arrows move the frame, and a double-click inside finishes.
/// - Straighten: draw a line along something that should be level or upright. Left and Right rotate by 0.1°.
///   The options bar has quarter turns.
/// - Corners (perspective): drag four corners onto something that should be a rectangle.
/// - Mask: drag to redraw the selected gradient or ellipse, or drag its handles. With a brush, drag to paint, and
///   hold Alt to erase; [ and ] change the size, E switches to the eraser and back, and from the keyboard the arrows
///   move the brush and paint while Ctrl is held. With a color or brightness range, click to sample. O shows or hides
///   the overlay, which is also hidden while the step's own values are being changed.
///   A box, a lasso and an object are dragged; a polygon is clicked corner by corner. Once an object has its box,
///   strokes add to it, or with Alt take away.
/// - Spots: click or drag to make one, and drag one to move it. Delete or Alt+click removes one.
/// - Annotate: each drag adds a shape as a layer.
/// - Typing: the current text layer has an editor on the canvas.
/// - Eyedropper: click the picture, which meanwhile shows the step's input; or move with the arrows and press Enter.
class CanvasTools : public QObject
{
    Q_OBJECT

public:
    enum class Mode { Handles, Crop, Straighten, Corners, Mask, Eyedropper, Spots, Annotate, Typing };

    struct Brush {
        static constexpr double leastRadius = 0.001, mostRadius = 0.5;

        double radius = 0.04; ///< A fraction of the source's shorter side.
        double softness = 0.5;
        bool erase = false;
        double flow = 1; ///< For spots, their strength.
        bool keepsToEdges = false;
        QString mode; ///< Of new spots.
        bool operator==(const Brush &) const = default;
    };

    explicit CanvasTools(Document *document, QObject *parent = nullptr);

    Mode mode() const { return m_mode; }
    /// The kind of tool in use; None for masks and the eyedropper too.
    Tool::Kind activeTool() const;
    /// Whether there is a picture, and some filter offers this tool.
    bool offers(Tool::Kind kind) const;
    /// Starts a tool on the current step if it has that tool, else on the last step that does, else on a new step.
    /// Adding a step whose tool values are at their defaults also starts its tool automatically.
    void start(Tool::Kind kind);
    /// Selects one shape of the current step's mask for editing on the canvas.
    void editMask(int shape);
    /// Starts the tool for the spots of the current step, or for the text of the current layer.
    void editContent();
    /// Starts drawing shapes of this kind.
    void annotate(ShapeSource::Kind kind);
    /// Starts the eyedropper, which passes an sRGB color to `picked`. `owner` identifies the control that started it.
    void pickColor(QObject *owner, std::function<void(const Color &)> picked);
    /// Says that the current step has just been added for the tool in use. It is removed again if that does nothing.
    void makeProvisional();
    /// Stops the tool and keeps what it did.
    void finish();
    /// What Done and Enter do. It is finish(), but also removes a new crop that cuts nothing off, however it was added.
    void done();
    /// Stops the tool, and reverts its changes. Changes to a mask are kept.
    void cancel();

    /// The shape being edited; -1 unless the mode is Mask.
    int maskShape() const { return m_mode == Mode::Mask ? m_shape : -1; }
    QObject *eyedropperOwner() const { return m_pickOwner; }
    /// Ends the eyedropper with this color.
    void deliverColor(const Color &color);

    /// Width over height of the crop frame; 0 leaves it free.
    double cropAspect() const { return m_cropAspect; }
    /// Also refits the frame, if the crop tool is in use. The next new crop starts with the same proportions.
    void setCropAspect(double aspect);
    /// Turns the crop frame from landscape to portrait, or back.
    void swapCropAspect();
    /// Masks share one brush, and each filter with spots has its own.
    Brush brush() const;
    void setBrush(const Brush &brush);
    bool isOverlayShown() const { return m_overlayShown && !m_overlayAside; }
    void setOverlayShown(bool shown);
    /// The look of the next shape.
    const ShapeSource &shape() const { return m_nextShape; }
    void setShape(const ShapeSource &shape);
    /// Whether the spot tool shows a view in which dust stands out.
    bool showsDust() const { return m_showsDust && m_mode == Mode::Spots; }
    void setShowsDust(bool shows);
    /// How hard the pen presses, from 0 to 1; nothing for a mouse.
    std::optional<double> pressure() const { return m_pressure; }
    void setPressure(std::optional<double> pressure) { m_pressure = pressure; }

Q_SIGNALS:
    /// mode(), maskShape() or eyedropperOwner() changed.
    void modeChanged();
    /// The crop's aspect, the brush or the overlay changed.
    void optionsChanged();

private:
    /// The state that cancel() restores.
    struct Start {
        int history = 0; ///< The history entry when the tool was started.
        Step step;
        bool stepIsNew = false;
        bool isProvisional = false; ///< The step is kept only if it gets changed.
    };

    FilterPtr filterWith(Tool::Kind kind) const;
    void enter(Mode mode, int shape = -1);
    void revert();
    void abandon();
    void followRecipe();
    void followCurrentStep();
    void refitCrop(double aspect);
    double aspectOfFrame() const;
    /// Null unless the spot tool is in use.
    FilterPtr spotFilter() const;
    bool takesMask() const;

    Document *m_document;
    Mode m_mode = Mode::Handles;
    int m_shape = -1;
    Start m_start;
    Recipe m_recipe; ///< This and m_step are snapshots of the document, for detecting changes.
    Step m_step;
    bool m_stepWasAdded = false;
    QPointer<QObject> m_pickOwner;
    std::function<void(const Color &)> m_picked;
    double m_cropAspect = 0;
    double m_chosenAspect = 0;       ///< What the user chose last, for whichever picture.
    QHash<QString, Brush> m_brushes; ///< By filter id, which is empty for masks.
    ShapeSource m_nextShape;
    bool m_showsDust = false;
    std::optional<double> m_pressure;
    bool m_overlayShown = true;
    bool m_overlayAside = false;
};

} // namespace pixkiln
