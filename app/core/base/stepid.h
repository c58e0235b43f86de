#pragma once

#include <QHashFunctions>
#include <QString>

namespace pixkiln {

/// Names one step of a recipe, wherever that step is moved to. Errors, timings, undo and caches all refer to steps by
/// it.
class StepId
{
public:
    /// No step.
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
