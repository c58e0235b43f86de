#include "formats/meta/capturemark.h"

#include "core/base/text.h"
#include "formats/meta/xmp.h"

namespace pixkiln {

void markCapture(XmpNode &xmp, const Capture &capture)
{
    xmp.keepIf([](const XmpNode &node) {
        return node.space != pixkilnSpace || (node.name() != u"Capture" && node.name() != u"Flatness");
    });
    XmpNode *rdf = xmp.find(u"RDF");
    if (capture.kind != Capture::Kind::Hdr || !rdf)
        return;
    constexpr auto attribute = XmpNode::Kind::Attribute;
    addProperties(*rdf,
                  {{attribute, "pixkiln:Capture", pixkilnSpace, "hdr"},
                   {attribute, "pixkiln:Flatness", pixkilnSpace, numberText(capture.values.value("light.flat"))}});
}

void readCaptureMark(const QByteArray &packet, Capture &capture)
{
    std::optional<XmpNode> xmp = packet.contains(pixkilnSpace) ? XmpNode::parse(packet) : std::nullopt;
    const auto property = [&](QStringView name) {
        const XmpNode *node = xmp ? xmp->find(name, QString(pixkilnSpace)) : nullptr;
        return node ? node->value : QString();
    };
    if (property(u"Capture") != u"hdr")
        return;
    capture.kind = Capture::Kind::Hdr;
    const double flatness = property(u"Flatness").toDouble();
    capture.values["light.flat"] = flatness > 0 ? std::min(flatness, 1.) : 0;
}

} // namespace pixkiln
