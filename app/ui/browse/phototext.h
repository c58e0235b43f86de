#pragma once

#include "editor/browse/photoindex.h"

#include <QColor>

class QPainter;

// How a photo's details are put into words and marks.

namespace pixkiln {

QString nameOf(Annotations::Label label);
QColor colorOf(Annotations::Label label);

/// Such as "3 stars · Pick · Red"; empty if there is nothing to say.
QString ratingText(const Annotations &annotations);
/// Such as "ISO 200 · 35 mm · f/4 · 1/250 s".
QString exposureText(const ShootingData &shot);
/// The exposure, the camera, the lens, the time and the size, as far as they are known.
QStringList shootingLines(const PhotoDetails &photo);

/// Paints the flag, the stars and the label in a row from the left of `rect`, as high as that is. Returns their width.
int drawRating(QPainter &painter, const QRect &rect, const Annotations &annotations, const QColor &ink);

} // namespace pixkiln
