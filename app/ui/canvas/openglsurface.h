#pragma once

#include "ui/canvas/framedrawer.h"

class QWidget;

namespace pixkiln {

class Previewer;

using PaintCanvas = std::function<void(QPainter &, FrameDrawer &)>;

/// A child of `canvas` that paints it with OpenGL, from textures, and that tells `previewer` which frames it can take.
/// It hides itself if OpenGL fails later on.
///
/// This is null without OpenGL 3, or if that runs in software, which is slower than the painter. The environment
/// variable PIXKILN_CANVAS overrides the latter: it may be "opengl" or "painter".
QWidget *makeOpenGlSurface(QWidget *canvas, Previewer *previewer, PaintCanvas paint);

} // namespace pixkiln
