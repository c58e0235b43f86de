// Walks the window in each of its states: every control must have a name of its own that docs/object-names.md lists,
// and a name and a role for screen readers.

#include "compatibility/released.h"
#include "support/support.h"

#include <pixkiln/testkit.h>

#include <QAbstractButton>
#include <QAccessible>
#include <QApplication>
#include <QMenu>
#include <QPushButton>
#include <QRegularExpression>
#include <QTest>

using namespace pixkiln;

namespace {

/// Whether a user works `widget`, and not as a mere part of another control.
bool isControl(const QWidget &widget)
{
    for (const char *whole : {"QAbstractSpinBox", "QComboBox", "QLineEdit", "QTabBar", "QHeaderView"}) {
        if (widget.parentWidget()->inherits(whole))
            return false;
    }
    return !widget.inherits("QHeaderView")
           && ((widget.focusPolicy() & Qt::TabFocus) || qobject_cast<const QAbstractButton *>(&widget));
}

/// Whether a screen reader is told what kind of thing `widget` is. Qt calls any widget that it does not know a client.
bool hasRole(QWidget *widget)
{
    const QAccessibleInterface *spoken = QAccessible::queryAccessibleInterface(widget);
    return spoken && spoken->role() != QAccessible::Client && spoken->role() != QAccessible::NoRole;
}

} // namespace

class NamesTest : public QObject
{
    Q_OBJECT

    testkit::Driver app;
    QSet<QString> m_documented; ///< The words in code spans, without their numbers.
    QStringList m_met;          ///< The names that the walks have met.

    static QStringList wordsOf(const QString &text)
    {
        return text.split(QRegularExpression("[^A-Za-z-]+"), Qt::SkipEmptyParts);
    }

    /// What is wrong with the names of the controls that show, and of all menu items.
    QString faults()
    {
        const QWidget *window = app.widget("window");
        if (!window)
            return "no window";
        const QJsonArray steps = app.recipe().value("steps").toArray();
        QSet<QString> known = m_documented, taken;
        for (const auto &step : steps) {
            for (const QString &word : wordsOf(step.toObject().value("values").toObject().keys().join(u' ')))
                known.insert(word);
        }

        QStringList found;
        const auto check = [&](const QObject &object, const QString &spoken) {
            const QString name = object.objectName();
            const QString who = QStringLiteral("%1 \"%2\" (%3)").arg(object.metaObject()->className(), name, spoken);
            if (name.isEmpty() || spoken.isEmpty())
                found << who + " in " + object.parent()->objectName() + " lacks a name";
            else if (taken.contains(name))
                found << who + " is not unique";
            else if (!std::ranges::all_of(wordsOf(name), [&](const QString &word) { return known.contains(word); }))
                found << who + " is not documented";
            taken.insert(name);
            m_met << (object.isWidgetType() ? "control " : "action ") + name;
        };
        QSet<const QAction *> actions;
        for (QWidget *widget : window->findChildren<QWidget *>()) {
            if (widget->isVisible() && isControl(*widget)) {
                check(*widget, widget->accessibleName());
                if (!hasRole(widget))
                    found << widget->objectName() + " lacks a role";
            }
            for (const QAction *action : qobject_cast<const QMenu *>(widget) ? widget->actions() : QList<QAction *>())
                actions.insert(action);
        }
        taken.clear();
        for (const QAction *action : std::as_const(actions)) {
            // The names with a slash come from the filters and looks that are installed.
            const QObject &named = action->menu() ? *action->menu() : static_cast<const QObject &>(*action);
            if (!action->isSeparator() && !named.objectName().contains(u'/'))
                check(named, action->text());
        }
        return found.join(u'\n');
    }

#define CHECK_NAMES()                                                                                                  \
    do {                                                                                                               \
        const QString found = faults();                                                                                \
        QVERIFY2(found.isEmpty(), qPrintable(found));                                                                  \
    } while (false)

private Q_SLOTS:
    void initTestCase()
    {
        const QString page = test::readFile(test::sourcePath("docs/object-names.md"));
        const QStringList pieces = page.split(u'`');
        for (qsizetype i = 1; i < pieces.size(); i += 2) {
            for (const QString &word : wordsOf(pieces.at(i)))
                m_documented.insert(word);
        }

        m_documented << "Second"; // The action of a version has the name that the user gave it.

        QImage photo(600, 400, QImage::Format_RGB32);
        photo.fill(Qt::gray);
        QVERIFY(photo.save(app.path("a.png")) && photo.save(app.path("b.png")));
        app.addPluginFolder(test::sourcePath("tests/canvas/plugins"));
        app.start({app.path("a.png")});
        app.waitForPicture();
    }

