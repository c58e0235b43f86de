#include "cli/commandline.h"

#include "cli/command.h"
#include "cli/console.h"
#include "cli/terminal.h"

#include <QFileInfo>

#include <cstdio>
#include <cstring>

namespace pixkiln {
namespace {

using namespace cli;

QString overview(const QList<Command> &commands)
{
    QList<QStringList> rows{{"pixkiln [FILE...]", Text::tr("Opens the editor.")}};
    for (const Command &command : commands)
        rows.append({"pixkiln " + command.name + ' ' + command.synopsis, command.summary});
    return Text::tr(
               "Pixkiln edits photos with OpenCL filters.\n\n%1\n\n"
               "\"pixkiln COMMAND --help\" lists a command's options. Exit status: 0 done, 1 failed, 2 wrong usage.")
        .arg(table(rows, 2));
}

QString help(const Command &command)
{
    QList<QStringList> rows;
    for (const Option &option : command.options) {
        const QString letter = option.letter ? QString("-%1, ").arg(option.letter) : QString(4, ' ');
        rows.append({letter + "--" + option.name + ' ' + option.valueName, option.help});
    }
    return Text::tr("Usage: pixkiln %1 %2\n\n%3\n\n%4\n\n%5")
        .arg(command.name, command.synopsis, command.summary, table(rows, 2), command.notes)
        .trimmed();
}

Result<Status> dispatch(QStringList words, const std::stop_token &stop)
{
    const QList<Command> commands{applyCommand(), generateCommand(), compareCommand(), filtersCommand(),
                                  devicesCommand()};
    QString name = words.takeFirst();
    if (name == "--version") {
        print(QStringLiteral("pixkiln " PIXKILN_VERSION));
        return Status::Done;
    }
    if (name == "--help" || name == "-h" || name == "help") {
        if (words.isEmpty()) {
            print(overview(commands));
            return Status::Done;
        }
        name = words.first();
        words = QStringList{"--help"};
    }

    const auto found = std::ranges::find(commands, name, &Command::name);
    if (found == commands.end()) {
        if (name.startsWith('-'))
            return wrongUsage(Text::tr("\"%1\" is not a command; options go after one: see pixkiln --help").arg(name));
        if (QFileInfo::exists(name))
            return wrongUsage(Text::tr("unknown command \"%1\"; to open it in the editor, write ./%1").arg(name));
        QStringList names;
        std::ranges::transform(commands, std::back_inserter(names), &Command::name);
        return wrongUsage(unknownName(Text::tr("command"), name, names));
    }

    Command command = *found;
    command.options.append({"help", {}, Text::tr("Show this help."), 'h'});
    PK_TRY(arguments, Arguments::parse(words, command.options));
    if (!arguments.has("help"))
        return command.run(arguments, stop);
    print(help(command));
    return Status::Done;
}

} // namespace

bool wantsCommandLine(int argc, char **argv)
{
    return argc > 1 && !std::strpbrk(argv[1], "./");
}

int runCommandLine(int argc, char **argv)
{
    QCoreApplication::setApplicationName("pixkiln");
    const QCoreApplication application(argc, argv);
    const Interrupt interrupt;
    const Result<Status> status = dispatch(QCoreApplication::arguments().mid(1), interrupt.token());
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
