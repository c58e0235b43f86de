#pragma once

#include <QWidget>

namespace pixkiln {

class Canvas;

/// The options of the canvas tool in use, a line on how to use it, and Done and Cancel. It hides
/// itself while no tool is in use.
class ToolOptionsBar : public QWidget
{
    Q_OBJECT

public:
    explicit ToolOptionsBar(Canvas *canvas, QWidget *parent = nullptr);

private:
    void rebuild();

    Canvas *m_canvas;
    QWidget *m_content = nullptr;
};

} // namespace pixkiln
