#pragma once

#include "recorder/cpptext.h"

#include <pixkiln/testkit.h>

namespace pixkiln::testkit {

/// One statement of a recorded test, both as text and as something that can be run without a compiler.
struct Line {
    enum class Kind {
        Call,
        Check,
        Gap, ///< It marks something that the user did and that no call repeats.
    };

    Kind kind = Kind::Call;
    QString call;    ///< The driver's function, such as "trigger".
    QString subject; ///< Its first argument, if that is a text; for a gap, what is missing.
    QString source;
    QString comment;
    /// Runs it, and returns how the outcome differs from the recording. The driver's own failures need not be returned.
    std::function<QString(Driver &)> replay;

    bool is(const char *name, const QString &first) const { return call == QLatin1String(name) && subject == first; }
};

/// The lines of a test, in order.
///
/// A *turn* is one click, drag or key. Some things are learned only in the course of a turn, but belong before its call
/// in the test: the answer to a dialog that it opens, or the value of a field that it takes the focus from.
class Script : public QObject
{
    Q_OBJECT

public:
    const QList<Line> &lines() const { return m_lines; }
    /// The last line; one that is no call if there is none.
    Line last() const { return m_lines.value(m_lines.size() - 1); }

    void add(const Line &line);
    /// `what` completes "Not recorded: ". The same gap twice in a row counts once.
    void addGap(const QString &what);
    Line takeLast();

    void beginTurn() { m_turnStart = m_lines.size(); }
    bool turnHasLines() const { return m_lines.size() > m_turnStart; }
    void addBeforeTurn(const Line &line);
    /// Replaces the line before the turn if that has the same call and subject, and otherwise adds `line` there.
    void amendBeforeTurn(const Line &line);

Q_SIGNALS:
    void added(const pixkiln::testkit::Line &line);

private:
    QList<Line> m_lines;
    qsizetype m_turnStart = 0;
};

/// What an argument is when the test runs. Only files differ, since each driver has its own folder.
const auto &valueIn(Driver &, const auto &argument)
{
    return argument;
}
QString valueIn(Driver &app, const File &file);
QStringList valueIn(Driver &app, const QList<File> &files);

template <typename Run, typename... Arguments>
Line makeCall(const char *name, Run run, const Arguments &...arguments)
{
    QStringList texts{cppText(arguments)...};
    texts.removeAll(QString());
    Line line{.call = name, .source = QStringLiteral("app.%1(%2);").arg(name, texts.join(", "))};
    if constexpr (std::is_same_v<std::tuple_element_t<0, std::tuple<Arguments..., void>>, QString>)
        line.subject = std::get<0>(std::tie(arguments...));
    line.replay = [=](Driver &app) {
        run(app, valueIn(app, arguments)...);
        return QString();
    };
    return line;
}

} // namespace pixkiln::testkit

/// The Line for a call of the driver: PK_CALL(trigger, action) has the source `app.trigger("undo");`, and does that.
#define PK_CALL(name, ...)                                                                                             \
    makeCall(#name, [](Driver &app, const auto &...values) { app.name(values...); } __VA_OPT__(, ) __VA_ARGS__)
