#include "core/base/limits.h"
#include "core/everytype.h"
#include "core/recipe/recipejson.h"
#include "core/recipe/steptree.h"
#include "support/support.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRandomGenerator>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

class RandomRecipe
{
public:
    explicit RandomRecipe(quint32 seed) : m_random(seed) {}

    Recipe recipe() { return withIds({text(), text(), several(&RandomRecipe::stepOrGroup)}); }

private:
    int below(int count) { return m_random.bounded(count); }
    bool flag() { return below(2) == 1; }
    double fraction() { return below(4) == 0 ? below(2) : m_random.generateDouble(); }
    QPointF point() { return {fraction(), -fraction()}; }
    Color color() { return Color::fromText(QString::asprintf("#%08x", m_random.generate())).value(); }

    template <typename T>
    QList<T> several(T (RandomRecipe::*make)())
    {
        QList<T> list;
        for (int left = below(5); left > 0; --left)
            list << (this->*make)();
        return list;
    }

    QString piece()
    {
        static const QStringList pieces{"a", " ", "\"", "\\", "\n", "\r", "\t", "}",
                                        "[", ",", ":",  "%1", "é",  "写", "📷",  QChar(0)};
        return pieces[below(int(pieces.size()))];
    }
    QString text() { return several(&RandomRecipe::piece).join(QString()); }
    QRectF box() { return {fraction(), fraction(), fraction(), fraction()}; }

    BrushStroke stroke()
    {
        BrushStroke made{several(&RandomRecipe::point), fraction(), fraction(), flag(), fraction()};
        if (flag())
            std::generate_n(std::back_inserter(made.pressures), made.points.size(), [this] { return fraction(); });
        if (flag())
            made.color = color();
        return made;
    }

    MaskShape shape()
    {
        const decltype(MaskShape::form) forms[] = {
            GradientMask{point(), point()},
            EllipseMask{point(), fraction(), fraction(), 360 * fraction(), fraction()},
            LuminanceMask{fraction(), fraction(), fraction()},
            ColorMask{color(), fraction(), fraction()},
            BrushMask{several(&RandomRecipe::stroke)},
            PictureMask{text()},
            RectangleMask{box()},
            PolygonMask{several(&RandomRecipe::point)},
            ObjectMask{box(), several(&RandomRecipe::stroke)},
            SkyMask()};
        static_assert(std::extent_v<decltype(forms)> == std::variant_size_v<decltype(MaskShape::form)>);
        return {forms[below(int(std::size(forms)))], MaskShape::Combine(below(3)), flag()};
    }

    QJsonValue pairs(const std::function<QJsonValue()> &second)
    {
        return QJsonArray{QJsonArray{fraction() / 3, second()}, QJsonArray{1 - fraction() / 3, second()}};
    }

    Step stepOrGroup()
    {
        const Step made = step();
        if (below(4) > 0)
            return made;
        return {.name = made.name,
                .enabled = made.enabled,
                .opacity = made.opacity,
                .blend = made.blend,
                .mask = made.mask,
                .steps = several(&RandomRecipe::stepOrGroup)};
    }

    Step step()
    {
        const QJsonObject values{{"count", below(50)},
                                 {"amount", fraction() * std::pow(10, 3 - below(30))},
                                 {"on", flag()},
                                 {"choice", flag() ? "3" : "soft-edge"},
                                 {"color", color().toText()},
                                 {"point", QJsonArray{fraction(), fraction()}},
                                 {"rect", QJsonArray{0, 0, fraction(), fraction()}},
                                 {"angle", -360 * fraction()},
                                 {"length", 100 * fraction()},
                                 {"seed", below(std::numeric_limits<int>::max())},
                                 {"curve", pairs([&] { return fraction(); })},
                                 {"gradient", pairs([&] { return color().toText(); })},
                                 {"matrix", pairs([&] { return fraction(); })},
                                 {"image", text()},
                                 {"images", QJsonArray{text() + ".png"}},
                                 {"lut", text()}};
        return {flag() ? "test.every" : "test.missing",
                QString::number(below(9)),
                text(),
                flag(),
                values,
                fraction(),
                Blend(below(16)),
                Mask{several(&RandomRecipe::shape), fraction(), flag(), (fraction() - 0.5) / 10, fraction() / 10,
                     flag(), flag()},
                ChannelOrder(below(3))};
    }

    QRandomGenerator m_random;
};

} // namespace

class RecipesTest : public QObject
{
    Q_OBJECT

    const Filters m_filters{{"test.every", everyType()}};

    Result<Recipe> parse(const QString &step) const
    {
        return parseRecipe(json("{'format': 1,\n'steps': [{'filter': 'test.every'},\n" + step + "]}"), "r.json",
                           m_filters);
    }

private Q_SLOTS:
    void stepsWithoutAnIdGetOneThatNoOtherHas()
    {
        const Result<Recipe> recipe = parseRecipe(
            R"({"format": 2, "steps": [{"filter": "a"}, {"id": "s7", "steps": [{"filter": "a"}, {"id": "sky", "filter": "a"}]}]})",
            "r.json", {});
        PK_VERIFY(recipe);
        QStringList ids;
        for (const Step *step : allSteps(*recipe))
            ids << step->id.text();
        QCOMPARE(ids, QStringList({"s8", "s7", "s9", "sky"}));
    }

