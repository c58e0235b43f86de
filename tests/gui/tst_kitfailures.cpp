// How the test kit fails: with the reason and the test's line, and without hanging.

#include "gui/kitfixtures.h"

#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>

using namespace pixkiln;
using namespace std::chrono_literals;
using test::json;

namespace {

/// How a failure gives a line of this file.
QString here(int line)
{
    return QStringLiteral("tst_kitfailures.cpp:%1: ").arg(line);
}

} // namespace

class KitFailuresTest : public test::KitRig
{
    Q_OBJECT

private Q_SLOTS:
    void init() { makeDriver(); }
    void cleanup() { m_app.reset(); }

    void failsWithTheReason()
    {
        testkit::Driver &app = *m_app;
        app.setFailureFolder(app.path("failures"));
        EXPECT_FAILURE(app.undo(), "not running");
        app.start();
        EXPECT_FAILURE(app.waitForPicture(), "no picture is open");
        EXPECT_FAILURE(app.open(app.path("absent.png")), "absent.png");
        app.open(m_photo);
        EXPECT_FAILURE(app.undo(), "toolBar.undo is disabled");
        EXPECT_FAILURE(app.addFilter("blur"), "no filter, look or preset");
        app.addFilter("gamma");
        EXPECT_FAILURE(app.setParameter("gama", 2), "step0.gamma.value");
        EXPECT_FAILURE(app.setParameter("gamma", 1e9), "above max");
        app.addFilter("test.broken");
        EXPECT_FAILURE(app.waitForPicture(), "filter.cl:1");
        app.trigger("new");
        EXPECT_FAILURE(app.undo(), "the dialog new is in the way");
        app.setTimeLimit(10ms);
        EXPECT_FAILURE(!app.waitForMessage("never").isEmpty(), "waited 0.01 s");
        app.setTimeLimit(4min);
        app.click("new.cancel");
        app.trigger("quit");
        QVERIFY(!app.isShown("window"));
        EXPECT_FAILURE(app.addFilter("invert"), "the window has closed");
    }

    void anUnexpectedDialogFailsAndDoesNotHang()
    {
        testkit::Driver &app = *m_app;
        app.setFailureFolder(app.path("failures"));
        QVERIFY(app.start());
        EXPECT_FAILURE(app.click("welcome.open"), "unexpected dialog \"Open\"");
        app.answerConfirmation(true);
        EXPECT_FAILURE(app.trigger("openFolder"), "answerFiles");
        app.answerFiles({});
        app.click("welcome.open");
        QCOMPARE(app.questions(), QStringList({"Open", "Open folder", "Open"}));

        auto *button = qobject_cast<QAbstractButton *>(app.widget("welcome.open"));
        QVERIFY(button);
        connect(button, &QAbstractButton::clicked, [button] { QMessageBox::information(button, "Surprise", {}); });
        app.answerFiles({});
        EXPECT_FAILURE(app.click("welcome.open"), "unexpected dialog \"Surprise\"");
    }

    void aFailureGivesTheFileAndLineOfItsCall()
    {
        testkit::Driver &app = *m_app;
        app.setFailureFolder(app.path("failures"));
        app.start({m_photo});
        // This one fails in a call that the kit makes itself.
        EXPECT_FAILURE(app.undo(), here(__LINE__) + "undo(): toolBar.undo is disabled");

        const auto helper = [&](testkit::Caller caller) { return app.trigger("absent", caller); };
        EXPECT_FAILURE(helper({}), here(__LINE__) + "trigger(absent)");
    }

    void unusedAnswersAreReportedWithTheirLines()
    {
        testkit::Driver &app = *m_app;
        app.setFailureFolder(app.path("failures"));
        app.start();
        app.answerFiles({});
        app.click("welcome.open");
        QVERIFY(app.verifyAnswersUsed());
        app.answerText("Ann");
        EXPECT_FAILURE(app.verifyAnswersUsed(), here(__LINE__ - 1) + "no dialog took the answer \"Ann\"");

        // Unless the test asks, they do not fail it.
        QTest::failOnWarning(QRegularExpression("answer"));
        app.answerConfirmation(true);
        QTest::ignoreMessage(QtInfoMsg, qPrintable(here(__LINE__ - 1) + "no dialog took the answer true"));
        m_app.reset();
    }

    void comparesAnEditAndNamesTheFirstDifference()
    {
        testkit::Driver &app = *m_app;
        app.setFailureFolder(app.path("failures"));
        app.start({m_photo});
        app.addFilter("gamma");
        app.setParameter("gamma", 2);
        app.addMask("polygon");
        app.dragOnPicture({{0.1, 0.1}, {0.9, 0.1}, {0.9, 0.9}});
        const auto edit = [&](const QByteArray &gamma, const QByteArray &points) {
            QJsonObject recipe = app.recipe(), step = recipe.value("steps")[0].toObject();
            QJsonObject mask = step["mask"].toObject();
            QJsonObject shape = mask.value("shapes")[0].toObject();
            shape["points"] = json(points);
            mask["shapes"] = QJsonArray{shape};
            step["id"] = "other";
            step["mask"] = mask;
            step["values"] = json("{'gamma': " + gamma + '}');
            recipe["steps"] = QJsonArray{step};
            return test::writeFile(app.path("edit.json"), QJsonDocument(recipe).toJson());
        };
        const QByteArray corner = "[[0.1, 0.1], [0.9, 0.1], [0.9, 0.9]]";
        QVERIFY(app.compareEdit(edit("2.001", corner)));
        EXPECT_FAILURE(app.compareEdit(edit("2.01", corner)), "steps[0].values.gamma is 2, not 2.01");
        EXPECT_FAILURE(app.compareEdit(edit("2", "[[0.1, 0.1], [0.9, 0.9]]")), "steps[0].mask.shapes[0].points is");
        EXPECT_FAILURE(app.compareEdit(edit("2", "[[0.9, 0.9], [0.9, 0.1], [0.1, 0.1]]")), "points is");
        EXPECT_FAILURE(app.compareEdit(edit("2", corner) + ".absent"), "edit.json.absent");
    }
};

QTEST_MAIN(KitFailuresTest)
#include "tst_kitfailures.moc"
