// pixkiln-manual TEMPLATE OUT fills in @VERSION@, @MAN_COMMANDS@ and @BASH_COMMANDS@ from the command table.

#include "cli/command.h"
#include "cli/commandline.h"
#include "cli/console.h"
#include "core/base/limits.h"
#include "platform/files.h"

#include <QSaveFile>

using namespace pixkiln;
using namespace pixkiln::cli;

namespace {

QString roff(QString text)
{
    text.replace('\\', "\\e").replace('-', "\\-").replace('"', "\\(dq").replace('\'', "\\(aq");
    QString escaped;
    for (const char32_t character : text.toUcs4())
        escaped += character < 128 ? QString(QChar(character)) : QString::asprintf("\\[u%04X]", unsigned(character));
    // A line that starts with a dot would be a request.
    return "\\&" + escaped.replace('\n', "\n\\&");
}

QStringList spellings(const Option &option)
{
    return option.letter ? QStringList{QString('-') + option.letter, "--" + option.name}
                         : QStringList{"--" + option.name};
}

// Below, `typed` is the words that lead to a command, such as "pixkiln plugin".

QStringList manLines(const Command &command, const QString &typed)
{
    QStringList lines;
    if (command.subcommands.empty())
        lines << ".SS " + roff(typed + ' ' + command.synopsis) << roff(command.summary);
    for (const Option &option : command.options) {
        const QString value = option.valueName.isEmpty() ? QString() : " \\fI" + roff(option.valueName);
        lines << ".TP"
              << "\\fB" + roff(spellings(option).join(", ")) + value + "\\fR" << roff(option.help);
    }
    if (command.subcommands.empty() && !command.notes.isEmpty())
        lines << ".PP" << roff(command.notes);
    for (const Command &subcommand : command.subcommands)
        lines << manLines(subcommand, typed + ' ' + subcommand.name);
    return lines;
}

QStringList bashLines(const Command &command, const QString &typed)
{
    QStringList names, options{"--help"}, valued, below;
    for (const Command &subcommand : command.subcommands) {
        names << subcommand.name;
        below << bashLines(subcommand, typed + ' ' + subcommand.name);
    }
    for (const Option &option : command.options) {
        options << "--" + option.name;
        if (!option.valueName.isEmpty())
            valued << spellings(option);
    }
    return QStringList(QString("    '%1') commands='%2' options='%3' valued='%4' ;;")
                           .arg(typed, names.join(' '), options.join(' '), valued.join(' ')))
           + below;
}

Result<> fill(const QString &from, const QString &to)
{
    PK_TRY(text, readSmallFile(from, limits::pluginFileBytes));
    const Command root = program();
    text.replace("@VERSION@", PIXKILN_VERSION)
        .replace("@MAN_COMMANDS@", manLines(root, root.name).join('\n').toUtf8())
        .replace("@BASH_COMMANDS@", bashLines(root, root.name).join('\n').toUtf8());
    QSaveFile file(to);
    if (!file.open(QIODevice::WriteOnly) || file.write(text) < 0 || !file.commit())
        return fail(Error::Kind::File, to + ": " + file.errorString());
    return {};
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList words = QCoreApplication::arguments();
    const Result<> done =
        words.size() == 3 ? fill(words[1], words[2]) : wrongUsage("usage: pixkiln-manual TEMPLATE OUT");
    if (!done)
        tell(done.error());
    return done ? 0 : 1;
}
