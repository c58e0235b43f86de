#pragma once

#include "core/plugin/filter.h"

namespace pixkiln {

/// The variables that a filter's expressions can use, for one step at one scale.
class Scope
{
public:
    /// `values` may hold counters, captureValues(), the mask's bounds and the counts of dabs, as well as parameters.
    /// `sizes` holds full sizes by picture name: "input", image parameters and the outputs of passes.
    Scope(const Filter &filter, QJsonObject values, QHash<QString, QSize> sizes = {}, double scale = 1);

    double value(const QString &name) const;
    double evaluate(const Expression &expression) const;
    /// The entries of one of the filter's arrays: at least one, and no more than the limit.
    std::vector<double> array(const QString &name) const;

    /// The variables that `parameter` defines for expressions, such as `center.x` or `method.otsu`.
    static QStringList namesOf(const Parameter &parameter);

private:
    double lookUp(const QString &name) const;

    const Filter &m_filter;
    QJsonObject m_values;
    QHash<QString, QSize> m_sizes;
    double m_scale;
    mutable QHash<QString, double> m_known;
};

/// Whether the control of `parameter` is visible, given the step's other values.
bool isVisible(const Parameter &parameter, const Filter &filter, const QJsonObject &values);

} // namespace pixkiln
