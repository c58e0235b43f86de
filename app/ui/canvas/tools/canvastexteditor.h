#pragma once

#include "ui/canvas/tools/tool.h"

#include <QTextEdit>

namespace pixkiln {

/// Lies over the current text layer while it is being typed. It shows fields such as {name} as they are written.
class CanvasTextEditor : public QTextEdit
{
    Q_OBJECT

public:
    CanvasTextEditor(Document *document, CanvasTools *tools, QWidget *canvas);

    /// Shows, hides or moves the editor.
    void follow(const ToolContext &context);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void commit();

    Document *m_document;
    CanvasTools *m_tools;
};

} // namespace pixkiln
