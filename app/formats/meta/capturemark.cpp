#include "formats/meta/capturemark.h"

#include "core/base/text.h"

namespace pixkiln {
namespace {

constexpr char markSpace[] = "urn:pixkiln:xmp:1/", rdfSpace[] = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";

XmpNode attribute(const QString &name, const QString &value)
{
    return {XmpNode::Kind::Attribute, name, {}, value};
}

} // namespace

void markCapture(XmpNode &xmp, const Capture &capture)
{
    xmp.keepIf([](const XmpNode &node) {
        return node.space != markSpace || (node.name() != u"Capture" && node.name() != u"Flatness");
    });
    XmpNode *rdf = xmp.find(u"RDF");
    if (capture.kind != Capture::Kind::Hdr || !rdf)
        return;
    // All descriptions of a packet must be about the same thing.
    const XmpNode *about = rdf->find(u"about");
    rdf->children.push_back(
        {.qualifiedName = "rdf:Description",
         .space = rdfSpace,
         .children = {attribute("xmlns:rdf", rdfSpace), attribute("xmlns:pixkiln", markSpace),
                      attribute("rdf:about", about ? about->value : QString()), attribute("pixkiln:Capture", "hdr"),
                      attribute("pixkiln:Flatness", numberText(capture.values.value("light.flat")))}});
}

void readCaptureMark(const QByteArray &packet, Capture &capture)
{
    std::optional<XmpNode> xmp = packet.contains(markSpace) ? XmpNode::parse(packet) : std::nullopt;
    const auto property = [&](QStringView name) {
        const XmpNode *node = xmp ? xmp->find(name, QString(markSpace)) : nullptr;
        return node ? node->value : QString();
    };
    if (property(u"Capture") != u"hdr")
        return;
    capture.kind = Capture::Kind::Hdr;
    const double flatness = property(u"Flatness").toDouble();
    capture.values["light.flat"] = flatness > 0 ? std::min(flatness, 1.) : 0;
}

} // namespace pixkiln
