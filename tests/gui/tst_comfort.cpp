// What makes the window easy to work in: plain words, a picture that stays still, and keys and searches that do what
// one expects.

#include "gui/fixtures.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>

using namespace pixkiln;
using namespace pixkiln::test;

class ComfortTest : public QObject
{
    Q_OBJECT

    testkit::Driver app;
    int m_photos = 0;

    void openNewPhoto() { app.open(writePhoto(app.path(QString("photo%1.png").arg(++m_photos)))); }

    QRect placeOf(const QString &name)
    {
        const QWidget *widget = app.widget(name);
        return widget ? QRect(widget->mapTo(widget->window(), QPoint()), widget->size()) : QRect();
    }

    static QString focusName() { return QApplication::focusWidget() ? QApplication::focusWidget()->objectName() : ""; }

    QStringList search(const QString &words)
    {
        app.press("Ctrl+K");
        app.type(words);
        return app.text("library.list").split(u'\n');
    }

private Q_SLOTS:
    void initTestCase()
    {
        writePhoto(app.path("other.png"));
        app.start({writePhoto(app.path("first.png"))});
    }

    void init()
    {
        openNewPhoto();
        app.waitForPicture();
    }

    void timesShowOnlyWhileTheProfilePanelIsOpen()
    {
        app.addFilter("invert");
        app.waitForPicture();
        // The end of a step's row is where its time goes.
        const auto rowEnd = [this] {
            QWidget *list = app.widget("steps.list");
            return list ? list->grab({list->width() - 90, 6, 80, 14}).toImage() : QImage();
        };
        const auto isBlank = [](const QImage &picture) {
            QImage flat = picture;
            flat.fill(picture.pixel(0, 0));
            return flat == picture;
        };
        app.press("F12");
        app.waitUntil([&] { return app.text("status.device").contains(u'·') && !isBlank(rowEnd()); });
        app.press("F12");
        QVERIFY(!app.text("status.device").contains(QRegularExpression("\\d")));
        QVERIFY(isBlank(rowEnd()));
    }

    void noFilterIsDescribedInTheEnginesWords()
    {
        const auto *list = qobject_cast<QAbstractItemView *>(app.widget("library.list"));
        QVERIFY(list && list->model()->rowCount() > 80);
        const QRegularExpression jargon("kernel|OpenCL|GLSL|shader|buffer", QRegularExpression::CaseInsensitiveOption);
        for (int row = 0; row < list->model()->rowCount(); ++row) {
            const QString text = list->model()->index(row, 0).data(Qt::ToolTipRole).toString();
            QVERIFY2(!text.contains(jargon), qPrintable(text));
        }
    }

    void theProfilePanelOpensTallEnoughToRead()
    {
        app.press("F12");
        // A heading and five rows.
        const int needed = 6 * (QFontMetrics(QApplication::font()).height() + 5);
        QTRY_VERIFY_WITH_TIMEOUT((placeOf("device.timings") & placeOf("deviceDock")).height() >= needed,
                                 test::patienceMs);
        app.press("F12");
    }

    void theMixersSlidersShowTheirColorsAndPutNothingOnThePicture()
    {
        const QImage plain = app.canvas();
        app.addFilter("per-hue-mixer");
        app.waitForPicture();
        app.compare(app.canvas(), plain, 0);
        for (const auto &[name, hue] : {std::pair("yellow", 60), std::pair("green", 120), std::pair("blue", 240)}) {
            QWidget *slider = app.widget(QString("step0.%1_saturation.slider").arg(name));
            QVERIFY(slider);
            const QImage look = slider->grab().toImage();
            const QColor strong = look.pixelColor(look.width() * 9 / 10, look.height() / 2);
            QVERIFY2(std::abs(strong.hue() - hue) < 15 && strong.saturation() > 150, name);
        }
        // A direction still has its handle.
        app.addFilter("motion-blur");
        app.dragHandle("angle", {0.5, 0.8});
        QVERIFY(std::abs(app.parameter("angle").toDouble() - 90) < 1);
    }

    void shortcutsWorkWhileTypingAndKeepWhatWasTyped()
    {
        app.addFilter("exposure");
        app.click("step0.stops.value");
        app.type("1.5");
        app.press("Ctrl+E");
        app.click("export.cancel");
        QCOMPARE(app.parameter("stops"), 1.5);

        app.click("step0.stops.value");
        app.press("Ctrl+A");
        app.type("0.5");
        const QString edited = app.openFile();
        app.press("Alt+Left");
        app.waitUntil([&] { return app.openFile() != edited; });
        app.open(edited);
        QCOMPARE(app.parameter("stops"), 0.5);
    }

