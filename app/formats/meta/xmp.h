#pragma once

#include "formats/meta/xmptree.h"
#include "formats/metadata.h"

namespace pixkiln {

/// The namespace of Pixkiln's own properties.
constexpr char pixkilnSpace[] = "urn:pixkiln:xmp:1/";

/// Whether a property or a keyword of that name tells where a picture was taken.
bool namesAPlace(const QString &name);

/// Updates `xmp` for the upright picture `image`. Thumbnails and other data tied to the source's pixels are removed, as
/// are locations unless `keepLocation`.
void updateXmp(XmpNode &xmp, const Image &image, bool keepLocation);

/// A packet without properties.
XmpNode emptyXmp();

/// Adds `properties`, which have one prefix and namespace, below the element rdf:RDF.
void addProperties(XmpNode &rdf, const std::vector<XmpNode> &properties);

/// Adds a text as the property that XMP has for its keyword. Returns false if there is none, or if that property says
/// something else already.
bool addText(XmpNode &xmp, const TextEntry &entry);

// In a JPEG file, XMP that does not fit in one segment is stored as an "extension", which the main packet refers to by
// its digest.

/// `packet` with the properties of `extension` added.
QByteArray mergedXmp(QByteArray packet, const QByteArray &extension);

/// A packet that holds only a reference to the extension with this digest.
QByteArray xmpNaming(const QByteArray &digest);

} // namespace pixkiln
