// Merges of series that are made from a known picture. Run with -V to see the figures that docs/merging.md quotes.

#include "formats/peers.h"
#include "formats/samples.h"
#include "formats/writer.h"
#include "merge/merge.h"
#include "merge/scenes.h"
#include "support/rig.h"

#include <QPainter>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;
using reference::operator*;

namespace {

using Where = std::function<bool(QPoint inScene, const Color &truth)>;

QPoint sceneOrigin(const Merged &merged)
{
    return merged.area.topLeft() + QPoint(Take::margin, Take::margin);
}

/// By how many stops the green of `light` is off at each chosen pixel, in ascending order. The top left pixel of
/// `light` shows `origin` of the scene.
std::vector<double> errorsOf(const reference::Picture &light, QPoint origin, const reference::Picture &scene,
                             const Where &where = {})
{
    std::vector<double> errors;
    for (int y = 0; y < light.height(); ++y) {
        for (int x = 0; x < light.width(); ++x) {
            const QPoint place = origin + QPoint(x, y);
            const Color truth = scene.at(place.x(), place.y());
            if (!where || where(place, truth))
                errors.push_back(std::log2(std::max(light.at(x, y).g, 1e-4) / std::max(truth.g, 1e-4)));
        }
    }
    std::ranges::sort(errors);
    return errors;
}

double medianOf(const std::vector<double> &sorted)
{
    return sorted.at(sorted.size() / 2);
}

/// How far from `center` a `share` of the errors stay.
double spreadOf(std::vector<double> errors, double center, double share)
{
    for (double &error : errors)
        error = std::abs(error - center);
    std::ranges::sort(errors);
    return errors.at(size_t(share * double(errors.size())));
}

/// The largest error of the alignment at a corner of any frame, in pixels.
double misalignment(const Merged &merged, const QStringList &paths, const QList<Take> &takes, QSize scene)
{
    const QTransform referenceToScene = takes.at(paths.indexOf(merged.reference)).toScene(scene);
    double most = 0;
    for (const MergedPhoto &photo : merged.photos) {
        const QTransform truth = referenceToScene * takes.at(paths.indexOf(photo.path)).toScene(scene).inverted();
        for (const QPointF &corner : QPolygonF(QRectF(merged.area)))
            most = std::max(most, QLineF(truth.map(corner), photo.motion.map(corner)).length());
    }
    return most;
}

/// Of sRGB values, against the scene.
double psnrOf(const reference::Picture &values, QPoint origin, const reference::Picture &scene)
{
    double squares = 0;
    for (int y = 0; y < values.height(); ++y) {
        for (int x = 0; x < values.width(); ++x) {
            const Color a = values.at(x, y);
            const Color b = reference::eachChannel(scene.at(origin.x() + x, origin.y() + y), reference::toSrgb);
            squares += std::pow(a.r - b.r, 2) + std::pow(a.g - b.g, 2) + std::pow(a.b - b.b, 2);
        }
    }
    return -10 * std::log10(squares / (3. * values.width() * values.height()));
}

reference::Picture withDisc(const reference::Picture &scene, QPoint center, int radius, const Color &color)
{
    return {scene.size(),
            [&](int x, int y) { return std::hypot(x - center.x(), y - center.y()) < radius ? color : scene.at(x, y); }};
}

Where within(int radius, QPoint center)
{
    return [=](QPoint place, const Color &) { return QLineF(place, center).length() < radius; };
}

/// An empty name stands for a drawn picture, which needs no corpus.
QImage photoNamed(const QString &name)
{
    return name.isEmpty() ? leaves({560, 400}) : QImage(corpusPath("reference/kodak/" + name + ".png"));
}

void addPhotoRows()
{
    QTest::addColumn<QString>("photo");
    QTest::newRow("drawn") << QString();
    for (const char *name : {"kodim05", "kodim23"})
        QTest::newRow(name) << QString(name);
}

} // namespace

class MergeTest : public QObject
{
    Q_OBJECT

private:
    QString path(const QString &name) const { return m_folder.filePath(name); }

    Result<Merged> merge(MergeKind kind, const QStringList &paths, const QString &reference = {})
    {
        return mergePhotos({kind, paths, reference, m_rig.catalog.filters()}, m_rig.renderer);
    }

    /// The message of the error.
    QString refusal(MergeKind kind, const QStringList &paths)
    {
        const Result<Merged> merged = merge(kind, paths);
        return merged ? QStringLiteral("it was merged") : merged.error().message;
    }

