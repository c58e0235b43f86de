#pragma once

#include "recorder/script.h"

#include <QPointer>

class QKeyEvent;

namespace pixkiln::testkit {

/// Records keys. What is typed into a field, or set with a plain slider, is recorded as the text or value that results.
class KeyRecorder
{
public:
    KeyRecorder(Script &script, const TestFiles &files) : m_script(script), m_files(files) {}

    /// The text field, spin box or slider that `widget` is a part of; null if there is none.
    static QWidget *fieldOf(QWidget &widget);

    /// Notes that the user is about to do something in `field`.
    void edit(QWidget &field);
    QWidget *field() const { return m_field; }
    /// Records the field that was being edited, if it has changed. `isLeft` says whether it loses the focus.
    void flush(bool isLeft);

    void press(QWidget &receiver, const QKeyEvent &event);
    void press(QWidget *receiver, const QKeySequence &keys);
    void release(const QKeyEvent &event);
    /// Whether it is one of the keys that make a drag on the canvas pan while they are held.
    static bool isPanKey(const QKeyEvent &event);
    bool isPanKeyDown() const { return m_isPanKeyDown; }

private:
    Script &m_script;
    const TestFiles &m_files;
    QPointer<QWidget> m_field;
    QString m_textBefore;
    bool m_isPanKeyDown = false;
};

} // namespace pixkiln::testkit
