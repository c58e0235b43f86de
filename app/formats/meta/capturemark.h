#pragma once

#include "core/image/capture.h"
#include "formats/meta/xmptree.h"

// Floats alone do not tell whether a picture is finished, or is light that has yet to be rolled off. A merge writes the
// second kind, and says so in the file's XMP:
//
//     <rdf:Description xmlns:pixkiln="urn:pixkiln:xmp:1/" pixkiln:Capture="hdr" pixkiln:Flatness="1"/>

namespace pixkiln {

/// Removes any such mark from `xmp`, and adds one if `capture` is that of an HDR picture.
void markCapture(XmpNode &xmp, const Capture &capture);

/// Changes `capture` as the mark in `packet` says, if there is one.
void readCaptureMark(const QByteArray &packet, Capture &capture);

} // namespace pixkiln
