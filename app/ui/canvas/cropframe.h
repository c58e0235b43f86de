#pragma once

#include <QRect>

namespace pixkiln {

class Document;
class StepId;

// `step` must be one whose filter has the crop tool. Frames are in pixels of the step's input.

QRect cropFrame(const Document &document, const StepId &step);

/// Rounds `frame` to whole pixels inside the input. Follow it with Document::endGesture().
void setCropFrame(Document &document, const StepId &step, const QRectF &frame);

} // namespace pixkiln
