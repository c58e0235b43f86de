// Finding controls, and operating them through the mouse and key events of their QWindow.

#include "testkit/driver_p.h"

#include "editor/plugins/filterlistmodel.h"
#include "ui/panels/steplist.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QMenuBar>
#include <QScrollArea>
#include <QSlider>
#include <QTabBar>
#include <QTest>

namespace pixkiln::testkit {

namespace {

QKeySequence sequenceOf(const QString &keys)
{
    const QKeySequence sequence(keys, QKeySequence::PortableText);
    require(!sequence.isEmpty() && sequence[0].key() != Qt::Key_unknown, "there is no such key");
    return sequence;
}

/// Some menus list their entries only when they are about to open.
void fillMenus(const QWidget &menu)
{
    for (const QAction *action : menu.actions()) {
        if (QMenu *submenu = action->menu()) {
            Q_EMIT submenu->aboutToShow();
            fillMenus(*submenu);
        }
    }
}

} // namespace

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

void Driver::Private::reach(QWidget &widget, QPoint point)
{
    require(!pointer.isDown(), "the mouse button is still down; call releaseButton() first");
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

void Driver::Private::click(QWidget &widget, QPoint point, Qt::KeyboardModifiers modifiers, Qt::MouseButton button)
{
    reach(widget, point);
    if (widget.window()->windowType() != Qt::Popup)
        keysGoTo = widget.window();
    pointer.press(widget, point, modifiers, {}, button);
    pointer.release();
    settle();
}

void Driver::Private::doubleClick(QWidget &widget, QPointF point)
{
    reach(widget, point.toPoint());
    keysGoTo = widget.window();
    pointer.doubleClick(widget, point);
    settle();
}

void Driver::Private::drag(QWidget &widget, const QList<QPointF> &points, Qt::KeyboardModifiers modifiers,
                           const QList<double> &pressures)
{
    require(!points.isEmpty(), "there is no point to go to");
    const auto pressureAt = [&](qsizetype i) { return pressures.isEmpty() ? Pointer::Pressure() : pressures.at(i); };
    const bool continues = pointer.isDown() && pointer.widget() == &widget;
    if (continues) {
        pointer.setModifiers(modifiers);
    } else {
        reach(widget, points.first().toPoint());
        keysGoTo = widget.window();
        pointer.press(widget, points.first(), modifiers, pressureAt(0));
    }
    for (qsizetype i = continues ? 0 : 1; i < points.size(); ++i)
        pointer.glideTo(points[i], pressureAt(i));
    if (!holdsButton)
        pointer.release();
    settle();
}

void Driver::Private::chooseIndex(QComboBox &box, int index)
{
    const QPointer<QComboBox> alive = &box;
    const QString text = box.itemText(index);
    click(box, box.rect().center());
    click(*box.view()->viewport(), showRow(*box.view(), index).center());
    require(!alive || box.currentIndex() == index, "the list did not take " + text);
}

QWindow *Driver::Private::keyWindow()
{
    QWidget &window = find("window");
    QWidget *top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : keysGoTo.data();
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

bool Driver::trigger(const QString &action, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "trigger", action, [&] {
        QMenuBar *bar = d.editor().window.menuBar();
        d.keyWindow();
        auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
        const auto findWay = [&] { return menu ? wayTo(*menu, action) : wayTo(*bar, action); };
        if (findWay().isEmpty())
            menu ? fillMenus(*menu) : fillMenus(*bar);
        // The way is found anew in each menu, since opening one may replace its entries.
        for (bool arrived = false; !arrived;) {
            const QList<QAction *> way = findWay();
            require(!way.isEmpty(), menu ? "the open menu has no such action" : "no menu has such an action");
            QAction *entry = way.first();
            require(entry->isEnabled(), "it is disabled");
            QMenu *next = entry->menu();
            if (menu)
                d.click(*menu, menu->actionGeometry(entry).center());
            else
                d.click(*bar, bar->actionGeometry(entry).center());
            if (next)
                d.waitUntil("the menu to open", [next] { return next->isVisible(); });
            menu = next;
            arrived = way.size() == 1;
        }
    });
}

bool Driver::click(const QString &name, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "click", name, [&] {
        QWidget &widget = d.find(name);
        // Check boxes and radio buttons respond only to clicks on their box or text.
        const bool hasBox = widget.inherits("QCheckBox") || widget.inherits("QRadioButton");
        d.click(widget, {hasBox ? 8 : widget.width() / 2, widget.height() / 2});
    });
}

bool Driver::doubleClick(const QString &name, Caller caller)
{
    return m_private->attempt(caller, "doubleClick", name, [&] {
        QWidget &widget = m_private->find(name);
        m_private->doubleClick(widget, widget.rect().center());
    });
}

bool Driver::clickRow(const QString &name, int row, Qt::KeyboardModifiers modifiers, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "clickRow", name, [&] {
        auto &list = d.find<QAbstractItemView>(name);
        d.click(*list.viewport(), d.showRow(list, row).center(), modifiers);
    });
}

bool Driver::doubleClickRow(const QString &name, int row, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "doubleClickRow", name, [&] {
        auto &list = d.find<QAbstractItemView>(name);
        d.doubleClick(*list.viewport(), d.showRow(list, row).center());
    });
}

