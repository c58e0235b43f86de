#pragma once

#include <QHashFunctions>
#include <QString>

namespace pixkiln {

/// Identifies a step of a recipe, and stays the same when the step is moved. Errors, timings, undo and caches all refer
/// to steps by id.
class StepId
{
public:
    /// A null id, which refers to no step.
    StepId() = default;
    explicit StepId(QString text) : m_text(std::move(text)) {}

    const QString &text() const { return m_text; }
    explicit operator bool() const { return !m_text.isEmpty(); }
    bool operator==(const StepId &) const = default;
    friend size_t qHash(const StepId &id, size_t seed = 0) { return qHash(id.m_text, seed); }

private:
    QString m_text;
};

} // namespace pixkiln
