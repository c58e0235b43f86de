#pragma once

#include <QList>
#include <QRect>

namespace pixkiln {

class Document;
class StepId;

/// The proportions that the crop tool offers, besides the picture's own. The longer side comes first.
QList<QSize> cropProportions();

/// Whether a frame of `size` has this width over height, apart from its rounding to whole pixels.
bool hasAspect(QSizeF size, double aspect);

/// The width over height of the one of cropProportions() that `size` has, either way up; 0 if it has none.
double offeredAspectOf(QSizeF size);

// `step` must be one whose filter has the crop tool. Frames are in pixels of the step's input.

QRect cropFrame(const Document &document, const StepId &step);

/// Rounds `frame` to whole pixels inside the input. Follow it with Document::endGesture().
void setCropFrame(Document &document, const StepId &step, const QRectF &frame);

} // namespace pixkiln
