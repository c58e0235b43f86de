#include "core/plugin/expression.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace pixkiln {
namespace {

struct Operation {
    const char *name;
    int arity;
    int precedence; ///< Of a binary operator; 0 for a function.
    double (*apply)(double, double, double);
};

constexpr int powerPrecedence = 7;

// clang-format off
constexpr Operation choose{"?", 3, 0, [](double a, double b, double c) { return a != 0 ? b : c; }};
constexpr Operation negate{"-", 1, 0, [](double a, double, double) { return -a; }};
constexpr Operation logicalNot{"!", 1, 0, [](double a, double, double) { return double(a == 0); }};
constexpr Operation operations[] = {
    {"||", 2, 1, [](double a, double b, double) { return double(a != 0 || b != 0); }},
    {"&&", 2, 2, [](double a, double b, double) { return double(a != 0 && b != 0); }},
    {"==", 2, 3, [](double a, double b, double) { return double(a == b); }},
    {"!=", 2, 3, [](double a, double b, double) { return double(a != b); }},
    {"<", 2, 4, [](double a, double b, double) { return double(a < b); }},
    {"<=", 2, 4, [](double a, double b, double) { return double(a <= b); }},
    {">", 2, 4, [](double a, double b, double) { return double(a > b); }},
    {">=", 2, 4, [](double a, double b, double) { return double(a >= b); }},
    {"+", 2, 5, [](double a, double b, double) { return a + b; }},
    {"-", 2, 5, [](double a, double b, double) { return a - b; }},
    {"*", 2, 6, [](double a, double b, double) { return a * b; }},
    {"/", 2, 6, [](double a, double b, double) { return a / b; }},
    {"%", 2, 6, [](double a, double b, double) { return std::fmod(a, b); }},
    {"^", 2, powerPrecedence, [](double a, double b, double) { return std::pow(a, b); }},
    {"abs", 1, 0, [](double a, double, double) { return std::abs(a); }},
    {"ceil", 1, 0, [](double a, double, double) { return std::ceil(a); }},
    {"floor", 1, 0, [](double a, double, double) { return std::floor(a); }},
    {"round", 1, 0, [](double a, double, double) { return std::round(a); }},
    {"sqrt", 1, 0, [](double a, double, double) { return std::sqrt(a); }},
    {"exp", 1, 0, [](double a, double, double) { return std::exp(a); }},
    {"log", 1, 0, [](double a, double, double) { return std::log(a); }},
    {"log2", 1, 0, [](double a, double, double) { return std::log2(a); }},
    {"sin", 1, 0, [](double a, double, double) { return std::sin(a); }},
    {"cos", 1, 0, [](double a, double, double) { return std::cos(a); }},
    {"tan", 1, 0, [](double a, double, double) { return std::tan(a); }},
    {"atan2", 2, 0, [](double a, double b, double) { return std::atan2(a, b); }},
    {"hypot", 2, 0, [](double a, double b, double) { return std::hypot(a, b); }},
    {"min", 2, 0, [](double a, double b, double) { return std::min(a, b); }},
    {"max", 2, 0, [](double a, double b, double) { return std::max(a, b); }},
    {"clamp", 3, 0, [](double a, double b, double c) { return std::min(std::max(a, b), c); }},
};
// clang-format on

const Operation *findOperation(const QString &name)
{
    const auto *found = std::ranges::find_if(operations, [&](const Operation &o) { return name == o.name; });
    return found == std::end(operations) ? nullptr : found;
}

} // namespace

/// An operation on operands, or else a name, or else a number.
struct Expression::Node {
    const Operation *operation = nullptr;
    std::vector<Node> operands;
    QString name;
    double number = 0;
    int depth = 1;

    double evaluate(const Lookup &lookup) const
    {
        if (!operation)
            return name.isEmpty() ? number : lookup(name);
        std::array<double, 3> values{};
        std::ranges::transform(operands, values.begin(), [&](const Node &node) { return node.evaluate(lookup); });
        return operation->apply(values[0], values[1], values[2]);
    }

    void collectNames(QStringList &names) const
    {
        if (!name.isEmpty())
            names << name;
        for (const Node &operand : operands)
            operand.collectNames(names);
    }
};

namespace {

using Node = Expression::Node;

/// A precedence-climbing parser. After the first error it acts as if the input had ended, so every loop terminates.
class Parser
{
public:
    explicit Parser(const QString &text)
    {
        static const QRegularExpression token(
            R"((\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|[A-Za-z_]\w*(\.\w+)?|[<>=!]=|&&|\|\||\S)");
        m_rest = token.globalMatch(text);
        advance();
    }

