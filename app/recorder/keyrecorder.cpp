#include "recorder/keyrecorder.h"

#include "ui/canvas/tools/pointermath.h"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QSlider>

namespace pixkiln::testkit {

namespace {

bool hasLines(const QWidget &widget)
{
    return widget.inherits("QTextEdit") || widget.inherits("QPlainTextEdit");
}

QString textOf(const QWidget &field)
{
    for (const char *property : {"cleanText", "text", "plainText", "value"}) {
        if (const QVariant text = field.property(property); text.isValid())
            return text.toString();
    }
    return {};
}

QKeySequence keysOf(const QKeyEvent &event)
{
    return QKeyCombination(event.modifiers() & ~(Qt::KeypadModifier | Qt::GroupSwitchModifier), Qt::Key(event.key()));
}

bool isModifier(int key)
{
    return (key >= Qt::Key_Shift && key <= Qt::Key_ScrollLock) || key == Qt::Key_AltGr || key == Qt::Key_Super_L
           || key == Qt::Key_Super_R;
}

} // namespace

QWidget *KeyRecorder::fieldOf(QWidget &widget)
{
    QWidget *field = nullptr;
    for (QWidget *part = &widget; part; part = part->parentWidget()) {
        if (qobject_cast<QLineEdit *>(part) || qobject_cast<QAbstractSpinBox *>(part) || qobject_cast<QSlider *>(part)
            || hasLines(*part))
            field = part;
    }
    // A slider such as "export.quality.slider" has its exact value in the box "export.quality".
    if (field && field->objectName().endsWith(".slider")) {
        if (auto *box = field->window()->findChild<QAbstractSpinBox *>(field->objectName().section(u'.', 0, -2)))
            return box;
    }
    return field;
}

void KeyRecorder::edit(QWidget &field)
{
    if (std::exchange(m_field, &field) != &field)
        m_textBefore = textOf(field);
}

void KeyRecorder::flush(bool isLeft)
{
    const QPointer<QWidget> field = std::exchange(m_field, nullptr);
    if (!field || textOf(*field) == m_textBefore)
        return;
    const QString name = field->objectName(), text = textOf(*field);
    // In an editor that lies over a list or over the picture, Tab does more than leave it.
    const bool isOverlaid =
        hasLines(*field) || qobject_cast<QAbstractItemView *>(field->parentWidget()->parentWidget());
    const auto record = [&](const auto &value) {
        m_script.add(isLeft && !isOverlaid ? PK_CALL(enter, name, value) : PK_CALL(fill, name, value));
    };
    if (name.isEmpty()) {
        m_script.addGap("a change in a field that has no object name");
    } else if (const auto *slider = qobject_cast<QSlider *>(field)) {
        const double fraction = double(slider->value() - slider->minimum()) / (slider->maximum() - slider->minimum());
        m_script.add(PK_CALL(dragSlider, name, roundedTo(fraction, 3)));
    } else if (name.endsWith(".folder") && !text.trimmed().isEmpty()) {
        // The test must not write to the user's folders.
        record(m_files.output(text.trimmed()));
    } else {
        record(text);
    }
}

void KeyRecorder::press(QWidget &receiver, const QKeyEvent &event)
{
    const int key = event.key();
    // Where Tab leads is recorded with the next key.
    if (key == Qt::Key_Tab || key == Qt::Key_Backtab)
        return flush(true);
    // On the canvas, these keys do nothing that lasts.
    if (isPanKey(event) && receiver.objectName() == u"canvas") {
        m_isPanKeyDown = true;
        return;
    }
    if (isModifier(key) || (isPanKey(event) && event.isAutoRepeat()))
        return;
    if (m_field) {
        const bool isReturn = (key == Qt::Key_Return || key == Qt::Key_Enter)
                              && (!hasLines(*m_field) || event.modifiers().testFlag(Qt::ControlModifier));
        if (!isReturn && key != Qt::Key_Escape)
            return;
    }
    QWidget *focused = m_field ? m_field.data() : &receiver;
    flush(false);
    if (key == 0 || key == Qt::Key_unknown)
        return m_script.addGap("a key that has no name");
    press(focused, keysOf(event));
}

void KeyRecorder::press(QWidget *receiver, const QKeySequence &keys)
{
    // The trial run leaves out each focus() that the test does not need.
    if (receiver && !receiver->objectName().isEmpty() && !receiver->isWindow())
        m_script.add(PK_CALL(focus, receiver->objectName()));
    m_script.add(PK_CALL(press, keys.toString(QKeySequence::PortableText)));
}

void KeyRecorder::release(const QKeyEvent &event)
{
    if (isPanKey(event) && !event.isAutoRepeat())
        m_isPanKeyDown = false;
}

bool KeyRecorder::isPanKey(const QKeyEvent &event)
{
    return event.key() == Qt::Key_Space || event.key() == Qt::Key_B || event.key() == Qt::Key_Backslash;
}

} // namespace pixkiln::testkit
