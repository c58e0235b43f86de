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

/// Where in a test a call was made. The compiler fills it in, so leave it out. A helper function of your own can take
/// one in the same way and pass it on, so that a failure gives the line that called the helper.
///
/// It does the job of std::source_location, which tests that are compiled as C++17 do not have.
struct Caller {
    /// Keeps a surplus string from being taken for a Caller.
    struct Here {
    };
    Caller(Here = {}, const char *inFile = __builtin_FILE(), int onLine = __builtin_LINE()) : file(inFile), line(onLine)
    {
    }

    const char *file; ///< Null if it is not known.
    int line;
};

/// Runs Pixkiln's real window with throwaway settings, and operates it with mouse and key events.
///
/// A call that cannot do its job fails the running Qt Test at the caller's line, and returns false or an empty value.
/// The later calls in that test function do nothing, so there is no need to check each. Outside a Qt Test, the reason
/// is printed, and the driver does nothing from then on.
///
/// Controls and actions are given by object name; docs/object-names.md lists them. A *place* is a point of the
/// displayed picture, as fractions of its size from the top left; in the loupe and in Compare, of the current photo.
/// Steps are numbered from 0, like the rows of the step list with every group expanded: a group comes just before the
/// steps in it.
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
    /// Makes each call first wait until the editor is idle: the picture and the photos are painted, and exports and
    /// merges have ended. It is off by default, so that a test can act while the editor is busy.
    void setAutoWait(bool waits);
    /// Paints the canvas with OpenGL, even if that runs in software, or else never with OpenGL. start() fails if OpenGL
    /// is asked for and missing, as it is without a display. By default the editor chooses.
    void setOpenGl(bool used);

    /// A path in the throwaway folder, which lasts as long as the driver. Settings, saved edits and exports are in it.
    QString path(const QString &name = {}) const;
    /// Copies a file or a folder to path("files/NAME"), where the test may change it, and returns that path.
    QString copyIn(const QString &original, Caller caller = {});
    /// Starts the editor as `pixkiln FILES` would, and waits until the files are read. If the editor is running, it
    /// quits first, and the new one sees the settings and edits that it saved.
    bool start(const QStringList &files = {}, Caller caller = {});
    bool quit(Caller caller = {});

    // Editing. These act on the current step unless they take one.

    /// Opens a picture or a folder, and waits until it is read.
    bool open(const QString &path, Caller caller = {});
    /// Adds the filter with this id, or the filter, look or preset with this name. Its step becomes current. A look
    /// is one group, and goes on top of any look before it.
    bool addFilter(const QString &idOrName, Caller caller = {});
    bool selectStep(int step, Caller caller = {});
    bool setStepEnabled(int step, bool enabled, Caller caller = {});
    /// Drags a step to just above the step `to` if that is an earlier one, and otherwise to just below it.
    bool moveStep(int from, int to, Caller caller = {});
    /// Drags a step onto a group, where it becomes the last child.
    bool moveStepInto(int step, int group, Caller caller = {});
    /// Selects the steps and groups them. The group becomes current.
    bool groupSteps(const QList<int> &steps, Caller caller = {});
    /// Clicks a group's arrow, unless the group already shows or hides its steps as asked.
    bool setGroupOpen(int group, bool open, Caller caller = {});
    /// Sets a parameter of any type, "opacity", "blend", "order", a setting of the mask such as "mask.0.softness", or
    /// of a layer such as "layer.size". `value` has the same form as in a recipe. While no step is current, it sets a
    /// parameter of Adjust, which makes that step.
    bool setParameter(const QString &id, const QJsonValue &value, Caller caller = {});
    /// Uses the eyedropper of a color parameter.
    bool pickColor(const QString &id, QPointF place, Caller caller = {});
    /// Adds a "brush", "gradient", "ellipse", "luminance", "color", "picture", "rectangle", "polygon", "object" or
    /// "sky" shape, and starts its tool.
    bool addMask(const QString &shape, Caller caller = {});
    /// Drags through `places` with the tool in use: paints a stroke, or draws a gradient, an ellipse, a crop frame or a
    /// horizon. One place is a click. A drag that starts on a handle moves that handle.
    bool dragOnPicture(const QList<QPointF> &places, Qt::KeyboardModifiers modifiers = {}, Caller caller = {});
    /// The same drag with a tablet's pen. `pressures` has a number from 0 to 1 for each place.
    bool drawWithPen(const QList<QPointF> &places, const QList<double> &pressures, Qt::KeyboardModifiers modifiers = {},
                     Caller caller = {});
    bool doubleClickPicture(QPointF place, Caller caller = {});
    /// Moves the pointer to a place, with no button down.
    bool hover(QPointF place, Caller caller = {});
    /// Turns the wheel over a place; away from the user if `notches` is positive.
    bool turnWheel(QPointF place, int notches, Caller caller = {});
    /// Drags a handle, such as that of the parameter "center", to a place.
    bool dragHandle(const QString &id, QPointF place, Caller caller = {});
    /// Drags the line of a split view to this fraction of the picture's width, or of its height.
    bool dragSplit(double fraction, Caller caller = {});
    /// Makes the next drag stop with the button still down, so that the test can look at the window in mid-drag.
    /// Further drags on the same control continue that drag, until releaseButton(). It applies to dragOnPicture(),
    /// drawWithPen(), dragHandle(), dragSplit(), dragSlider() and drag().
    bool holdButton(Caller caller = {});
    bool releaseButton(Caller caller = {});
    bool undo(Caller caller = {});
    bool redo(Caller caller = {});
    /// Picks a device in the device panel, by index or part of its name; the best one for an empty name.
    bool chooseDevice(const QString &device, Caller caller = {});
    /// Installs a .pkf file from the menu, and confirms the prompt.
    bool installBundle(const QString &path, Caller caller = {});
    /// Exports the open picture, in the format that the suffix names, and waits for the file. The other options stay as
    /// the dialog remembers them from this driver's last export.
    bool exportPicture(const QString &path, Caller caller = {});

    // Photos, in Browse and in the filmstrip. They are given by file name, such as "IMG_1.jpg".

    /// Clicks a photo in the grid, in Compare or in the filmstrip, whichever shows.
    bool clickPhoto(const QString &name, Qt::KeyboardModifiers modifiers = {}, Caller caller = {});
    /// The photos that show, in order: the one in the loupe, those in Compare, or else all that pass the filters.
    QStringList shownPhotos(Caller caller = {});
    QStringList selectedPhotos(Caller caller = {});
    /// Those of a photo's "stars", "flag", "label", "title", "caption", "keywords" and "copyright" that are set.
    QJsonObject annotations(const QString &name, Caller caller = {});

    // Faults. These end the test's own child processes as a crash would, and fail if there is none.

    /// Kills the processes that run filters.
    bool killWorkers(Caller caller = {});
    /// Kills the processes that read and write picture files.
    bool killDecoders(Caller caller = {});

    // Operating any control.

    /// Clicks through the menus to an action, or to a menu, which stays open.
    bool trigger(const QString &action, Caller caller = {});
    bool click(const QString &name, Caller caller = {});
    bool doubleClick(const QString &name, Caller caller = {});
    /// Clicks a row of a list; see findRow().
    bool clickRow(const QString &name, int row, Qt::KeyboardModifiers modifiers = {}, Caller caller = {});
    bool doubleClickRow(const QString &name, int row, Caller caller = {});
    /// Moves the pointer onto a row. On a look in "library.list", it waits until the canvas has been asked for the
    /// preview.
    bool hoverRow(const QString &name, int row, Caller caller = {});
    /// Opens the menu of a row, for trigger().
    bool rightClickRow(const QString &name, int row, Caller caller = {});
    /// Replaces the text of a field, and leaves it with Tab.
    bool enter(const QString &name, const QString &text, Caller caller = {});
    /// Replaces the text of a field, and stays in it.
    bool fill(const QString &name, const QString &text, Caller caller = {});
    /// Picks the entry of a combo box that has this text, or the tab that starts with it.
    bool choose(const QString &name, const QString &text, Caller caller = {});
    /// Drags a slider's knob to a fraction of its length.
    bool dragSlider(const QString &name, double fraction, Caller caller = {});
    /// Drags through `points`, in the control's own coordinates. One point is a click.
    bool drag(const QString &name, const QList<QPoint> &points, Qt::KeyboardModifiers modifiers = {},
              Caller caller = {});
    /// Gives a control the focus without clicking it, as tabbing to it would.
    bool focus(const QString &name, Caller caller = {});
    /// Sends keys such as "Ctrl+Z" to whatever has the focus.
    bool press(const QString &keys, Caller caller = {});
    /// Keeps one key down, such as "B" or "Space", until release().
    bool hold(const QString &key, Caller caller = {});
    bool release(const QString &key, Caller caller = {});
    /// A line break in `text` is typed as Return.
    bool type(const QString &text, Caller caller = {});
    /// Puts `text` on the clipboard, and presses Ctrl+V.
    bool paste(const QString &text, Caller caller = {});
    /// Drops files or folders on the window: pictures, a recipe, a kernel, a plugin or a bundle.
    bool drop(const QStringList &paths, Caller caller = {});
    /// Drops a picture where it becomes a layer.
    bool dropAsLayer(const QString &path, Caller caller = {});

    // Answers for modal dialogs. Queue them before the dialogs open; they are used in order. A dialog without an answer
    // fails the test. Answers that are left over are listed in the test's log when the driver is destroyed.

    /// For a file or folder dialog. An empty list cancels it.
    void answerFiles(const QStringList &paths, Caller caller = {});
    /// For a name, or an export's background as "#rrggbb". An empty text cancels.
    void answerText(const QString &text, Caller caller = {});
    void answerConfirmation(bool yes, Caller caller = {});
    /// Fails if an answer is left over, because its dialog never opened.
    bool verifyAnswersUsed(Caller caller = {});
    /// The title or question of each such dialog so far.
    QStringList questions() const;

    // Waiting. Each wait handles events until its condition holds.

    /// Until the latest edit is painted. Fails if there is no picture or no device, or if a step or the code that was
    /// saved in the workshop cannot run.
    bool waitForPicture(Caller caller = {});
    /// The same wait, for a test that expects a problem. Returns the reason, and fails if there is none. While that
    /// problem lasts, result() returns the picture without the failing step.
    QString waitForProblem(Caller caller = {});
    /// Until the editor has looked for mistakes in the steps whose filters are not built in. Returns what it found.
    QStringList waitForMistakes(Caller caller = {});
    /// Until the message bar has a message on `topic`, whose text it returns.
    QString waitForMessage(const QString &topic, Caller caller = {});
    /// Until the export that was started has ended. Returns the files written, and fails if any file could not be
    /// written.
    QStringList waitForExport(Caller caller = {});
    /// Until ratings are stored, files are moved, and the photos that show are filtered, sorted and painted.
    bool waitForPhotos(Caller caller = {});
    /// Until every edit is on disk.
    bool waitUntilSaved(Caller caller = {});
    bool waitUntil(const std::function<bool()> &condition, Caller caller = {});

    // Reading.

    /// The whole result of the edit, at full size, in 8 bits and the picture's own color space.
    QImage result(Caller caller = {});
    /// What the canvas or the loupe shows now, in screen pixels, with its surround, handles and labels.
    QImage canvas(Caller caller = {});
    /// The color that the canvas or the loupe shows at a place now.
    QColor colorAt(QPointF place, Caller caller = {});
    /// The window, with the dialogs and menus that are over it.
    QImage screenshot(Caller caller = {});
    /// The timings of the latest frame. Passes whose result was cached are not included.
    QList<Timing> timings(Caller caller = {});
    /// The texts in the message bar, oldest first.
    QStringList messages(Caller caller = {});
    /// Empty if there is none on `topic`.
    QString message(const QString &topic, Caller caller = {});
    /// The path of the open picture; empty if it has no file.
    QString openFile(Caller caller = {});
    /// The edit, as a recipe file holds it.
    QJsonObject recipe(Caller caller = {});
    QStringList stepNames(Caller caller = {});
    /// The id of each step, which stays the same wherever the step moves.
    QStringList stepIds(Caller caller = {});
    /// -1 if there is none.
    int currentStep(Caller caller = {});
    /// The names of the devices that can be chosen.
    QStringList devices(Caller caller = {});
    /// What setParameter() sets, or the whole "mask".
    QJsonValue parameter(const QString &id, Caller caller = {});
    /// The text of a label, field, button or combo box; or a list's, with tabs between cells and a line for each row.
    QString text(const QString &name, Caller caller = {});
    /// The first row of a list that has this text. Fails if there is none.
    int findRow(const QString &name, const QString &text, Caller caller = {});
    /// Also false if no control has this name.
    bool isShown(const QString &name, Caller caller = {});
    /// These two take a visible control or an action, and fail for any other name.
    bool isEnabled(const QString &name, Caller caller = {});
    bool isChecked(const QString &name, Caller caller = {});
    /// A visible control, or the main window for the name "window".
    QWidget *widget(const QString &name, Caller caller = {});

    /// Fails unless the pictures have the same size, and no value differs by more than `tolerance` 8-bit levels. Colors
    /// are weighted by their alpha. A failure writes both pictures, their difference and a screenshot.
    bool compare(const QImage &actual, const QImage &expected, int tolerance = 1, Caller caller = {});
    /// Fails unless the edit is the one in a recipe file, and names the first difference. The ids of steps do not
    /// count, and files in the throwaway folder are named relative to it. Numbers may differ by 0.001, or above 1 by
    /// that share. A stroke may have other points along the same line.
    bool compareEdit(const QString &recipeFile, Caller caller = {});

    /// The reason for the latest failure; empty if there has been none.
    QString failure() const;

#ifdef PIXKILN_TESTKIT_OLD_CALLS
    PIXKILN_TESTKIT_OLD_CALLS
#endif

    /// Not for tests.
    class Private;

private:
    std::unique_ptr<Private> m_private;
};

} // namespace pixkiln::testkit
