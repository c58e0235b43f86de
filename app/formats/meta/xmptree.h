#pragma once

#include <QString>

#include <functional>
#include <optional>
#include <vector>

namespace pixkiln {

/// An XMP packet as a tree that is written back with the same prefixes and in the same order. XMP lets a property be an
/// element or an attribute, so both are nodes, and code that edits the tree need not care which it meets.
struct XmpNode {
    enum class Kind { Element, Attribute, Instruction };

    Kind kind = Kind::Element;
    QString qualifiedName;
    QString space; ///< The namespace's URI.
    QString value; ///< Empty for an element that has elements in it.
    std::vector<XmpNode> children;

    /// The node above the packet's top element. Nothing if the packet is not well-formed XML.
    static std::optional<XmpNode> parse(const QByteArray &packet);
    /// The reverse of parse().
    QByteArray toPacket() const;

    /// Without the prefix.
    QStringView name() const { return QStringView(qualifiedName).sliced(qualifiedName.indexOf(':') + 1); }
    /// The first node at any depth below this one with that name, and in that namespace if one is given; or null.
    XmpNode *find(QStringView wanted, QStringView inSpace = {});
    /// Calls `visit` for each property below this one, parents first, and removes those for which it returns false.
    void keepIf(const std::function<bool(XmpNode &)> &visit);
};

} // namespace pixkiln
