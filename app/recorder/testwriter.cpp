#include "recorder/testwriter.h"

#include "platform/atomicfile.h"
#include "testkit/copying.h"

namespace pixkiln::testkit {

namespace {

constexpr auto frame =
    R"(// Recorded with pixkiln-record. The folder @FOLDER@ has the files that this test opens and expects.
@PROBLEMS@
#include <pixkiln/testkit.h>

#include <QDir>
#include <QTest>

class @CLASS@ : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void replaysTheRecording()
    {
        const QDir here = QFileInfo(__FILE__).dir();
        pixkiln::testkit::Driver app;
@BODY@
    }
};

QTEST_MAIN(@CLASS@)
#include "@FOLDER@.moc"
)";

/// A text that is safe in a comment, where a line break would end it and a last backslash would continue it.
QString commentText(const QString &text)
{
    return text.simplified().replace(u'\\', u'/');
}

/// Runs the lines until one goes wrong, and returns how. It removes each focus() that changes nothing.
QString tryOut(QList<Line> &lines)
{
    Driver app;
    Driver::Private::of(app).isQuiet = true;
    for (auto line = lines.begin(); line != lines.end();) {
        if (const QWidget *widget = line->call == u"focus" ? app.widget(line->subject) : nullptr;
            widget && widget->hasFocus()) {
            line = lines.erase(line);
            continue;
        }
        const QString difference = line->replay ? line->replay(app) : QString();
        if (!app.failure().isEmpty() || !difference.isEmpty()) {
            const QString reason = app.failure().isEmpty() ? difference : app.failure().section(u'\n', 0, 0);
            line->comment = "The trial run failed here.";
            return "The trial run failed at `" + line->source.chopped(1) + "`: " + reason;
        }
        ++line;
    }
    return {};
}

QString bodyOf(const QList<Line> &lines)
{
    constexpr int indent = 8;
    QStringList text;
    for (qsizetype i = 0; i < lines.size(); ++i) {
        // A paragraph is a piece of work, with the checks that end it.
        const Line &line = lines[i];
        const Line before = lines.value(i - 1);
        const bool isCheck = line.kind == Line::Kind::Check;
        const bool addsStep = line.call == u"addFilter" && before.call != u"addFilter";
        if (before.call == u"start" || addsStep || isCheck != (before.kind == Line::Kind::Check))
            text << QString();
        text << wrappedStatement(line.source, indent);
        if (!line.comment.isEmpty())
            text.last() += " // " + commentText(line.comment);
    }
    return text.join(u'\n');
}

Result<> writeSource(const Recording &recording, const QStringList &problems)
{
    const QString folder = nameOfFile(recording.files.path());
    QString className;
    for (const QString &word : folder.split(u'_', Qt::SkipEmptyParts).sliced(1))
        className += word.left(1).toUpper() + word.sliced(1);
    QString notes;
    for (const QString &problem : problems)
        notes += "// - " + commentText(problem) + u'\n';
    if (!notes.isEmpty())
        notes.prepend("//\n// It does not repeat all that was done:\n");

    // The parts that hold the user's texts go in last and at once, since those might look like placeholders.
    QString source = QString(frame).replace("@FOLDER@", folder).replace("@CLASS@", className + "Test");
    source = source.replace("@PROBLEMS@", "%1").replace("@BODY@", "%2").arg(notes, bodyOf(recording.lines));
    return writeFileAtomically(recording.files.source(), source.toUtf8());
}

} // namespace

Result<QStringList> writeTest(Recording recording)
{
    QStringList problems;
    for (const Line &line : std::as_const(recording.lines)) {
        if (line.kind == Line::Kind::Gap)
            problems << "Not recorded: " + line.subject + u'.';
    }
    problems.removeDuplicates();
    // The user's work is on disk even if the trial run is interrupted.
    PK_CHECK(writeSource(
        recording, problems + QStringList("The trial run has not ended, so the expected pictures may be missing.")));
    if (const QString failure = tryOut(recording.lines); !failure.isEmpty())
        problems << failure;
    PK_CHECK(writeSource(recording, problems));
    return problems;
}

} // namespace pixkiln::testkit
