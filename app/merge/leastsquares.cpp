#include "merge/leastsquares.h"

namespace pixkiln::merge {

LeastSquares::LeastSquares(size_t unknowns) : m_rows(unknowns, std::vector<double>(unknowns + 1))
{
    for (size_t unknown = 0; unknown < unknowns; ++unknown)
        keepNearZero(unknown, 1e3);
}

void LeastSquares::add(const std::vector<double> &factors, double value, double tolerance)
{
    for (size_t row = 0; row < m_rows.size(); ++row) {
        const double weight = factors[row] / (tolerance * tolerance);
        for (size_t column = 0; column < m_rows.size(); ++column)
            m_rows[row][column] += weight * factors[column];
        m_rows[row].back() += weight * value;
    }
}

void LeastSquares::keepNearZero(size_t unknown, double tolerance)
{
    m_rows[unknown][unknown] += 1 / (tolerance * tolerance);
}

std::vector<double> LeastSquares::solve() const
{
    // Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
    auto rows = m_rows;
    for (size_t pivot = 0; pivot < rows.size(); ++pivot) {
        for (size_t row = 0; row < rows.size(); ++row) {
            const double factor = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
            for (size_t column = pivot; column <= rows.size(); ++column)
                rows[row][column] -= factor * rows[pivot][column];
        }
    }
    std::vector<double> unknowns(rows.size());
    for (size_t row = 0; row < rows.size(); ++row)
        unknowns[row] = rows[row].back() / rows[row][row];
    return unknowns;
}

} // namespace pixkiln::merge