    void theEmptyWindow()
    {
        app.trigger("close");
        QVERIFY(app.isShown("welcome.recent0"));
        CHECK_NAMES();
        app.click("welcome.recent0");
        app.waitForPicture();
    }

    void thePanelsAndTheToolsFitASmallScreen()
    {
        app.trigger("devicePanel");
        for (const char *tool : {"straighten", "crop", "perspective"}) {
            app.trigger(tool);
            CHECK_NAMES();
            QCOMPARE(app.widget("window")->size(), QSize(1366, 720));
            app.click("toolOptions.cancel");
        }
        app.trigger("devicePanel");
    }

    void aParameterOfEveryType()
    {
        app.addFilter("curves");
        CHECK_NAMES();
        app.addFilter("test.everything");
        app.setParameter("advanced", true);
        CHECK_NAMES();
    }

    void whatIsPaintedByHandIsSpokenToo()
    {
        const auto spoken = [this](const QString &name) {
            return QAccessible::queryAccessibleInterface(app.widget(name));
        };
        app.trigger("devicePanel");
        for (const auto &[name, role] :
             {std::pair("canvas", QAccessible::Canvas), std::pair("histogram", QAccessible::Chart),
              std::pair("device.chart", QAccessible::Chart), std::pair("device.frames", QAccessible::Chart)}) {
            QVERIFY2(spoken(name) && !spoken(name)->text(QAccessible::Name).isEmpty(), name);
            QCOMPARE(spoken(name)->role(), role);
        }
        app.trigger("devicePanel");

        app.addFilter("per-hue-mixer");
        app.setParameter("green_hue", -12);
        QAccessibleInterface *slider = spoken(QString("step%1.green_hue.slider").arg(app.currentStep()));
        QVERIFY(slider);
        QCOMPARE(slider->role(), QAccessible::Slider);
        QCOMPARE(slider->text(QAccessible::Name), "Green, Hue");
        QCOMPARE(slider->valueInterface()->currentValue().toDouble(), -12);
        slider->valueInterface()->setCurrentValue(20);
        QCOMPARE(app.parameter("green_hue"), 20);
        app.trigger("deleteStep");

        app.addFilter("curves");
        const QAccessibleInterface *curve = spoken(QString("step%1.master.value").arg(app.currentStep()));
        QVERIFY(curve);
        QCOMPARE(curve->text(QAccessible::Value), "Point 1 of 2, at 0%: 0%");
        app.trigger("deleteStep");
    }

    void everyShapeOfMask()
    {
        app.addFilter("invert");
        app.answerFiles({app.path("b.png")});
        for (const char *shape : {"brush", "gradient", "ellipse", "luminance", "color", "picture", "rectangle",
                                  "polygon", "object", "sky"}) {
            app.addMask(shape);
            CHECK_NAMES();
        }
        app.trigger("deleteStep");
    }

