#include "formats/meta/xmp.h"

#include <QRegularExpression>

#include <algorithm>

namespace pixkiln {
namespace {

constexpr char rdfSpace[] = "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
               exifSpace[] = "http://ns.adobe.com/exif/1.0/", dublinCore[] = "http://purl.org/dc/elements/1.1/";

/// Previews, depth and gain maps, attached videos, what describes the source's encoding, and Lightroom's settings,
/// which it would apply to the finished picture.
bool isStale(const XmpNode &node)
{
    static const QRegularExpression spaces(
        "/(photos/1.0/(image|depthmap|container)|(hdr-gain-map|camera-raw-settings)/1.0)/$");
    static const QRegularExpression names("^(Thumbnails|HasExtendedXMP|ICCProfile|NativeDigest|LegacyIPTCDigest|"
                                          "MotionPhoto.*|MicroVideo.*|HdrPlusMakernote|SubjectArea|SubjectLocation)$");
    return node.space.contains(spaces) || node.name().toString().contains(names);
}

/// The new value of a property that describes the pixels.
std::optional<int> replacement(const XmpNode &node, const Image &image)
{
    constexpr int srgb = 1, uncalibrated = 0xffff;
    const QStringView name = node.name();
    if (node.space != u"http://ns.adobe.com/tiff/1.0/" && node.space != exifSpace)
        return {};
    if (name == u"Orientation")
        return 1;
    if (name == u"ImageWidth" || name == u"PixelXDimension")
        return image.width();
    if (name == u"ImageLength" || name == u"PixelYDimension")
        return image.height();
    if (name == u"ColorSpace")
        return sameColors(image.colorSpace(), {}) ? srgb : uncalibrated;
    return {};
}

struct TextProperty {
    const char *keyword;
    const char *name;
    const char *space;
    const char *list; ///< The kind of list that holds the value, if any.
};

constexpr std::array textProperties{
    TextProperty{"Title", "dc:title", dublinCore, "rdf:Alt"},
    TextProperty{"Description", "dc:description", dublinCore, "rdf:Alt"},
    TextProperty{"Copyright", "dc:rights", dublinCore, "rdf:Alt"},
    TextProperty{"Author", "dc:creator", dublinCore, "rdf:Seq"},
    TextProperty{"Software", "xmp:CreatorTool", "http://ns.adobe.com/xap/1.0/", nullptr},
    TextProperty{"Comment", "exif:UserComment", exifSpace, "rdf:Alt"},
};

XmpNode element(const QString &name, const QString &space, std::vector<XmpNode> children)
{
    return {XmpNode::Kind::Element, name, space, {}, std::move(children)};
}

XmpNode attribute(const QString &name, const QString &value)
{
    return {XmpNode::Kind::Attribute, name, {}, value};
}

/// XML cannot hold most control characters.
QString forXml(QString text)
{
    static const QRegularExpression unfit(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])");
    return text.remove(unfit);
}

} // namespace

bool namesAPlace(const QString &name)
{
    static const QRegularExpression place("^(Gps.*|.*(Latitude|Longt?itude|Altitude).*|Location(Created|Shown)?|"
                                          "Sublocation|City|(Province)?State|Country(Code|Name)?|WorldRegion)$",
                                          QRegularExpression::CaseInsensitiveOption);
    return name.contains(place);
}

void updateXmp(XmpNode &xmp, const Image &image, bool keepLocation)
{
    xmp.keepIf([&](XmpNode &node) {
        if (const std::optional<int> value = replacement(node, image)) {
            std::erase_if(node.children, [](const XmpNode &child) { return !child.qualifiedName.startsWith("xmlns"); });
            node.value = QString::number(*value);
        }
        return !isStale(node) && (keepLocation || !namesAPlace(node.name().toString()));
    });
}

XmpNode emptyXmp()
{
    const QString space = "adobe:ns:meta/";
    const XmpNode rdf = element("rdf:RDF", rdfSpace, {attribute("xmlns:rdf", rdfSpace)});
    return {.children = {element("x:xmpmeta", space, {attribute("xmlns:x", space), rdf})}};
}

void addProperties(XmpNode &rdf, const std::vector<XmpNode> &properties)
{
    // All descriptions of a packet must be about the same thing.
    const XmpNode *about = rdf.find(u"about"), &first = properties.front();
    XmpNode description = element("rdf:Description", rdfSpace,
                                  {attribute("xmlns:rdf", rdfSpace),
                                   attribute("xmlns:" + first.qualifiedName.section(':', 0, 0), first.space),
                                   attribute("rdf:about", about ? about->value : QString())});
    std::ranges::copy(properties, std::back_inserter(description.children));
    rdf.children.push_back(description);
}

bool addText(XmpNode &xmp, const TextEntry &entry)
{
    const auto *property = std::ranges::find_if(textProperties, [&](const TextProperty &each) {
        return entry.keyword.compare(each.keyword, Qt::CaseInsensitive) == 0;
    });
    XmpNode *rdf = xmp.find(u"RDF");
    if (property == textProperties.end() || !rdf)
        return false;
    const QString text = forXml(QString::fromUtf8(entry.text));
    XmpNode added = element(property->name, property->space, {});
    if (XmpNode *present = xmp.find(added.name(), added.space)) {
        const XmpNode *first = present->find(u"li");
        return (first ? first : present)->value == text;
    }

    if (property->list) {
        XmpNode item = element("rdf:li", rdfSpace, {});
        if (qstrcmp(property->list, "rdf:Alt") == 0)
            item.children = {attribute("xml:lang", "x-default")};
        item.value = text;
        added.children = {element(property->list, rdfSpace, {item})};
    } else {
        added.value = text;
    }
    addProperties(*rdf, {added});
    return true;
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
