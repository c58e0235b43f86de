#pragma once

#include "source/kernelsignature.h"

namespace pixkiln {

/// What a kernel's text shows of how it uses its arguments. These are the habits of real code, not a proof.
class KernelUsage
{
public:
    using Argument = KernelSignature::Argument;

    KernelUsage(const Code &code, const KernelSignature &kernel);

    /// Whether a regular expression matches the source's tokens, each of which has a space after it.
    bool anywhere(const QString &pattern) const;
    bool inBody(const QString &pattern) const;

    bool isWritten(const Argument &argument) const;
    bool isRead(const Argument &argument) const;
    /// Whether it is written with atomics, as the bins of a histogram are.
    bool isCounted(const Argument &argument) const;
    /// How many channels a pixel has in a buffer: 1, 3 or 4.
    int channels(const Argument &buffer) const;
    /// Whether reads through it take fractions of the picture.
    bool isNormalized(const Argument &sampler) const;
    /// Whether the row length called `name` counts bytes, whatever the buffer's type.
    bool countsBytes(const QString &name) const;
    /// Whether it is multiplied by a pixel's `channels`, and so counts pixels.
    bool countsPixels(const QString &name, int channels) const;

    /// Of its launch: 1 to 3.
    int dimensions() const;
    /// The work-group that it requires, or that its local memory is cut for. Empty if any will do.
    QList<int> group() const;

    /// Names in capitals that nothing declares, so a host program must have defined them.
    QStringList undefinedMacros() const;
    /// Each `{0}` that a host program must have replaced, with its first line.
    QMap<QString, int> placeholders() const;

private:
    /// A pattern for the argument and the pointers that are made from it.
    QString aliases(const Argument &argument) const;
    /// `text`, and the statements that give or bound the names in it.
    QString withDefinitions(QString text) const;

    const Code &m_code;
    const KernelSignature &m_kernel;
    QString m_all;
    QString m_body;
};

/// `source` with its plain macros replaced, line for line.
QString withMacrosExpanded(QString source);

} // namespace pixkiln
