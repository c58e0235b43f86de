#include "bundles/templates.h"
#include "cli/command.h"
#include "cli/commandline.h"
#include "cli/program.h"

#include <QDirIterator>
#include <QRegularExpression>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

/// Each command that runs, by the words that lead to it.
QMap<QString, cli::Command> leaves(const cli::Command &command, const QString &typed)
{
    QMap<QString, cli::Command> found;
    if (command.subcommands.empty())
        found[typed] = command;
    for (const cli::Command &subcommand : command.subcommands)
        found.insert(leaves(subcommand, typed + ' ' + subcommand.name));
    return found;
}

/// The headings of a Markdown page, as links spell them.
QStringList anchorsOf(const QString &page)
{
    QStringList anchors = QString(readFile(page)).toLower().split(u'\n').filter(QRegularExpression("^#+ "));
    return anchors.replaceInStrings(QRegularExpression("^#+ |[^\\w -]"), "").replaceInStrings(" ", "-");
}

QString buildFolder()
{
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/..");
}

} // namespace

/// Installs the build once, moves the tree to "my tree", and works with that alone.
class InstalledTest : public ProgramTest
{
    Q_OBJECT

    Outcome installed(const QString &command) const
    {
        return shell("export PATH=\"$PWD/my tree/bin:$PATH\"; " + command);
    }

    /// What bash offers for the last word of `line`.
    QStringList completions(const QString &line) const
    {
        writeFile(path("complete.bash"), ". 'my tree/share/bash-completion/completions/pixkiln'\n"
                                         "COMP_WORDS=(\"$@\") COMP_CWORD=$(($# - 1))\n"
                                         "_pixkiln pixkiln \"${@: -1}\" \"${@: -2:1}\"\n"
                                         "echo \"${COMPREPLY[*]}\"\n");
        return QString(installed("bash complete.bash " + line).out).trimmed().split(' ', Qt::SkipEmptyParts);
    }

private Q_SLOTS:
    void initTestCase()
    {
        enterNewFolder();
        PK_SUCCEEDS(shell("cmake --install '" + buildFolder() + "' --prefix first && mv first 'my tree'"));
    }

    void nothingLeadsBackToTheBuild()
    {
        const QDir::Filters everything = QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot;
        for (QDirIterator entries(path("my tree"), everything, QDirIterator::Subdirectories); entries.hasNext();) {
            const QFileInfo entry = entries.nextFileInfo();
            QVERIFY2(entry.canonicalFilePath().startsWith(QDir(path("my tree")).canonicalPath()),
                     qPrintable(entry.filePath()));
        }
        const QStringList paths{buildFolder(), sourcePath("app"), path("first")};
        const Outcome mentions = shell("grep -rlIF -e '" + paths.join("' -e '") + "' 'my tree'");
        QCOMPARE(mentions.out, "");
        QCOMPARE(mentions.status, 1); // An error of grep's gives 2.
        const Outcome loaded = shell("ldd 'my tree'/bin/*");
        PK_SUCCEEDS(loaded);
        // A build from conda-forge does need that environment's libraries, as docs/installing.md says.
        QVERIFY2(!QString(loaded.out).remove(buildFolder() + "/conda/").contains(buildFolder()), loaded.out);
    }

    void hasEveryDataFileOfTheBuild()
    {
        const Outcome differences = shell("diff -r '" + buildFolder() + "/share/pixkiln' 'my tree/share/pixkiln'");
        QVERIFY2(differences.status == 0, differences.out);
    }

    void filtersAndComparesPictures()
    {
        saveFlat("in.png", 0xff204060);
        saveFlat("expected.png", 0xffdfbf9f);
        PK_SUCCEEDS(installed("pixkiln apply in.png -o out.png -f invert"));
        QCOMPARE(read("out.png"), read("expected.png"));
        const Outcome compared = installed("pixkiln compare out.png expected.png --json");
        PK_SUCCEEDS(compared);
        QVERIFY(compared.json()["identical"].toBool());
    }

    void aNewPluginPassesItsOwnTests()
    {
        PK_SUCCEEDS(installed("pixkiln plugin new glow --with-gui-test"));
        // A new function needs no listing. The language is C++17, as the tests for release 0.1.0 may be.
        const QString test = path("glow/gui-test/tst_plugin.cpp");
        writeFile(test,
                  readFile(test).replace("Q_SLOTS:", "Q_SLOTS: void isNew() { QCOMPARE(__cplusplus, 201703L); }"));
        const Outcome tested = installed("make -C glow && CXXFLAGS=-std=c++17 glow/gui-test/ci.sh");
        QVERIFY2(tested.status == 0, qPrintable(tested.out + tested.messages));
        PK_MENTIONS(shell("cat glow/build/gui-test/results.xml").out, "tests=\"4\"");
        PK_MENTIONS(shell("grep Pixkiln_DIR glow/build/gui-test/CMakeCache.txt").out, "/my tree/");

        // The same tests fail for a plugin that does nothing.
        writeFile(path("glow/filter.cl"), "Pixel tint(Pixel p, Place at, Params k) { return p; }\n");
        const Outcome idle = installed("glow/gui-test/ci.sh");
        QVERIFY(idle.status != 0);
        PK_MENTIONS(idle.out, "2 tests failed out of 4");
    }

