// Tests that were compiled against release 0.1.0 link to calls that take no Caller. This file alone declares those, and
// passes each on to today's call. Its list never changes: a new call takes a Caller from the start.

// clang-format off
#define PK_OLD_CALLS(CALL) \
    CALL(bool, addFilter, (const QString &idOrName), idOrName) \
    CALL(bool, addMask, (const QString &shape), shape) \
    CALL(void, answerConfirmation, (bool yes), yes) \
    CALL(void, answerFiles, (const QStringList &paths), paths) \
    CALL(void, answerText, (const QString &text), text) \
    CALL(QImage, canvas, ()) \
    CALL(bool, choose, (const QString &name, const QString &text), name, text) \
    CALL(bool, chooseDevice, (const QString &device), device) \
    CALL(bool, click, (const QString &name), name) \
    CALL(bool, clickRow, (const QString &name, int row, Qt::KeyboardModifiers modifiers), name, row, modifiers) \
    CALL(QColor, colorAt, (QPointF place), place) \
    CALL(bool, compare, (const QImage &actual, const QImage &expected, int tolerance), actual, expected, tolerance) \
    CALL(int, currentStep, ()) \
    CALL(QStringList, devices, ()) \
    CALL(bool, doubleClick, (const QString &name), name) \
    CALL(bool, drag, (const QString &name, const QList<QPoint> &points, Qt::KeyboardModifiers modifiers), name, points, modifiers) \
    CALL(bool, dragHandle, (const QString &id, QPointF place), id, place) \
    CALL(bool, dragOnPicture, (const QList<QPointF> &places, Qt::KeyboardModifiers modifiers), places, modifiers) \
    CALL(bool, dragSlider, (const QString &name, double fraction), name, fraction) \
    CALL(bool, dragSplit, (double fraction), fraction) \
    CALL(bool, drop, (const QStringList &paths), paths) \
    CALL(bool, dropAsLayer, (const QString &path), path) \
    CALL(bool, enter, (const QString &name, const QString &text), name, text) \
    CALL(bool, exportPicture, (const QString &path), path) \
    CALL(int, findRow, (const QString &name, const QString &text), name, text) \
    CALL(bool, groupSteps, (const QList<int> &steps), steps) \
    CALL(bool, hold, (const QString &key), key) \
    CALL(bool, hover, (QPointF place), place) \
    CALL(bool, hoverRow, (const QString &name, int row), name, row) \
    CALL(bool, installBundle, (const QString &path), path) \
    CALL(bool, isChecked, (const QString &name), name) \
    CALL(bool, isEnabled, (const QString &name), name) \
    CALL(bool, isShown, (const QString &name), name) \
    CALL(QString, message, (const QString &topic), topic) \
    CALL(QStringList, messages, ()) \
    CALL(bool, moveStep, (int from, int to), from, to) \
    CALL(bool, moveStepInto, (int step, int group), step, group) \
    CALL(bool, open, (const QString &path), path) \
    CALL(QString, openFile, ()) \
    CALL(QJsonValue, parameter, (const QString &id), id) \
    CALL(bool, paste, (const QString &text), text) \
    CALL(bool, pickColor, (const QString &id, QPointF place), id, place) \
    CALL(bool, press, (const QString &keys), keys) \
    CALL(bool, quit, ()) \
    CALL(QJsonObject, recipe, ()) \
    CALL(bool, redo, ()) \
    CALL(bool, release, (const QString &key), key) \
    CALL(QImage, result, ()) \
    CALL(bool, rightClickRow, (const QString &name, int row), name, row) \
    CALL(QImage, screenshot, ()) \
    CALL(bool, selectStep, (int step), step) \
    CALL(bool, setGroupOpen, (int group, bool open), group, open) \
    CALL(bool, setParameter, (const QString &id, const QJsonValue &value), id, value) \
    CALL(bool, setStepEnabled, (int step, bool enabled), step, enabled) \
    CALL(bool, start, (const QStringList &files), files) \
    CALL(QStringList, stepIds, ()) \
    CALL(QStringList, stepNames, ()) \
    CALL(QString, text, (const QString &name), name) \
    CALL(QList<Timing>, timings, ()) \
    CALL(bool, trigger, (const QString &action), action) \
    CALL(bool, turnWheel, (QPointF place, int notches), place, notches) \
    CALL(bool, type, (const QString &text), text) \
    CALL(bool, undo, ()) \
    CALL(QStringList, waitForExport, ()) \
    CALL(QString, waitForMessage, (const QString &topic), topic) \
    CALL(QStringList, waitForMistakes, ()) \
    CALL(bool, waitForPhotos, ()) \
    CALL(bool, waitForPicture, ()) \
    CALL(QString, waitForProblem, ()) \
    CALL(bool, waitUntil, (const std::function<bool()> &condition), condition) \
    CALL(bool, waitUntilSaved, ()) \
    CALL(QWidget *, widget, (const QString &name), name)
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses): these make declarations
#define PK_DECLARE(Type, name, parameters, ...) Type name parameters;
#define PK_DEFINE(Type, name, parameters, ...)                                                                         \
    Type Driver::name parameters                                                                                       \
    {                                                                                                                  \
        return name(__VA_ARGS__ __VA_OPT__(, ) Caller({}, nullptr, 0));                                                \
    }
// NOLINTEND(bugprone-macro-parentheses)

#define PIXKILN_TESTKIT_OLD_CALLS PK_OLD_CALLS(PK_DECLARE)
#include <pixkiln/testkit.h>

namespace pixkiln::testkit {

PK_OLD_CALLS(PK_DEFINE)

} // namespace pixkiln::testkit
