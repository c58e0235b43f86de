#pragma once

#include "core/recipe/recipe.h"

#include <QWidget>

class QBoxLayout;
class QToolButton;

namespace pixkiln {

class Canvas;
class Control;
class Document;

/// A new shape of each kind, in the order of menus.
QList<MaskShape> offeredShapes();
/// `step` with `shape` added to its mask, where it is in view.
Step withShape(Step step, const MaskShape &shape, const Document &document);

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
    void add(const MaskShape &shape);
    /// `least` and `most` are in percent, and the slider spans a tenth of that.
    void addDistance(const char *id, double Mask::*member, const QString &label, const QString &tooltip, double least,
                     double most);
    void addSwitch(const char *id, bool Mask::*member, const QString &label, const QString &tooltip);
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
    QList<std::pair<Control *, std::function<QJsonValue(const Mask &)>>> m_settings; ///< Those of the whole mask.
};

} // namespace pixkiln