    void sidecarWithVersionsReadsBackAndServesAsARecipe()
    {
        const SavedEdit edit{{"B & W", RandomRecipe(1).recipe()}, {{{}, RandomRecipe(2).recipe()}}, {"ab", "1x1:00"}};
        QVERIFY(parseEdit(editText(edit), {}, {}).value_or(SavedEdit()) == edit);
        QVERIFY(parseRecipe(editText(edit), {}, {}).value_or(Recipe()) == edit.shown.recipe);
    }

    void mistakesInTheTreeAreNamed_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("complaint");
        const auto steps = [](const QString &list, int format = 2) {
            return QString("{\"format\": %1,\n\"steps\": [%2]}").arg(format).arg(list);
        };
        QTest::newRow("same id") << steps(R"({"id": "a", "steps": [{"id": "a", "filter": "f"}]})")
                                 << R"(r.json:2: f: another step has the id "a")";
        QTest::newRow("odd id") << steps(R"({"id": "a b", "filter": "f"})") << "an id is 1 to 40 letters";
        QTest::newRow("both") << steps(R"({"filter": "f", "steps": []})") << "but not both";
        QTest::newRow("neither") << steps(R"({"name": "n"})") << "filter";
        QTest::newRow("empty filter") << steps(R"({"filter": ""})") << "is empty";
        QTest::newRow("values of a group") << steps(R"({"steps": [], "values": {}})") << "values";
        QTest::newRow("group in format 1") << steps(R"({"steps": []})", 1) << R"("steps" needs "format": 2)";
        QTest::newRow("too deep") << steps(QString(R"({"steps": [)").repeated(limits::groupDepth + 1)
                                           + QString("]}").repeated(limits::groupDepth + 1))
                                  << "limit of 16 levels";
        const QString group = R"({"steps": [)" + QStringList(600, R"({"filter": "f"})").join(',') + "]}";
        QTest::newRow("too many in all") << steps(group + ',' + group) << "limit of 1000";
        QTest::newRow("same version")
            << R"({"format": 2, "version": "A", "steps": [], "otherVersions": [{"version": "A", "steps": []}]})"
            << R"(two versions are called "A")";
    }

    void mistakesInTheTreeAreNamed()
    {
        QFETCH(QString, text);
        QFETCH(QString, complaint);
        const Result<Recipe> recipe = parseRecipe(text, "r.json", {});
        QVERIFY(!recipe);
        QVERIFY2(recipe.error().message.contains(complaint), qPrintable(recipe.error().message));
    }

    void anyRecipeSurvivesSaveAndLoad()
    {
        for (quint32 seed = 1; seed <= 500; ++seed) {
            const Recipe recipe = RandomRecipe(seed).recipe();
            const QByteArray text = recipeText(recipe);
            const Result<Recipe> read = parseRecipe(QString::fromUtf8(text), "r.json", m_filters);
            PK_VERIFY(read);
            QVERIFY2(*read == recipe, QByteArray::number(seed) + ": " + text);
            QCOMPARE(recipeText(*read), text);
        }
    }

    void savedStepCarriesItsVersionAndSeed()
    {
        const QJsonValue step = QJsonDocument::fromJson(recipeText(parse("{'filter': 'x.y'}").value()))["steps"][0];
        QCOMPARE(step["version"], "1.2.0");
        QCOMPARE(step["values"]["seed"], 1);
    }

    void errorGivesFileLineAndReason()
    {
        const QList<std::pair<QString, QString>> cases{
            {"{}", "'filter' is missing"},
            {"'invert'", "must be an object"},
            {"{'filter': 'a', 'opacty': 1}", "did you mean 'opacity'"},
            {"{'filter': 'a', 'enabled': 0}", "must be true or false"},
            {"{'filter': 'a', 'values': []}", "must be an object"},
            {"{'filter': 'test.every', 'values': {'cont': 1}}", "did you mean 'count'"},
            {"{'filter': 'test.every', 'values': {'count': 99}}", "99 is above max 50"},
            {"{'filter': 'a', 'mask': {'type': 'ellipse', 'centre': [0, 0]}}", "did you mean 'center'"}};
        for (const auto &[step, reason] : cases) {
            const Result<Recipe> recipe = parse(step);
            QVERIFY2(!recipe, qPrintable(step));
            QVERIFY2(recipe.error().message.startsWith("r.json:3: ") && recipe.error().message.contains(json(reason)),
                     qPrintable(recipe.error().message));
        }
    }

    void missingFilterIsBlamedOnlyWhileItsStepIsOn()
    {
        Recipe recipe = parse("{'filter': 'test.evry'}").value();
        QCOMPARE(completeRecipe(recipe, m_filters).error().step, test::stepId(1));
        recipe.steps[1].enabled = false;
        PK_VERIFY(completeRecipe(recipe, m_filters));
    }

    void pathsAreThoseOfFileParametersAndMasks()
    {
        const Recipe recipe = parse("{'filter': 'test.every', 'values': {'lut': 'a', 'images': ['b', 'c']}, 'mask': "
                                    "{'type': 'picture', 'file': 'd'}}")
                                  .value();
        QStringList found;
        for (const FileUse &use :
             filesUsed(withPaths(recipe, m_filters, [](const QString &path) { return "x/" + path; }), m_filters))
            found << use.path + (use.isLut ? " lut" : "");
        found.sort();
        QCOMPARE(found, QStringList({"x/a lut", "x/b", "x/c", "x/d"}));
    }
};

QTEST_GUILESS_MAIN(RecipesTest)
#include "tst_recipes.moc"