    void retouchingAndLayers()
    {
        app.answerFiles({app.path("b.png")});
        const qsizetype stepsBefore = app.stepNames().size();
        for (const char *tool : {"heal", "liquify", "removeObject"}) {
            app.trigger(tool);
            app.waitForPicture();
            CHECK_NAMES();
            app.setParameter("opacity", 0.5); // An unchanged step would go with its tool.
        }
        for (const char *action : {"addPicture", "shape.box", "addText"}) {
            app.trigger(action);
            app.waitForPicture();
            CHECK_NAMES();
        }
        app.press("Esc");
        while (app.stepNames().size() > stepsBefore)
            app.undo();
    }

    void browsing()
    {
        for (const char *view : {"browse", "loupe", "edit"}) {
            app.trigger(view);
            app.waitForPhotos();
            CHECK_NAMES();
            QCOMPARE(app.widget("window")->size(), QSize(1366, 720));
        }
    }

    void aGroupAVersionAndTheHistory()
    {
        app.addFilter("Matte");
        app.undo();
        app.addFilter("Silver");
        app.answerText("Second");
        app.trigger("newVersion");
        app.choose("panelTabs", "History");
        CHECK_NAMES();
        app.choose("panelTabs", "Filters");
        app.trigger("deleteStep");
    }

    void theDialogs()
    {
        app.trigger("copyEdits");
        for (const auto &[action, name] :
             {std::pair("export", "export"), std::pair("new", "new"), std::pair("pasteEdits", "pasteEdits"),
              std::pair("listPlugins", "plugins"), std::pair("newPlugin", "newPlugin"),
              std::pair("shortcuts", "shortcuts"), std::pair("manual", "manual"), std::pair("about", "about")}) {
            app.trigger(action);
            CHECK_NAMES();
            const QWidget *dialog = app.widget(name);
            QVERIFY(dialog && dialog->height() < 700);
            app.click(name + QStringLiteral(".cancel"));
        }
        app.trigger("listPlugins");
        app.click("plugins.get");
        CHECK_NAMES();
        app.click("sources.cancel");
        app.click("plugins.cancel");
    }

    void theMenuOfAFilter()
    {
        app.rightClickRow("library.list", 1);
        CHECK_NAMES();
        app.press("Esc");
    }

    void aMessageAndItsDetails()
    {
        app.addFilter("test.broken");
        app.waitForProblem();
        CHECK_NAMES();
        app.click("steps.details");
        CHECK_NAMES();
        app.click("textDialog.cancel");
        app.trigger("deleteStep");

        app.drop({test::writeFile(app.path("damaged.pkf"), "not a bundle")});
        app.waitForMessage("install");
        CHECK_NAMES();
        app.click("message.install.dismiss");
    }

    void theWorkshop()
    {
        app.addFilter("test.everything");
        app.trigger("editPlugin");
        for (const char *tab : {"Settings", "Generated", "plugin.json"}) {
            app.choose("workshop.files", tab);
            CHECK_NAMES();
        }
        for (const char *tab : {"Passes", "Output", "Checks"}) {
            app.choose("workshop.reports", tab);
            CHECK_NAMES();
        }
        app.trigger("devicePanel");
        QCOMPARE(app.widget("window")->size(), QSize(1366, 720));
        app.click("device.race");
        CHECK_NAMES();
        app.click("race.cancel");
        app.click("workshopDock.close");
    }

    void noReleasedNameIsGone()
    {
        // These come and go with the work in the background.
        m_met.removeIf([](const QString &entry) { return entry.contains(QRegularExpression(" (message|canvas)\\.")); });
        const QString differences = test::differenceFromRelease("names", m_met);
        QVERIFY2(differences.isEmpty(), qPrintable(differences));
    }

    void theWalkFindsAControlWithoutAName()
    {
        QVERIFY(app.isShown("window"));
        QPushButton stray(app.widget("window"));
        stray.show();
        QVERIFY(faults().contains("lacks a name"));
        QWidget plain(app.widget("window"));
        plain.setFocusPolicy(Qt::StrongFocus);
        plain.show();
        QVERIFY(faults().contains("lacks a role"));
    }
};

QTEST_MAIN(NamesTest)
#include "tst_names.moc"
