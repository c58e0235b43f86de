#pragma once

#include "core/base/result.h"

#include <QByteArray>

namespace pixkiln {

enum class DeflateForm {
    Whole,    ///< A zlib stream.
    Part,     ///< Raw deflate blocks that end on a byte boundary, so that more can follow.
    LastPart, ///< Raw deflate blocks that end the stream.
};

/// Compresses rows of pixels that a predictor has already filtered, with the strategy that suits their content.
Result<QByteArray> deflateRows(QByteArrayView rows, qsizetype rowBytes, DeflateForm form);

/// How many rows of `rowBytes` to compress at a time.
int rowsPerDeflate(qsizetype rowBytes);

/// Up to `most` bytes of what a gzip file holds, as far as it is intact.
QByteArray gunzipped(QByteArrayView file, qsizetype most);

} // namespace pixkiln
