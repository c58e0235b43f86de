#pragma once

#include <QImage>

namespace pixkiln::test {

/// What Mesa's OpenGL draws for a fragment shader that has `photo`, `resolution` and `uv`. Null if it cannot.
QImage drawnByOpenGl(const QByteArray &fragment, const QImage &photo);

} // namespace pixkiln::test
