// How SVG drawings are turned into pixels.

#include "peers.h"
#include "readingrig.h"
#include "samples.h"

#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

QByteArray drawing(const QByteArray &content, const QByteArray &attributes = R"(width="40" height="20")")
{
    return R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )" + attributes + '>'
           + content + "</svg>";
}

const QByteArray leftHalfRed = R"(<rect width="20" height="20" fill="#ff0000"/>)";

} // namespace

class SvgTest : public ReadingRig
{
    Q_OBJECT

private Q_SLOTS:
    void drawingIsMadeAtTheChosenSize()
    {
        const Picture stated = read(drawing(leftHalfRed)).value();
        QVERIFY(stated.isDrawing);
        QCOMPARE(stated.image.size(), QSize(40, 20));
        const Image large = read(drawing(leftHalfRed), {.drawingSide = 1000}).value().image;
        QCOMPARE(large.size(), QSize(1000, 500));
        QCOMPARE(large.pixel(499, 250).toText(), "#ff0000"); // An enlarged edge would be soft.
        QCOMPARE(large.pixel(500, 250).a, 0);
        QCOMPARE(read(drawing(leftHalfRed).chopped(9)).error().kind, Error::Kind::Truncated);
    }

    void drawingHasNinetySixPixelsToAnInch()
    {
        const QByteArray bar = "<rect x='90' width='0.0625in' height='48' fill='#ff0000'/>";
        for (const char *attributes : {"width='25.4mm' height='36pt'", "viewBox='0 0 96 48'", ""}) {
            const Image image = read(drawing(bar, attributes)).value().image;
            QCOMPARE(image.size(), QSize(96, 48));
            QCOMPARE(image.pixel(95, 47).toText(), "#ff0000");
        }
    }

    void drawingKeepsTranslucentColors()
    {
        const QByteArray veil = "<rect width='40' height='20' fill='#ff0000' opacity='0.2'/>";
        QCOMPARE(read(drawing(veil)).value().image.pixel(9, 9).toText(), "#ff000033");
    }

    void drawingThatIsTooLongOpensOnlyAtAnotherSize()
    {
        const QByteArray banner = drawing(leftHalfRed, "width='40000' height='40'");
        QVERIFY(read(banner).error().message.endsWith("at most 32767 pixels a side"));
        QCOMPARE(read(banner, {.drawingSide = 4000}).value().image.size(), QSize(4000, 4));
    }

    void drawingSaysWhatCannotBeDrawn()
    {
        const auto notices = [&](const QByteArray &content) {
            return read(drawing(content)).value().notices.join(' ');
        };
        QVERIFY(notices("<foreignObject/>").contains("HTML"));
        QCOMPARE(notices("<switch><foreignObject/><text>Instead</text></switch>"), "");
        QVERIFY(notices("<image href='data:image/gif;base64,AAAA'/>").contains("may be missing"));
    }

    void drawingOpensHoweverItWasSaved()
    {
        const QByteArray prolog =
            "<?xml version=\"1.0\"?>\r\n<!-- <html> -->\r\n<!DOCTYPE svg [<!ENTITY a \"b\">]>\r\n";
        const QByteArray zipped = output("gzip", {"-c", writeFile(path("plain.svg"), drawing(leftHalfRed))});
        for (const QByteArray &bytes : {"\xef\xbb\xbf" + prolog + drawing(leftHalfRed), zipped}) {
            const Result<Picture> picture = read(bytes);
            PK_VERIFY(picture);
            QCOMPARE(picture->image.pixel(5, 5).toText(), "#ff0000");
        }
    }

    void drawingShowsTextAndEmbeddedPicturesButNoOtherFile()
    {
        const auto image = [](const QByteArray &target) {
            return drawing(R"(<image width="20" height="20" xlink:href=")" + target + R"("/>)");
        };
        const QByteArray png = flatPng(1, 2, 3);
        QCOMPARE(read(image("data:image/png;base64," + png.toBase64())).value().image.pixel(9, 9).toText(), "#010203");
        for (const QString &target : {writeFile(path("other.png"), png), QString("other.png")}) {
            const Picture picture = read(image(target.toUtf8())).value();
            QCOMPARE(picture.image.pixel(9, 9).a, 0);
            QVERIFY(picture.notices.join(' ').endsWith("were left out: " + target));
        }
        // Without fonts, both letters would be nothing, or the same box.
        const auto letter = [&](const QByteArray &text) {
            return read(drawing(R"(<text y="18" font-size="20" font-family="sans-serif">)" + text + "</text>"))
                .value()
                .image;
        };
        QCOMPARE_GT(difference(letter("W"), letter("i")).mean, 5);
    }
};

QTEST_GUILESS_MAIN(SvgTest)
#include "tst_svg.moc"
