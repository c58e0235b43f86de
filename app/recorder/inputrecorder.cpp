#include "recorder/inputrecorder.h"

#include "editor/plugins/filterlistmodel.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/commands/mimedata.h"
#include "ui/controls/control.h"
#include "ui/panels/filterpanel.h"
#include "ui/window/centerarea.h"

#include <QApplication>
#include <QDialog>
#include <QKeyEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QRegularExpression>

namespace pixkiln::testkit {

namespace {

/// The outermost `Widget` that `part` is in, or is. A popup counts as a part of what opened it.
template <typename Widget>
const Widget *around(const QWidget &part)
{
    const Widget *found = nullptr;
    for (const QWidget *widget = &part; widget; widget = widget->parentWidget())
        found = qobject_cast<const Widget *>(widget) ? static_cast<const Widget *>(widget) : found;
    return found;
}

/// What to say if `part` works on files outside the throwaway folder, which a test must leave alone.
QString whyUnrecordable(const QWidget &part)
{
    for (const QWidget *widget = &part; widget; widget = widget->parentWidget()) {
        if (widget->objectName() == u"browse.folders")
            return "the use of the folder tree; open a folder from the File menu instead";
        if (widget->objectName() == u"workshopDock" || widget->objectName() == u"newPlugin")
            return "work in the plugin workshop";
    }
    return {};
}

/// "mask.0.softness" for the control "step2.mask.0.softness"; empty if it belongs to no step.
QString parameterIdOf(const Control &control)
{
    static const QRegularExpression name("^(?:step\\d+|newStep)\\.(.+)");
    return name.match(control.objectName()).captured(1);
}

/// Whether one call can set the control's value, however the user arrived at it.
bool isSetByValue(const Control &control)
{
    const Parameter &parameter = control.parameter();
    const QString id = parameterIdOf(control);
    if (id.isEmpty())
        return parameter.isNumber();
    return !parameter.isFile() && parameter.type != Parameter::Type::Spots && id != u"order";
}

QWidget *widgetOf(const QObject *window)
{
    const QWidgetList all = QApplication::topLevelWidgets();
    const auto found = std::ranges::find(all, window, &QWidget::windowHandle);
    return found == all.end() ? nullptr : *found;
}

} // namespace

InputRecorder::InputRecorder(Driver::Private &driver, Script &script, TestFiles &files, PromptRecorder &prompts,
                             QWidget *ownControls)
    : m_driver(driver), m_script(script), m_files(files), m_prompts(prompts), m_ownControls(ownControls)
{
    connect(driver.editor().window.findChild<FilterPanel *>(), &FilterPanel::chosen, this, &InputRecorder::noteFilter);
    connect(driver.editor().workspace.settings(), &Settings::favoritesChanged, this,
            [this] { m_script.addGap("a change of the favorite filters"); });
    QCoreApplication::instance()->installEventFilter(this);
}

bool InputRecorder::eventFilter(QObject *watched, QEvent *event)
{
    if (m_prompts.isAsking())
        return false;
    // An event comes here once for its window, and then for each widget that it is offered to.
    if (watched->isWindowType()
        && (event->isInputEvent() || event->type() == QEvent::Drop || event->type() == QEvent::Close)) {
        QWidget *window = widgetOf(watched);
        return window && windowEvent(*window, *event);
    }
    if (event->type() == QEvent::Shortcut)
        shortcut(*watched, static_cast<QShortcutEvent *>(event)->key());
    else if (event->type() == QEvent::Show && qobject_cast<QMenu *>(watched))
        noteMenu();
    else if (event->type() == QEvent::Close && watched == &m_driver.editor().window)
        m_prompts.setPaused(true);
    else if (event->type() == QEvent::InputMethod && watched->isWidgetType()
             && KeyRecorder::fieldOf(*static_cast<QWidget *>(watched))
             && !static_cast<QInputMethodEvent *>(event)->commitString().isEmpty())
        beginTurn(*static_cast<QWidget *>(watched), false);
    return false;
}

bool InputRecorder::windowEvent(QWidget &window, QEvent &event)
{
    // An open popup takes all input, wherever the pointer is.
    QWidget *popup = QApplication::activePopupWidget();
    const auto underPointer = [&]() -> QWidget & {
        QWidget *child = window.childAt(static_cast<QSinglePointEvent &>(event).position().toPoint());
        return popup ? *popup : child ? *child : window;
    };
    const auto mouse = [&]() -> const QMouseEvent & { return static_cast<QMouseEvent &>(event); };

    switch (event.type()) {
    case QEvent::MouseButtonPress:
        beginTurn(underPointer(), true);
        if (m_route == Route::Other)
            m_mouse.press(underPointer(), mouse(), m_keys.isPanKeyDown());
        break;
    case QEvent::MouseButtonDblClick: m_mouse.markDoubleClick(); break;
    case QEvent::MouseMove: m_mouse.move(mouse()); break;
    case QEvent::MouseButtonRelease:
        // A press can open a menu, and its release choose an entry.
        popup ? beginTurn(*popup, false) : m_mouse.release();
        break;
    case QEvent::TabletPress:
    case QEvent::TabletMove:
    case QEvent::TabletRelease: {
        const auto &pen = static_cast<QTabletEvent &>(event);
        m_mouse.setPressure(pen.buttons() ? std::optional(pen.pressure()) : std::nullopt);
        break;
    }
    case QEvent::Wheel:
        if (MouseRecorder::pictureViewOf(underPointer()))
            m_mouse.turnWheel(underPointer(), static_cast<QWheelEvent &>(event));
        else if (around<QComboBox>(underPointer()) || KeyRecorder::fieldOf(underPointer()))
            beginTurn(underPointer(), false);
        break;
    case QEvent::NativeGesture: m_script.addGap("a gesture on the touchpad"); break;
    case QEvent::KeyPress:
        keyPress(popup                  ? *popup
                 : window.focusWidget() ? *window.focusWidget()
                                        : window,
                 static_cast<QKeyEvent &>(event));
        break;
    case QEvent::KeyRelease: m_keys.release(static_cast<QKeyEvent &>(event)); break;
    case QEvent::Drop: return drop(window, static_cast<QDropEvent &>(event));
    case QEvent::Close:
        if (const auto *dialog = qobject_cast<QDialog *>(&window); dialog && isClosedByItsFrame(*dialog)) {
            beginTurn(window, false);
            if (m_route == Route::Other)
                m_keys.press(nullptr, QKeySequence(Qt::Key_Escape));
        }
        break;
    default: break;
    }
    return false;
}

/// A dialog that closes itself gets the same event as one whose close button is clicked.
bool InputRecorder::isClosedByItsFrame(const QDialog &dialog) const
{
    return dialog.result() != QDialog::Accepted && !around<Control>(dialog)
           && !(
               m_script.turnHasLines()
               && (m_script.last().is("press", "Esc") || m_script.last().is("click", dialog.objectName() + ".cancel")));
}

void InputRecorder::flushChoice()
{
    m_mouse.flush();
    if (const auto record = std::exchange(m_chosen, nullptr))
        record();
}

void InputRecorder::flush()
{
    flushChoice();
    m_keys.flush(false);
    m_script.beginTurn();
}

void InputRecorder::beginTurn(QWidget &target, bool movesFocus)
{
    flushChoice();
    if (KeyRecorder::fieldOf(target) != m_keys.field())
        m_keys.flush(movesFocus && !m_ownControls->isAncestorOf(&target));
    m_script.beginTurn();
    m_prompts.setPaused(false);
    m_stepsBefore = m_driver.document().recipe().steps.size();
    m_route = routeTo(target);
    if (!qobject_cast<QMenu *>(&target))
        m_opener.reset();
}

/// Also starts to listen for the outcome.
InputRecorder::Route InputRecorder::routeTo(QWidget &target)
{
    if (m_ownControls == &target || m_ownControls->isAncestorOf(&target))
        return Route::Ignored;
    if (const QString reason = whyUnrecordable(target); !reason.isEmpty()) {
        m_script.addGap(reason);
        return Route::Ignored;
    }
    if (around<FilterPanel>(target))
        return Route::Library;
    if (const auto *control = around<Control>(target); control && isSetByValue(*control)) {
        // The color that an eyedropper finds follows from the click on the picture.
        if (target.objectName().endsWith(".eyedropper")) {
            control->disconnect(this);
            return Route::Other;
        }
        connect(control, &Control::edited, this, &InputRecorder::noteValue, Qt::UniqueConnection);
        connect(control, &Control::finished, this, &InputRecorder::noteValueFinished, Qt::UniqueConnection);
        return Route::Parameter;
    }
    if (const auto *box = around<QComboBox>(target)) {
        m_comboBox = box->objectName();
        m_choices.clear();
        for (int i = 0; i < box->count(); ++i)
            m_choices << box->itemText(i);
        connect(box, &QComboBox::activated, this, &InputRecorder::noteChoice, Qt::UniqueConnection);
        return Route::Choice;
    }
    if (QWidget *field = KeyRecorder::fieldOf(target)) {
        m_keys.edit(*field);
        return Route::Field;
    }
    if (qobject_cast<QMenu *>(&target) || qobject_cast<QMenuBar *>(&target)) {
        watchActions();
        return Route::Menu;
    }
    return Route::Other;
}

void InputRecorder::keyPress(QWidget &receiver, const QKeyEvent &event)
{
    // A key does not end a drag, which may be under way.
    if (m_mouse.isDragging()) {
        if (!KeyRecorder::isPanKey(event) && (!event.text().isEmpty() || event.key() == Qt::Key_Escape))
            m_script.addGap("a key that was pressed in the middle of a drag");
        return;
    }
    beginTurn(receiver, false);
    const bool isEscape = event.key() == Qt::Key_Escape;
    const bool isReturn = event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
    const bool isInPopup = QApplication::activePopupWidget(), isInDialog = qobject_cast<QDialog *>(receiver.window());
    const bool endsDialog = m_route == Route::Choice && !isInPopup && isInDialog && (isEscape || isReturn);
    if (m_route == Route::Other || (m_route == Route::Field && !isInPopup) || endsDialog) {
        m_keys.press(receiver, event);
    } else if (m_route != Route::Ignored && m_route != Route::Menu && isEscape && !isInPopup && !isInDialog
               && !receiver.inherits("QLineEdit") && !receiver.inherits("QComboBox")
               && m_driver.canvas().tools()->mode() != CanvasTools::Mode::Handles) {
        // Escape ends a tool from anywhere in the window.
        m_keys.press(m_driver.canvas(), event);
    }
}

void InputRecorder::shortcut(QObject &receiver, const QKeySequence &keys)
{
    if (auto *bar = qobject_cast<QMenuBar *>(&receiver))
        return beginTurn(*bar, false);
    beginTurn(m_driver.editor().window, false);
    if (const auto *action = qobject_cast<QAction *>(&receiver); action && isInMenuBar(*action))
        addAction(action->objectName());
    else if (QWidget *focused = QApplication::focusWidget(); focused && !whyUnrecordable(*focused).isEmpty())
        m_script.addGap(whyUnrecordable(*focused));
    else
        m_keys.press(focused, keys);
}

bool InputRecorder::drop(QWidget &window, QDropEvent &event)
{
    if (m_isDropping)
        return false;
    beginTurn(window, false);
    const QStringList paths = localFiles(*event.mimeData());
    if (paths.isEmpty()) {
        m_script.addGap("a drop of something that is not a file");
        return false;
    }

    // The editor gets a drop of the copies instead.
    const QList<File> copies = copyInputs(paths, m_files, m_script);
    if (copies.isEmpty())
        return true;
    const auto *center = window.findChild<CenterArea *>();
    const bool isLayer = center && center->takesLayerAt(event.position().toPoint());
    m_script.add(isLayer ? PK_CALL(dropAsLayer, copies.first()) : PK_CALL(drop, copies));
    QList<QUrl> urls;
    for (const File &copy : copies)
        urls << QUrl::fromLocalFile(m_files.pathOf(copy));
    QMimeData data;
    data.setUrls(urls);
    QDropEvent ofCopies(event.position(), Qt::CopyAction, &data, event.buttons(), event.modifiers());
    const QScopedValueRollback dropping(m_isDropping, true);
    QCoreApplication::sendEvent(window.windowHandle(), &ofCopies);
    event.setDropAction(Qt::CopyAction);
    event.accept();
    return true;
}

void InputRecorder::watchActions()
{
    for (const QAction *action : m_driver.editor().window.findChildren<QAction *>())
        connect(action, &QAction::triggered, this, &InputRecorder::noteAction, Qt::UniqueConnection);
}

bool InputRecorder::isInMenuBar(const QAction &action) const
{
    const QMenuBar &bar = *m_driver.editor().window.menuBar();
    const QList<QAction *> way = action.objectName().isEmpty() ? QList<QAction *>() : wayTo(bar, action.objectName());
    return bar.isVisible() && !way.isEmpty() && way.last() == &action
           && std::ranges::all_of(way.first(way.size() - 1), &QAction::isEnabled);
}

void InputRecorder::noteMenu()
{
    if (m_route != Route::Other)
        return;
    m_opener = m_mouse.takeMenuOpener();
    if (!m_opener && m_script.turnHasLines())
        m_opener = m_script.takeLast();
    m_route = Route::Ignored;
}

void InputRecorder::noteAction()
{
    if (m_route != Route::Menu)
        return;
    const auto &action = *static_cast<QAction *>(sender());
    // If one action triggers another, the one that the user chose comes here last.
    m_chosen = [this, isInBar = isInMenuBar(action), name = action.objectName()] {
        const std::optional<Line> opener = std::exchange(m_opener, std::nullopt);
        if (opener && opener->call == u"click" && opener->subject.endsWith(".mask.add"))
            return m_script.add(PK_CALL(addMask, name.section(u'.', -1)));
        if (opener && !(opener->call == u"click" && isInBar))
            m_script.add(*opener);
        addAction(name);
    };
    QMetaObject::invokeMethod(this, &InputRecorder::flushChoice, Qt::QueuedConnection);
}

void InputRecorder::addAction(const QString &name)
{
    const auto copies = [](const Line &line) { return line.is("trigger", "copyPicture"); };
    const bool pastes = name == u"pastePicture" || name == u"pasteLayer" || name == u"pasteKernel";
    if (name.isEmpty())
        m_script.addGap("an action that has no object name");
    else if (pastes && std::ranges::none_of(m_script.lines(), copies))
        m_script.addGap("pasting what another program copied");
    else if (name == u"undo" || name == u"redo")
        m_script.add(name == u"undo" ? PK_CALL(undo) : PK_CALL(redo));
    else if (name.startsWith("filter/"))
        m_script.add(PK_CALL(addFilter, name.section(u'/', 1)));
    else if (name != u"quit")
        m_script.add(PK_CALL(trigger, name));
}

void InputRecorder::noteFilter(const FilterListEntry &entry, bool onTop)
{
    if (m_route != Route::Library)
        return;
    m_route = Route::Ignored;
    if (m_script.last().is("trigger", "findFilter"))
        m_script.takeLast();
    if (entry.isCommand())
        return addAction(entry.key.section(u'/', 1));
    if (entry.filter || onTop || m_driver.document().recipe().steps.size() > m_stepsBefore)
        return m_script.add(PK_CALL(addFilter, entry.filter ? entry.filter->id : entry.name));

    // This look took the place of the one that was tried before it, which addFilter() never does.
    const QString list = "library.list", name = entry.name;
    m_script.add(PK_CALL(fill, QString("library.search"), name));
    m_script.add({.source = QStringLiteral("app.clickRow(%1, app.findRow(%1, %2));").arg(cppText(list), cppText(name)),
                  .replay = [=](Driver &app) { return app.clickRow(list, app.findRow(list, name)), QString(); }});
}

void InputRecorder::noteValue()
{
    const auto &control = *static_cast<Control *>(sender());
    const QString id = parameterIdOf(control);
    const Line line = id.isEmpty() ? PK_CALL(enter, control.objectName() + ".value", jsonText(control.value()))
                                   : PK_CALL(setParameter, id, recipeValueOf(id, control));
    // Two drags stay two calls, since undo takes them back one at a time. A tool's options are not undone.
    if (std::exchange(m_changing, &control) == &control || id.isEmpty())
        m_script.amendBeforeTurn(line);
    else
        m_script.addBeforeTurn(line);
}

void InputRecorder::noteChoice(int index)
{
    if (m_comboBox.isEmpty())
        return m_script.addGap("a choice in a combo box that has no object name");
    m_script.add(PK_CALL(choose, m_comboBox, m_choices.value(index)));
}

} // namespace pixkiln::testkit