    /// `scenes` has one for each take, or one for all.
    QStringList shoot(const QList<Take> &takes, const std::vector<reference::Picture> &scenes,
                      double (*curve)(double) = cameraCurve, const QString &ending = ".jpg")
    {
        QStringList paths;
        for (const Take &take : takes) {
            const reference::Picture light = take.exposed(scenes[paths.size() % scenes.size()]);
            const QString file = path(QString::number(++m_files) + ending);
            paths << (ending == ".dng" ? writeFile(file, dngFile({.size = light.size(),
                                                                  .light = [&](int x, int y) { return light.at(x, y); },
                                                                  .neutral = {0.5, 1, 0.7}}))
                                       : savePhoto(file, light, curve));
        }
        return paths;
    }

    Rig m_rig;
    QTemporaryDir m_folder;
    int m_files = 0;

private Q_SLOTS:
    void aHandHeldBracketGivesTheLightOfTheScene_data() { addPhotoRows(); }
    void aHandHeldBracketGivesTheLightOfTheScene()
    {
        QFETCH(QString, photo);
        if (!photo.isEmpty()) {
            PK_NEEDS_CORPUS();
        }
        const reference::Picture scene = harshLightOf(photoNamed(photo));
        const QStringList paths = shoot(handHeldBracket, {scene});
        for (qsizetype index = 0; index < paths.size(); ++index)
            setTags(paths[index], {"-ExposureTime=" + QString::number(std::exp2(handHeldBracket[index].stops) / 100)});

        PK_GET(merged, merge(MergeKind::Hdr, paths, paths.first()));
        const double offPixels = misalignment(merged, paths, handHeldBracket, scene.size());
        // Light is known up to one factor. All of it counts that the darkest frame has not clipped.
        const auto recorded = [](const Color &truth) { return std::max({truth.r, truth.g, truth.b}) < 3.2; };
        const auto all =
            errorsOf(merged.image, sceneOrigin(merged), scene, [&](QPoint, auto c) { return recorded(c); });
        const auto clipped = errorsOf(merged.image, sceneOrigin(merged), scene,
                                      [&](QPoint, const Color &truth) { return truth.g > 1 && recorded(truth); });
        const double factor = medianOf(all);
        qInfo("aligned within %.2f pixels; median error %.3f stops, 95%% within %.3f; in the highlights %.3f",
              offPixels, spreadOf(all, factor, 0.5), spreadOf(all, factor, 0.95), spreadOf(clipped, factor, 0.5));
        QCOMPARE_LT(offPixels, 0.4);
        QCOMPARE_LT(spreadOf(all, factor, 0.5), 0.08);
        QCOMPARE_LT(spreadOf(all, factor, 0.95), 0.35);
        QCOMPARE_LT(spreadOf(clipped, factor, 0.5), 0.1);
    }

    void exposuresAreFoundFromThePixelsInAnyOrder()
    {
        const reference::Picture scene = harshLightOf(leaves({400, 300}));
        const QList<Take> takes{{.stops = 1.3, .shift = {3, 2}}, {.stops = -3.5, .degrees = 1}, {}, {.stops = -1.7}};
        QStringList paths = shoot(takes, {scene}, reference::toSrgb);
        PK_GET(merged, merge(MergeKind::Hdr, paths, paths[2]));
        QCOMPARE(merged.photos.size(), takes.size());
        for (const MergedPhoto &photo : merged.photos) {
            qInfo("%.2f stops for %.2f", photo.stops, takes[paths.indexOf(photo.path)].stops);
            QCOMPARE_LT(std::abs(photo.stops - takes[paths.indexOf(photo.path)].stops), 0.1);
        }
        std::ranges::reverse(paths);
        PK_GET(again, merge(MergeKind::Hdr, paths, merged.reference));
        PK_COMPARE_PICTURES(again.image, merged.image, 0);
    }

    void theShadowsHaveLessNoiseThanInTheReference()
    {
        const reference::Picture scene = harshLightOf(leaves({400, 300})).mapped([](auto c) { return c * 0.25; });
        const QStringList paths = shoot({{}, {.stops = 3, .shift = {2, 1}}}, {scene}, reference::toSrgb, ".png");
        PK_GET(merged, merge(MergeKind::Hdr, paths, paths.first()));
        const Where isDark = [](QPoint, const Color &truth) { return truth.g < 0.01; };
        const auto before = errorsOf(Take().exposed(scene), {Take::margin, Take::margin}, scene, isDark);
        const auto after = errorsOf(merged.image, sceneOrigin(merged), scene, isDark);
        qInfo("%.3f stops of noise, from %.3f", spreadOf(after, medianOf(after), 0.68), spreadOf(before, 0, 0.68));
        QCOMPARE_LT(spreadOf(after, medianOf(after), 0.68), spreadOf(before, 0, 0.68) / 2);
    }