    void theKeyboardStaysOnTheControlsFromStepToStep()
    {
        app.addFilter("exposure");
        app.addFilter("gamma");
        app.selectStep(0);
        app.press("F7");
        app.press("Alt+Down");
        QCOMPARE(focusName(), "step1.gamma.slider");
        // There is no step to go on to, and the keys must do nothing else instead.
        const QJsonObject edit = app.recipe();
        for (const char *keys : {"Alt+Down", "Ctrl+Shift+Down", "Tab", "Alt+Down"})
            app.press(keys);
        QCOMPARE(app.recipe(), edit);
        app.press("Alt+Up");
        app.press("Right");
        QVERIFY(app.parameter("stops").toDouble() > 0);
    }

    void thePictureStaysStillForMessagesAndTools()
    {
        app.addFilter("invert");
        const QRect place = placeOf("canvas");
        app.trigger("copyEdits");
        QCOMPARE(placeOf("canvas"), place);
        QVERIFY(!placeOf("message.edits").intersects(place));
        for (const char *tool : {"crop", "heal", "mask.brush"}) {
            app.trigger(tool);
            app.trigger("copyEdits");
            QCOMPARE(placeOf("canvas"), place);
            QVERIFY(!placeOf("toolOptions").intersects(place));
            QVERIFY(!placeOf("toolOptions").intersects(placeOf("message.edits")));
            app.click("toolOptions.done");
        }
        app.click("message.edits.dismiss");

        app.press("G");
        app.waitForPhotos();
        const QRect grid = placeOf("browse.grid");
        app.trigger("copyEdits");
        app.waitForMessage("edits");
        QCOMPARE(placeOf("browse.grid"), grid);
        app.click("message.edits.dismiss");
        app.press("D");
    }

    void fitEnlargesASmallPicture()
    {
        const QSize room = placeOf("canvas").size() - QSize(28, 28);
        const double zoom = std::min(room.width() / 600.0, room.height() / 400.0);
        QVERIFY(zoom > 1.1);
        QCOMPARE(app.text("status.zoom"), QString("%1%").arg(qRound(100 * zoom)));
        QCOMPARE(app.colorAt({0.01, 0.01}), photoColor);
        for (int i = 0; i < 3; ++i) {
            app.trigger("zoomOut");
            QCOMPARE(app.text("status.zoom"), "100%");
        }
        app.trigger("zoomToFit");
        QCOMPARE(app.text("status.zoom"), QString("%1%").arg(qRound(100 * zoom)));
    }

    void aToolThatDidNothingLeavesNoStep()
    {
        for (const char *tool : {"crop", "straighten", "perspective", "heal", "removeObject", "liquify"}) {
            app.trigger(tool);
            app.click("toolOptions.done");
            QCOMPARE(app.stepNames(), QStringList());
        }
        app.press("C");
        app.press("S");
        QCOMPARE(app.stepNames(), QStringList("Rotate"));
        app.press("Return");
        app.addFilter("crop");
        app.press("Return");
        QCOMPARE(app.stepNames(), QStringList());
    }

    void cropRemembersItsProportions()
    {
        app.press("C");
        app.choose("toolOptions.aspect", "Square");
        app.click("toolOptions.done");
        const QString cropped = app.openFile();

        openNewPhoto();
        app.press("C");
        QCOMPARE(app.text("toolOptions.aspect"), "Square");
        app.click("toolOptions.done");
        QCOMPARE(app.result().size(), QSize(400, 400));

        app.start({cropped});
        app.press("C");
        QCOMPARE(app.text("toolOptions.aspect"), "Square");
        app.dragHandle("bottomRight", {0.6, 0.9});
        app.click("toolOptions.done");
        const QSize size = app.result().size();
        QVERIFY(size.width() < 400 && std::abs(size.width() - size.height()) <= 1);
    }

    void searchFindsToolsAndCommands()
    {
        QCOMPARE(search("heal").first(), "Heal and clone");
        app.press("Return");
        QVERIFY(app.isShown("toolOptions.dust"));
        app.click("toolOptions.done");

        QCOMPARE(search("text").first(), "Text");
        app.press("Return");
        app.type("Hello");
        app.press("Esc");
        QCOMPARE(app.stepNames().last(), "Hello");

        const QStringList forSkin = search("skin");
        QVERIFY(forSkin.contains("Heal and clone") && forSkin.contains("Edge-preserving smooth"));
        PK_CONTAINS(forSkin.first(), QRegularExpression("[Ss]mooth"));
        // Filters come before commands that match no better, and what cannot be used is not offered.
        const QStringList forBlur = search("blur");
        QVERIFY(forBlur.contains("Gaussian blur"));
        QCOMPARE_LT(forBlur.indexOf("Gaussian blur"), forBlur.indexOf("Blur the background"));
        QVERIFY(!search("redo").contains("Redo"));

        search("save as");
        app.clickRow("library.list", app.findRow("library.list", "Export"));
        app.click("export.cancel");
    }

