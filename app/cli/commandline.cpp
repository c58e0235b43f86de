#include "cli/commandline.h"

#include "about/dependencies.h"
#include "cli/command.h"
#include "cli/console.h"
#include "platform/terminal.h"

#include <QFileInfo>
#include <QGuiApplication>

#include <cstdio>
#include <cstring>

namespace pixkiln {
namespace {

using namespace cli;

QString versionText()
{
    QList<QStringList> rows;
    for (const Dependency &library : dependencies())
        rows.append({library.name, library.version, library.license});
    return Text::tr("pixkiln %1\nFree software under the MIT license. It uses these libraries:\n%2")
        .arg(PIXKILN_VERSION, table(rows, 2));
}

// In the functions below, `typed` holds the words that lead to a command, such as "pixkiln plugin".

QString overview(const Command &parent, const QString &typed)
{
    QList<QStringList> rows;
    for (const Command &command : parent.subcommands)
        rows.append({typed + ' ' + command.name + ' ' + command.synopsis, command.summary});
    return Text::tr("%1\n\n%2\n\n\"%3 COMMAND --help\" lists a command's options. %4")
        .arg(parent.summary, table(rows, 2), typed, parent.notes)
        .trimmed();
}

QString help(const Command &command, const QString &typed)
{
    QList<QStringList> rows;
    for (const Option &option : command.options) {
        const QString letter = option.letter ? QString("-%1, ").arg(option.letter) : QString(4, ' ');
        rows.append({letter + "--" + option.name + ' ' + option.valueName, option.help});
    }
    return Text::tr("Usage: %1 %2\n\n%3\n\n%4\n\n%5")
        .arg(typed, command.synopsis, command.summary, table(rows, 2), command.notes)
        .trimmed();
}

Result<Command> subcommand(const Command &parent, const QString &typed, const QString &name)
{
    QStringList names;
    for (const Command &command : parent.subcommands) {
        if (command.name == name)
            return command;
        names << command.name;
    }
    if (name.isEmpty())
        return wrongUsage(Text::tr("%1 needs a command: %2").arg(parent.name, names.join(", ")));
    if (name.startsWith('-'))
        return wrongUsage(Text::tr("\"%1\" is not a command; options go after one: see %2 --help").arg(name, typed));
    if (typed == parent.name && QFileInfo::exists(name))
        return wrongUsage(Text::tr("unknown command \"%1\"; to open it in the editor, write ./%1").arg(name));
    return wrongUsage(unknownName(Text::tr("command"), name, names));
}

Result<Status> dispatch(Command command, const QString &typed, const QStringList &words, const std::stop_token &stop)
{
    if (command.subcommands.empty()) {
        command.options.append({"help", {}, Text::tr("Show this help."), 'h'});
        PK_TRY(arguments, Arguments::parse(words, command.options));
        if (!arguments.has("help"))
            return command.run(arguments, stop);
        print(help(command, typed));
    } else if (words.value(0) == "--version") {
        print(versionText());
    } else if (!QStringList{"help", "--help", "-h"}.contains(words.value(0))) {
        PK_TRY(chosen, subcommand(command, typed, words.value(0)));
        return dispatch(chosen, typed + ' ' + chosen.name, words.mid(1), stop);
    } else if (words.size() > 1 && words[1] != "help" && !words[1].startsWith('-')) {
        return dispatch(command, typed, words.mid(1) << "--help", stop);
    } else {
        print(overview(command, typed));
    }
    return Status::Done;
}

/// Only a QGuiApplication has fonts. It takes longer to start, so it is made only if the edit may hold a text.
std::unique_ptr<QCoreApplication> makeApplication(const QStringList &words, int &argc, char **argv)
{
    const auto mayBringText = [](const QString &word) {
        return word.startsWith("--recipe") || word.startsWith("--watermark") || word == "--edits"
               || word.contains(".json", Qt::CaseInsensitive);
    };
    if (std::ranges::none_of(words, mayBringText))
        return std::make_unique<QCoreApplication>(argc, argv);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    QGuiApplication::setDesktopSettingsAware(false);
    // Qt looks for an optional file in XDG_RUNTIME_DIR, and warns if that is not set, as on a server.
    const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType, const QMessageLogContext &, const QString &text) {
            if (!text.contains(u"XDG_RUNTIME_DIR"))
                tell(text);
        });
    auto application = std::make_unique<QGuiApplication>(argc, argv);
    qInstallMessageHandler(usual);
    return application;
}

} // namespace

Command cli::program()
{
    return {.name = "pixkiln",
            .summary = Text::tr("Pixkiln edits photos with OpenCL filters. \"pixkiln [FILE...]\" opens the editor."),
            .notes = Text::tr("Exit status: 0 done, 1 failed, 2 wrong usage."),
            .subcommands = {
                applyCommand(),
                generateCommand(),
                mergeCommand(),
                compareCommand(),
                infoCommand(),
                rateCommand(),
                filtersCommand(),
                devicesCommand(),
                benchCommand(),
                pluginCommand(),
            }};
}

bool wantsCommandLine(int argc, char **argv)
{
    return argc > 1 && !std::strpbrk(argv[1], "./");
}

int runCommandLine(int argc, char **argv)
{
    QCoreApplication::setApplicationName("pixkiln");
    QStringList words;
    std::transform(argv + 1, argv + argc, std::back_inserter(words),
                   [](const char *word) { return QString::fromLocal8Bit(word); });
    // Qt would take some of the arguments for its own.
    int nameOnly = 1;
    const std::unique_ptr<QCoreApplication> application = makeApplication(words, nameOnly, argv);
    const Interrupt interrupt;
    const Result<Status> status = dispatch(program(), "pixkiln", words, interrupt.token());
    if (!status) {
        tell(status.error());
        return int(status.error().kind == Error::Kind::Invalid ? Status::WrongUsage : Status::Failed);
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout)) {
        tell(Text::tr("standard output cannot be written: %1").arg(qt_error_string(errno)));
        return int(Status::Failed);
    }
    return int(*status);
}

} // namespace pixkiln