    void whatMovedShowsOnceWhereTheReferenceHasIt()
    {
        const reference::Picture empty = harshLightOf(leaves({560, 400}));
        const QList<QPoint> places{{250, 120}, {150, 200}, {330, 280}};
        std::vector<reference::Picture> scenes;
        for (const QPoint &place : places)
            scenes.push_back(withDisc(empty, place, 40, {0.2, 0.06, 0.03}));
        const QStringList paths = shoot(handHeldBracket, scenes, reference::toSrgb);
        PK_GET(merged, merge(MergeKind::Hdr, paths, paths.first()));
        for (const QPoint &place : places) {
            const auto errors = errorsOf(merged.image, sceneOrigin(merged), scenes.front(), within(45, place));
            qInfo("95%% within %.3f stops", spreadOf(errors, 0, 0.95));
            QCOMPARE_LT(spreadOf(errors, 0, 0.95), 0.3);
        }
    }

    void aClippedSkyKeepsNoTraceOfABirdInTheDarkFrame()
    {
        const reference::Picture sky = withDisc(lightOf(leaves({400, 300})), {200, 100}, 80, {2, 2.2, 2.6});
        const QPoint bird(190, 95);
        const QStringList paths =
            shoot(handHeldBracket, {sky, sky, withDisc(sky, bird, 20, {0.1, 0.1, 0.1})}, reference::toSrgb);
        PK_GET(merged, merge(MergeKind::Hdr, paths, paths.first()));
        // The clipped reference is 1.1 stops too dark there, and the bird 4.5 stops.
        QCOMPARE_LT(spreadOf(errorsOf(merged.image, sceneOrigin(merged), sky, within(30, bird)), 0, 0.99), 0.2);
    }

    void aTripodSeriesKeepsItsSizeAndTheBestExposedFrameLeads()
    {
        const reference::Picture scene = lightOf(leaves({300, 220}));
        const QStringList paths = shoot({{.stops = -3}, {.stops = 2.5}, {}}, {scene});
        PK_GET(merged, merge(MergeKind::Hdr, paths));
        QCOMPARE(merged.image.size(), Take::frameSize(scene.size()));
        QCOMPARE(merged.reference, paths.last());
    }

    void rawFilesAreMergedInTheSensorsLight()
    {
        const reference::Picture scene = harshLightOf(leaves({400, 300}));
        const QStringList paths = shoot(handHeldBracket, {scene}, nullptr, ".dng");
        PK_GET(merged, merge(MergeKind::Hdr, paths, paths.first()));
        QCOMPARE_LT(std::abs(merged.photos.first().stops + 2), 0.05);
        QCOMPARE_LT(std::abs(merged.photos.last().stops - 2), 0.05);
        const auto middle =
            errorsOf(merged.image, sceneOrigin(merged), scene, [](QPoint, auto c) { return c.g < 0.5; });
        const auto clipped = errorsOf(merged.image, sceneOrigin(merged), scene,
                                      [](QPoint, const Color &truth) { return truth.g > 1.2 && truth.g < 2.4; });
        qInfo("median error %.3f stops; in the highlights %.3f", spreadOf(middle, medianOf(middle), 0.5),
              spreadOf(clipped, medianOf(middle), 0.5));
        QCOMPARE_LT(std::abs(medianOf(middle) - 0.5), 0.05); // A raw file is developed half a stop above its sensor.
        QCOMPARE_LT(spreadOf(clipped, medianOf(middle), 0.5), 0.1);
        QCOMPARE(merged.image.capture().values["light.flat"], 1.);

        const QString jpeg = shoot({{}}, {scene}).first();
        QVERIFY(refusal(MergeKind::Hdr, {paths.first(), jpeg}).contains("is a raw file, but"));
    }

