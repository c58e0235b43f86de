#pragma once

#include "core/base/result.h"

#include <QStringList>

#include <functional>
#include <memory>

namespace pixkiln {

/// A small formula over named numbers, such as `ceil(3 * sigma)`. It has C's arithmetic, comparisons, logic and `?:`,
/// with `^` for powers. True is 1 and false is 0.
class Expression
{
public:
    using Lookup = std::function<double(const QString &name)>;

    /// A null expression, which stands for one that the manifest omits.
    Expression() = default;
    static Expression constant(double value);
    static Result<Expression> parse(const QString &text);

    bool isNull() const { return !m_root; }
    /// The names that evaluate() may ask for.
    QStringList names() const;
    double evaluate(const Lookup &lookup) const;

    struct Node;

private:
    std::shared_ptr<const Node> m_root;
};

} // namespace pixkiln