    void aProjectForAnOlderVersionFindsThisOne()
    {
        writeFile(path("older/CMakeLists.txt"), "cmake_minimum_required(VERSION 3.22)\nproject(Older CXX)\n"
                                                "find_package(Pixkiln 0.0.1 REQUIRED)\n");
        PK_SUCCEEDS(installed("cmake -S older -B older/build"));
    }

    void everyLinkOfTheManualLeadsSomewhere()
    {
        const QRegularExpression link("\\]\\((?!https:)([^)#]*)#?([^)]*)\\)");
        int links = 0;
        for (QDirIterator pages(path("my tree/share/doc"), {"*.md"}, QDir::Files, QDirIterator::Subdirectories);
             pages.hasNext();) {
            const QFileInfo page = pages.nextFileInfo();
            for (const QRegularExpressionMatch &match : link.globalMatch(readFile(page.filePath()))) {
                const QString file = match.captured(1), anchor = match.captured(2);
                const QString target = file.isEmpty() ? page.filePath() : page.dir().filePath(file);
                QVERIFY2(QFileInfo::exists(target) && (anchor.isEmpty() || anchorsOf(target).contains(anchor)),
                         qPrintable(page.fileName() + ": " + match.captured()));
                ++links;
            }
        }
        QCOMPARE_GT(links, 100);
    }

    void theManualPageHasEveryCommandAndOption()
    {
        PK_NEEDS_PROGRAM("man");
        const Outcome page = shell("MANWIDTH=200 LC_ALL=C.UTF-8 man --warnings -l 'my tree/share/man/man1/pixkiln.1'");
        PK_SUCCEEDS(page);
        QCOMPARE(page.messages, "");
        const auto commands = leaves(cli::program(), "pixkiln");
        for (const auto &[typed, command] : commands.asKeyValueRange()) {
            const QString section =
                QString(page.out).section("\n   " + typed + ' ', 1).section(QRegularExpression("\n {0,3}\\S"), 0, 0);
            PK_MENTIONS(section.simplified(), command.summary);
            for (const cli::Option &option : command.options)
                PK_MENTIONS(section, "--" + option.name);
        }
    }

    void bashCompletesCommandsOptionsAndFilters()
    {
        QCOMPARE(completions("pixkiln ap"), {"apply"});
        QCOMPARE(completions("pixkiln plugin pac"), {"pack"});
        QCOMPARE(completions("pixkiln plugin new glow --k"), {"--kind"});
        QCOMPARE(completions("pixkiln apply a.jpg -f gaussian-b"), {"gaussian-blur"});
        QCOMPARE(completions("pixkiln filters inver"), {"invert"});
        QCOMPARE(completions("pixkiln apply a.jpg --format w"), {"webp"});
        QCOMPARE(completions("pixkiln plugin new glow --kind ''"), templateKinds());
        // These are left to file names.
        QCOMPARE(completions("pixkiln apply a.jpg -o ''"), {});
        QCOMPARE(completions("pixkiln a.jpg ap"), {});
    }

    void theDesktopFilesAreValid()
    {
        PK_NEEDS_PROGRAM("desktop-file-validate");
        PK_NEEDS_PROGRAM("update-mime-database");
        const Outcome entry = shell("desktop-file-validate 'my tree'/share/applications/*");
        PK_SUCCEEDS(entry);
        QCOMPARE(entry.out, "");
        const Outcome metainfo = shell("appstreamcli validate --no-net 'my tree'/share/metainfo/*");
        QVERIFY2(metainfo.status == 0, metainfo.out);
        PK_SUCCEEDS(shell("update-mime-database 'my tree/share/mime'"));
        const QByteArray globs = shell("cat 'my tree/share/mime/globs2'").out;
        PK_MENTIONS(globs, "application/x-pixkiln-plugin+zip:*.pkf");
        PK_MENTIONS(globs, "application/x-pixkiln-recipe+json:*.pixkiln.json");
    }
};

QTEST_GUILESS_MAIN(InstalledTest)
#include "tst_installed.moc"
