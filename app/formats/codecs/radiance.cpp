#include "formats/codecs/cie.h"
#include "formats/codecs/vips.h"

#include <QRegularExpression>

namespace pixkiln {
namespace {

/// The words after "NAME=" in the header, which ends with an empty line.
QByteArrayList variable(QByteArrayView bytes, const QByteArray &name)
{
    for (const QByteArray &line :
         bytes.first(std::max<qsizetype>(bytes.indexOf("\n\n"), 0)).toByteArray().split('\n')) {
        if (line.startsWith(name + '='))
            return line.sliced(name.size() + 1).simplified().split(' ');
    }
    return {};
}

/// The line after the header gives the directions of the rows and of their pixels. "-Y 480 +X 640" is upright.
int orientationOf(QByteArrayView bytes)
{
    static const QByteArrayList directions{"-Y+X", "-Y-X", "+Y-X", "+Y+X", "+X-Y", "-X-Y", "-X+Y", "+X+Y"};
    const QByteArrayView rest = bytes.sliced(std::max<qsizetype>(bytes.indexOf("\n\n"), 0));
    const QByteArrayList words = rest.first(std::min<qsizetype>(rest.size(), 40)).toByteArray().simplified().split(' ');
    return int(directions.indexOf(words.value(0) + words.value(2))) + 1;
}

} // namespace

Result<Decoded> decodeRadiance(const DecodeRequest &request)
{
    Result<Decoded> decoded = decodeWithVips({.loader = "radload_buffer"}, request);
    if (!decoded && decoded.error().message.contains(QRegularExpression("read error|end of file")))
        return fail(Error::Kind::Truncated, {});
    if (decoded)
        decoded->orientation = orientationOf(request.bytes);
    if (!decoded || request.headerOnly)
        return decoded;
    if (variable(request.bytes, "FORMAT").value(0).endsWith("xyze")) {
        PK_CHECK(convertFromXyz(*decoded, whiteE));
    } else if (const QByteArrayList numbers = variable(request.bytes, "PRIMARIES"); numbers.size() == 8) {
        const auto point = [&](int index) { return QPointF(numbers[index].toDouble(), numbers[index + 1].toDouble()); };
        decoded->space = statedSpace({point(0), point(2), point(4), point(6)}, TransferCurve::power(1));
    }
    return decoded;
}

} // namespace pixkiln
