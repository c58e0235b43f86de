#pragma once

#include "core/image/image.h"

#include <QImage>

namespace pixkiln {

/// The bytes of the display profile at `path`, checked to be a usable RGB profile.
Result<QByteArray> readDisplayProfile(const QString &path);

/// Turns frames of one color space into a display's values. Making one takes milliseconds, so keep it. Copies are
/// cheap, and any number of threads may use one.
class DisplayTransform
{
public:
    /// An empty or unusable `displayProfile` means sRGB.
    explicit DisplayTransform(const ColorSpace &from, const QByteArray &displayProfile = {});

    bool isIdentity() const;

    /// For having the engine convert instead, before it rounds: a request's `space` and `displayTable`. The table is
    /// made at the first call, and is null unless the display's profile needs one.
    ColorSpace space() const;
    Image table() const;

    /// `frame` as Format_ARGB32 for the display. An 8-bit frame under an identity is not copied.
    QImage apply(const Image &frame) const;

private:
    class Private;
    std::shared_ptr<const Private> m_private;
};

} // namespace pixkiln