    void theFileOpensAsAnHdrPictureAndItsExportsDoNot_data()
    {
        QTest::addColumn<QString>("ending");
        for (const char *ending : {"tif", "exr", "jxl"})
            QTest::newRow(ending) << QString(ending);
    }
    void theFileOpensAsAnHdrPictureAndItsExportsDoNot()
    {
        QFETCH(QString, ending);
        PK_GET(format, formatForSuffix(ending));
        PK_GET(merged, merge(MergeKind::Hdr, saveSmallBracket(m_folder.path())));
        PK_VERIFY(writeMerged(merged, path("hdr." + ending), format, {}, m_rig.renderer));
        PK_GET(opened, readPicture(path("hdr." + ending), forRendering({})));
        QCOMPARE(opened.image.capture().kind, Capture::Kind::Hdr);
        QCOMPARE_GT(opened.image.capture().peak, 2);
        PK_COMPARE_PICTURES(opened.image, merged.image, 0);

        PK_GET(edited, m_rig.apply(opened.image, {"adjust:exposure=-1"}));
        PK_VERIFY(writePicture(path("export.tif"), edited, opened.metadata, {.format = FileFormat::Tiff}));
        PK_GET(exported, readPicture(path("export.tif"), forRendering({})));
        QCOMPARE(exported.image.depth(), Depth::Float);
        QCOMPARE(exported.image.capture().kind, Capture::Kind::Finished);
    }

    void aFocusStackIsSharpThroughout_data() { addPhotoRows(); }
    void aFocusStackIsSharpThroughout()
    {
        QFETCH(QString, photo);
        if (!photo.isEmpty()) {
            PK_NEEDS_CORPUS();
        }
        const reference::Picture scene = lightOf(photoNamed(photo));
        const SlopedScene sloped(scene);
        // The lens breathes by 1.2% from each frame to the next, and the light flickers.
        const QList<Take> takes{{.shift = {3.3, -1.5}, .degrees = 0.4, .scale = 0.964},
                                {.stops = -0.2, .shift = {-2.2, 2.6}, .degrees = -0.3, .scale = 0.976},
                                {.stops = -0.1, .shift = {1.4, 0.7}, .degrees = 0.2, .scale = 0.988},
                                {}};
        const QStringList paths = shoot(
            takes, {sloped.focusedAt(0.15), sloped.focusedAt(0.38), sloped.focusedAt(0.62), sloped.focusedAt(0.85)},
            reference::toSrgb);
        PK_GET(merged, merge(MergeKind::Focus, paths));
        QCOMPARE(merged.reference, paths.last());
        QCOMPARE(merged.image.depth(), Depth::Bits16);

        // The merge is held against one frame of the stack, and against a photo with unlimited depth of field. That
        // one is hand-held too, and is moved back exactly, since resampling alone costs a little sharpness.
        PK_GET(single, readPicture(shoot({{}}, {sloped.focusedAt(0.5)}, reference::toSrgb).first()));
        PK_GET(ideal, readPicture(shoot({takes[0]}, {scene}, reference::toSrgb).first()));
        const QTransform toIdeal = Take().toScene(scene.size()) * takes[0].toScene(scene.size()).inverted();
        const reference::Picture moved(ideal.image);
        const reference::Picture movedBack(
            moved.size(), [&](int x, int y) { return cubicAt(moved, toIdeal.map(QPointF(x + 0.5, y + 0.5))); });
        const double before = psnrOf(single.image, {Take::margin, Take::margin}, scene);
        const double best = psnrOf(movedBack, {Take::margin, Take::margin}, scene);
        const double after = psnrOf(merged.image, sceneOrigin(merged), scene);
        const double offPixels = misalignment(merged, paths, takes, scene.size());
        qInfo("aligned within %.2f pixels; %.1f dB, where one frame has %.1f dB and a sharp photo %.1f dB", offPixels,
              after, before, best);
        QCOMPARE_LT(offPixels, 0.4);
        QCOMPARE_LT(before, best - 2);
        QCOMPARE_GT(after, best - 0.5);
    }

    void aBlackBackgroundDoesNotSetTheBrightnessOfAStack()
    {
        const QImage subject = leaves({400, 300});
        QStringList paths;
        for (const int level : {1, 0}) {
            QImage frame(800, 600, QImage::Format_RGB32);
            frame.fill(qRgb(level, level, level));
            QPainter(&frame).drawImage(200, 150, subject);
            paths << path(QString("black%1.png").arg(level));
            QVERIFY(frame.save(paths.last()));
        }
        PK_GET(merged, merge(MergeKind::Focus, paths, paths.first()));
        for (const QPoint place : {QPoint(50, 50), QPoint(200, 150), QPoint(350, 250)}) {
            const QPoint shown = place + QPoint(200, 150) - merged.area.topLeft();
            QCOMPARE_LT(std::abs(merged.image.pixel(shown.x(), shown.y()).g - subject.pixelColor(place).greenF()),
                        0.02);
        }
    }

