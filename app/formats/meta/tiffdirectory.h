#pragma once

#include <QByteArray>
#include <QList>
#include <QString>

#include <map>
#include <optional>

namespace pixkiln {

// The structure that TIFF files, most raw files and EXIF share.

/// The tags that Pixkiln acts on.
namespace tag {
enum : quint16 {
    InteropIndex = 1,
    SubfileType = 254,
    ImageWidth = 256,
    ImageLength = 257,
    BitsPerSample = 258,
    Compression = 259,
    Photometric = 262,
    Make = 271,
    Model = 272,
    StripOffsets = 273,
    Orientation = 274,
    SamplesPerPixel = 277,
    RowsPerStrip = 278,
    StripByteCounts = 279,
    XResolution = 282,
    YResolution = 283,
    PlanarConfiguration = 284,
    ResolutionUnit = 296,
    Predictor = 317,
    WhitePoint = 318,
    PrimaryChromaticities = 319,
    TileOffsets = 324,
    TileByteCounts = 325,
    SubDirectories = 330,
    ExtraSamples = 338,
    SampleFormat = 339,
    JpegOffset = 513,
    JpegByteCount = 514,
    YCbCrPositioning = 531,
    Xmp = 700,
    ExposureTime = 33434,
    FNumber = 33437,
    Iptc = 33723,
    PhotoshopResources = 34377,
    PhotoDirectory = 34665,
    IccProfile = 34675,
    GpsDirectory = 34853,
    Iso = 34855,
    DateTimeOriginal = 36867,
    OffsetTimeOriginal = 36881,
    FocalLength = 37386,
    SubjectArea = 37396,
    MakerNote = 37500,
    ColorSpace = 40961,
    PixelXDimension = 40962,
    PixelYDimension = 40963,
    InteropDirectory = 40965,
    SubjectLocation = 41492,
    CfaPattern = 41730,
    LensSpecification = 42034,
    LensModel = 42036,
    DngVersion = 50706,
};
} // namespace tag

struct TiffField {
    enum Type : quint16 { Byte = 1, Ascii, Short, Long, Rational, Undefined = 7, SignedRational = 10 };

    quint16 type = Byte;
    quint64 count = 0;
    QByteArray bytes;     ///< In the structure's byte order.
    qsizetype offset = 0; ///< The position of `bytes` in the structure that they were read from.
};

/// Fields by tag, with the byte order that their numbers have.
struct TiffDirectory {
    bool bigEndian = false;
    std::map<quint16, TiffField> fields;

    bool contains(quint16 id) const { return fields.contains(id); }
    QByteArray bytes(quint16 id) const;
    /// The values of a field of whole numbers; empty for any other.
    QList<quint64> numbers(quint16 id) const;
    quint64 number(quint16 id, quint64 fallback = 0) const { return numbers(id).value(0, fallback); }
    /// 0 unless the field has a fraction at `index`.
    double fraction(quint16 id, quint64 index = 0) const;
    /// A field's text, without the padding that cameras add.
    QString text(quint16 id) const;

    void setNumbers(quint16 id, TiffField::Type type, const QList<quint64> &values);
    void setText(quint16 id, const QString &text) { setBytes(id, TiffField::Ascii, text.toUtf8() + '\0'); }
    void setFraction(quint16 id, double value);
    /// Padded with zeros to whole values of `type`.
    void setBytes(quint16 id, TiffField::Type type, QByteArray content);
};

/// Reads directories of TIFF and BigTIFF. The bytes must outlive both the reader and the directories.
class TiffReader
{
public:
    /// For classic directories that have no header, as in maker notes.
    TiffReader(QByteArrayView bytes, bool bigEndian) : m_bytes(bytes), m_bigEndian(bigEndian) {}
    /// Nothing unless `bytes` start with a byte order mark.
    static std::optional<TiffReader> open(QByteArrayView bytes);

    quint64 firstOffset() const;
    /// Fields that lie outside the bytes, or have an unknown type, are left out.
    TiffDirectory directory(quint64 offset);
    /// The offset of the directory that follows the one at `offset`, or 0.
    quint64 nextOffset(quint64 offset) const;
    /// Whether any read so far went past the end of the bytes.
    bool metEnd() const { return m_metEnd; }

private:
    bool holds(quint64 offset, quint64 size) const;
    quint64 numberAt(quint64 offset, int size) const;

    QByteArrayView m_bytes;
    bool m_bigEndian = false;
    int m_offsetSize = 4;
    int m_countSize = 2;
    bool m_metEnd = false;
};

/// Lays directories out as a classic TIFF structure.
class TiffWriter
{
public:
    explicit TiffWriter(bool bigEndian);

    /// Keeps `field`'s bytes at their original offset, which is needed if they contain offsets themselves. Call this at
    /// most once, before reserve().
    void pin(quint16 id, const TiffField &field);
    /// Reserves room for a directory of `fields` fields, and returns its offset. The first call reserves the first
    /// directory.
    quint32 reserve(size_t fields);
    void write(quint32 offset, const TiffDirectory &directory);

    const QByteArray &bytes() const { return m_bytes; }

private:
    quint32 allocate(qsizetype size);
    void put(qsizetype offset, quint64 value, int size);

    bool m_bigEndian;
    QByteArray m_bytes;
    qsizetype m_next = 8;
    bool m_hasDirectory = false;
    quint16 m_pinnedId = 0;
    qsizetype m_pinnedStart = 0, m_pinnedEnd = 0;
};

} // namespace pixkiln
