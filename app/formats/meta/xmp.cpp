#include "formats/meta/xmp.h"

#include <QRegularExpression>
#include <QXmlStreamReader>
#include <QXmlStreamWriter>

namespace pixkiln {
namespace {

/// Decides whether to drop or replace each XMP property. The rules apply to both elements and attributes.
class Rules
{
public:
    Rules(QSize size, bool keepLocation) : m_size(size), m_keepLocation(keepLocation) {}

    bool drops(QStringView space, QStringView name) const
    {
        // Previews, depth and gain maps, attached videos, and what describes the source's encoding.
        static const QRegularExpression staleSpace("/(photos/1.0/(image|depthmap|container)|hdr-gain-map/1.0)/$");
        static const QRegularExpression staleName("^(Thumbnails|HasExtendedXMP|ICCProfile|NativeDigest|"
                                                  "LegacyIPTCDigest|MotionPhoto.*|MicroVideo.*|HdrPlusMakernote)$");
        static const QRegularExpression place("^(Gps.*|.*(Latitude|Longt?itude|Altitude).*|Location(Created|Shown)?|"
                                              "Sublocation|City|(Province)?State|Country(Code|Name)?|WorldRegion)$",
                                              QRegularExpression::CaseInsensitiveOption);
        const QString text = name.toString();
        return space.toString().contains(staleSpace) || text.contains(staleName)
               || (!m_keepLocation && text.contains(place));
    }

    /// The new value, or null.
    QString replacement(QStringView space, QStringView name) const
    {
        if (space != u"http://ns.adobe.com/tiff/1.0/" && space != u"http://ns.adobe.com/exif/1.0/")
            return {};
        if (name == u"Orientation")
            return QStringLiteral("1");
        if (name == u"ImageWidth" || name == u"PixelXDimension")
            return QString::number(m_size.width());
        if (name == u"ImageLength" || name == u"PixelYDimension")
            return QString::number(m_size.height());
        return {};
    }

private:
    QSize m_size;
    bool m_keepLocation;
};

/// Copies by qualified names, so that every prefix stays as it was.
void copyStart(QXmlStreamReader &reader, QXmlStreamWriter &writer, const Rules &rules)
{
    writer.writeStartElement(reader.qualifiedName().toString());
    for (const QXmlStreamNamespaceDeclaration &space : reader.namespaceDeclarations()) {
        const QString prefix = space.prefix().toString();
        writer.writeAttribute(prefix.isEmpty() ? "xmlns" : "xmlns:" + prefix, space.namespaceUri().toString());
    }
    for (const QXmlStreamAttribute &attribute : reader.attributes()) {
        if (rules.drops(attribute.namespaceUri(), attribute.name()))
            continue;
        const QString value = rules.replacement(attribute.namespaceUri(), attribute.name());
        writer.writeAttribute(attribute.qualifiedName().toString(),
                              value.isNull() ? attribute.value().toString() : value);
    }
    if (const QString value = rules.replacement(reader.namespaceUri(), reader.name()); !value.isNull()) {
        reader.skipCurrentElement();
        writer.writeCharacters(value);
        writer.writeEndElement();
    }
}

} // namespace

std::optional<QByteArray> exportedXmp(const QByteArray &packet, QSize size, bool keepLocation)
{
    const Rules rules(size, keepLocation);
    QByteArray result;
    QXmlStreamReader reader(packet.left(packet.lastIndexOf('>') + 1)); // Some writers pad it with zeros.
    QXmlStreamWriter writer(&result);
    while (!reader.atEnd()) {
        reader.readNext();
        if (reader.isStartElement() && rules.drops(reader.namespaceUri(), reader.name()))
            reader.skipCurrentElement();
        else if (reader.isStartElement())
            copyStart(reader, writer, rules);
        else if (reader.isEndElement())
            writer.writeEndElement();
        else if (reader.isCharacters() || reader.isProcessingInstruction())
            writer.writeCurrentToken(reader);
    }
    return reader.hasError() ? std::nullopt : std::optional(result);
}

QByteArray mergedXmp(QByteArray packet, const QByteArray &extension)
{
    const qsizetype start = extension.indexOf("<rdf:Description"), end = extension.lastIndexOf("</rdf:RDF>");
    const qsizetype place = packet.lastIndexOf("</rdf:RDF>");
    if (start >= 0 && end > start && place >= 0)
        packet.insert(place, extension.sliced(start, end - start));
    return packet;
}

QByteArray xmpNaming(const QByteArray &digest)
{
    return R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">)"
           R"(<rdf:Description rdf:about="" xmlns:xmpNote="http://ns.adobe.com/xmp/note/" xmpNote:HasExtendedXMP=")"
           + digest + R"("/></rdf:RDF></x:xmpmeta>)";
}

} // namespace pixkiln
