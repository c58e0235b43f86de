#include "formats/reader.h"

#include "color/displaytransform.h"
#include "color/qimagebridge.h"
#include "core/base/text.h"
#include "formats/codecs/detect.h"
#include "formats/codecs/interpret.h"

#include <QDirIterator>

namespace pixkiln {
namespace {

/// Maps or copies a file's bytes, which stay valid while this object exists.
class FileContent
{
public:
    /// `wholly` means that the caller will read the entire file.
    Result<QByteArrayView> load(const QString &path, bool wholly)
    {
        const QFileInfo info(path);
        if (info.isDir())
            return fail(Error::Kind::File, Text::tr("this is a folder, not a picture"));
        if (info.exists() && !info.isFile())
            return fail(Error::Kind::File, Text::tr("this is a device or a pipe, not a file"));
        m_file.setFileName(path);
        if (!m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
            return fail(Error::Kind::File, m_file.errorString());

        // Copying is safe if another program truncates the file. Mapping is not, but costs nothing for the parts that
        // are never read.
        constexpr qint64 mostCopiedBytes = 128 << 20;
        const qint64 size = m_file.size();
        if (!wholly || size > mostCopiedBytes) {
            if (const uchar *mapped = m_file.map(0, size))
                return QByteArrayView(mapped, size);
        }
        m_copy = m_file.read(size);
        if (m_copy.size() != size && m_file.error() != QFile::NoError)
            return fail(Error::Kind::File, m_file.errorString());
        return m_copy;
    }

private:
    QFile m_file;
    QByteArray m_copy;
};

Error explained(Error error, const QString &format)
{
    switch (error.kind) {
    case Error::Kind::Truncated:
        error.message =
            Text::tr("the %1 file is truncated; it may not have been copied or downloaded in full").arg(format);
        break;
    case Error::Kind::Invalid:
    case Error::Kind::Damaged:
        error.kind = Error::Kind::Damaged;
        error.message = Text::tr("the %1 file is damaged: %2").arg(format, error.message);
        break;
    case Error::Kind::Unsupported:
        error.message = Text::tr("this kind of %1 file cannot be read: %2").arg(format, error.message);
        break;
    default: break;
    }
    return error;
}

struct Opened {
    Decoded decoded;
    QString format;
};

/// Does all of the decoding, except for applying the orientation.
Result<Opened> decodeFile(const QString &path, DecodeRequest request)
{
    FileContent content;
    PK_TRY(bytes, content.load(path, !request.sizeOnly));
    PK_TRY(decoder, detectFormat(bytes));
    request.bytes = bytes;
    Result<Decoded> decoded = decoder.decode(request);
    if (request.stop.stop_requested())
        return fail(Error::Kind::Canceled, Text::tr("opening was canceled"));
    if (!decoded)
        return fail(explained(decoded.error(), decoder.format));
    interpretExif(*decoded);
    if (!request.sizeOnly)
        PK_CHECK(interpretColors(*decoded));
    return Opened{std::move(*decoded), decoder.format};
}

auto naming(const QString &path)
{
    return [&path](Error error) {
        error.message = path + ": " + error.message;
        return error;
    };
}

/// Orders "2.jpg" before "10.jpg", the same in every locale.
QString naturalKey(const QString &path)
{
    constexpr qsizetype digits = 20;
    QString key;
    for (qsizetype start = 0, end = 0; start < path.size(); start = end) {
        while (end < path.size() && path[end].isDigit())
            ++end;
        key += end > start ? path.sliced(start, end - start).rightJustified(digits, '0') : path[end++].toCaseFolded();
    }
    return key;
}

} // namespace

Result<Picture> readPicture(const QString &path, const ReadOptions &options, const std::stop_token &stop)
{
    const DecodeRequest request{
        .acceptTruncated = options.acceptTruncated, .refuseDoubtful = options.refuseDoubtful, .stop = stop};
    PK_TRY(opened, decodeFile(path, request).map_error(naming(path)));
    Decoded &decoded = opened.decoded;
    PK_TRY(image, upright(decoded.image, decoded.orientation).map_error(naming(path)));
    if (decoded.hasMorePictures)
        decoded.notices.prepend(Text::tr("it holds several pictures, and only the first was opened"));
    if (decoded.truncated)
        decoded.notices.prepend(Text::tr("the file is truncated, and only its readable part was opened"));
    for (QString &notice : decoded.notices)
        notice.prepend(path + ": ");
    return Picture{image, decoded.metadata, opened.format, decoded.notices};
}

Result<QSize> readPictureSize(const QString &path)
{
    PK_TRY(opened, decodeFile(path, {.sizeOnly = true}).map_error(naming(path)));
    const Decoded &decoded = opened.decoded;
    return turnsSideways(decoded.orientation) ? decoded.size.transposed() : decoded.size;
}

Result<QImage> readThumbnail(const QString &path, int side)
{
    PK_TRY(opened, decodeFile(path, {.acceptTruncated = true, .enoughSide = side}).map_error(naming(path)));
    const Image &whole = opened.decoded.image;
    const QSize size = whole.size().scaled(side, side, Qt::KeepAspectRatio).boundedTo(whole.size()).expandedTo({1, 1});
    PK_TRY(small, fromQImage(toQImage(whole).scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation))
                      .map_error(naming(path)));
    PK_TRY(turned, upright(small, opened.decoded.orientation).map_error(naming(path)));
    // Copy the pixels out of shared memory: each shared image holds a file descriptor, and there are many thumbnails.
    return DisplayTransform(whole.colorSpace()).apply(turned).copy();
}

const QStringList &readableSuffixes()
{
    static const QStringList suffixes =
        QStringLiteral(
            "jpg jpeg jpe jfif png apng tif tiff webp avif heic heif hif jxl gif bmp "
            "3fr arw cr2 cr3 crw dcr dng erf iiq kdc mef mos mrw nef nrw orf pef raf raw rw2 rwl sr2 srf srw")
            .split(' ');
    return suffixes;
}

QStringList picturesInFolder(const QString &folder, bool recursive)
{
    std::vector<std::pair<QString, QString>> found;
    QDirIterator entries(folder, QDir::Files, recursive ? QDirIterator::Subdirectories : QDirIterator::NoIteratorFlags);
    while (entries.hasNext()) {
        const QFileInfo file = entries.nextFileInfo();
        if (readableSuffixes().contains(file.suffix(), Qt::CaseInsensitive))
            found.emplace_back(naturalKey(file.filePath()), file.filePath());
    }
    std::ranges::sort(found);
    QStringList paths;
    for (const auto &[key, path] : found)
        paths.append(path);
    return paths;
}

} // namespace pixkiln
