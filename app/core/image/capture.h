#pragma once

#include <QJsonObject>
#include <QMap>

namespace pixkiln {

/// What a picture's pixels record, beyond the colors that a screen shows.
struct Capture {
    enum class Kind {
        Finished, ///< It is ready to be looked at.
        Hdr,      ///< Its light above white must be rolled off first.
        /// A raw file's samples, in the camera's own colors. In a Bayer mosaic, each pixel has its own sample in its
        /// own channel, and the others from its square of 2 × 2 pixels. So reducing the picture bins the mosaic.
        Sensor,
    };

    Kind kind = Kind::Finished;
    double peak = 1; ///< The brightest light, where white is 1.
    /// Some of captureDefaults(), such as "shot.iso".
    QMap<QString, double> values;
    QString make, model, lens; ///< As a raw file names them.

    /// Whether the picture gets starting steps; see core/recipe/startingsteps.h.
    bool needsRendering() const { return kind != Kind::Finished; }
    bool hasHighlights() const { return needsRendering() || peak > 1; }
};

/// The names by which expressions know a capture, with the values that they have for an ordinary picture.
/// docs/plugin-reference.md describes them.
const QMap<QString, double> &captureDefaults();
/// The values of those names for a render whose brightest light may be `headroom`. Empty for an ordinary picture.
QJsonObject captureValues(const Capture &capture, double headroom = 1);

QJsonObject toJson(const Capture &capture);
/// Leaves out unknown names, and keeps all numbers finite.
Capture captureFromJson(const QJsonValue &json);

} // namespace pixkiln
