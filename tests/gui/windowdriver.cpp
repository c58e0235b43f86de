#include "gui/windowdriver.h"

#include "ui/panels/messagebar.h"
#include "ui/theme/theme.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QMenu>
#include <QScrollArea>
#include <QTest>

namespace pixkiln::test {

namespace {

/// A first run compiles every kernel, perhaps on a busy machine.
constexpr int patienceMs = 300'000;

void layOut()
{
    // Each round lets one more level of nested layouts catch up.
    for (int round = 0; round < 4; ++round)
        QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void scrollIntoView(QWidget &widget)
{
    for (QWidget *parent = widget.parentWidget(); parent; parent = parent->parentWidget()) {
        if (auto *area = qobject_cast<QScrollArea *>(parent))
            area->ensureWidgetVisible(&widget);
    }
}

} // namespace

QString ScriptedPrompts::answer(const QString &question)
{
    asked.append(question);
    if (!answers.isEmpty())
        return answers.takeFirst();
    QTest::qFail(qPrintable("unexpected question: " + question), __FILE__, __LINE__);
    return {};
}

QStringList ScriptedPrompts::openFiles(QWidget *, const QString &title, const QString &, const QString &)
{
    return answer(title).split(u'\n', Qt::SkipEmptyParts);
}

QString ScriptedPrompts::openFile(QWidget *, const QString &title, const QString &, const QString &)
{
    return answer(title);
}

QString ScriptedPrompts::saveFile(QWidget *, const QString &title, const QString &, const QString &)
{
    return answer(title);
}

QString ScriptedPrompts::folder(QWidget *, const QString &title, const QString &)
{
    return answer(title);
}

QString ScriptedPrompts::text(QWidget *, const QString &title, const QString &, const QString &)
{
    return answer(title);
}

std::optional<QColor> ScriptedPrompts::color(QWidget *, const QString &title, const QColor &)
{
    const QColor color(answer(title));
    return color.isValid() ? std::optional(color) : std::nullopt;
}

bool ScriptedPrompts::confirm(QWidget *, const QString &question, const QString &, const QString &)
{
    return answer(question) == "yes";
}

WindowDriver::WindowDriver()
{
    qputenv("XDG_DATA_HOME", path("data").toLocal8Bit());
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, path("config"));
    Settings().setShowsThumbnails(false);
}

WindowDriver::~WindowDriver()
{
    stop();
}

void WindowDriver::stop()
{
    m_window.reset();
    m_previewer.reset();
    m_workspace.reset();
}

void WindowDriver::start(const QStringList &files)
{
    if (m_window)
        m_window->close();
    stop();
    m_workspace = std::make_unique<Workspace>(Catalog::load());
    m_workspace->open(files);
    m_previewer = std::make_unique<Previewer>(&document(), RendererOptions{.device = m_workspace->device()});
    applyTheme(m_workspace->settings()->usesLightTheme() ? Theme::Light : Theme::Dark);
    m_window = std::make_unique<MainWindow>(m_workspace.get(), m_previewer.get(), &m_prompts);
    m_window->resize(1366, 720);
    m_window->show();
    if (!QTest::qWaitForWindowActive(m_window.get(), patienceMs))
        qFatal("the window did not become active");
}

QWidget *WindowDriver::findShown(const QString &name) const
{
    layOut();
    for (QWidget *widget : m_window->findChildren<QWidget *>(name)) {
        if (widget->isVisible())
            return widget;
    }
    return nullptr;
}

QString WindowDriver::message(const QString &topic) const
{
    for (const Message &message : m_window->messages()->messages()) {
        if (message.topic == topic)
            return message.text;
    }
    return {};
}

bool WindowDriver::waitForPicture()
{
    layOut();
    return waitUntil([this] {
               return !m_workspace->isOpening() && !document().isEmpty()
                      && (m_previewer->isUpToDate() || m_previewer->error());
           })
           && !m_previewer->error();
}

bool WindowDriver::waitUntil(const std::function<bool()> &condition)
{
    return QTest::qWaitFor(condition, patienceMs);
}

void WindowDriver::click(const QString &name)
{
    QWidget &widget = find(name);
    scrollIntoView(widget);
    // Check boxes and radio buttons answer only where their box or text is.
    click(widget, {std::min(widget.width() / 2, 12), widget.height() / 2});
}

void WindowDriver::click(QWidget &widget, QPoint place, Qt::KeyboardModifiers modifiers)
{
    QWidget *top = widget.window();
    QTest::mouseClick(top->windowHandle(), Qt::LeftButton, modifiers, widget.mapTo(top, place));
    layOut();
}

void WindowDriver::drag(QWidget &widget, QPoint from, QPoint to)
{
    constexpr int moves = 6;
    QWidget *top = widget.window();
    from = widget.mapTo(top, from);
    to = widget.mapTo(top, to);
    QTest::mouseMove(top->windowHandle(), from);
    QTest::mousePress(top->windowHandle(), Qt::LeftButton, {}, from);
    for (int move = 1; move <= moves; ++move)
        QTest::mouseMove(top->windowHandle(), from + (to - from) * move / moves);
    QTest::mouseRelease(top->windowHandle(), Qt::LeftButton, {}, to);
    layOut();
}

QWindow *WindowDriver::keyWindow() const
{
    layOut();
    QWidget *top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : m_window.get();
    // Without a window manager, nothing else hands the focus back when a dialog closes.
    if (!QApplication::activePopupWidget() && QGuiApplication::focusWindow() != top->windowHandle()) {
        top->activateWindow();
        if (!QTest::qWaitFor([top] { return QGuiApplication::focusWindow() == top->windowHandle(); }, patienceMs))
            qFatal("the window did not become active");
    }
    return top->windowHandle();
}

void WindowDriver::press(const QString &keys)
{
    QTest::keySequence(keyWindow(), QKeySequence(keys));
    layOut();
}

void WindowDriver::type(const QString &text)
{
    for (const char character : text.toLatin1())
        QTest::keyClick(keyWindow(), character);
}

void WindowDriver::enter(const QString &name, const QString &text)
{
    click(name);
    press("Ctrl+A");
    type(text);
    press("Tab");
}

void WindowDriver::choose(const QString &name, const QString &text)
{
    auto &box = find<QComboBox>(name);
    const int index = box.findText(text);
    if (index < 0)
        qFatal("%s has no entry %s", qPrintable(name), qPrintable(text));
    click(name);
    QAbstractItemView &list = *box.view();
    list.scrollTo(box.model()->index(index, 0));
    const QPoint place = list.visualRect(box.model()->index(index, 0)).center();
    QTest::mouseMove(list.window()->windowHandle(), list.viewport()->mapTo(list.window(), place));
    click(*list.viewport(), place);
    if (box.currentText() != text)
        qFatal("%s did not take %s", qPrintable(name), qPrintable(text));
}

void WindowDriver::clickMenuItem(const QString &actionName)
{
    if (auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget())) {
        for (QAction *action : menu->actions()) {
            if (action->objectName() == actionName) {
                QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
                return layOut();
            }
        }
    }
    qFatal("no open menu has the item %s", qPrintable(actionName));
}

void WindowDriver::addFilter(const QString &query)
{
    press("Ctrl+K");
    type(query);
    press("Return");
}

QPoint WindowDriver::onCanvas(double x, double y)
{
    const QSize size = document().geometry().size;
    return canvas().toWidget({x * size.width(), y * size.height()}).toPoint();
}

QColor WindowDriver::shownAt(double x, double y)
{
    return canvas().grab({onCanvas(x, y), QSize(1, 1)}).toImage().pixelColor(0, 0);
}

} // namespace pixkiln::test
