#pragma once

#include "color/displayprofile.h"

#include <QImage>

namespace pixkiln {

/// Converts frames from one color space to a display's. Construction takes milliseconds, so reuse the object. Copies
/// are cheap, and it is thread-safe.
class DisplayTransform
{
public:
    explicit DisplayTransform(const ColorSpace &from, const DisplayProfile &display = {});

    bool isIdentity() const;

    /// The values for a request's `space` and `displayTable`, which make the engine do the conversion itself, before it
    /// rounds. The table is built on the first call, and is null unless the display's profile needs one.
    ColorSpace space() const;
    Image table() const;

    /// `frame` as Format_ARGB32 for the display. If the transform is the identity, an 8-bit frame is not copied.
    QImage apply(const Image &frame) const;

private:
    class Private;
    std::shared_ptr<const Private> m_private;
};

} // namespace pixkiln
