#include "canvas/rig.h"

#include "ui/controls/stepeditor.h"
#include "ui/controls/tooloptionsbar.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLineEdit>

namespace pixkiln::test {

CanvasRig::CanvasRig(const Image &picture, const QStringList &steps, const RendererOptions &options)
    : catalog(Catalog::load({sourcePath("tests/canvas/plugins")})), previewer(&document, options),
      window(std::make_unique<QWidget>()), canvas(new Canvas(&document, &previewer))
{
    applyTheme(Theme::Dark);
    canvas->setFixedSize(640, 480);
    auto *editor = new StepEditor(canvas);
    editor->setFixedWidth(280);
    QBoxLayout *left = column(nullptr), *both = row(window.get(), {}, 10);
    left->addWidget(canvas);
    left->addWidget(new ToolOptionsBar(canvas));
    left->addStretch();
    both->addLayout(left);
    both->addWidget(editor);
    window->setFixedSize(940, 1400);

    Recipe recipe;
    for (const QString &text : steps)
        recipe.steps.append(catalog.parseStep(text).value());
    document.setFilters(catalog.filters());
    document.reset(picture, History(recipe));
    window->show();
    window->activateWindow();
    if (!QTest::qWaitForWindowActive(window.get()))
        qFatal("the window did not open");
    canvas->setFocus();
    // The tests read single pixels of small pictures, which fitting would enlarge.
    const auto limitZoom = [this] {
        if (canvas->isFit() && canvas->zoom() > 1)
            canvas->setZoom(1);
    };
    QObject::connect(canvas->tools(), &CanvasTools::modeChanged, canvas, limitZoom);
    limitZoom();
}

CanvasRig::~CanvasRig() = default;

void CanvasRig::addStep(const QString &text)
{
    document.addSteps({catalog.parseStep(text).value()}, "Add");
}

bool CanvasRig::settle()
{
    return waitFor([this] { return previewer.isUpToDate() || previewer.error(); }) && !previewer.error();
}

QImage CanvasRig::look() const
{
    return canvas->grab().toImage().convertToFormat(QImage::Format_RGB32);
}

QRgb CanvasRig::shownAt(int x, int y) const
{
    const QPointF place = at(x + 0.5, y + 0.5) * canvas->devicePixelRatioF();
    return look().pixel(int(place.x()), int(place.y()));
}

void CanvasRig::send(QTest::MouseAction action, QWidget *widget, QPointF at, Qt::KeyboardModifiers modifiers)
{
    QCoreApplication::processEvents(); // Lets layouts catch up.
    QTest::mouseEvent(action, window->windowHandle(), action == QTest::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      modifiers, widget->mapTo(window.get(), at).toPoint());
}

void CanvasRig::hover(QWidget *widget, QPointF at, Qt::KeyboardModifiers modifiers)
{
    send(QTest::MouseMove, widget, at, modifiers);
}

void CanvasRig::press(QWidget *widget, QPointF at, Qt::KeyboardModifiers modifiers)
{
    hover(widget, at, modifiers);
    send(QTest::MousePress, widget, at, modifiers);
}

void CanvasRig::release(QWidget *widget, QPointF at)
{
    send(QTest::MouseRelease, widget, at, {});
}

void CanvasRig::drag(QWidget *widget, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers)
{
    press(widget, from, modifiers);
    for (int i = 1; from != to && i <= 6; ++i)
        hover(widget, from + (to - from) * i / 6, modifiers);
    release(widget, to);
}

void CanvasRig::click(const QString &name)
{
    QWidget *widget = find(name);
    QCoreApplication::processEvents();
    click(widget, {10, widget->height() / 2.0});
}

void CanvasRig::doubleClick(QWidget *widget, QPointF at)
{
    hover(widget, at);
    send(QTest::MouseDClick, widget, at, {});
}

bool CanvasRig::turnWheel(QWidget *widget, QPointF at, int notches, Qt::KeyboardModifiers modifiers)
{
    QWheelEvent event(at, widget->mapToGlobal(at), {}, {0, 120 * notches}, {}, modifiers, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(widget, &event);
    return event.isAccepted();
}

void CanvasRig::key(int key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(window->windowHandle(), Qt::Key(key), modifiers);
}

void CanvasRig::type(const QString &name, const QString &text)
{
    auto *field = find<QLineEdit>(name);
    field->setFocus();
    field->selectAll();
    QTest::keyClicks(field, text);
    key(Qt::Key_Return);
}

bool waitFor(const std::function<bool()> &condition)
{
    return QTest::qWaitFor(condition, 180'000);
}

QRgb pixelOf(const Image &picture, int x, int y)
{
    return reinterpret_cast<const QRgb *>(picture.row(y))[x];
}

} // namespace pixkiln::test
