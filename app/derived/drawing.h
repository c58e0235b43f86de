#pragma once

#include "core/recipe/layer.h"

#include <QFont>
#include <QMap>
#include <QTransform>

class QPainter;

// How texts and shapes look. Sizes and places are in pixels of the full-size picture under the layer, which has
// `under`.

namespace pixkiln {

/// Something to draw, in coordinates of its own.
struct Artwork {
    QRectF frame;  ///< What the layer's anchor and width refer to.
    QRectF bounds; ///< All that it paints.
    std::function<void(QPainter &)> paint;
    QStringList notices;
};

/// `text` with each {field} replaced by its value. Other braces stay.
QString withFields(QString text, const QMap<QString, QString> &fields);

/// The text's font, with letters of `pixels`.
QFont fontOf(const TextSource &text, int pixels);

/// This needs a QGuiApplication, which need not have a display.
Artwork artworkOf(const TextSource &text, QSize under, const QMap<QString, QString> &fields);
Artwork artworkOf(const ShapeSource &shape, QSize under);

/// From the coordinates of the layer's artwork, whose frame is given, to the pixels under it.
QTransform artworkPlacement(const Layer &layer, const QRectF &frame, QSize under);

} // namespace pixkiln
