#pragma once

#include "core/image/image.h"

#include <stop_token>

namespace pixkiln {

/// The hidden folder beside a picture that holds pasted layers.
QString layerFolderOf(const QString &picturePath);

/// Stores the pixels of a pasted layer, without their transparent margins, and returns the file's path. It lies in the
/// folder .pixkiln beside `picturePath`, or among the user's data if that is empty or cannot be written.
Result<QString> storeLayer(const Image &pixels, const QString &picturePath, const std::stop_token &stop = {});

} // namespace pixkiln
