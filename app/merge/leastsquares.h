#pragma once

#include <vector>

namespace pixkiln::merge {

/// Finds the few unknowns that best satisfy many linear equations.
class LeastSquares
{
public:
    explicit LeastSquares(size_t unknowns);

    /// Adds the equation that the unknowns, each times its factor, sum to `value`, give or take `tolerance`.
    void add(const std::vector<double> &factors, double value, double tolerance);
    /// Adds the equation that one unknown is 0, give or take `tolerance`.
    void keepNearZero(size_t unknown, double tolerance);
    /// An unknown that the equations say nothing about is 0.
    std::vector<double> solve() const;

private:
    /// The normal equations. Each row ends with its right-hand side.
    std::vector<std::vector<double>> m_rows;
};

} // namespace pixkiln::merge
