#pragma once

#include "editor/preview/previewer.h"
#include "editor/workspace.h"
#include "ui/canvas/canvas.h"
#include "ui/dialogs/prompts.h"
#include "ui/mainwindow.h"

#include <QTemporaryDir>

namespace pixkiln::test {

/// Answers each question with the next of `answers`, and fails the test if there is none.
class ScriptedPrompts : public Prompts
{
public:
    QStringList answers; ///< For a confirmation, "yes" or "no".
    QStringList asked;

    QStringList openFiles(QWidget *, const QString &title, const QString &, const QString &) override;
    QString openFile(QWidget *, const QString &title, const QString &, const QString &) override;
    QString saveFile(QWidget *, const QString &title, const QString &, const QString &) override;
    QString folder(QWidget *, const QString &title, const QString &) override;
    QString text(QWidget *, const QString &title, const QString &, const QString &) override;
    std::optional<QColor> color(QWidget *, const QString &title, const QColor &) override;
    bool confirm(QWidget *, const QString &question, const QString &, const QString &) override;

private:
    QString answer(const QString &question);
};

/// Runs the real window on throwaway settings, and works it through the mouse and key events of its QWindow.
///
/// Widgets are found by object name, among those that show. A name that finds none ends the program.
class WindowDriver
{
public:
    WindowDriver();
    ~WindowDriver();
    Q_DISABLE_COPY_MOVE(WindowDriver)

    /// A path in the throwaway folder.
    QString path(const QString &name) const { return m_home.filePath(name); }
    /// Closes the editor if it runs, and starts it on `files`.
    void start(const QStringList &files = {});

    MainWindow &window() { return *m_window; }
    Canvas &canvas() { return *m_window->canvas(); }
    Workspace &workspace() { return *m_workspace; }
    Document &document() { return *m_workspace->document(); }
    ScriptedPrompts &prompts() { return m_prompts; }

    /// Null if no such widget shows.
    QWidget *findShown(const QString &name) const;
    template <typename Widget = QWidget>
    Widget &find(const QString &name) const
    {
        auto *widget = qobject_cast<Widget *>(findShown(name));
        if (!widget)
            qFatal("no widget named %s shows", qPrintable(name));
        return *widget;
    }
    /// The text of the message on `topic`; empty if there is none.
    QString message(const QString &topic) const;

    /// Waits until the latest edit is painted. False if nothing can be rendered.
    [[nodiscard]] bool waitForPicture();
    [[nodiscard]] bool waitUntil(const std::function<bool()> &condition);

    void click(const QString &name);
    void click(QWidget &widget, QPoint place, Qt::KeyboardModifiers modifiers = {});
    void drag(QWidget &widget, QPoint from, QPoint to);
    /// Sends keys such as "Ctrl+Z" to whatever has the focus.
    void press(const QString &keys);
    void type(const QString &text);
    /// Replaces the text of a field, and leaves it with Tab.
    void enter(const QString &name, const QString &text);
    /// Picks an entry of a combo box.
    void choose(const QString &name, const QString &text);
    /// Clicks an action of the menu that is open.
    void clickMenuItem(const QString &actionName);
    /// Searches the filters, and takes the best match.
    void addFilter(const QString &query);

    /// Where a place in the result, as fractions of its size, is on the canvas.
    QPoint onCanvas(double x, double y);
    /// What the canvas shows there.
    QColor shownAt(double x, double y);

private:
    void stop();
    QWindow *keyWindow() const;

    QTemporaryDir m_home;
    ScriptedPrompts m_prompts;
    std::unique_ptr<Workspace> m_workspace;
    std::unique_ptr<Previewer> m_previewer;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace pixkiln::test
