#pragma once

#include "core/base/stepid.h"
#include "core/recipe/mask.h"

#include <QWidget>

class QBoxLayout;
class QToolButton;

namespace pixkiln {

class Canvas;
class Control;
class Document;

/// The shapes of one step's mask, the settings of the one that is open, and the mask's own feather and inversion.
class MaskEditor : public QWidget
{
    Q_OBJECT

public:
    MaskEditor(Canvas *canvas, StepId step, const QString &name);

    /// Shows the step's mask as it is now.
    void refresh();

Q_SIGNALS:
    /// Controls were added or removed.
    void rebuilt();

private:
    class ShapeRow;

    const Mask &mask() const;
    QToolButton *makeAddButton();
    void add(MaskShape shape);
    /// Changes the mask as part of the undo entry that `gesture` names, or as a separate entry if `gesture` is empty.
    void change(const QString &gesture, const std::function<void(Mask &)> &change);
    void showSelection();

    Canvas *m_canvas;
    Document *m_document;
    StepId m_step;
    QToolButton *m_add;
    QBoxLayout *m_shapes;
    QList<ShapeRow *> m_rows;
    int m_open = 0;
    Control *m_feather;
    Control *m_invert;
};

} // namespace pixkiln
