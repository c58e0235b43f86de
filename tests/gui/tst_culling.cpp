// Choosing among many photos, in the real window.

#include "gui/fixtures.h"

#include <QDir>

using namespace pixkiln;
using namespace pixkiln::test;

class CullingTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<testkit::Driver> m_app;

    QString photo(int number) const { return m_app->path(QStringLiteral("trip/%1.png").arg(number)); }
    void start(int count)
    {
        m_app = std::make_unique<testkit::Driver>();
        QVERIFY(QDir().mkpath(m_app->path("trip")));
        for (int number = 1; number <= count; ++number)
            writePhoto(photo(number), QColor(number, 100, 200));
        m_app->start({m_app->path("trip")});
    }
    void press(const QString &keys)
    {
        for (const QString &key : keys.split(u' '))
            m_app->press(key);
        m_app->waitForPhotos();
    }
    QColor loupeColor(double across = 0.5)
    {
        m_app->waitForPhotos();
        QWidget *loupe = m_app->widget("browse.loupe");
        const QImage shown = loupe ? loupe->grab().toImage() : QImage();
        return shown.pixelColor(int(shown.width() * across), shown.height() / 2);
    }

private Q_SLOTS:
    void cleanup() { m_app.reset(); }

    void twoHundredAreCulledToTwentyByKeyboard()
    {
        start(200);
        press("G E Shift+A");
        for (int number = 1; number <= 200; ++number)
            m_app->press(number % 10 == 0 ? "P" : "X");
        press("G Ctrl+P");
        press("Ctrl+A");
        QCOMPARE(m_app->text("browse.summary"), "20 of 20 selected, and 180 hidden");
        press("L Return");
        press("Ctrl+E Return");
        const QStringList written = m_app->waitForExport();
        QCOMPARE(written.size(), 20);
        for (int index = 0; index < 20; ++index) {
            QVERIFY(written[index].endsWith(QStringLiteral("/%1.jpg").arg(10 * index + 10)));
            // The first look is Antique, which makes blue brown.
            const QColor color = QImage(written[index]).pixelColor(300, 200);
            QVERIFY(color.red() > color.blue());
        }
    }

    void ratingsWorkWhileEditingAndUndo()
    {
        start(3);
        press("4 7 `");
        QCOMPARE(m_app->text("status.rating"), "4 stars · Pick · Yellow");
        press("Shift+P X");
        QCOMPARE(m_app->openFile(), photo(2));
        QCOMPARE(m_app->text("status.rating"), "Rejected");
        press("Ctrl+Z");
        QCOMPARE(m_app->text("status.rating"), "");
        press("I");
        PK_CONTAINS(m_app->text("canvas.shootingData"), "600 × 400");
        press("P");
        QCOMPARE(m_app->stepNames().size(), 1);
        m_app->start({photo(1)});
        m_app->waitForPhotos();
        QCOMPARE(m_app->text("status.rating"), "4 stars · Pick · Yellow");
    }

    void browseAndEditKeepTheirPlaceAndTheirKeys()
    {
        start(5);
        m_app->addFilter("invert");
        press("G Right Right");
        QVERIFY(!m_app->isShown("stepsDock") && !m_app->isEnabled("deleteStep"));
        press("D");
        QCOMPARE(m_app->openFile(), photo(3));
        QVERIFY(m_app->isShown("stepsDock") && m_app->isShown("filmstrip"));
        press("G Home E");
        QCOMPARE(loupeColor(), QColor(254, 155, 55));
        press("F");
        QVERIFY(!m_app->isShown("toolBar") && !m_app->isShown("browse.title"));
        press("Right");
        QCOMPARE(loupeColor(), QColor(2, 100, 200));
        press("Esc");
        QVERIFY(m_app->isShown("toolBar") && m_app->isShown("browse.grid"));
    }

    void comparedPhotosZoomAndPanTogether()
    {
        start(2);
        for (const int number : {1, 2}) {
            QImage picture(3000, 2000, QImage::Format_RGB32);
            picture.fill(Qt::blue);
            for (int y = 0; y < 2000; ++y)
                std::fill_n(reinterpret_cast<QRgb *>(picture.scanLine(y)) + 1700, 1300, qRgb(100 * number, 0, 0));
            QVERIFY(picture.save(photo(number)));
        }
        m_app->start({m_app->path("trip")});
        press("G C Space");
        QCOMPARE(loupeColor(0.25), QColor(Qt::blue));
        press("Shift+Right Shift+Right Shift+Right");
        QCOMPARE(loupeColor(0.25), QColor(100, 0, 0));
        QCOMPARE(loupeColor(0.75), QColor(200, 0, 0));
        press("Right 5");
        QCOMPARE(m_app->text("browse.name"), "2.png");
        QCOMPARE(m_app->text("status.rating"), "5 stars");
    }

    void keywordsAreAddedToASelectionWithoutLosingOthers()
    {
        start(3);
        press("G");
        m_app->enter("browse.keywords", "sea, boat");
        m_app->clickRow("browse.grid", 1, Qt::ShiftModifier);
        m_app->waitForPhotos();
        QCOMPARE(m_app->text("browse.keywords"), "");
        m_app->enter("browse.keywords", "Lisbon");
        m_app->enter("browse.search", "lisbon");
        m_app->waitForPhotos();
        QCOMPARE(m_app->text("browse.grid"), "1.png\n2.png");
        m_app->clickRow("browse.grid", 0);
        QCOMPARE(m_app->text("browse.keywords"), "sea, boat, Lisbon");
    }

    void subfoldersPairsAndUnreadableFiles()
    {
        start(1);
        writeFile(m_app->path("trip/day 2/bad.dng"), "no picture");
        writePhoto(m_app->path("trip/day 2/bad.jpg"));
        press("G");
        m_app->trigger("subfolders");
        m_app->waitForPhotos();
        QCOMPARE(m_app->text("browse.grid"), "1.png\nbad.dng");
        m_app->clickRow("browse.grid", 1);
        m_app->waitForPhotos();
        PK_CONTAINS(m_app->text("browse.shot"), "not a picture");
        m_app->trigger("joinPairs");
        QCOMPARE(m_app->text("browse.grid"), "1.png\nbad.dng\nbad.jpg");
        press("Shift+F Down Return");
        QCOMPARE(m_app->text("browse.grid"), "bad.dng\nbad.jpg");
    }

    void renamingCanBeUndoneAndTheTrashAsks()
    {
        start(2);
        m_app->answerText("Lisbon-{n:2}");
        press("G Ctrl+A F2");
        QCOMPARE(m_app->text("browse.grid"), "Lisbon-01.png\nLisbon-02.png");
        m_app->click("message.files.undo");
        m_app->waitForPhotos();
        QCOMPARE(m_app->text("browse.grid"), "1.png\n2.png");
        m_app->clickRow("browse.grid", 0);
        m_app->answerConfirmation(true);
        press("Del");
        QCOMPARE(m_app->text("browse.grid"), "2.png");
    }
};

QTEST_MAIN(CullingTest)
#include "tst_culling.moc"
