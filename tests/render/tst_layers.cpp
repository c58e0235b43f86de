// Pictures, texts and shapes that are laid over the photo.

#include "core/recipe/recipejson.h"
#include "support/reference.h"
#include "support/rig.h"

#include <QFontDatabase>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

/// The bounds of the pixels in `area` whose red is above a half.
QRect inkOf(const Image &image, const QRect &area = {0, 0, 10000, 10000})
{
    QRect bounds;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            bounds |= area.contains(x, y) && image.pixel(x, y).r > 0.5 ? QRect(x, y, 1, 1) : QRect();
    }
    return bounds;
}

} // namespace

#define PK_NEEDS_FONTS()                                                                                               \
    if (QFontDatabase::families(QFontDatabase::Hebrew).isEmpty())                                                      \
    QSKIP("needs a font with Latin and Hebrew letters, such as DejaVu Sans")

class TestLayers : public QObject
{
    Q_OBJECT

    Rig m_rig;
    const Image m_black = flat({400, 200}, {0, 0, 0});

    Result<RenderRequest> request(const Image &source, const QString &steps)
    {
        RenderRequest made = m_rig.request(source, {});
        PK_TRY(recipe, parseRecipe(R"({"format": 2, "steps": [)" + steps + "]}", "edit.json", made.filters));
        made.recipe = recipe;
        return made;
    }

    Result<Image> render(const Image &source, const QString &steps)
    {
        return request(source, steps).and_then([&](const RenderRequest &made) { return m_rig.render(made); });
    }

private Q_SLOTS:
    void initTestCase()
    {
        m_rig.assets["logo.png"] = testPicture({40, 20}, Depth::Bits8, Alpha::Varied);
        m_rig.assets["white.png"] = flat({40, 20}, {1, 1, 1});
    }

    void pictureIsCompositedSourceOver()
    {
        const Picture under = testPicture({100, 60}, Depth::Bits8, Alpha::Varied), logo = m_rig.assets["logo.png"];
        PK_GET(result,
               render(under.toImage(), R"({"source": {"picture": "logo.png"}, "center": [0.3, 0.5], "opacity": 0.8})"));
        const Picture below = under.premultiplied(), above = logo.premultiplied();
        const Picture expected(under.size(), [&](int x, int y) {
            const Color top = above.at(x - 10, y - 20, Edge::Transparent) * 0.8;
            return top + below.at(x, y) * (1 - top.a);
        });
        PK_COMPARE_PICTURES(result, expected.straight().toImage(), 1);
    }

    void centerWidthAngleAndAnchorPlaceIt_data()
    {
        QTest::addColumn<QString>("place");
        QTest::addColumn<QRect>("bounds");
        QTest::newRow("its own size") << R"("center": [0.5, 0.5])" << QRect(180, 90, 40, 20);
        QTest::newRow("wider") << R"("center": [0.25, 0.5], "width": 0.3)" << QRect(40, 70, 120, 60);
        QTest::newRow("turned") << R"("width": 0.3, "angle": 90)" << QRect(170, 40, 60, 120);
        QTest::newRow("by its corner") << R"("center": [1, 1], "anchor": [1, 1])" << QRect(360, 180, 40, 20);
        QTest::newRow("off the edge") << R"("center": [0, 0])" << QRect(0, 0, 20, 10);
        QTest::newRow("outside") << R"("center": [-1, 0])" << QRect();
    }

    void centerWidthAngleAndAnchorPlaceIt()
    {
        QFETCH(QString, place);
        QFETCH(QRect, bounds);
        PK_GET(made, request(m_black, R"({"source": {"picture": "white.png"}, )" + place + '}'));
        PK_GET(result, m_rig.render(made));
        QCOMPARE(inkOf(result), bounds);
        RenderRequest small = made;
        small.scale = 0.5;
        small.tuning.tileSide = 64;
        PK_GET(preview, m_rig.render(small));
        QCOMPARE(inkOf(preview), QRect(bounds.topLeft() / 2, bounds.size() / 2));
    }

    void layerHasItsOwnStepsMaskAndBlendMode()
    {
        const Image gray = flat({400, 200}, {0.8, 0.8, 0.8});
        PK_GET(result, render(gray, R"({"source": {"picture": "white.png"}, "width": 0.5, "blend": "multiply",
            "mask": {"type": "rectangle", "box": [0, 0, 1, 0.5]},
            "steps": [{"filter": "fill", "values": {"color": "#ff8000"},
                       "mask": {"type": "rectangle", "box": [0, 0, 0.5, 1]}}]})"));
        QCOMPARE(result.pixel(110, 70).toText(), "#cc6600"); // The step's mask is the layer's left half.
        for (const QPoint same : {QPoint(90, 70), QPoint(210, 70), QPoint(110, 130)})
            QCOMPARE(result.pixel(same.x(), same.y()).toText(), "#cccccc");
    }

