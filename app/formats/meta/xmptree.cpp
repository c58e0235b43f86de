#include "formats/meta/xmptree.h"

#include <QXmlStreamReader>
#include <QXmlStreamWriter>

namespace pixkiln {
namespace {

using Kind = XmpNode::Kind;

XmpNode startOfElement(const QXmlStreamReader &reader)
{
    XmpNode element{Kind::Element, reader.qualifiedName().toString(), reader.namespaceUri().toString()};
    for (const QXmlStreamNamespaceDeclaration &space : reader.namespaceDeclarations()) {
        const QString prefix = space.prefix().toString();
        element.children.push_back(
            {Kind::Attribute, prefix.isEmpty() ? "xmlns" : "xmlns:" + prefix, {}, space.namespaceUri().toString()});
    }
    for (const QXmlStreamAttribute &attribute : reader.attributes())
        element.children.push_back({Kind::Attribute, attribute.qualifiedName().toString(),
                                    attribute.namespaceUri().toString(), attribute.value().toString()});
    return element;
}

/// Attributes come first among a node's children.
void write(const XmpNode &node, QXmlStreamWriter &writer)
{
    if (node.kind == Kind::Attribute)
        return writer.writeAttribute(node.qualifiedName, node.value);
    if (node.kind == Kind::Instruction)
        return writer.writeProcessingInstruction(node.qualifiedName, node.value);
    writer.writeStartElement(node.qualifiedName);
    for (const XmpNode &child : node.children)
        write(child, writer);
    if (!node.value.isEmpty())
        writer.writeCharacters(node.value);
    writer.writeEndElement();
}

/// Namespace declarations are attributes without a namespace of their own.
bool isProperty(const XmpNode &node)
{
    return !node.space.isEmpty();
}

} // namespace

std::optional<XmpNode> XmpNode::parse(const QByteArray &packet)
{
    constexpr size_t deepest = 100;
    std::vector<XmpNode> open(1);
    QXmlStreamReader reader(packet.left(packet.lastIndexOf('>') + 1)); // Some writers pad it with zeros.
    while (!reader.atEnd() && open.size() < deepest) {
        reader.readNext();
        if (reader.isStartElement()) {
            open.push_back(startOfElement(reader));
        } else if (reader.isCharacters()) {
            open.back().value += reader.text();
        } else if (reader.isProcessingInstruction()) {
            open.back().children.push_back({Kind::Instruction,
                                            reader.processingInstructionTarget().toString(),
                                            {},
                                            reader.processingInstructionData().toString()});
        } else if (reader.isEndElement() && open.size() > 1) {
            XmpNode element = std::move(open.back());
            open.pop_back();
            if (!element.children.empty() && element.children.back().kind != Kind::Attribute)
                element.value.clear(); // It is only the indentation.
            open.back().children.push_back(std::move(element));
        }
    }
    if (reader.hasError() || open.size() > 1)
        return {};
    return std::move(open.front());
}

QByteArray XmpNode::toPacket() const
{
    QByteArray packet;
    QXmlStreamWriter writer(&packet);
    for (const XmpNode &child : children)
        write(child, writer);
    return packet;
}

XmpNode *XmpNode::find(QStringView wanted, QStringView inSpace)
{
    for (XmpNode &child : children) {
        if (isProperty(child) && child.name() == wanted && (inSpace.isEmpty() || child.space == inSpace))
            return &child;
        if (XmpNode *deeper = child.find(wanted, inSpace))
            return deeper;
    }
    return nullptr;
}

void XmpNode::keepIf(const std::function<bool(XmpNode &)> &visit)
{
    std::vector<XmpNode> kept;
    for (XmpNode &child : children) {
        if (isProperty(child) && !visit(child))
            continue;
        child.keepIf(visit);
        kept.push_back(std::move(child));
    }
    children = std::move(kept);
}

} // namespace pixkiln
