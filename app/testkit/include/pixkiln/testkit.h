#pragma once

#include <QImage>
#include <QJsonArray>
#include <QJsonObject>
#include <QStringList>
#include <QWidget>

#include <chrono>
#include <functional>
#include <memory>

#ifdef PIXKILN_TESTKIT_BUILD
#define PIXKILN_TESTKIT_EXPORT Q_DECL_EXPORT
#else
#define PIXKILN_TESTKIT_EXPORT Q_DECL_IMPORT
#endif

namespace pixkiln::testkit {

/// One piece of work in a frame.
struct Timing {
    QString kind; ///< "compile", "upload", "kernel" or "download".
    QString name;
    double milliseconds = 0;
    QList<int> steps; ///< The steps that it belongs to; several if they ran as one kernel.
};

/// Runs Pixkiln's real window with throwaway settings, and operates it with mouse and key events.
///
/// A call that cannot do its job fails the running Qt Test with the reason, and returns false or an empty value. The
/// later calls in that test function do nothing, so there is no need to check each. Outside a Qt Test, the reason is
/// printed, and the driver does nothing from then on.
///
/// Controls and actions are given by object name; docs/object-names.md lists them. A *place* is a point of the
/// displayed picture, as fractions of its size from the top left. Steps are numbered from 0, like the rows of the step
/// list with every group expanded: a group comes just before the steps in it.
///
/// It needs a QApplication. A driver redirects the XDG environment variables, so creating one disables any earlier
/// driver.
class PIXKILN_TESTKIT_EXPORT Driver
{
public:
    Driver();
    ~Driver();
    Q_DISABLE_COPY_MOVE(Driver)

    // Setting up, before start().

    /// A plugin's folder, or a folder of plugins. The built-in ones are always there.
    void addPluginFolder(const QString &folder);
    /// An index or part of a name. The default is $PIXKILN_TEST_DEVICE, or else the best device.
    void setDevice(const QString &device);
    /// Where compiled kernels are kept; parallel tests may share it. The default is $XDG_CACHE_HOME, or else throwaway.
    void setKernelCache(const QString &folder);
    /// Thumbnails of filters are off by default, since they compile every filter.
    void setThumbnails(bool shown);
    /// 1366 × 720 by default.
    void setWindowSize(QSize size);
    /// How long each wait may take. Four minutes by default.
    void setTimeLimit(std::chrono::milliseconds limit);
    /// Where a failure leaves its pictures. The default is pixkiln-failures in the current folder.
    void setFailureFolder(const QString &folder);

    /// A path in the throwaway folder, which lasts as long as the driver. Settings, saved edits and exports are in it.
    QString path(const QString &name = {}) const;
    /// Starts the editor as `pixkiln FILES` would, and waits until the files are read. If the editor is running, it
    /// quits first, and the new one sees the settings and edits that it saved.
    bool start(const QStringList &files = {});
    bool quit();

    // Editing. These act on the current step unless they take one.

    /// Opens a picture or a folder, and waits until it is read.
    bool open(const QString &path);
    /// Adds the filter with this id, or the filter, look or preset with this name. Its step becomes current. A look
    /// is one group, and goes on top of any look before it.
    bool addFilter(const QString &idOrName);
    bool selectStep(int step);
    bool setStepEnabled(int step, bool enabled);
    /// Drags a step to just above the step `to` if that is an earlier one, and otherwise to just below it.
    bool moveStep(int from, int to);
    /// Drags a step onto a group, where it becomes the last child.
    bool moveStepInto(int step, int group);
    /// Selects the steps and groups them. The group becomes current.
    bool groupSteps(const QList<int> &steps);
    /// Clicks a group's arrow, unless the group already shows or hides its steps as asked.
    bool setGroupOpen(int group, bool open);
    /// Sets a parameter of any type, "opacity", "blend", "order", a setting of the mask such as "mask.0.softness", or
    /// of a layer such as "layer.size". `value` has the same form as in a recipe.
    bool setParameter(const QString &id, const QJsonValue &value);
    /// Uses the eyedropper of a color parameter.
    bool pickColor(const QString &id, QPointF place);
    /// Adds a "brush", "gradient", "ellipse", "luminance", "color", "picture", "rectangle", "polygon", "object" or
    /// "sky" shape, and starts its tool.
    bool addMask(const QString &shape);
    /// Drags through `places` with the tool in use: paints a stroke, or draws a gradient, an ellipse, a crop frame or a
    /// horizon. One place is a click. A drag that starts on a handle moves that handle.
    bool dragOnPicture(const QList<QPointF> &places, Qt::KeyboardModifiers modifiers = {});
    /// Moves the pointer to a place, with no button down.
    bool hover(QPointF place);
    /// Turns the wheel over a place; away from the user if `notches` is positive.
    bool turnWheel(QPointF place, int notches);
    /// Drags a handle, such as that of the parameter "center", to a place.
    bool dragHandle(const QString &id, QPointF place);
    /// Drags the line of a split view to this fraction of the picture's width, or of its height.
    bool dragSplit(double fraction);
    bool undo();
    bool redo();
    /// Picks a device in the device panel, by index or part of its name; the best one for an empty name.
    bool chooseDevice(const QString &device);
    /// Installs a .pkf file from the menu, and confirms the prompt.
    bool installBundle(const QString &path);
    /// Exports the open picture, in the format that the suffix names, and waits for the file. The other options stay as
    /// the dialog remembers them from this driver's last export.
    bool exportPicture(const QString &path);

