#include "core/everytype.h"
#include "core/recipe/recipejson.h"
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

    Recipe recipe() { return {text(), text(), several(&RandomRecipe::step)}; }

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
    BrushStroke stroke() { return {several(&RandomRecipe::point), fraction(), fraction(), flag()}; }

    MaskShape shape()
    {
        const decltype(MaskShape::form) forms[] = {
            GradientMask{point(), point()},
            EllipseMask{point(), fraction(), fraction(), 360 * fraction(), fraction()},
            LuminanceMask{fraction(), fraction(), fraction()},
            ColorMask{color(), fraction(), fraction()},
            BrushMask{several(&RandomRecipe::stroke)},
            PictureMask{text()}};
        return {forms[below(6)], MaskShape::Combine(below(3)), flag()};
    }

    QJsonValue pairs(const std::function<QJsonValue()> &second)
    {
        return QJsonArray{QJsonArray{fraction() / 3, second()}, QJsonArray{1 - fraction() / 3, second()}};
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
                Mask{several(&RandomRecipe::shape), fraction(), flag()},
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
        QCOMPARE(completeRecipe(recipe, m_filters).error().step, 1);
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
