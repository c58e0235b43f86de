#pragma once

#include "catalog/catalog.h"
#include "editor/document/document.h"
#include "editor/document/stepedits.h"
#include "editor/preview/previewer.h"
#include "support/support.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/tools/canvastools.h"

#include <QTest>

namespace pixkiln::test {

/// A window with a canvas of 640 × 480, the tool options and the step editor, on the real engine. Input goes through
/// the window system's own path, so that grabs, focus and shortcuts act as they do for a person.
class CanvasRig
{
public:
    /// Opens `picture` with `steps`, which are spelled as on the command line.
    explicit CanvasRig(const Image &picture, const QStringList &steps = {}, const RendererOptions &options = {});
    ~CanvasRig();
    Q_DISABLE_COPY_MOVE(CanvasRig)

    void addStep(const QString &text);
    QJsonValue value(const QString &id) const { return step().values.value(id); }
    const Step &step() const { return document.step(document.currentStep()); }
    int historyCount() const { return int(document.history().line().indexOf(document.history().position())); }
    int stepCount() const { return int(document.recipe().steps.size()); }
    StepId idAt(int index) const { return stepAt(document.recipe(), index); }

    /// Waits until the latest recipe is painted.
    bool settle();
    /// The canvas as it looks now, in screen pixels.
    QImage look() const;
    /// The color on the canvas at the middle of a pixel of the picture on show.
    QRgb shownAt(int x, int y) const;
    /// Where a place in the picture on show is on the canvas.
    QPointF at(double x, double y) const { return canvas->toWidget({x, y}); }

    /// Aborts if there is no such widget.
    template <typename Widget = QWidget>
    Widget *find(const QString &name) const
    {
        auto *found = window->findChild<Widget *>(name);
        if (!found)
            qFatal("no widget is called %s", qPrintable(name));
        return found;
    }

    void hover(QWidget *widget, QPointF at, Qt::KeyboardModifiers modifiers = {});
    void press(QWidget *widget, QPointF at, Qt::KeyboardModifiers modifiers = {});
    void release(QWidget *widget, QPointF at);
    void drag(QWidget *widget, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers = {});
    void click(QWidget *widget, QPointF at) { drag(widget, at, at); }
    void click(const QString &name);
    void doubleClick(QWidget *widget, QPointF at);
    /// Returns whether the widget kept the event from its parents.
    bool turnWheel(QWidget *widget, QPointF at, int notches, Qt::KeyboardModifiers modifiers = {});
    void key(int key, Qt::KeyboardModifiers modifiers = {});
    /// Replaces a field's text, and presses Enter.
    void type(const QString &name, const QString &text);

    Catalog catalog;
    Document document;
    Previewer previewer;
    std::unique_ptr<QWidget> window;
    Canvas *canvas;

private:
    void send(QTest::MouseAction action, QWidget *widget, QPointF at, Qt::KeyboardModifiers modifiers);
};

/// Waits for something that depends on the worker, which may have to compile first.
bool waitFor(const std::function<bool()> &condition);

QRgb pixelOf(const Image &picture, int x, int y);
inline QRgb inverted(QRgb color)
{
    return color ^ 0x00ffffff;
}

} // namespace pixkiln::test

#define PK_COMPARE_NEAR(actual, expected, tolerance)                                                                   \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance),                                                           \
             qPrintable(QString("%1 is not near %2").arg(double(actual)).arg(double(expected))))
