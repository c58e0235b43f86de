#pragma once

#include <QByteArrayView>
#include <QList>

// HEIC, AVIF and JPEG 2000 files are made of boxes, which may hold further boxes.

namespace pixkiln {

struct Box {
    QByteArrayView whole, type, content;
    bool isCut = false; ///< It claims more bytes than there are.

    bool is(const char *name) const { return type.startsWith(name); }
};

QList<Box> boxesIn(QByteArrayView bytes);
/// The first of that type, or an empty box.
Box boxOfType(const QList<Box> &boxes, const char *type);

} // namespace pixkiln
