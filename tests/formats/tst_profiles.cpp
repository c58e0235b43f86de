#include "color/displaytransform.h"
#include "color/qimagebridge.h"
#include "formats/reader.h"
#include "formats/writer.h"
#include "peers.h"
#include "samples.h"
#include "support/support.h"

#include <QColorSpace>
#include <QTemporaryDir>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

class ProfilesTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;
    QString path(const QString &name) const { return m_folder.filePath(name); }
    QString profileFile(Profile profile) const
    {
        return writeFile(path(QString("%1.icc").arg(int(profile))), iccProfile(profile));
    }

    QString tagged(Profile profile, Depth depth) const
    {
        magickWrite(testPicture({64, 48}, depth), path("tagged.tif"),
                    {"-colorspace", profile == Profile::Gray18 ? "Gray" : "sRGB"});
        setTags(path("tagged.tif"), {"-ICC_Profile<=" + profileFile(profile)});
        return path("tagged.tif");
    }

    /// What ImageMagick makes of a file's colors.
    Image seenIn(Profile profile, const QString &file) const
    {
        return magickRead(file, {"-intent", "Relative", "-black-point-compensation", "-profile", profileFile(profile)});
    }

private Q_SLOTS:
    void matrixProfileIsKeptWithItsPixels_data()
    {
        QTest::addColumn<Profile>("profile");
        QTest::addColumn<double>("lightOfHalf");
        QTest::newRow("sRGB") << Profile::Srgb << 0.21404;
        QTest::newRow("Adobe RGB") << Profile::AdobeRgb << std::pow(0.5, 563. / 256);
        QTest::newRow("Display P3") << Profile::DisplayP3 << 0.21404;
        QTest::newRow("linear") << Profile::Linear << 0.5;
        QTest::newRow("sampled curve") << Profile::SampledCurve << std::pow(0.5, 1.8);
    }

    void matrixProfileIsKeptWithItsPixels()
    {
        QFETCH(Profile, profile);
        QFETCH(double, lightOfHalf);
        const QString file = tagged(profile, Depth::Bits16);
        const Picture picture = readPicture(file).value();
        QCOMPARE(storedDifference(picture.image, magickRead(file)), 0);
        QCOMPARE(picture.image.colorSpace().icc, iccProfile(profile));
        QCOMPARE_LT(std::abs(picture.image.colorSpace().curve.toLinear(0.5) - lightOfHalf), 1e-4);

        PK_NEEDS_MAGICK_PROFILES();
        PK_VERIFY(
            writePicture(path("srgb.png"), picture.image, {}, {.format = FileFormat::Png, .convertToSrgb = true}));
        PK_COMPARE_PICTURES(magickRead(path("srgb.png")), seenIn(Profile::Srgb, file), 1);
    }

    void everyFormatIsExportedWithTheProfile()
    {
        const Image image = readPicture(tagged(Profile::AdobeRgb, Depth::Bits8)).value().image;
        for (const FormatInfo &format : writableFormats()) {
            const QString file = path("kept." + format.suffixes.first());
            PK_VERIFY(writePicture(file, image, {},
                                   {.format = format.format, .quality = 100, .metadata = KeepMetadata::None}));
            const ColorSpace space = readPicture(file).value().image.colorSpace();
            if (format.format == FileFormat::OpenExr) {
                QVERIFY(space.curve.isLinear() && samePrimaries(space.toXyz, image.colorSpace().toXyz));
                continue;
            }
            QCOMPARE(space, image.colorSpace());
            if (format.format != FileFormat::JpegXl)
                QCOMPARE(output("exiftool", {"-b", "-ICC_Profile", file}), iccProfile(Profile::AdobeRgb));
        }
    }

    void lossyJpegXlComesBackInItsOwnSpace()
    {
        const Image image = readPicture(tagged(Profile::SampledCurve, Depth::Bits8)).value().image;
        PK_VERIFY(writePicture(path("lossy.jxl"), image, {}, {.format = FileFormat::JpegXl, .quality = 99}));
        const Image again = readPicture(path("lossy.jxl")).value().image;
        QCOMPARE(again.depth(), Depth::Bits8);
        QCOMPARE(again.colorSpace(), image.colorSpace());

        // How much of the noise is lost depends on the codec's version, so measure that on the same pixels as sRGB.
        Image plain = image;
        plain.setColorSpace({});
        PK_VERIFY(writePicture(path("plain.jxl"), plain, {}, {.format = FileFormat::JpegXl, .quality = 99}));
        QCOMPARE_LT(difference(again, image).mean,
                    difference(readPicture(path("plain.jxl")).value().image, plain).mean);
        // Lost noise averages out, and a wrong curve or matrix would not.
        for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
            double shift = 0;
            for (int y = 0; y < image.height(); ++y)
                for (int x = 0; x < image.width(); ++x)
                    shift += again.pixel(x, y).*channel - image.pixel(x, y).*channel;
            QCOMPARE_LT(std::abs(255 * shift / image.width() / image.height()), 1);
        }
    }

    void otherProfilesAreConverted_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("space");
        QTest::addColumn<double>("meanLevels");
        const auto copied = [&](const QString &file, const QString &name) {
            return writeFile(path(name), readFile(file));
        };
        QTest::newRow("a curve for each channel")
            << copied(tagged(Profile::CurvePerChannel, Depth::Bits16), "curves.tif") << "ProPhoto RGB compatible"
            << 0.1;
        QTest::newRow("gray") << copied(tagged(Profile::Gray18, Depth::Bits8), "gray.tif") << "sRGB" << 0.3;
        QTest::newRow("CMYK") << corpusPath("formats/jpeg_cmyk_swop.jpg") << "Adobe RGB compatible" << 0.5;
        QTest::newRow("table") << corpusPath("formats/jpeg_icc_lut.jpg") << "Adobe RGB compatible" << 0.5;
        QTest::newRow("swapped primaries") << corpusPath("formats/jpeg_icc_swapped_primaries.jpg") << "" << 0.3;
        QTest::newRow("ProPhoto") << corpusPath("formats/jpeg_prophoto.jpg") << "" << 0.3;
    }

    void otherProfilesAreConverted()
    {
        QFETCH(QString, file);
        QFETCH(QString, space);
        QFETCH(double, meanLevels);
        if (file.startsWith(corpusPath())) {
            PK_NEEDS_CORPUS();
        }
        const Image image = readPicture(file).value().image;
        if (!space.isEmpty())
            QCOMPARE(image.colorSpace().name, space);
        QVERIFY(image.isKnownOpaque());
        PK_NEEDS_MAGICK_PROFILES();
        PK_VERIFY(writePicture(path("converted.tif"), image, {}, {.format = FileFormat::Tiff}));
        QCOMPARE_LT(difference(seenIn(Profile::Srgb, path("converted.tif")), seenIn(Profile::Srgb, file)).mean,
                    meanLevels);
    }

    void cmykWithoutAProfileLooksLikePrint()
    {
        for (const QString name : {"inks.jpg", "inks.tif"}) {
            magick({"-size", "16x16", "xc:cmyk(0,0,0,0)", "xc:cmyk(255,0,0,0)", "xc:cmyk(0,0,0,255)", "+append",
                    "-depth", "8", path(name)});
            const Picture picture = readPicture(path(name)).value();
            const Color paper = picture.image.pixel(8, 8), cyan = picture.image.pixel(24, 8),
                        black = picture.image.pixel(40, 8);
            QVERIFY(std::min({paper.r, paper.g, paper.b, paper.a}) > 0.98);
            QVERIFY(cyan.r < 0.15 && cyan.g > 0.55 && cyan.g < 0.75 && cyan.b > 0.8);
            QVERIFY(std::max({black.r, black.g, black.b}) < 0.2);
            QVERIFY(picture.notices.join(' ').contains("CMYK"));
        }
    }

    void cmykKeepsItsAlpha()
    {
        const Image source = testPicture({32, 32}, Depth::Bits16, Alpha::Varied);
        magickWrite(source, path("cmyka.tif"), {"-colorspace", "CMYK"});
        const Image image = readPicture(path("cmyka.tif")).value().image;
        for (int x = 0; x < 32; ++x)
            QCOMPARE(image.pixel(x, x).a, source.pixel(x, x).a);
    }

    void damagedProfileIsIgnoredWithANotice()
    {
        Image image = testPicture({16, 16});
        image.setColorSpace({.icc = QByteArray(500, 'x')});
        PK_VERIFY(writePicture(path("bad.jpg"), image, {}, {}));
        const Picture picture = readPicture(path("bad.jpg")).value();
        QCOMPARE(picture.image.colorSpace(), ColorSpace());
        QVERIFY(picture.notices.join(' ').contains("color profile"));
    }

    void floatsAndWholeNumbersKeepTheirMeaning()
    {
        writeFile(path("light.tif"), premultipliedFloatTiff({0.5, 0.18f, 2, 1}));
        PK_VERIFY(writePicture(path("light.png"), readPicture(path("light.tif")).value().image, {},
                               {.format = FileFormat::Png, .depth = Depth::Bits8}));
        QCOMPARE(QImage(path("light.png")).pixel(0, 0), qRgb(188, 118, 255));

        PK_VERIFY(writePicture(path("back.tif"), readPicture(path("light.png")).value().image, {},
                               {.format = FileFormat::Tiff, .depth = Depth::Float}));
        const Image back = readPicture(path("back.tif")).value().image;
        QCOMPARE_LT(std::abs(back.colorSpace().curve.toLinear(back.pixel(0, 0).r) - 0.5), 0.005);
    }

    void canvasShowsTheDisplaysValues_data()
    {
        QTest::addColumn<Profile>("display");
        QTest::addColumn<Depth>("depth");
        QTest::newRow("sRGB") << Profile::Srgb << Depth::Bits8;
        QTest::newRow("wide") << Profile::DisplayP3 << Depth::Bits8;
        QTest::newRow("deep frame") << Profile::DisplayP3 << Depth::Bits16;
        QTest::newRow("measured") << Profile::CurvePerChannel << Depth::Bits8;
    }

    void canvasShowsTheDisplaysValues()
    {
        QFETCH(Profile, display);
        QFETCH(Depth, depth);
        PK_NEEDS_MAGICK_PROFILES();
        const QString file = tagged(Profile::AdobeRgb, depth);
        const Image image = readPicture(file).value().image;
        const DisplayProfile profile =
            display == Profile::Srgb ? DisplayProfile() : readDisplayProfile(profileFile(display)).value();
        const QImage shown = DisplayTransform(image.colorSpace(), profile).apply(image);
        QCOMPARE(shown.format(), QImage::Format_ARGB32);
        QCOMPARE_LT(difference(fromQImage(shown).value(), seenIn(display, file)).mean, 0.3);
    }

    void srgbIsShownWithoutACopy()
    {
        const Image image = readPicture(tagged(Profile::Srgb, Depth::Bits8)).value().image;
        QCOMPARE(DisplayTransform(image.colorSpace()).apply(image).constBits(), image.row(0));
        QVERIFY(!readDisplayProfile(profileFile(Profile::Gray18)));
    }

    void wrappedPixelsOutliveTheirImageAndAreNeverWritten()
    {
        const Image reference = testPicture({33, 9}, Depth::Bits16, Alpha::Varied, 3);
        const QImage wrapped = toQImage(testPicture({33, 9}, Depth::Bits16, Alpha::Varied, 3));
        QImage painted = toQImage(reference);
        painted.fill(Qt::red);
        QCOMPARE(storedDifference(fromQImage(wrapped).value(), reference), 0);
    }

    void pastedPictureKeepsItsSpace()
    {
        QImage pasted(4, 4, QImage::Format_ARGB32_Premultiplied);
        pasted.fill(QColor(255, 0, 0, 51));
        pasted.setColorSpace(QColorSpace::AdobeRgb);
        const Image image = fromQImage(pasted).value();
        QCOMPARE(image.pixel(1, 1), (Color{1, 0, 0, 0.2}));
        QCOMPARE_LT(std::abs(image.colorSpace().toXyz.m[0] - 0.6097), 0.001);
    }
};

QTEST_GUILESS_MAIN(ProfilesTest)
#include "tst_profiles.moc"
