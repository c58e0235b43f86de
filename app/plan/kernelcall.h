#pragma once

#include "core/plugin/kernelpass.h"
#include "core/plugin/scope.h"
#include "core/request/request.h"

namespace pixkiln {

/// One step's use of a kernel pass: all that turns its expressions into numbers and its files into a program.
struct KernelCall {
    FilterPtr filter;
    const Pass *pass = nullptr;
    Step step;
    QHash<QString, QSize> sizes; ///< Full sizes by name, "output" among them.
    double scale = 1;
    Inspection::Watch watch = Inspection::Watch::None;
    QList<QList<Image>> volumes; ///< For each of the pass's: its slices, or one packed LUT.

    const KernelPass &kernel() const { return *pass->kernel; }
    /// Equal for two calls of one pass that do the same to the same inputs.
    QString identity() const;
    /// Equal for equal sources.
    QString programKey() const;
    Result<QString> source() const;
};

/// Evaluates a call's expressions for one launch.
class KernelNumbers
{
public:
    /// With a `tile`, the kernel sees that as the size of every picture.
    explicit KernelNumbers(const KernelCall &call, QSize tile = {});

    void setIteration(qint64 iteration) { m_iteration = iteration; }
    double evaluate(const Expression &expression) const;
    /// A whole number from `least` to `most`. The error calls it `what`.
    Result<qint64> count(const Expression &expression, qint64 least, qint64 most, const QString &what) const;
    /// Of a Value, Struct or Array, laid out as OpenCL does.
    QByteArray bytesOf(const KernelArgument &argument) const;

private:
    const KernelCall &m_call;
    Scope m_scope;
    QSize m_tile;
    qint64 m_iteration = 0;
};

} // namespace pixkiln
