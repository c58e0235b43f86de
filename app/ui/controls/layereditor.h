#pragma once

#include "core/recipe/recipe.h"

#include <QWidget>

namespace pixkiln {

class Canvas;
class Control;
class Document;

/// The controls for a layer's source and its place. Each is named after its key in a recipe.
class LayerEditor : public QWidget
{
    Q_OBJECT

public:
    LayerEditor(Canvas *canvas, StepId step, const QString &name);

    void refresh();

private:
    Layer layer() const;
    void change(const Control &control, const QJsonValue &value);

    Document *m_document;
    StepId m_step;
    QList<Control *> m_controls;
};

} // namespace pixkiln