    void missingPictureIsNamed()
    {
        const Result<Image> result = render(m_black, R"({"source": {"picture": "gone.png"}})");
        QVERIFY(!result);
        QVERIFY2(result.error().message.contains("gone.png"), qPrintable(result.error().message));
    }

    void textHasItsSizeAndIsSharpAtAnySize()
    {
        PK_NEEDS_FONTS();
        for (const int height : {200, 1600}) {
            PK_GET(result, render(flat({height, height}, {0, 0, 0}), R"({"source": {"text": "H", "size": 0.5}})"));
            const QRect ink = inkOf(result);
            QVERIFY(std::abs(ink.height() / (0.5 * height) - 0.72) < 0.06); // The capitals of any sans-serif.
            QVERIFY((ink.center() - QPoint(height / 2, height / 2)).manhattanLength() < height / 20);
            const int row = ink.top() + ink.height() / 4;
            QCOMPARE(result.pixel(ink.left() - 2, row).r, 0);
            QCOMPARE(result.pixel(ink.left() + 1, row).r, 1);
        }
    }

    void linesAreAligned()
    {
        PK_NEEDS_FONTS();
        const QRect upper(0, 0, 400, 100), lower(0, 100, 400, 100);
        PK_GET(left, render(m_black, R"({"source": {"text": "HHHH\nH", "size": 0.2, "align": "left"}})"));
        QCOMPARE(inkOf(left, lower).left(), inkOf(left, upper).left());
        PK_GET(right, render(m_black, R"({"source": {"text": "HHHH\nH", "size": 0.2, "align": "right"}})"));
        QCOMPARE(inkOf(right, lower).right(), inkOf(right, upper).right());
        QVERIFY(inkOf(right, lower).left() > 200);
    }

    void hebrewRunsFromRightToLeft()
    {
        PK_NEEDS_FONTS();
        // Lamed is the only letter that rises above the others, and it comes first.
        PK_GET(result, render(m_black, R"({"source": {"text": "\u05dc\u05d4\u05d4\u05d4", "size": 0.4}})"));
        const QRect ink = inkOf(result);
        QVERIFY(inkOf(result, {0, ink.top(), 400, 3}).left() > ink.center().x());
    }

