// Follows docs/plugins.md from top to bottom, and holds the results against what it says.

#include "program.h"
#include "support/reference.h"

#include <QJsonArray>
#include <QRegularExpression>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

QString tutorial()
{
    return readFile(sourcePath("docs/plugins.md"));
}

} // namespace

class TutorialTest : public ProgramTest
{
    Q_OBJECT

    Outcome run(const QString &commands) const { return shell("set -e; export XDG_DATA_HOME=$PWD/data\n" + commands); }
    Picture photo() const { return magickRead(path("photo.jpg")); }

private Q_SLOTS:
    /// A block under a file's name is that file. Commands run without a warning, unless one is shown.
    void initTestCase()
    {
        enterNewFolder();
        savePicture("photo.jpg", {64, 48});
        const QRegularExpression block("(?:`([^`\\n]+)`\\n)?```(\\w+)\\n(.*?)```",
                                       QRegularExpression::DotMatchesEverythingOption);
        for (const QRegularExpressionMatch &match : block.globalMatch(tutorial())) {
            const QString text = match.captured(3);
            if (match.hasCaptured(1)) {
                writeFile(path(match.captured(1)), text.toUtf8());
                continue;
            }
            const bool showsMessages = match.captured(2) == "console";
            const Outcome outcome = run(showsMessages ? text.section('\n', 0, 0).mid(2) : text);
            QVERIFY2(outcome.status == 0, qPrintable(text + outcome.out + outcome.messages));
            if (showsMessages) {
                for (const QString &part : text.section('\n', 1).split(u'…'))
                    PK_MENTIONS(outcome.messages, part);
            } else {
                QVERIFY2(!(outcome.messages + outcome.out).contains("warning"), qPrintable(text + outcome.messages));
            }
        }
    }

    void warmShiftsRedAndBlue()
    {
        const Picture source = photo();
        PK_COMPARE_PICTURES(magickRead(path("first.png")),
                            source.mapped([](const Color &c) {
                                      return c + Color{0.1, 0, -0.1, 0};
                                  })
                                .toImage(),
                            1);
        const Picture warmed(source.size(), [&](int x, int y) {
            const double away = std::hypot((x + 0.5) / source.width(), (y + 0.5) / source.height());
            return source.at(x, y) + Color{0.2, 0, -0.2, 0} * std::max(1 - away, 0.);
        });
        PK_COMPARE_PICTURES(magickRead(path("warm.png")), warmed.toImage(), 1);
        QCOMPARE(read("installed.png"), read("warm.png"));
    }

    void smearMixesBothSides()
    {
        const Picture source = photo();
        const Picture smeared(source.size(), [&](int x, int y) {
            return source.at(x, y) * 0.5 + (source.at(x - 2, y) + source.at(x + 2, y)) * 0.25;
        });
        PK_COMPARE_PICTURES(magickRead(path("smear.png")), smeared.toImage(), 1);
    }

    void glowIsTheLighterOfPictureAndBlur()
    {
        const Picture source = photo(), soft = source.gaussian(3);
        const Picture lighter(source.size(), [&](int x, int y) {
            const Color a = source.at(x, y), b = soft.at(x, y);
            return Color{std::max(a.r, b.r), std::max(a.g, b.g), std::max(a.b, b.b), 1};
        });
        PK_COMPARE_PICTURES(magickRead(path("glow.png")), lighter.toImage(), 1);
    }

    void importedKernelCutsAtItsThreshold()
    {
        PK_SUCCEEDS(run("pixkiln apply photo.jpg -o imported.png -f ./cut:threshold=100,order=rgba"));
        QCOMPARE(read("imported.png"), read("cut.png"));
        const Picture cut =
            photo().mapped([](const Color &c) { return eachChannel(c, [&](double) { return gray(c) > 100. / 255; }); });
        QCOMPARE_LT(difference(magickRead(path("cut.png")), cut.toImage()).mean, 0.5);
    }

    void tableListsEveryCheck()
    {
        const QJsonArray checks = run("pixkiln plugin check warm --json --device 0").json()["checks"].toArray();
        QStringList rows, names;
        for (const QRegularExpressionMatch &match : QRegularExpression("\\n\\| `(\\w+)` \\|").globalMatch(tutorial()))
            rows << match.captured(1);
        for (const QJsonValue check : checks) {
            names << check["check"].toString();
            QVERIFY(names.last() != "expected" || check["verdict"] == "passed");
        }
        QCOMPARE(rows, names);
    }
};

QTEST_GUILESS_MAIN(TutorialTest)
#include "tst_tutorial.moc"
