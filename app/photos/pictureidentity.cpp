#include "photos/pictureidentity.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>

namespace pixkiln {

QString digestOf(const QByteArray &bytes)
{
    return QString::fromLatin1(QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().left(32));
}

QString fileDigest(const QString &path)
{
    constexpr qint64 piece = 64 << 10;
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return {};
    QByteArray sample = QByteArray::number(file.size());
    const qint64 last = std::max<qint64>(file.size() - piece, 0);
    for (const qint64 start : {qint64(0), last / 2, last}) {
        file.seek(start);
        sample += file.read(piece);
    }
    return digestOf(sample);
}

QString pixelSignature(const Image &image)
{
    constexpr int cells = 6, samples = 16;
    QByteArray grays;
    for (int cell = 0; cell < cells * cells; ++cell) {
        double sum = 0;
        for (int sample = 0; sample < samples * samples; ++sample) {
            const int column = cell % cells * samples + sample % samples,
                      row = cell / cells * samples + sample / samples;
            const Color color = image.pixel(int((column + 0.5) * image.width() / (cells * samples)),
                                            int((row + 0.5) * image.height() / (cells * samples)));
            const double gray = (0.25 * color.r + 0.6 * color.g + 0.15 * color.b) * color.a;
            sum += gray > 0 ? std::min(gray, 1.0) : 0;
        }
        grays += char(qRound(255 * sum / (samples * samples)));
    }
    return QStringLiteral("%1x%2:").arg(image.width()).arg(image.height()) + QString::fromLatin1(grays.toHex());
}

bool isSamePicture(const QString &signature, const QString &other)
{
    const auto graysOf = [](const QString &text) { return QByteArray::fromHex(text.section(u':', 1).toLatin1()); };
    return !signature.isEmpty() && signature.section(u':', 0, 0) == other.section(u':', 0, 0)
           && std::ranges::equal(graysOf(signature), graysOf(other),
                                 [](uchar a, uchar b) { return std::abs(a - b) <= 1; });
}

} // namespace pixkiln
