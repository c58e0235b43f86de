#include "canvas/rig.h"
#include "support/children.h"

#include <QGuiApplication>

using namespace pixkiln;
using namespace pixkiln::test;

class TestOpenGl : public QObject
{
    Q_OBJECT

    static bool hasWindowSystem() { return QGuiApplication::platformName() == u"xcb"; }

    /// The share of pixels that differ by more than `levels`.
    static double shareThatDiffers(const QImage &a, const QImage &b, int levels)
    {
        int count = 0;
        for (int y = 0; y < a.height(); ++y) {
            for (int x = 0; x < a.width(); ++x) {
                const QRgb p = a.pixel(x, y), q = b.pixel(x, y);
                count += std::max({std::abs(qRed(p) - qRed(q)), std::abs(qGreen(p) - qGreen(q)),
                                   std::abs(qBlue(p) - qBlue(q))})
                         > levels;
            }
        }
        return double(count) / (a.width() * a.height());
    }

private Q_SLOTS:
    void thePainterServesWithoutFastOpenGl()
    {
        qunsetenv("PIXKILN_CANVAS");
        CanvasRig rig(testPicture({90, 60}), {"invert"});
        QVERIFY(rig.settle());
        QCOMPARE(rig.previewer.frameRoute(), "Frames are painted by the processor.");
    }

    void bothWaysGiveTheSamePicture_data()
    {
        QTest::addColumn<int>("depth");
        QTest::newRow("8 bits") << int(Depth::Bits8);
        QTest::newRow("16 bits") << int(Depth::Bits16);
    }

    void bothWaysGiveTheSamePicture()
    {
        if (!hasWindowSystem())
            QSKIP("OpenGL needs a window system; opengl_xvfb_1 has one");
        QFETCH(int, depth);
        const Image photo = testPicture({1500, 1100}, Depth(depth), Alpha::Varied);
        using View = Canvas::View;
        QMap<QString, QList<QImage>> looks;
        for (const QString way : {"painter", "opengl"}) {
            qputenv("PIXKILN_CANVAS", way.toLatin1());
            CanvasRig rig(photo, {"invert"});
            for (const auto &[view, zoom] : {std::pair(View::After, 0.),
                                             {View::After, 1},
                                             {View::After, 32},
                                             {View::Split, 2},
                                             {View::SplitTopBottom, 0},
                                             {View::SideBySide, 0.5},
                                             {View::Difference, 1}}) {
                rig.canvas->setView(view);
                zoom > 0 ? rig.canvas->setZoom(zoom) : rig.canvas->zoomToFit();
                QVERIFY(rig.settle());
                looks[way] << rig.look();
            }
            QCOMPARE(rig.previewer.frameRoute().contains("OpenGL"), way == u"opengl");
        }
        // The painter gets a deep picture rounded to 8 bits before it is blended, which may cost a second level.
        const int levels = photo.depth() == Depth::Bits8 ? 1 : 2;
        // Only the edges of labels and of the split's knob are smoothed differently.
        for (int i = 0; i < looks["opengl"].size(); ++i)
            QCOMPARE_LE(shareThatDiffers(looks["painter"][i], looks["opengl"][i], levels), i < 3 ? 0 : 0.005);
    }

    void deepFramesAreDitheredAndPanWithoutARender()
    {
        if (!hasWindowSystem())
            QSKIP("OpenGL needs a window system; opengl_xvfb_1 has one");
        qputenv("PIXKILN_CANVAS", "opengl");
        constexpr double level = 100.3;
        Image photo = Image::create({1500, 1100}, Depth::Bits16).value();
        for (int i = 0; i < photo.width() * photo.height(); ++i)
            photo.setPixel(i % photo.width(), i / photo.width(),
                           {level / 255, i % photo.width() < 750 ? 0. : 1., 0, 1});
        CanvasRig rig(photo);
        QVERIFY(rig.settle());
        const QImage look = rig.look();
        double sum = 0;
        for (int i = 0; i < 10'000; ++i)
            sum += qRed(look.pixel(200 + i % 100, 200 + i / 100));
        PK_COMPARE_NEAR(sum / 10'000, level, 0.05);

        // No event is handled between the zoom and the look, so no new frame can have arrived.
        rig.canvas->setZoom(8);
        QCOMPARE(qGreen(rig.shownAt(735, 550)), 0);
        QCOMPARE(qGreen(rig.shownAt(765, 550)), 255);
        QVERIFY(!rig.previewer.isUpToDate());
    }

    void theDifferenceFillsThePaneBeforeItsFramesArrive()
    {
        if (!hasWindowSystem())
            QSKIP("OpenGL needs a window system; opengl_xvfb_1 has one");
        qputenv("PIXKILN_CANVAS", "opengl");
        Image photo = Image::create({1500, 1100}, Depth::Bits8).value();
        for (int i = 0; i < photo.width() * photo.height(); ++i)
            photo.setPixel(i % photo.width(), i / photo.width(), {0.2, 0.2, 0.2, 1});
        CanvasRig rig(photo, {"invert"});
        rig.canvas->setView(Canvas::View::Difference);
        QVERIFY(rig.settle());
        rig.canvas->setZoom(8);
        QVERIFY(rig.settle());
        rig.canvas->setZoom(1);
        QCOMPARE(qRed(rig.shownAt(600, 550)), 204 - 51);
        QVERIFY(!rig.previewer.isUpToDate());
    }

    // Where the device is the display's card, the frames are in memory that the dead worker had shared.
    void framesGoOnAfterTheWorkerIsKilled()
    {
        if (!hasWindowSystem())
            QSKIP("OpenGL needs a window system; opengl_xvfb_1 has one");
        qputenv("PIXKILN_CANVAS", "opengl");
        const Image photo = testPicture({300, 200});
        CanvasRig rig(photo, {"invert"});
        QVERIFY(rig.settle());
        const QString route = rig.previewer.frameRoute();
        qInfo() << route;

        QVERIFY(killWorkers());
        rig.canvas->setZoom(2);
        QVERIFY(rig.settle());
        QCOMPARE(rig.shownAt(150, 100), inverted(pixelOf(photo, 150, 100)));
        QCOMPARE(rig.previewer.frameRoute(), route);
    }
};

QTEST_MAIN(TestOpenGl)
#include "tst_opengl.moc"