    void searchOffersOnlyTheOpenPicturesVersions()
    {
        app.answerText("Zanzibar");
        app.trigger("newVersion");
        app.trigger("version.Main");
        QVERIFY(search("zanzibar").contains("Zanzibar"));
        app.press("Esc");
        openNewPhoto();
        QVERIFY(!search("zanzibar").contains("Zanzibar"));
        app.press("Esc");
    }

    void anotherPictureEndsTheEyedropperOfAMask()
    {
        app.addFilter("fill");
        app.addMask("ellipse");
        app.click("step0.color.eyedropper");
        openNewPhoto();
        QVERIFY(!app.isShown("toolOptions.done") && !app.isShown("toolOptions.cancel"));
    }

    void anotherVersionEndsTheCrop()
    {
        app.addFilter("crop");
        app.setParameter("width", 300);
        app.click("toolOptions.done");
        const QJsonObject first = app.recipe();
        app.answerText("Narrow");
        app.trigger("newVersion");
        app.setParameter("width", 100);
        app.trigger("crop");
        app.answerConfirmation(true);
        app.trigger("deleteVersion");
        QVERIFY(!app.isShown("toolOptions.cancel"));
        app.press("Esc");
        QCOMPARE(app.recipe(), first);
    }

    void theFiltersMenuListsEveryFilterAndLook()
    {
        const auto *list = qobject_cast<QAbstractItemView *>(app.widget("library.list"));
        QVERIFY(list);
        QStringList inMenu;
        for (const QAction *action : app.widget("window")->findChildren<QAction *>(QRegularExpression("/")))
            inMenu << action->iconText();
        for (int row = 0; row < list->model()->rowCount(); ++row) {
            const QModelIndex index = list->model()->index(row, 0);
            QVERIFY2(!index.flags() || inMenu.contains(index.data().toString()), qPrintable(index.data().toString()));
        }
        app.trigger("filter/invert");
        QCOMPARE(shownColor(app), invertedColor);
        app.trigger("look/silver");
        QCOMPARE(app.stepNames().value(1), "Silver");
    }

    void helpOpensTheManualWithItsPicturesAndLinks()
    {
        app.trigger("manual");
        auto *page = qobject_cast<QTextBrowser *>(app.widget("manual.page"));
        QVERIFY(page);
        QCOMPARE(page->source().fileName(), "editing.md");
        QCOMPARE(page->horizontalScrollBar()->maximum(), 0);
        const QTextCursor picture = page->document()->find(QString(QChar::ObjectReplacementCharacter));
        QVERIFY(picture.charFormat().toImageFormat().width() > 300);

        // The first link that leads to a heading in another page.
        QTextCursor link(page->document());
        while (!link.charFormat().anchorHref().contains(".md#"))
            QVERIFY(link.movePosition(QTextCursor::NextCharacter));
        const QUrl target(link.charFormat().anchorHref());
        page->setTextCursor(link);
        app.drag("manual.page", {page->cursorRect(link).center() + QPoint(3, 0)});
        QCOMPARE(page->source().fileName(), target.fileName());
        const QTextBlock top = page->cursorForPosition({40, 8}).block();
        QVERIFY(top.blockFormat().headingLevel() > 1);
        QCOMPARE(top.text().toLower().replace(u' ', u'-'), target.fragment());

        app.click("manual.back");
        QCOMPARE(page->source().fileName(), "editing.md");
        app.click("manual.search");
        app.type("watermark");
        QCOMPARE(page->textCursor().selectedText().toLower(), "watermark");
        app.clickRow("manual.pages", 0);
        QCOMPARE(page->document()->begin().text(), app.text("manual.pages").section(u'\n', 0, 0).remove(u'`'));
        app.click("manual.cancel");
    }

    void theExportDialogCutsOffNoLabel()
    {
        app.trigger("export");
        for (const QString name : {"export.srgb", "export.wideGamut", "export.hdr", "export.background"}) {
            const QWidget *button = app.widget(name);
            QVERIFY(button);
            QCOMPARE_GE(button->width(), button->sizeHint().width());
            QVERIFY(button->window()->rect().contains(placeOf(name)));
        }
        app.click("export.cancel");
    }
};

QTEST_MAIN(ComfortTest)
#include "tst_comfort.moc"