    void aStackOfHdrPicturesKeepsTheirLight()
    {
        const reference::Picture scene = lightOf(leaves({400, 300})).mapped([](auto c) { return c * 5; });
        Image image = Image::create(scene.size(), Depth::Float).value();
        for (int y = 0; y < scene.height(); ++y) {
            for (int x = 0; x < scene.width(); ++x)
                image.setPixel(x, y, {scene.at(x, y).r, scene.at(x, y).g, scene.at(x, y).b, 1});
        }
        image.setColorSpace(linearSrgb());
        image.setCapture({Capture::Kind::Hdr, 5});
        const QStringList paths{path("near.tif"), path("far.tif")};
        for (const QString &file : paths)
            PK_VERIFY(writePicture(file, image, {}, {.format = FileFormat::Tiff}));
        PK_GET(merged, merge(MergeKind::Focus, paths));
        QCOMPARE(merged.image.capture().kind, Capture::Kind::Hdr);
        QCOMPARE_LT(spreadOf(errorsOf(merged.image, merged.area.topLeft(), scene), 0, 0.9), 0.02);
    }

    void narrowStripsAreAligned()
    {
        const reference::Picture scene = lightOf(leaves({2000, 100 + 2 * Take::margin}));
        const QList<Take> takes{{}, {.shift = {3, 1}}};
        const QStringList paths = shoot(takes, {scene}, reference::toSrgb);
        PK_GET(merged, merge(MergeKind::Focus, paths));
        QCOMPARE_LT(misalignment(merged, paths, takes, scene.size()), 0.5);
    }

    void aFocusStackOfRawFilesIsStillLinearLight()
    {
        const reference::Picture scene = lightOf(leaves({400, 300})).mapped([](auto c) { return c * 0.7; });
        const SlopedScene sloped(scene);
        const QStringList paths =
            shoot({{}, {.scale = 0.99}}, {sloped.focusedAt(0.35), sloped.focusedAt(0.65)}, nullptr, ".dng");
        PK_GET(merged, merge(MergeKind::Focus, paths));
        QCOMPARE(merged.image.capture().kind, Capture::Kind::Hdr);
        QCOMPARE_LT(spreadOf(errorsOf(merged.image, sceneOrigin(merged), scene), 0.5, 0.5), 0.1);
    }

    void unsuitablePhotosAreRefusedWithTheReason()
    {
        const reference::Picture scene = lightOf(leaves({300, 220}));
        const QStringList same = shoot({{}, {.shift = {3, 1}}}, {scene});
        const QString &first = same.first();
        const QString dark = shoot({{.stops = -2}}, {scene}).first();
        const QString other = shoot({{.stops = -0.5}}, {lightOf(leaves({300, 220}, 2))}).first();
        const QString larger = shoot({{}}, {lightOf(leaves({320, 220}))}).first();
        const QString black = shoot({{.stops = -30}}, {scene}).first();
        const QStringList tiny = shoot({{}, {.stops = 1}}, {lightOf(leaves({100, 100}))});
        QImage clear(Take::frameSize(scene.size()), QImage::Format_ARGB32);
        clear.fill(Qt::transparent);
        QVERIFY(clear.save(path("clear.png")));

        const QList<std::pair<QStringList, QString>> cases{{{first}, "at least two photos"},
                                                           {{first, first}, "is given twice"},
                                                           {{first, path("missing.jpg")}, "missing.jpg"},
                                                           {{first, larger}, "252 × 172 pixels, but"},
                                                           {{first, other}, "cannot be aligned"},
                                                           {{first, black}, "cannot be aligned"},
                                                           {{first, path("clear.png")}, "has transparent parts"},
                                                           {tiny, "too small"}};
        for (const auto &[paths, reason] : cases) {
            for (const MergeKind kind : {MergeKind::Hdr, MergeKind::Focus})
                QVERIFY2(refusal(kind, paths).contains(reason), qPrintable(reason + ": " + refusal(kind, paths)));
        }
        QVERIFY(refusal(MergeKind::Hdr, same).contains("the same exposure"));
        QVERIFY(refusal(MergeKind::Focus, {first, dark}).contains("differ in exposure"));
    }

    void progressRisesAndAStopRequestEndsTheMerge()
    {
        std::stop_source stop;
        QList<double> reports;
        const Result<Merged> merged = mergePhotos({.paths = saveSmallBracket(m_folder.path())}, m_rig.renderer,
                                                  stop.get_token(), [&](double done) {
                                                      reports << done;
                                                      if (done > 0.7)
                                                          stop.request_stop();
                                                  });
        QVERIFY(!merged);
        QCOMPARE(merged.error().kind, Error::Kind::Canceled);
        QVERIFY(std::ranges::is_sorted(reports));
        QCOMPARE_LT(reports.last(), 0.8);
    }
};

QTEST_GUILESS_MAIN(MergeTest)
#include "tst_merge.moc"
