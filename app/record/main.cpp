// pixkiln-record: starts the editor, and writes what the user does in it as a Qt Test.

#include "core/base/text.h"
#include "recorder/testwriter.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QStandardPaths>

#include <cstdio>

using namespace pixkiln;
using namespace pixkiln::testkit;

namespace {

enum ExitStatus { Complete, Failed, Misused, Incomplete };

void say(const QString &text)
{
    std::fprintf(stderr, "%s\n", qUtf8Printable(text));
}

/// It needs no display, and exits for --help and --version.
std::optional<Recorder::Options> readOptions(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    QCoreApplication::setApplicationVersion(QStringLiteral(PIXKILN_VERSION));
    QCommandLineParser parser;
    parser.setApplicationDescription(Text::tr("Starts Pixkiln, and writes what you do in it as a Qt Test."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"plugins", Text::tr("Also load the plugins in <folder>. May be repeated."), "folder"});
    parser.addPositionalArgument("tst_NAME.cpp", Text::tr("The test to write."));
    parser.addPositionalArgument("files", Text::tr("Pictures or a folder to start with."), "[files...]");
    const bool parses = parser.parse(QCoreApplication::arguments());
    if (parses)
        parser.process(application);
    const QStringList words = parser.positionalArguments();
    if (!parses || words.isEmpty()) {
        say("pixkiln-record: "
            + (parses ? Text::tr("name the test to write, as in: pixkiln-record tst_job.cpp photo.jpg")
                      : parser.errorText()));
        return std::nullopt;
    }
    return Recorder::Options{words.first(), words.sliced(1), parser.values("plugins")};
}

Result<Recording> record(int argc, char **argv, const Recorder::Options &options)
{
    const QApplication application(argc, argv);
    Driver app;
    Driver::Private::of(app).isQuiet = true;
    Prompts dialogs;
    PK_TRY(recorder, Recorder::start(app, dialogs, options));
    say(Text::tr("Recording. Close the window to write the test."));
    QApplication::exec();
    return recorder->finish();
}

/// The trial run has no window on the screen, so that the user's mouse cannot disturb it. CI runs tests that way too.
Result<QStringList> write(char **argv, const Recording &recording)
{
    say(Text::tr("Trying the test…"));
    qputenv("QT_QPA_PLATFORM", "offscreen");
    int argc = 1;
    const QApplication application(argc, argv);
    return writeTest(recording);
}

} // namespace

int main(int argc, char **argv)
{
    const std::optional<Recorder::Options> options = readOptions(argc, argv);
    if (!options)
        return Misused;
    // A driver would otherwise compile every kernel anew.
    qputenv("XDG_CACHE_HOME",
            QFile::encodeName(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation)));

    const Result<QStringList> problems =
        record(argc, argv, *options).and_then([&](const Recording &recording) { return write(argv, recording); });
    if (!problems) {
        say("pixkiln-record: " + problems.error().message);
        return Failed;
    }
    if (problems->isEmpty()) {
        say(Text::tr("Wrote %1, which passed its trial run.").arg(options->source));
        return Complete;
    }
    say(Text::tr("Wrote %1, but it does not repeat all that you did:").arg(options->source));
    for (const QString &problem : *problems)
        say("- " + problem);
    return Incomplete;
}
