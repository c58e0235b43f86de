#pragma once

#include "source/kernelsignature.h"

namespace pixkiln {

/// Infers from a kernel's text how the kernel uses its arguments. These are heuristics based on common idioms, so they
/// can be wrong.
class KernelUsage
{
public:
    using Argument = KernelSignature::Argument;

    KernelUsage(const Code &code, const KernelSignature &kernel);

    /// Whether a regular expression matches the source's tokens, joined with a space after each token.
    bool anywhere(const QString &pattern) const;
    bool inBody(const QString &pattern) const;

    bool isWritten(const Argument &argument) const;
    bool isRead(const Argument &argument) const;
    /// Whether the argument is updated with atomics, as the bins of a histogram are.
    bool isCounted(const Argument &argument) const;
    /// How many channels a pixel has in a buffer: 1, 3 or 4.
    int channels(const Argument &buffer) const;
    /// Whether reads through `sampler` use normalized coordinates.
    bool isNormalized(const Argument &sampler) const;
    /// Whether the stride called `name` is in bytes, whatever the buffer's element type.
    bool countsBytes(const QString &name) const;
    /// Whether the stride called `name` is multiplied by `channels`, and so is in pixels.
    bool countsPixels(const QString &name, int channels) const;

    /// The number of dimensions to launch the kernel with: 1 to 3.
    int dimensions() const;
    /// The work-group size that the kernel requires, or that its local arrays are sized for. Empty if any size works.
    QList<int> group() const;

    /// Names in capitals that nothing declares, so a host program must have defined them.
    QStringList undefinedMacros() const;
    /// Each placeholder such as `{0}` that a host program must have replaced, with the line where it first appears.
    QMap<QString, int> placeholders() const;

private:
    /// A pattern that matches the argument's name and the pointers derived from it.
    QString aliases(const Argument &argument) const;
    /// `text` plus the statements that assign or bound the variables in it.
    QString withDefinitions(QString text) const;

    const Code &m_code;
    const KernelSignature &m_kernel;
    QString m_all;
    QString m_body;
};

/// `source` with its object-like macros expanded. Line numbers do not change.
QString withMacrosExpanded(QString source);

} // namespace pixkiln