    // Operating any control.

    /// Clicks through the menus to an action, or to a menu, which stays open.
    bool trigger(const QString &action);
    bool click(const QString &name);
    bool doubleClick(const QString &name);
    /// Clicks a row of a list; see findRow().
    bool clickRow(const QString &name, int row, Qt::KeyboardModifiers modifiers = {});
    /// Moves the pointer onto a row. On a look in "library.list", it waits until the canvas has been asked for the
    /// preview.
    bool hoverRow(const QString &name, int row);
    /// Opens the menu of a row, for trigger().
    bool rightClickRow(const QString &name, int row);
    /// Replaces the text of a field, and leaves it with Tab.
    bool enter(const QString &name, const QString &text);
    /// Picks the entry of a combo box that has this text, or the tab that starts with it.
    bool choose(const QString &name, const QString &text);
    /// Drags a slider's knob to a fraction of its length.
    bool dragSlider(const QString &name, double fraction);
    /// Drags through `points`, in the control's own coordinates. One point is a click.
    bool drag(const QString &name, const QList<QPoint> &points, Qt::KeyboardModifiers modifiers = {});
    /// Sends keys such as "Ctrl+Z" to whatever has the focus.
    bool press(const QString &keys);
    /// Keeps one key down, such as "B" or "Space", until release().
    bool hold(const QString &key);
    bool release(const QString &key);
    bool type(const QString &text);
    /// Puts `text` on the clipboard, and presses Ctrl+V.
    bool paste(const QString &text);
    /// Drops files or folders on the window: pictures, a recipe, a kernel, a plugin or a bundle.
    bool drop(const QStringList &paths);
    /// Drops a picture where it becomes a layer.
    bool dropAsLayer(const QString &path);

    // Answers for modal dialogs. Queue them before the dialogs open; they are used in order. A dialog without an answer
    // fails the test.

    /// For a file or folder dialog. An empty list cancels it.
    void answerFiles(const QStringList &paths);
    /// For a name, or an export's background as "#rrggbb". An empty text cancels.
    void answerText(const QString &text);
    void answerConfirmation(bool yes);
    /// The title or question of each such dialog so far.
    QStringList questions() const;

    // Waiting. Each wait handles events until its condition holds.

    /// Until the latest edit is painted. Fails if there is no picture or no device, or if a step or the code that was
    /// saved in the workshop cannot run.
    bool waitForPicture();
    /// The same wait, for a test that expects a problem. Returns the reason, and fails if there is none. While that
    /// problem lasts, result() returns the picture without the failing step.
    QString waitForProblem();
    /// Until the editor has looked for mistakes in the steps whose filters are not built in. Returns what it found.
    QStringList waitForMistakes();
    /// Until the message bar has a message on `topic`, whose text it returns.
    QString waitForMessage(const QString &topic);
    /// Until the export that was started has ended. Returns the files written, and fails if any file could not be
    /// written.
    QStringList waitForExport();
    /// Until ratings are stored, files are moved, and the photos that show are filtered, sorted and painted.
    bool waitForPhotos();
    /// Until every edit is on disk.
    bool waitUntilSaved();
    bool waitUntil(const std::function<bool()> &condition);

    // Reading.

    /// The whole result of the edit, at full size, in 8 bits and the picture's own color space.
    QImage result();
    /// What the canvas shows now, in screen pixels, with its surround, handles and labels.
    QImage canvas();
    /// The color that the canvas shows at a place now.
    QColor colorAt(QPointF place);
    /// The window, with the dialogs and menus that are over it.
    QImage screenshot();
    /// The timings of the latest frame. Passes whose result was cached are not included.
    QList<Timing> timings();
    /// The texts in the message bar, oldest first.
    QStringList messages();
    /// Empty if there is none on `topic`.
    QString message(const QString &topic);
    /// The path of the open picture; empty if it has no file.
    QString openFile();
    /// The edit, as a recipe file holds it.
    QJsonObject recipe();
    QStringList stepNames();
    /// The id of each step, which stays the same wherever the step moves.
    QStringList stepIds();
    /// -1 if there is none.
    int currentStep();
    /// The names of the devices that can be chosen.
    QStringList devices();
    /// What setParameter() sets, or the whole "mask".
    QJsonValue parameter(const QString &id);
    /// The text of a label, field, button or combo box; or a list's, with tabs between cells and a line for each row.
    QString text(const QString &name);
    /// The first row of a list that has this text. Fails if there is none.
    int findRow(const QString &name, const QString &text);
    /// Also false if no control has this name.
    bool isShown(const QString &name);
    /// These two take a visible control or an action, and fail for any other name.
    bool isEnabled(const QString &name);
    bool isChecked(const QString &name);
    /// A visible control, or the main window for the name "window".
    QWidget *widget(const QString &name);

    /// Fails unless the pictures have the same size, and no value differs by more than `tolerance` 8-bit levels. Colors
    /// are weighted by their alpha. A failure writes both pictures, their difference and a screenshot.
    bool compare(const QImage &actual, const QImage &expected, int tolerance = 1);

    /// The reason for the latest failure; empty if there has been none.
    QString failure() const;

private:
    class Private;
    std::unique_ptr<Private> m_private;
};

} // namespace pixkiln::testkit
