#include "core/base/limits.h"
#include "core/everytype.h"
#include "core/plugin/scope.h"
#include "core/recipe/recipe.h"
#include "support/support.h"

#include <QJsonArray>
#include <QTest>

#include <numbers>

using namespace pixkiln;
using namespace pixkiln::test;

class ExpressionsTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void valueIsThatOfC()
    {
        const QList<std::pair<QString, double>> cases{{"1 + 2 * 3", 7},
                                                      {"(1 + 2) * 3", 9},
                                                      {"10 - 4 - 3", 3},
                                                      {"24 / 4 / 2", 3},
                                                      {"7 / 2", 3.5},
                                                      {"-7 % 4", -3},
                                                      {"2 ^ 3 ^ 2", 512},
                                                      {"-2 ^ 2", -4},
                                                      {"2 ^ -1", 0.5},
                                                      {"2 * 3 ^ 2", 18},
                                                      {"3 - -2", 5},
                                                      {".5 + 1. + 2e-1", 1.7},
                                                      {"1 < 2 == 2 >= 2", 1},
                                                      {"2 <= 1 || 1 > 2", 0},
                                                      {"1 || 0 && 0", 1},
                                                      {"!0 + 1", 2},
                                                      {"3 != 3", 0},
                                                      {"0 ? 1 : 0 ? 2 : 3", 3},
                                                      {"1 ? 0 ? 4 : 5 : 6", 5},
                                                      {"abs(-2) + ceil(0.1) + floor(-0.1)", 2},
                                                      {"round(-2.5)", -3},
                                                      {"sqrt(16) + log2(8)", 7},
                                                      {"log(exp(2))", 2},
                                                      {"sin(pi / 6) + cos(pi / 3) + tan(pi / 4)", 2},
                                                      {"atan2(1, 0)", std::numbers::pi / 2},
                                                      {"hypot(3, 4)", 5},
                                                      {"min(1, 2) - max(3, 4)", -3},
                                                      {"clamp(9, 0, 2) + clamp(-9, 1, 2)", 3},
                                                      {"\tceil(3*n)\n", 12}};
        for (const auto &[text, value] : cases) {
            const Result<Expression> expression = Expression::parse(text);
            PK_VERIFY(expression);
            QVERIFY2(std::abs(expression->evaluate([](const QString &) { return 4; }) - value) < 1e-12,
                     qPrintable(text));
        }
    }

    void namesAreListedButNotFunctionsOrPi()
    {
        QCOMPARE(Expression::parse("max(center.x, size_2) * pi").value().names(), QStringList({"center.x", "size_2"}));
    }

    void mistakeIsNamed()
    {
        const QList<std::pair<QString, QString>> cases{{"", "a value is missing"},
                                                       {"1 +", "a value is missing"},
                                                       {"(1", "\")\" is missing"},
                                                       {"1 ? 2", "\":\" is missing"},
                                                       {"1 2", "unexpected \"2\""},
                                                       {"0,5", "unexpected \",\""},
                                                       {"0.5f", "unexpected \"f\""},
                                                       {"a = 1", "unexpected \"=\""},
                                                       {"sqr(2)", "did you mean \"sqrt\""},
                                                       {"min(1)", "min takes 2 values, not 1"},
                                                       {"1e999", "unexpected"}};
        for (const auto &[text, reason] : cases) {
            const Result<Expression> expression = Expression::parse(text);
            QVERIFY2(!expression, qPrintable(text));
            QVERIFY2(expression.error().message.contains(reason), qPrintable(expression.error().message));
        }
    }

    void depthIsLimitedHoweverItIsReached()
    {
        for (const auto &[before, after] :
             {std::pair("(", ")"), {"-", ""}, {"!", ""}, {"abs(", ")"}, {"1+", ""}, {"1^", ""}, {"1?1:", ""}}) {
            const auto nested = [&, before = before, after = after](int depth) {
                return Expression::parse(QString(before).repeated(depth) + '1' + QString(after).repeated(depth));
            };
            PK_VERIFY(nested(limits::expressionDepth - 1));
            const Result<Expression> deep = nested(10'000);
            QVERIFY2(!deep && deep.error().message.contains("nested more than 64"), before);
        }
    }

    void parametersGiveTheirDocumentedNumbers()
    {
        const FilterPtr filter = everyType();
        QJsonObject values = makeStep(*filter).values;
        values["angle"] = 90, values["length"] = 8, values["on"] = true, values["color"] = "#ff000033";
        values["point"] = QJsonArray{0.25, 0.75};
        const Scope scope(*filter, values, {{"input", {400, 200}}}, 0.5);
        const QList<std::pair<QString, double>> cases{{"count", 3},        {"angle", std::numbers::pi / 2},
                                                      {"length", 4},       {"on", 1},
                                                      {"color.a", 0.2},    {"point.y", 0.75},
                                                      {"rect.width", 1},   {"choice.soft_edge", 1},
                                                      {"choice.3", 0},     {"scale", 0.5},
                                                      {"input.width", 200}};
        for (const auto &[name, value] : cases)
            QVERIFY2(std::abs(scope.value(name) - value) < 1e-9, qPrintable(name));
    }
};

QTEST_GUILESS_MAIN(ExpressionsTest)
#include "tst_expressions.moc"