    Result<Node> parse()
    {
        Node root = conditional(0);
        if (!peek().isEmpty())
            complain(Text::tr("unexpected \"%1\"").arg(peek()));
        if (!m_complaint.isEmpty())
            return fail(Error::Kind::Invalid, m_complaint);
        return root;
    }

private:
    QString peek() const { return m_complaint.isEmpty() ? m_token : QString(); }
    void advance() { m_token = m_rest.hasNext() ? m_rest.next().captured() : QString(); }

    bool accept(const char *token)
    {
        const bool found = peek() == token;
        if (found)
            advance();
        return found;
    }

    void expect(const char *token)
    {
        if (!accept(token))
            complain(Text::tr("\"%1\" is missing").arg(token));
    }

    Node complain(const QString &complaint)
    {
        if (m_complaint.isEmpty())
            m_complaint = complaint;
        return {};
    }

    Node tooDeep() { return complain(Text::tr("nested more than %1 deep").arg(limits::expressionDepth)); }

    Node combine(const Operation &operation, std::vector<Node> operands)
    {
        const int depth = 1 + std::ranges::max_element(operands, {}, &Node::depth)->depth;
        return depth > limits::expressionDepth ? tooDeep() : Node{&operation, std::move(operands), {}, 0, depth};
    }

    Node conditional(int depth)
    {
        Node condition = binary(1, depth);
        if (!accept("?"))
            return condition;
        Node whenTrue = conditional(depth + 1);
        expect(":");
        return combine(choose, {condition, whenTrue, conditional(depth + 1)});
    }

    Node binary(int precedence, int depth)
    {
        Node left = operand(depth);
        for (const Operation *next; (next = findOperation(peek())) && next->precedence >= precedence;) {
            advance();
            left = combine(*next, {left, binary(std::min(next->precedence + 1, powerPrecedence), depth + 1)});
        }
        return left;
    }

    Node operand(int depth)
    {
        if (depth > limits::expressionDepth)
            return tooDeep();
        if (accept("-"))
            return combine(negate, {binary(powerPrecedence, depth + 1)});
        if (accept("!"))
            return combine(logicalNot, {operand(depth + 1)});
        if (accept("(")) {
            Node inner = conditional(depth + 1);
            expect(")");
            return inner;
        }
        const QString token = peek();
        if (token.isEmpty())
            return complain(Text::tr("a value is missing at the end"));
        advance();
        if (token[0].isLetter() || token[0] == '_') {
            if (accept("("))
                return call(token, depth);
            return token == "pi" ? Node{.number = std::numbers::pi} : Node{.name = token};
        }
        bool isNumber = false;
        const double number = token.toDouble(&isNumber);
        return isNumber ? Node{.number = number} : complain(Text::tr("unexpected \"%1\"").arg(token));
    }

    Node call(const QString &name, int depth)
    {
        const Operation *function = findOperation(name);
        if (!function) {
            QStringList known;
            for (const Operation &operation : operations)
                if (operation.precedence == 0)
                    known << operation.name;
            return complain(unknownName(Text::tr("function"), name, known));
        }
        std::vector<Node> arguments;
        do
            arguments.push_back(conditional(depth + 1));
        while (accept(","));
        expect(")");
        if (std::ssize(arguments) != function->arity)
            return complain(
                Text::tr("%1 takes %2 values, not %3").arg(name).arg(function->arity).arg(arguments.size()));
        return combine(*function, std::move(arguments));
    }

    QString m_token;
    QRegularExpressionMatchIterator m_rest;
    QString m_complaint;
};

} // namespace

Expression Expression::constant(double value)
{
    Expression expression;
    expression.m_root = std::make_shared<Node>(Node{.number = value});
    return expression;
}

Result<Expression> Expression::parse(const QString &text)
{
    PK_TRY(root, Parser(text).parse());
    Expression expression;
    expression.m_root = std::make_shared<Node>(std::move(root));
    return expression;
}

QStringList Expression::names() const
{
    QStringList names;
    if (m_root)
        m_root->collectNames(names);
    return names;
}

double Expression::evaluate(const Lookup &lookup) const
{
    Q_ASSERT(m_root);
    return m_root->evaluate(lookup);
}

} // namespace pixkiln
