// Scripts, plugins and tests that were written for a release must go on working, so nothing that released/ lists may
// go. The window's object names are held to their list by the test "names".

#include "catalog/catalog.h"
#include "cli/command.h"
#include "cli/commandline.h"
#include "compatibility/released.h"
#include "core/base/text.h"
#include "support/support.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QRegularExpression>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

QStringList spellingsOf(const cli::Command &command, const QString &typed)
{
    QStringList found(typed);
    for (const cli::Option &option : command.options) {
        const QString value = option.valueName.isEmpty() ? QString() : " VALUE";
        found << typed + " --" + option.name + value;
        if (option.letter)
            found << typed + " -" + option.letter + value;
    }
    for (const cli::Command &subcommand : command.subcommands)
        found << spellingsOf(subcommand, typed + ' ' + subcommand.name);
    return found;
}

QStringList factsOf(const Filter &filter)
{
    QStringList found(filter.id);
    for (const Parameter &parameter : filter.parameters) {
        const QString name = filter.id + ':' + parameter.id;
        const QByteArray value = QJsonDocument(QJsonArray{parameter.defaultValue}).toJson(QJsonDocument::Compact);
        QString line = name + '=' + value.sliced(1).chopped(1) + ' ' + parameterTypeNames()[int(parameter.type)];
        if (parameter.isNumber())
            line += " from " + numberText(parameter.min) + " to " + numberText(parameter.max);
        found << line;
        for (const Parameter::Choice &choice : parameter.choices)
            found << name + " may be " + choice.id;
    }
    return found;
}

} // namespace

#define CHECK_RELEASED(name, present)                                                                                  \
    do {                                                                                                               \
        const QString differences = differenceFromRelease(name, present);                                              \
        QVERIFY2(differences.isEmpty(), qPrintable(differences));                                                      \
    } while (false)

class InterfaceTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void everyCommandAndOptionStays() { CHECK_RELEASED("commands", spellingsOf(cli::program(), "pixkiln")); }

    void everyFilterKeepsItsParametersAndTheirDefaults()
    {
        QStringList present;
        for (const FilterPtr &filter : Catalog::load().sorted())
            present << factsOf(*filter);
        CHECK_RELEASED("filters", present);
    }

    void theHeaderKeepsItsFunctionsMacrosAndPlainTypes()
    {
        const QRegularExpression comment("//.*");
        const QRegularExpression declaration("^(?|PK_INLINE (\\w+ (?!pk_)\\w+\\([^)]*\\))"
                                             "|#define ((?!PK_)\\w+(?:\\([^)]*\\))?)"
                                             "|typedef (struct \\{[^}]*\\} (?:Hsl|Pixel|Point|Rect|Place));)",
                                             QRegularExpression::MultilineOption);
        QStringList present;
        for (const QFileInfo &file : QDir(sourcePath("kernels/header")).entryInfoList({"*.cl"})) {
            const QString text = QString::fromUtf8(readFile(file.filePath())).remove(comment);
            for (const QRegularExpressionMatch &match : declaration.globalMatch(text))
                present << match.captured(1).simplified();
        }
        CHECK_RELEASED("header", present);
    }

    void theTestKitKeepsItsSymbols()
    {
        QProcess nm;
        nm.start(qEnvironmentVariable("NM", "nm"),
                 {"--dynamic", "--defined-only", "--demangle", "--format=just-symbols",
                  QCoreApplication::applicationDirPath() + "/../lib/libpixkiln-testkit.so.0"});
        QVERIFY2(nm.waitForFinished(-1) && nm.exitCode() == 0, nm.readAllStandardError());
        CHECK_RELEASED("testkit", QString(nm.readAllStandardOutput()).split(u'\n', Qt::SkipEmptyParts));
    }
};

QTEST_GUILESS_MAIN(InterfaceTest)
#include "tst_interface.moc"