    void outlineShadowAndBoxSurroundTheLetters()
    {
        PK_NEEDS_FONTS();
        const auto text = [](const QString &more) {
            return R"({"source": {"text": "H", "size": 0.5, "color": "#0000ff")" + more + "}}";
        };
        PK_GET(plain, render(m_black, R"({"source": {"text": "H", "size": 0.5}})"));
        const QRect ink = inkOf(plain);
        PK_GET(outlined, render(m_black, text(R"(, "outline": 0.1, "outlineColor": "#ff0000")")));
        QVERIFY(inkOf(outlined).contains(ink + QMargins(9, 9, 9, 9)));
        QVERIFY((ink + QMargins(11, 11, 11, 11)).contains(inkOf(outlined)));
        PK_GET(boxed, render(m_black, text(R"(, "background": "#ff0000")")));
        QVERIFY(inkOf(boxed).contains(ink + QMargins(20, 20, 20, 20)));
        QCOMPARE(boxed.pixel(ink.left() + 3, ink.top() + 3).toText(), "#0000ff");
        PK_GET(shadowed, render(flat({400, 200}, {1, 1, 1}), text(R"(, "shadow": 1)")));
        QVERIFY(shadowed.pixel(ink.right() + 2, ink.bottom()).r < 0.4);
    }

    void fieldsAreFilledIn()
    {
        PK_NEEDS_FONTS();
        RenderRequest made = request(m_black, R"({"source": {"text": "{name}, {other}"}})").value();
        made.fields = {{"name", "Lisbon {name}"}};
        PK_GET(result, m_rig.render(made));
        PK_GET(expected, render(m_black, R"({"source": {"text": "Lisbon {name}, {other}"}})"));
        PK_COMPARE_PICTURES(result, expected, 0);
        QVERIFY(!inkOf(result).isEmpty());
    }

    void missingFontGetsANotice()
    {
        PK_NEEDS_FONTS();
        PK_GET(made, request(m_black, R"({"source": {"text": "Hi", "size": 0.3, "font": "No Such Grotesk"}})"));
        PK_GET(result, m_rig.renderer.render(made));
        QVERIFY(result.notices.join(' ').contains("\"No Such Grotesk\" is not installed"));
        QVERIFY(!inkOf(result.image).isEmpty());
    }

    void shapesLieOnTheirPoints_data()
    {
        QTest::addColumn<QString>("shape");
        QTest::addColumn<QPoint>("painted");
        QTest::addColumn<QPoint>("bare");
        QTest::newRow("line") << "line" << QPoint(200, 100) << QPoint(280, 126);
        QTest::newRow("pen") << "pen" << QPoint(200, 100) << QPoint(280, 126);
        QTest::newRow("arrow") << "arrow" << QPoint(274, 128) << QPoint(126, 54);
        QTest::newRow("box") << "box" << QPoint(299, 51) << QPoint(200, 100);
        QTest::newRow("ellipse") << "ellipse" << QPoint(299, 100) << QPoint(299, 51);
    }

    void shapesLieOnTheirPoints()
    {
        QFETCH(QString, shape);
        QFETCH(QPoint, painted);
        QFETCH(QPoint, bare);
        const QString step = R"({"source": {"shape": "%1", "color": "#ff0000", "thickness": 0.04,)"
                             R"("points": [[0.25, 0.25], [0.75, 0.75]]}})";
        PK_GET(result, render(m_black, step.arg(shape)));
        QCOMPARE(result.pixel(painted.x(), painted.y()).toText(), "#ff0000");
        QCOMPARE(result.pixel(bare.x(), bare.y()).toText(), "#000000");
    }

    void coverLeavesNothingOfWhatIsUnderIt()
    {
        // The two pictures differ in each pixel that the box touches at all.
        const Picture one = testPicture({100, 100}, Depth::Float);
        const Picture other(one.size(), [&](int x, int y) {
            return QRect(20, 30, 41, 21).contains(x, y) ? Color{0.3, 1, 0.7} : one.at(x, y);
        });
        const QString cover =
            R"({"source": {"shape": "cover", "color": "#00000080", "points": [[0.207, 0.304], [0.603, 0.502]]}})";
        PK_GET(first, render(one.toImage(Depth::Float), cover));
        PK_GET(second, render(other.toImage(Depth::Float), cover));
        QCOMPARE(difference(first, second).most, 0);
    }

    void layersSurviveBeingSaved()
    {
        PK_GET(made, request(m_black, R"(
            {"source": {"picture": "logo.png"}, "center": [0.9, 0.9], "width": 0.15, "steps": [{"filter": "drop-shadow"}]},
            {"source": {"text": "Lisbon,\nMay", "font": "Serif", "bold": true, "outline": 0.1}, "angle": 5},
            {"source": {"shape": "marker", "points": [[0.1, 0.1]], "label": "2"}})"));
        PK_GET(again, parseRecipe(QString::fromUtf8(recipeText(made.recipe)), "edit.json", made.filters));
        QVERIFY(again == made.recipe);
    }

    void badLayersAreRefusedByName_data()
    {
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("complaint");
        QTest::newRow("no source") << R"({"source": {}})"
                                   << R"(needs a "picture", a "text" or a "shape")";
        QTest::newRow("key") << R"({"source": {"text": "a", "colour": "#fff"}})"
                             << "colour";
        QTest::newRow("points") << R"({"source": {"shape": "arrow", "points": [[0, 0]]}})"
                                << "needs 2";
        QTest::newRow("long text") << QString(R"({"source": {"text": "%1"}})").arg(QString(10001, 'a'))
                                   << "at most 10000";
        QTest::newRow("not a layer") << R"({"filter": "invert", "center": [0, 0]})"
                                     << "center";
        QTest::newRow("huge")
            << R"({"source": {"text": "WWWW", "size": 2}, "width": 100, "steps": [{"filter": "invert"}]})"
            << "past the limit";
    }

    void badLayersAreRefusedByName()
    {
        QFETCH(QString, step);
        QFETCH(QString, complaint);
        const Result<Image> result = render(m_black, step);
        QVERIFY(!result);
        QVERIFY2(result.error().message.contains(complaint), qPrintable(result.error().message));
    }
};

QTEST_MAIN(TestLayers)
#include "tst_layers.moc"
