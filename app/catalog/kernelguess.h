#pragma once

#include "core/base/result.h"

#include <QStringList>

namespace pixkiln {

struct KernelGuess {
    QString manifest; ///< The text of a plugin.json.
    /// For each argument that could not be guessed, a message that names it and the entry that the manifest now has in
    /// its place.
    QStringList doubts;
};

/// Works out from its signature and body how to run a kernel of `source`, which the manifest calls `fileName`.
/// docs/kernels.md lists the rules. The error is for a source without a kernel.
Result<KernelGuess> guessManifest(const QString &fileName, const QString &source);

} // namespace pixkiln
