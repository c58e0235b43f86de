#pragma once

#include "formats/exportoptions.h"

#include <stop_token>

// The encoders run in pixkiln-decode too, since they parse the source's profile and metadata.

namespace pixkiln {

/// Writes the file atomically, and returns notices, such as that transparency was flattened. An existing file is
/// replaced, so the caller must protect the source with isSameFile(). A stop request ends the write with
/// Kind::Canceled.
Result<QStringList> writePicture(const QString &path, const Image &image, const Metadata &metadata,
                                 const ExportOptions &options, const std::stop_token &stop = {});

/// The bytes that writePicture() would write.
Result<QByteArray> encodePicture(const Image &image, const Metadata &metadata, const ExportOptions &options,
                                 const std::stop_token &stop = {});

} // namespace pixkiln
