// Finding controls, and operating them through the mouse and key events of their QWindow.

#include "testkit/driver_p.h"

#include "editor/plugins/filterlistmodel.h"
#include "ui/panels/steplist.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QMenuBar>
#include <QMimeData>
#include <QScrollArea>
#include <QSlider>
#include <QTabBar>
#include <QTest>

namespace pixkiln::testkit {

namespace {

/// Scrolls `point` of `widget` into view, and checks that a user could click there.
void reach(QWidget &widget, QPoint point)
{
    for (QWidget *parent = &widget; !parent->isWindow(); parent = parent->parentWidget()) {
        if (auto *area = qobject_cast<QScrollArea *>(parent->parentWidget())) {
            const QPoint inside = widget.mapTo(area->widget(), point);
            area->ensureVisible(inside.x(), inside.y());
        }
    }
    QWidget *top = widget.window();
    const QString name = (widget.objectName().startsWith("qt_") ? widget.parentWidget() : &widget)->objectName();
    if (const QWidget *dialog = QApplication::activeModalWidget())
        require(dialog == top || top == QApplication::activePopupWidget(),
                "the dialog " + dialog->objectName() + " is in the way");
    require(widget.isEnabled(), name + " is disabled");
    const QWidget *hit = &widget == top ? top : top->childAt(widget.mapTo(top, point));
    require(hit == &widget || widget.isAncestorOf(hit), name + " is covered or cut off at that point");
}

/// The entries to click, from `menu` down, to reach the action or menu called `name`; empty if it is not found.
QList<QAction *> wayTo(const QWidget &menu, const QString &name)
{
    for (QAction *action : menu.actions()) {
        if (action->objectName() == name || (action->menu() && action->menu()->objectName() == name))
            return {action};
        if (const QList<QAction *> rest = action->menu() ? wayTo(*action->menu(), name) : QList<QAction *>();
            !rest.isEmpty())
            return QList<QAction *>{action} + rest;
    }
    return {};
}

QKeySequence sequenceOf(const QString &keys)
{
    const QKeySequence sequence(keys, QKeySequence::PortableText);
    require(!sequence.isEmpty() && sequence[0].key() != Qt::Key_unknown, "there is no such key");
    return sequence;
}

} // namespace

QRect Driver::Private::showRow(QAbstractItemView &list, int row) const
{
    // QTreeView opens the groups around a row that it scrolls to.
    const auto *steps = qobject_cast<StepList *>(&list);
    const QModelIndex index =
        steps ? steps->indexOf(pixkiln::stepAt(document().recipe(), row)) : list.model()->index(row, 0);
    require(index.isValid(), QStringLiteral("%1 has no row %2").arg(list.objectName()).arg(row));
    list.scrollTo(index);
    settle();
    list.scrollTo(index);
    return list.visualRect(index) & list.viewport()->rect();
}

QWidget *Driver::Private::findShown(const QString &name) const
{
    settle();
    MainWindow &window = editor().window;
    if (window.objectName() == name)
        return window.isVisible() ? &window : nullptr;
    for (QWidget *widget : window.findChildren<QWidget *>(name)) {
        if (widget->isVisible())
            return widget;
    }
    return nullptr;
}

QWidget &Driver::Private::find(const QString &name) const
{
    if (QWidget *widget = findShown(name))
        return *widget;
    require(editor().window.isVisible(), "the window has closed; call start() again");
    QStringList relatives;
    for (const QWidget *widget : editor().window.findChildren<QWidget *>()) {
        if (widget->isVisible() && widget->objectName().startsWith(name.section(u'.', 0, 0) + u'.'))
            relatives.append(widget->objectName());
    }
    throw Failure{"no control called " + name + " shows"
                  + (relatives.isEmpty() ? QString() : "; these do: " + relatives.join(", "))};
}

const QObject &Driver::Private::findControlOrAction(const QString &name) const
{
    if (const QList<QAction *> way = wayTo(*editor().window.menuBar(), name); !findShown(name) && !way.isEmpty())
        return *way.last();
    return find(name);
}

void Driver::Private::drag(QWidget &widget, const QList<QPoint> &points, Qt::KeyboardModifiers modifiers,
                           Qt::MouseButton button) const
{
    require(!points.isEmpty(), "there is no point to go to");
    reach(widget, points.first());
    if (widget.window()->windowType() != Qt::Popup)
        m_clicked = widget.window();
    // The press may delete the widget or its window.
    const QPointer<QWindow> window = widget.window()->windowHandle();
    const QPoint origin = widget.mapTo(widget.window(), QPoint());
    const auto send = [&](QTest::MouseAction action, QPoint point) {
        if (window)
            QTest::mouseEvent(action, window, action == QTest::MouseMove ? Qt::NoButton : button, modifiers,
                              origin + point);
    };

    constexpr int moves = 6;
    send(QTest::MouseMove, points.first());
    send(QTest::MousePress, points.first());
    for (qsizetype i = 1; i < points.size(); ++i) {
        for (int move = 1; move <= moves; ++move)
            send(QTest::MouseMove, points[i - 1] + (points[i] - points[i - 1]) * move / moves);
    }
    send(QTest::MouseRelease, points.last());
    settle();
}

void Driver::Private::chooseIndex(QComboBox &box, int index) const
{
    const QPointer<QComboBox> alive = &box;
    const QString text = box.itemText(index);
    drag(box, {box.rect().center()});
    drag(*box.view()->viewport(), {showRow(*box.view(), index).center()});
    require(!alive || box.currentIndex() == index, "the list did not take " + text);
}

QWindow *Driver::Private::keyWindow()
{
    QWidget &window = find("window");
    QWidget *top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : m_clicked.data();
    if (!top || !top->isVisible())
        top = &window;
    // Without a window manager, nothing else hands the focus back when a dialog closes.
    waitUntil("the window to become active", [top] {
        if (QApplication::activePopupWidget() || QGuiApplication::focusWindow() == top->windowHandle())
            return true;
        top->activateWindow();
        return false;
    });
    return top->windowHandle();
}

bool Driver::trigger(const QString &action)
{
    Private &d = *m_private;
    return d.attempt("trigger", action, [&] {
        QMenuBar *bar = d.editor().window.menuBar();
        d.keyWindow();
        auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
        const QList<QAction *> way = menu ? wayTo(*menu, action) : wayTo(*bar, action);
        require(!way.isEmpty(), menu ? "the open menu has no such action" : "no menu has such an action");
        for (QAction *entry : way) {
            require(entry->isEnabled(), "it is disabled");
            QMenu *next = entry->menu();
            if (menu)
                d.drag(*menu, {menu->actionGeometry(entry).center()});
            else
                d.drag(*bar, {bar->actionGeometry(entry).center()});
            if (next)
                d.waitUntil("the menu to open", [next] { return next->isVisible(); });
            menu = next;
        }
    });
}

bool Driver::click(const QString &name)
{
    Private &d = *m_private;
    return d.attempt("click", name, [&] {
        QWidget &widget = d.find(name);
        // Check boxes and radio buttons respond only to clicks on their box or text.
        const bool hasBox = widget.inherits("QCheckBox") || widget.inherits("QRadioButton");
        d.drag(widget, {{hasBox ? 8 : widget.width() / 2, widget.height() / 2}});
    });
}

bool Driver::doubleClick(const QString &name)
{
    return m_private->attempt("doubleClick", name, [&] {
        QWidget &widget = m_private->find(name);
        reach(widget, widget.rect().center());
        QTest::mouseDClick(widget.window()->windowHandle(), Qt::LeftButton, {},
                           widget.mapTo(widget.window(), widget.rect().center()));
        settle();
    });
}

bool Driver::clickRow(const QString &name, int row, Qt::KeyboardModifiers modifiers)
{
    Private &d = *m_private;
    return d.attempt("clickRow", name, [&] {
        auto &list = d.find<QAbstractItemView>(name);
        d.drag(*list.viewport(), {d.showRow(list, row).center()}, modifiers);
    });
}

bool Driver::hoverRow(const QString &name, int row)
{
    Private &d = *m_private;
    return d.attempt("hoverRow", name, [&] {
        auto &list = d.find<QAbstractItemView>(name);
        const QPoint point = d.showRow(list, row).center();
        reach(*list.viewport(), point);
        QTest::mouseMove(list.window()->windowHandle(), list.viewport()->mapTo(list.window(), point));
        settle();
        const auto *filters = qobject_cast<const FilterListModel *>(list.model());
        const FilterListEntry *entry = filters ? filters->entry(filters->index(row)) : nullptr;
        if (entry && entry->isLook() && !d.document().isEmpty()) {
            d.waitUntil("the preview", [&, look = entry->name] {
                return d.document().renderableTrial().value_or(Recipe()).name == look;
            });
        }
    });
}

bool Driver::rightClickRow(const QString &name, int row)
{
    Private &d = *m_private;
    return d.attempt("rightClickRow", name, [&] {
        auto &list = d.find<QAbstractItemView>(name);
        d.drag(*list.viewport(), {d.showRow(list, row).center()}, {}, Qt::RightButton);
        require(QApplication::activePopupWidget(), "that row has no menu");
    });
}

bool Driver::enter(const QString &name, const QString &text)
{
    Private &d = *m_private;
    return d.attempt("enter", name, [&] {
        d.keyWindow();
        click(name);
        d.keyWindow();
        require(d.find(name).hasFocus(), "it does not take the focus");
        press("Ctrl+A");
        text.isEmpty() ? press("Backspace") : type(text);
        press("Tab");
    });
}

bool Driver::choose(const QString &name, const QString &text)
{
    Private &d = *m_private;
    return d.attempt("choose", name, [&] {
        if (auto *tabs = qobject_cast<QTabBar *>(&d.find(name))) {
            int index = 0;
            while (index < tabs->count() && !tabs->tabText(index).startsWith(text))
                ++index;
            require(index < tabs->count(), "it has no tab " + text);
            return d.drag(*tabs, {tabs->tabRect(index).center()});
        }
        auto &box = d.find<QComboBox>(name);
        QStringList entries;
        for (int i = 0; i < box.count(); ++i)
            entries.append(box.itemText(i));
        require(entries.contains(text), "it has no entry " + text + ", only " + entries.join(", "));
        d.chooseIndex(box, int(entries.indexOf(text)));
    });
}

bool Driver::dragSlider(const QString &name, double fraction)
{
    Private &d = *m_private;
    return d.attempt("dragSlider", name, [&] {
        auto &slider = d.find<QSlider>(name);
        constexpr int endRoom = 9;
        const auto at = [&](double share) {
            return QPoint(endRoom + qRound(share * (slider.width() - 2 * endRoom)), slider.height() / 2);
        };
        d.drag(slider,
               {at(double(slider.value() - slider.minimum()) / (slider.maximum() - slider.minimum())), at(fraction)});
    });
}

bool Driver::drag(const QString &name, const QList<QPoint> &points, Qt::KeyboardModifiers modifiers)
{
    return m_private->attempt("drag", name, [&] { m_private->drag(m_private->find(name), points, modifiers); });
}

bool Driver::hover(QPointF place)
{
    Private &d = *m_private;
    return d.attempt("hover", {}, [&] {
        d.awaitPicture();
        reach(d.canvas(), d.onCanvas(place));
        MainWindow &window = d.editor().window;
        QTest::mouseMove(window.windowHandle(), d.canvas().mapTo(&window, d.onCanvas(place)));
        settle();
    });
}

bool Driver::turnWheel(QPointF place, int notches)
{
    Private &d = *m_private;
    return d.attempt("turnWheel", QString::number(notches), [&] {
        hover(place);
        MainWindow &window = d.editor().window;
        const QPoint point = d.canvas().mapTo(&window, d.onCanvas(place));
        QWheelEvent turn(point, window.mapToGlobal(point), {}, {0, notches * QWheelEvent::DefaultDeltasPerStep}, {}, {},
                         Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(window.windowHandle(), &turn);
        settle();
    });
}

bool Driver::press(const QString &keys)
{
    return m_private->attempt("press", keys, [&] {
        QTest::keySequence(m_private->keyWindow(), sequenceOf(keys));
        settle();
    });
}

bool Driver::hold(const QString &key)
{
    return m_private->attempt("hold", key, [&] {
        const QKeyCombination keys = sequenceOf(key)[0];
        QTest::keyPress(m_private->keyWindow(), keys.key(), keys.keyboardModifiers());
        settle();
    });
}

bool Driver::release(const QString &key)
{
    return m_private->attempt("release", key, [&] {
        const QKeyCombination keys = sequenceOf(key)[0];
        QTest::keyRelease(m_private->keyWindow(), keys.key(), keys.keyboardModifiers());
        settle();
    });
}

bool Driver::type(const QString &text)
{
    return m_private->attempt("type", text, [&] {
        for (const char32_t character : text.toUcs4()) {
            const QString typed = QString::fromUcs4(&character, 1);
            QTest::sendKeyEvent(QTest::Click, m_private->keyWindow(), Qt::Key(QChar::toUpper(character)), typed,
                                Qt::NoModifier);
        }
        settle();
    });
}

bool Driver::paste(const QString &text)
{
    return m_private->attempt("paste", {}, [&] {
        QGuiApplication::clipboard()->setText(text);
        press("Ctrl+V");
    });
}

namespace {

/// Drags files into `window`, and lets them go at the place that `where` then gives.
void dropFiles(const QWidget &window, const QStringList &paths, const std::function<QPoint()> &where)
{
    QList<QUrl> urls;
    for (const QString &path : paths)
        urls.append(QUrl::fromLocalFile(QFileInfo(path).absoluteFilePath()));
    QMimeData data;
    data.setUrls(urls);
    // Drag events take whole coordinates until Qt 6.12, which deprecates those.
    using Place = std::conditional_t<(QT_VERSION < QT_VERSION_CHECK(6, 12, 0)), QPoint, QPointF>;
    QDragEnterEvent enter(Place(window.rect().center()), Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window.windowHandle(), &enter);
    require(enter.isAccepted(), "the window does not take it");
    QDropEvent release(where(), Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window.windowHandle(), &release);
    settle();
}

} // namespace

bool Driver::drop(const QStringList &paths)
{
    return m_private->attempt("drop", paths.join(", "), [&] {
        const MainWindow &window = m_private->editor().window;
        dropFiles(window, paths, [&] { return window.centralWidget()->geometry().center(); });
    });
}

bool Driver::dropAsLayer(const QString &path)
{
    return m_private->attempt("dropAsLayer", path, [&] {
        const MainWindow &window = m_private->editor().window;
        dropFiles(window, {path}, [&] {
            const auto &target = m_private->find<QWidget>("canvas.layerTarget");
            return target.mapTo(&window, target.rect().center());
        });
        m_private->awaitPicture();
    });
}

} // namespace pixkiln::testkit
