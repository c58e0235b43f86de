// Layers, texts and watermarks through the command line, with no display.

#include "program.h"

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

/// The bounds of what is not black.
QRect inkOf(const QImage &image)
{
    QRect bounds;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            bounds |= qRed(image.pixel(x, y)) > 127 ? QRect(x, y, 1, 1) : QRect();
    }
    return bounds;
}

} // namespace

class OverlaysTest : public ProgramTest
{
    Q_OBJECT

    void savePlain(const QString &name, QSize size, Qt::GlobalColor color = Qt::black)
    {
        QImage picture(size, QImage::Format_RGB32);
        picture.fill(color);
        QVERIFY(picture.save(path(name)));
    }

private Q_SLOTS:
    void init() { enterNewFolder(); }

    void textNeedsNoDisplayAndKnowsThePicture()
    {
        savePlain("Lisbon.png", {400, 200});
        for (const QByteArray text : {"{name}", "Lisbon"}) {
            writeFile(path("edit.json"),
                      QByteArray(R"({"format": 2, "steps": [{"source": {"size": 0.3, "text": "TEXT"}}]})")
                          .replace("TEXT", text));
            const Outcome outcome =
                shell("env -u DISPLAY -u XDG_RUNTIME_DIR QT_QPA_PLATFORM=xcb pixkiln apply Lisbon.png "
                      "--recipe edit.json -o out"
                      + QString::number(text.front() == 'L') + ".png");
            PK_SUCCEEDS(outcome);
            QVERIFY2(!outcome.messages.contains("XDG"), qPrintable(outcome.messages));
        }
        QVERIFY(inkOf(read("out0.png")).width() > 100);
        QCOMPARE(read("out0.png"), read("out1.png"));
    }

    void layerIsFoundBesideItsRecipe()
    {
        savePlain("a.png", {400, 200});
        writeFile(path("kit/edit.json"),
                  R"({"format": 2, "steps": [{"source": {"picture": "logo.png"}, "width": 0.5}]})");
        const Outcome missing = pixkiln("apply a.png --recipe kit/edit.json -o out.png");
        QCOMPARE(missing.status, 1);
        PK_MENTIONS(missing.messages, "logo.png");
        saveFlat("kit/logo.png", 0xffffffff);
        PK_SUCCEEDS(pixkiln("apply a.png --recipe kit/edit.json -o out.png"));
        QCOMPARE(inkOf(read("out.png")).width(), 200);
    }

    void watermarkIsSizedToEachOutput()
    {
        savePlain("small.png", {600, 400});
        savePlain("large.png", {1800, 1200});
        PK_SUCCEEDS(pixkiln("apply small.png large.png --watermark 'HHHH' -o out/"));
        const QRect small = inkOf(read("out/small.png")), large = inkOf(read("out/large.png"));
        QVERIFY(small.left() > 500 && small.top() > 360);
        QVERIFY(std::abs(large.width() - 3 * small.width()) <= 6);

        savePlain("logo.png", {400, 300}, Qt::white);
        PK_SUCCEEDS(pixkiln(
            "apply large.png --watermark-picture logo.png --watermark-place top-left --long-side 600 -o b.png"));
        QCOMPARE(inkOf(read("b.png")).topLeft(), QPoint(10, 10));
    }

    void filterThatNeedsAMaskSaysSo()
    {
        savePicture("a.png");
        PK_MENTIONS(pixkiln("apply a.png -f remove -o b.png").messages, "remove is skipped, since it has no mask");
    }
};

QTEST_GUILESS_MAIN(OverlaysTest)
#include "tst_overlays.moc"
