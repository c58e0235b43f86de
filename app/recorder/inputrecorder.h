#pragma once

#include "recorder/keyrecorder.h"
#include "recorder/mouserecorder.h"
#include "recorder/promptrecorder.h"

class QDialog;
class QDropEvent;

namespace pixkiln {
class Control;
struct FilterListEntry;
} // namespace pixkiln

namespace pixkiln::testkit {

/// Watches all input to the application, and turns it into calls of the driver.
///
/// Wherever it can, it records what the input achieved and not how. Finding a filter by search, by scrolling or by the
/// keyboard all become addFilter(), and dragging a slider or typing its number both become setParameter(). The same
/// holds for menus and combo boxes. Other input goes to the MouseRecorder and the KeyRecorder.
class InputRecorder : public QObject
{
    Q_OBJECT

public:
    /// Input to `ownControls` is not recorded.
    InputRecorder(Driver::Private &driver, Script &script, TestFiles &files, PromptRecorder &prompts,
                  QWidget *ownControls);

    /// Records what is still under way, such as the text in a field.
    void flush();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    /// What the input of a turn goes to.
    enum class Route {
        Other,
        Ignored,
        Library,
        Parameter,
        Choice,
        Field,
        Menu,
    };

    bool windowEvent(QWidget &window, QEvent &event);
    void beginTurn(QWidget &target, bool movesFocus);
    Route routeTo(QWidget &target);
    void keyPress(QWidget &receiver, const QKeyEvent &event);
    void shortcut(QObject &receiver, const QKeySequence &keys);
    bool drop(QWidget &window, QDropEvent &event);
    bool isClosedByItsFrame(const QDialog &dialog) const;
    void flushChoice();

    void watchActions();
    void noteMenu();
    void noteAction();
    void noteFilter(const FilterListEntry &entry, bool onTop);
    void noteValue();
    void noteValueFinished() { m_changing = nullptr; }
    void noteChoice(int index);
    void addAction(const QString &name);
    bool isInMenuBar(const QAction &action) const;

    Driver::Private &m_driver;
    Script &m_script;
    TestFiles &m_files;
    PromptRecorder &m_prompts;
    QWidget *m_ownControls;
    MouseRecorder m_mouse{m_driver, m_script};
    KeyRecorder m_keys{m_script, m_files};

    Route m_route = Route::Other;
    std::optional<Line> m_opener;   ///< What opened the menu. It is dropped if nothing is chosen there.
    std::function<void()> m_chosen; ///< Records the action that was chosen in this turn.
    /// The name and the entries of the combo box in use, which a choice may change.
    QString m_comboBox;
    QStringList m_choices;
    const QObject *m_changing = nullptr; ///< The control whose edits still form one undo entry.
    qsizetype m_stepsBefore = 0;
    bool m_isDropping = false;
};

} // namespace pixkiln::testkit