bool Driver::hoverRow(const QString &name, int row, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "hoverRow", name, [&] {
        auto &list = d.find<QAbstractItemView>(name);
        const QPoint point = d.showRow(list, row).center();
        d.reach(*list.viewport(), point);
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

bool Driver::rightClickRow(const QString &name, int row, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "rightClickRow", name, [&] {
        auto &list = d.find<QAbstractItemView>(name);
        d.click(*list.viewport(), d.showRow(list, row).center(), {}, Qt::RightButton);
        require(QApplication::activePopupWidget(), "that row has no menu");
    });
}

bool Driver::enter(const QString &name, const QString &text, Caller caller)
{
    return m_private->attempt(caller, "enter", name, [&] {
        fill(name, text);
        press("Tab");
    });
}

bool Driver::fill(const QString &name, const QString &text, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "fill", name, [&] {
        d.keyWindow();
        click(name);
        d.keyWindow();
        require(d.find(name).hasFocus(), "it does not take the focus");
        press("Ctrl+A");
        text.isEmpty() ? press("Backspace") : type(text);
    });
}

bool Driver::choose(const QString &name, const QString &text, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "choose", name, [&] {
        if (auto *tabs = qobject_cast<QTabBar *>(&d.find(name))) {
            int index = 0;
            while (index < tabs->count() && !tabs->tabText(index).startsWith(text))
                ++index;
            require(index < tabs->count(), "it has no tab " + text);
            return d.click(*tabs, tabs->tabRect(index).center());
        }
        auto &box = d.find<QComboBox>(name);
        QStringList entries;
        for (int i = 0; i < box.count(); ++i)
            entries.append(box.itemText(i));
        require(entries.contains(text), "it has no entry " + text + ", only " + entries.join(", "));
        d.chooseIndex(box, int(entries.indexOf(text)));
    });
}

bool Driver::dragSlider(const QString &name, double fraction, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "dragSlider", name, [&] {
        auto &slider = d.find<QSlider>(name);
        constexpr int endRoom = 9;
        const auto at = [&](double share) {
            return QPoint(endRoom + qRound(share * (slider.width() - 2 * endRoom)), slider.height() / 2);
        };
        const double present = double(slider.value() - slider.minimum()) / (slider.maximum() - slider.minimum());
        d.drag(slider, d.pointer.isDown() ? QList<QPointF>{at(fraction)} : QList<QPointF>{at(present), at(fraction)});
    });
}

bool Driver::drag(const QString &name, const QList<QPoint> &points, Qt::KeyboardModifiers modifiers, Caller caller)
{
    return m_private->attempt(caller, "drag", name, [&] {
        m_private->drag(m_private->find(name), {points.begin(), points.end()}, modifiers);
    });
}

bool Driver::holdButton(Caller caller)
{
    return m_private->attempt(caller, "holdButton", {}, [&] { m_private->holdsButton = true; });
}

bool Driver::releaseButton(Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "releaseButton", {}, [&] {
        require(d.pointer.isDown(), "the button is not down; call holdButton(), and then drag");
        d.holdsButton = false;
        d.pointer.release();
        settle();
    });
}

bool Driver::focus(const QString &name, Caller caller)
{
    Private &d = *m_private;
    return d.attempt(caller, "focus", name, [&] {
        QWidget &widget = d.find(name);
        require(widget.isEnabled(), name + " is disabled");
        d.keysGoTo = widget.window();
        d.keyWindow();
        widget.setFocus(Qt::TabFocusReason);
        settle();
    });
}

bool Driver::press(const QString &keys, Caller caller)
{
    return m_private->attempt(caller, "press", keys, [&] {
        QTest::keySequence(m_private->keyWindow(), sequenceOf(keys));
        settle();
    });
}

bool Driver::hold(const QString &key, Caller caller)
{
    return m_private->attempt(caller, "hold", key, [&] {
        const QKeyCombination keys = sequenceOf(key)[0];
        QTest::keyPress(m_private->keyWindow(), keys.key(), keys.keyboardModifiers());
        settle();
    });
}

bool Driver::release(const QString &key, Caller caller)
{
    return m_private->attempt(caller, "release", key, [&] {
        const QKeyCombination keys = sequenceOf(key)[0];
        QTest::keyRelease(m_private->keyWindow(), keys.key(), keys.keyboardModifiers());
        settle();
    });
}

bool Driver::type(const QString &text, Caller caller)
{
    return m_private->attempt(caller, "type", text, [&] {
        for (const char32_t character : text.toUcs4()) {
            const QString typed = QString::fromUcs4(&character, 1);
            const auto key = character == u'\n' ? Qt::Key_Return : Qt::Key(QChar::toUpper(character));
            QTest::sendKeyEvent(QTest::Click, m_private->keyWindow(), key, typed, Qt::NoModifier);
        }
        settle();
    });
}

bool Driver::paste(const QString &text, Caller caller)
{
    return m_private->attempt(caller, "paste", {}, [&] {
        QGuiApplication::clipboard()->setText(text);
        press("Ctrl+V");
    });
}

} // namespace pixkiln::testkit
