#include "ui/canvas/tools/canvastexteditor.h"

#include "core/base/limits.h"
#include "derived/drawing.h"
#include "ui/canvas/tools/layerhandles.h"

#include <QApplication>
#include <QKeyEvent>

namespace pixkiln {

CanvasTextEditor::CanvasTextEditor(Document *document, CanvasTools *tools, QWidget *canvas)
    : QTextEdit(canvas), m_document(document), m_tools(tools)
{
    setObjectName(QStringLiteral("canvas.text"));
    setAccessibleName(tr("Text"));
    setAcceptRichText(false);
    setLineWrapMode(NoWrap);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTabChangesFocus(true);
    hide();
    connect(this, &QTextEdit::textChanged, this, &CanvasTextEditor::commit);
}

void CanvasTextEditor::commit()
{
    if (m_tools->mode() != CanvasTools::Mode::Typing || isHidden())
        return;
    // A longer text is refused as a whole, and with a sound.
    if (toPlainText().size() > limits::textLength) {
        QApplication::beep();
        return undo();
    }
    Step step = m_document->step(m_document->currentStep());
    if (auto *text = step.layer ? std::get_if<TextSource>(&step.layer->source) : nullptr)
        text->text = toPlainText();
    m_document->setStep(std::move(step), tr("Type a text"), QStringLiteral("text"));
}

void CanvasTextEditor::follow(const ToolContext &context)
{
    const std::optional<Layer> layer = context.id ? context.step().layer : std::nullopt;
    const auto *text = layer ? std::get_if<TextSource>(&layer->source) : nullptr;
    if (m_tools->mode() != CanvasTools::Mode::Typing || !text)
        return hide();

    const QSignalBlocker blocker(this);
    const LayerHandles handles(context, context.id);
    const double pixels =
        text->size * std::min(context.inputSize.width(), context.inputSize.height()) * handles.pixelSide();
    setFont(fontOf(*text, qRound(std::clamp(pixels, 12., 160.))));
    const bool isLight = 0.299 * text->color.r + 0.587 * text->color.g + 0.114 * text->color.b > 0.35;
    QPalette colors = palette();
    colors.setColor(QPalette::Text, QColor(text->color.toText().left(7)));
    colors.setColor(QPalette::Base, isLight ? QColor(24, 24, 24) : QColor(240, 240, 240));
    setPalette(colors);
    if (QTextOption option(std::array{Qt::AlignLeft, Qt::AlignHCenter, Qt::AlignRight}.at(int(text->align))
                           | Qt::AlignAbsolute);
        document()->defaultTextOption().alignment() != option.alignment()) {
        option.setWrapMode(QTextOption::NoWrap);
        document()->setDefaultTextOption(option);
    }
    if (isHidden() || toPlainText() != text->text) {
        setPlainText(text->text);
        selectAll();
    }

    const QRectF frame = handles.corners().boundingRect();
    QRectF place({}, QSizeF(document()->idealWidth() + 12, document()->size().height() + 4)
                         .expandedTo(frame.size())
                         .boundedTo(context.pane.size()));
    place.moveCenter(frame.center());
    setGeometry(movedInside(place, context.pane).toAlignedRect());
    if (isHidden()) {
        show();
        setFocus();
    }
}

void CanvasTextEditor::keyPressEvent(QKeyEvent *event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->key() == Qt::Key_Escape || (isEnter && event->modifiers().testFlag(Qt::ControlModifier)))
        m_tools->finish();
    else
        QTextEdit::keyPressEvent(event);
}

} // namespace pixkiln
