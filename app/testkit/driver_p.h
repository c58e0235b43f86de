#pragma once

#include "core/base/jsontext.h"
#include "editor/preview/previewer.h"
#include "editor/workspace.h"
#include "testkit/answers.h"
#include "testkit/pointer.h"
#include "ui/canvas/canvas.h"
#include "ui/mainwindow.h"

#include <pixkiln/testkit.h>

#include <QPointer>
#include <QScopedValueRollback>
#include <QTemporaryDir>

class QAbstractItemView;
class QComboBox;

namespace pixkiln {
class Control;
class Loupe;
} // namespace pixkiln

namespace pixkiln::testkit {

/// Thrown when a driver call cannot continue, and caught by the outermost driver call. It never propagates through Qt's
/// code.
struct Failure {
    QString reason;
};

void require(bool condition, const QString &reason);
/// Lets layouts, paints and deletions catch up.
void settle();
/// The value of the control for a step's setting `id`, as setParameter() takes it.
QJsonValue recipeValueOf(const QString &id, const Control &control);
/// The entries to click, from `menu` down, to reach the action or menu called `name`; empty if it is not found.
QList<QAction *> wayTo(const QWidget &menu, const QString &name);

/// The driver's state. It reads the editor's objects directly, but changes them only through events.
class Driver::Private
{
public:
    /// What runs between start() and quit().
    struct Editor {
        Editor(const QStringList &pluginFolders, const QStringList &files, Prompts *prompts);

        Workspace workspace;
        Previewer previewer;
        MainWindow window;
        Timings timings;
        std::optional<ExportSummary> exported;
        std::optional<Renderer> renderer; ///< For result().
    };

    Private();
    ~Private();
    Q_DISABLE_COPY_MOVE(Private)

    static Private &of(Driver &driver) { return *driver.m_private; }

    /// Runs the body of the public function `call`, and returns the body's result, or true for a void body. On a
    /// failure, it returns false or an empty value. Calls may nest.
    template <typename Body>
    auto attempt(const Caller &caller, const char *call, const QString &argument, Body body)
    {
        constexpr bool isAction = std::is_void_v<decltype(body())>;
        std::conditional_t<isAction, bool, decltype(body())> value{};
        const bool done = run(caller, call, argument, [&] {
            if constexpr (isAction)
                body();
            else
                value = body();
        });
        if constexpr (isAction)
            return done;
        else
            return done ? value : decltype(value){};
    }

    void setVariable(const char *name, const QString &value);
    /// Writes a picture to the failure folder, named after the test and `what`, and returns its path.
    QString keep(const QImage &picture, const char *what) const;
    void waitUntil(const QString &what, const std::function<bool()> &condition);
    /// Waits until the latest edit is painted. Returns the reason if it could not be painted in full, and otherwise an
    /// empty string.
    QString awaitPicture();
    /// Waits until the photos that show are listed and painted.
    void awaitPhotos();

    Editor &editor() const;
    Document &document() const { return *editor().workspace.document(); }
    Canvas &canvas() const { return *editor().window.canvas(); }
    /// Null unless the loupe or Compare shows.
    Loupe *loupe() const;
    /// The loupe if it shows, and otherwise the canvas.
    QWidget &pictureView() const;
    /// Where the picture is in pictureView().
    QRectF pictureRect() const;
    /// The edit in the form that compareEdit() compares.
    QJsonObject comparableEdit() const;
    /// What Driver::annotations() returns, if the photo has been read.
    QJsonObject annotationsOf(const QString &path) const;
    std::optional<Message> message(const QString &topic) const;
    /// The object name of a control of the current step.
    QString ofStep(const QString &id) const;

    /// The id of the step that the public interface numbers `index`.
    StepId stepAt(int index) const;
    /// Scrolls a row into view, opening the groups around it, and returns where it is in the viewport.
    QRect showRow(QAbstractItemView &list, int row) const;

    QWidget *findShown(const QString &name) const;
    QWidget &find(const QString &name) const;
    const QObject &findControlOrAction(const QString &name) const;
    const QList<DeviceInfo> &awaitDevices();
    template <typename Widget>
    Widget &find(const QString &name) const
    {
        auto *widget = dynamic_cast<Widget *>(&find(name));
        require(widget, name + " is another kind of control");
        return *widget;
    }

    /// Scrolls `point` of `widget` into view, and checks that a user could click there.
    void reach(QWidget &widget, QPoint point);
    void click(QWidget &widget, QPoint point, Qt::KeyboardModifiers modifiers = {},
               Qt::MouseButton button = Qt::LeftButton);
    void doubleClick(QWidget &widget, QPointF point);
    /// Drags through `points`, with a pen if there are `pressures`. After holdButton(), the drag stays unfinished.
    void drag(QWidget &widget, const QList<QPointF> &points, Qt::KeyboardModifiers modifiers = {},
              const QList<double> &pressures = {});
    void dragOnPicture(const QList<QPointF> &places, Qt::KeyboardModifiers modifiers, const QList<double> &pressures);
    /// Drags `step` onto the row of `target`. `down` is the drop position, as a fraction of the row's height.
    void dragStep(int step, int target, double down);
    void chooseIndex(QComboBox &box, int index);
    QWindow *keyWindow();
    /// Where a place is in pictureView().
    QPointF inView(QPointF place) const;
    QImage screenshot() const;

    QTemporaryDir home;
    QStringList pluginFolders;
    QSize windowSize{1366, 720};
    std::chrono::milliseconds timeLimit = std::chrono::minutes(4);
    QString failureFolder = QDir().absoluteFilePath("pixkiln-failures");
    QString failure;
    QString expectedProblem; ///< What waitForProblem() last returned.
    bool waitsByItself = false;
    bool needsOpenGl = false;
    bool holdsButton = false;
    bool isQuiet = false; ///< Failures are only kept in `failure`, as the recorder needs for its trial run.
    Pointer pointer;
    QPointer<QWidget> keysGoTo; ///< The window that was last clicked in.
    Answers answers;
    Prompts *prompts = &answers; ///< What start() gives the window.
    std::unique_ptr<Editor> running;

private:
    bool run(const Caller &caller, const char *call, const QString &argument, const std::function<void()> &body);
    void report(const Caller &caller, const QString &reason);
    void closeBlockingDialog();
    /// Counts a driver call in the running test function, and returns a description of its position there, for failure
    /// messages.
    QString noteCall(const QString &call);
    void retire();

    static inline Private *s_newest = nullptr;

    QMap<QByteArray, QByteArray> m_variables; ///< The original values of the environment variables.
    QString m_test, m_lastCall;
    int m_calls = 0;
    bool m_inCall = false;
    int m_loopLevel = 0;
};

} // namespace pixkiln::testkit
