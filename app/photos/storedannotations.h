#pragma once

#include "core/base/result.h"
#include "formats/annotations.h"

// A photo's annotations outside its own file, which is never written. They are in XMP sidecars, or in the user's data
// folder where no sidecar can be written. These functions block, and are thread-safe.

namespace pixkiln {

struct StoredAnnotations {
    Annotations values;   ///< To be laid over those in the picture's file. The newest file wins.
    QStringList problems; ///< About the sidecars that cannot be read.
};

StoredAnnotations readStoredAnnotations(const QString &picture);

/// `embedded` are those in the picture's file, which a new sidecar starts with. Returns notices, such as that a sidecar
/// was left alone.
Result<QStringList> storeAnnotations(const QString &picture, const Annotations &change, const Annotations &embedded,
                                     bool writesSidecars = true);

} // namespace pixkiln
