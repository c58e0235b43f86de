#include "formats/codecs/boxes.h"

#include "formats/codecs/cursor.h"

namespace pixkiln {

/// A box is its size, its type and its content. A size of 1 means that a longer one follows, and 0 means all the rest.
QList<Box> boxesIn(QByteArrayView bytes)
{
    constexpr qsizetype shortest = 8, most = 1 << 20;
    QList<Box> boxes;
    for (Cursor cursor(bytes); cursor.rest().size() >= shortest && boxes.size() < most;) {
        const QByteArrayView start = cursor.rest();
        quint64 size = cursor.bigEndian(4);
        const QByteArrayView type = cursor.take(4);
        size = size == 1 ? cursor.bigEndian(8) : size == 0 ? start.size() : size;
        const auto header = quint64(start.size() - cursor.rest().size());
        if (size < header)
            break;
        const QByteArrayView content = cursor.take(size - header);
        boxes.append({start.chopped(cursor.rest().size()), type, content, cursor.metEnd()});
    }
    return boxes;
}

Box boxOfType(const QList<Box> &boxes, const char *type)
{
    const auto found = std::ranges::find_if(boxes, [&](const Box &box) { return box.is(type); });
    return found == boxes.end() ? Box() : *found;
}

} // namespace pixkiln
