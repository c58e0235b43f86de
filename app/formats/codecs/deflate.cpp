#include "formats/codecs/deflate.h"

#include "formats/codecs/codec.h"

#include <zlib.h>

namespace pixkiln {
namespace {

Result<QByteArray> deflateWith(int strategy, QByteArrayView bytes, DeflateForm form)
{
    constexpr int level = 5, memoryLevel = 8;
    z_stream stream{};
    if (deflateInit2(&stream, level, Z_DEFLATED, form == DeflateForm::Whole ? MAX_WBITS : -MAX_WBITS, memoryLevel,
                     strategy)
        != Z_OK)
        return fail(Error::Kind::Limit, qt_error_string(ENOMEM));
    constexpr qsizetype flushBytes = 16;
    QByteArray packed(qsizetype(deflateBound(&stream, bytes.size())) + flushBytes, Qt::Uninitialized);
    stream.next_in = const_cast<uchar *>(unsignedData(bytes));
    stream.avail_in = uInt(bytes.size());
    stream.next_out = reinterpret_cast<uchar *>(packed.data());
    stream.avail_out = uInt(packed.size());
    deflate(&stream, form == DeflateForm::Part ? Z_SYNC_FLUSH : Z_FINISH);
    Q_ASSERT(stream.avail_in == 0 && stream.avail_out > 0);
    deflateEnd(&stream);
    packed.resize(qsizetype(stream.total_out));
    packed.squeeze();
    return packed;
}

} // namespace

Result<QByteArray> deflateRows(QByteArrayView rows, qsizetype rowBytes, DeflateForm form)
{
    // After prediction, a photograph is mostly noise: searching it for matches takes most of the time and gains
    // nothing. Drawings, text and patterns are full of matches. Compress a sample from the middle both ways to see
    // which kind this is.
    constexpr qsizetype leastSample = 1 << 14;
    const qsizetype sampleBytes = std::min(rows.size(), std::max(2 * rowBytes, leastSample));
    const QByteArrayView sample = rows.sliced((rows.size() - sampleBytes) / 2, sampleBytes);
    PK_TRY(runs, deflateWith(Z_RLE, sample, form));
    PK_TRY(repeats, deflateWith(Z_FILTERED, sample, form));
    // A flat sample is inconclusive, but searching flat data is fast.
    const bool isFlat = runs.size() < sampleBytes / 16;
    const bool search = isFlat || repeats.size() < runs.size() * 9 / 10;
    return deflateWith(search ? Z_FILTERED : Z_RLE, rows, form);
}

int rowsPerDeflate(qsizetype rowBytes)
{
    return int(std::max<qsizetype>(1, (2 << 20) / rowBytes));
}

QByteArray gunzipped(QByteArrayView file, qsizetype most)
{
    constexpr int gzipHeader = 16;
    z_stream stream{.next_in = reinterpret_cast<Bytef *>(const_cast<char *>(file.data())),
                    .avail_in = uInt(std::min<qsizetype>(file.size(), UINT_MAX))};
    QByteArray content;
    for (int status = inflateInit2(&stream, MAX_WBITS + gzipHeader); status == Z_OK && content.size() < most;) {
        std::array<Bytef, 1 << 16> piece;
        stream.next_out = piece.data();
        stream.avail_out = piece.size();
        status = inflate(&stream, Z_NO_FLUSH);
        content.append(QByteArrayView(piece.data(), stream.next_out));
    }
    inflateEnd(&stream);
    return content.left(most);
}

} // namespace pixkiln
