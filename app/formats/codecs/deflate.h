#pragma once

#include "core/base/result.h"

#include <QByteArray>

namespace pixkiln {

enum class DeflateForm {
    Whole,    ///< A zlib stream.
    Part,     ///< Bare blocks that end on a byte, so that more can follow.
    LastPart, ///< Bare blocks that end the stream.
};

/// Compresses predicted rows of pixels, in the way that suits them.
Result<QByteArray> deflateRows(QByteArrayView rows, qsizetype rowBytes, DeflateForm form);

/// How many rows of `rowBytes` to compress at a time.
int rowsPerDeflate(qsizetype rowBytes);

} // namespace pixkiln
