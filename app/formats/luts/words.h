#pragma once

#include <QString>
#include <QVarLengthArray>

namespace pixkiln {

using Words = QVarLengthArray<QStringView, 4>;

/// The words of `line` before its comment.
inline Words wordsOf(QStringView line)
{
    Words words;
    for (qsizetype start = 0, end = 0; start < line.size() && line[start] != '#'; start = end) {
        while (end < line.size() && !line[end].isSpace() && line[end] != '#')
            ++end;
        if (end > start)
            words.append(line.sliced(start, end - start));
        else
            ++end;
    }
    return words;
}

} // namespace pixkiln
