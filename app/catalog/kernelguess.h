#pragma once

#include "core/base/result.h"

#include <QStringList>

namespace pixkiln {

struct KernelGuess {
    QString manifest; ///< The text of a plugin.json.
    /// One message for each argument that could not be guessed. It names the argument and the placeholder entry that
    /// the manifest has for it.
    QStringList doubts;
};

/// Guesses a manifest for a kernel in `source` from its signature and body. `fileName` is the name under which the
/// manifest refers to the source. docs/kernels.md lists the rules. Fails if the source has no kernel.
Result<KernelGuess> guessManifest(const QString &fileName, const QString &source);

} // namespace pixkiln
