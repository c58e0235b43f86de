#include "formats/codecs/heifboxes.h"

#include "formats/codecs/boxes.h"
#include "formats/codecs/cursor.h"

#include <QtEndian>

namespace pixkiln {
namespace {

QByteArray bigEndian(quint64 value, int bytes)
{
    const quint64 swapped = qToBigEndian(value);
    return QByteArray(reinterpret_cast<const char *>(&swapped), sizeof swapped).right(bytes);
}

QByteArray makeBox(QByteArrayView type, const QByteArray &content)
{
    return bigEndian(8 + content.size(), 4).append(type) + content;
}

/// Most boxes start with a version and flags. The version says how many bytes an item's number has.
int readIdBytes(Cursor &content)
{
    return content.bigEndian(4) >> 24 == 0 ? 2 : 4;
}

QByteArray withSingleTargets(const Box &references, quint64 primary)
{
    Cursor content(references.content);
    const int idBytes = readIdBytes(content);
    QByteArray rewritten = references.content.chopped(content.rest().size()).toByteArray();
    for (const Box &reference : boxesIn(content.rest())) {
        Cursor fields(reference.content);
        const quint64 from = fields.bigEndian(idBytes), count = fields.bigEndian(2);
        // The tiles of a grid are many by nature.
        if (count < 2 || !(reference.is("cdsc") || reference.is("auxl") || reference.is("thmb"))) {
            rewritten.append(reference.whole);
            continue;
        }
        quint64 target = fields.bigEndian(idBytes);
        while (!fields.rest().isEmpty())
            target = fields.bigEndian(idBytes) == primary ? primary : target;
        rewritten += makeBox(reference.type, bigEndian(from, idBytes) + bigEndian(1, 2) + bigEndian(target, idBytes));
    }
    return makeBox("iref", rewritten);
}

} // namespace

bool heifEndsEarly(QByteArrayView bytes)
{
    bool hasIndex = false, hasData = false;
    for (const Box &box : boxesIn(bytes)) {
        if (box.isCut)
            return box.is("mdat") || !hasIndex || !hasData;
        hasIndex |= box.is("meta");
        hasData |= box.is("mdat") || (box.is("meta") && box.content.contains("idat"));
    }
    return !hasIndex || !hasData;
}

QByteArray withSingleReferences(QByteArrayView bytes)
{
    const QList<Box> top = boxesIn(bytes);
    const Box meta = boxOfType(top, "meta");
    if (meta.content.size() < 4)
        return {};
    const QList<Box> parts = boxesIn(meta.content.sliced(4));
    Cursor primaryBox(boxOfType(parts, "pitm").content);
    const quint64 primary = primaryBox.bigEndian(readIdBytes(primaryBox));
    QByteArray rewritten = meta.content.first(4).toByteArray();
    for (const Box &part : parts)
        rewritten += part.is("iref") ? withSingleTargets(part, primary) : part.whole.toByteArray();
    if (rewritten.size() == meta.content.size())
        return {};

    // The index holds offsets into the file, so nothing may move. The old one becomes padding, and the new one goes
    // last.
    QByteArray file = bytes.first(top.last().whole.end() - bytes.begin()).toByteArray();
    file.replace(meta.type.data() - bytes.data(), 4, "free");
    if (const QByteArrayView last = top.last().whole; last.startsWith(bigEndian(0, 4)))
        file.replace(last.data() - bytes.data(), 4, bigEndian(last.size(), 4));
    return file + makeBox("meta", rewritten);
}

} // namespace pixkiln
