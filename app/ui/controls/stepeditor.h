#pragma once

#include <QWidget>

namespace pixkiln {

class Canvas;

/// The form of the document's current step, built from its filter's schema, with opacity, blend mode and mask below. A
/// group has only those three, and its opacity is labeled as its amount.
///
/// While no step is current, the form has the controls of the Adjust filter, and the first change makes that a step.
///
/// The form updates itself when the document changes. It does not scroll, so put it in a scroll area; it needs a width
/// of about 260.
///
/// Numbers: drag the slider (ten times as finely with Shift), use the arrows, or type a value with either decimal mark;
/// a typed value may lie beyond the slider's ends. A double-click on a slider or a label, or Backspace on a slider,
/// resets it. The wheel scrolls the panel over every control, and moves a slider only with Ctrl.
///
/// Curves and gradients: click to add a point, drag to move it, and drag it out or press Delete to remove it. Page Up
/// and Page Down select a point, the arrows move it, and Insert adds one. Consecutive curves are stacked under tabs.
///
/// Object names are `step<index>.<parameter id>`, such as "step0.amount", with the index of stepIndex(). A number has
/// the children "step0.amount.slider" (a QSlider) and "step0.amount.value" (a QLineEdit). The step's own controls are
/// "step0.opacity", "step0.blend" and "step0.mask". Until it is a step, the panel's form is called "newStep".
class StepEditor : public QWidget
{
    Q_OBJECT

public:
    explicit StepEditor(Canvas *canvas, QWidget *parent = nullptr);

    /// Gives the keyboard focus to the first control, or to the canvas if there is none.
    void focusFirstControl();

private:
    class Form;

    void follow();

    Canvas *m_canvas;
    Form *m_form = nullptr;
};

} // namespace pixkiln
