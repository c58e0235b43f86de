#include "source/bufferimages.h"

#include "source/kernelsignature.h"

#include <QRegularExpression>

namespace pixkiln {
namespace {

using Replacements = QMap<qsizetype, QString>; ///< By the index of a token.

bool isQualifier(QStringView word)
{
    return isAnyOf(word, {u"read_only", u"__read_only", u"write_only", u"__write_only"});
}

void replaceTypes(const Code &code, Replacements &replacements)
{
    for (qsizetype at = 0, fileScopeFrom = 0; at < code.size(); ++at) {
        if (at >= fileScopeFrom && isAnyOf(code[at], {u"(", u"{"}))
            fileScopeFrom = code.closing(at);
        const auto isBeside = [&](QStringView ending) {
            return code[at - 2].endsWith(ending) || code[at - 1].endsWith(ending) || code[at + 1].endsWith(ending);
        };
        if (isQualifier(code[at]))
            replacements[at] = {};
        else if (code[at] == u"image2d_t")
            replacements[at] = isBeside(u"write_only") ? "PkOutputImage" : "PkInputImage";
        else if (code[at] == u"sampler_t")
            replacements[at] = at >= fileScopeFrom && !isBeside(u"constant") ? "constant uint" : "uint";
    }
}

/// Returns which arguments are images.
QList<bool> replaceArguments(const Code &code, const KernelSignature &kernel, Replacements &replacements)
{
    qsizetype open = kernel.body;
    while (open > 0 && (code[open - 1] != kernel.name || code[open] != u"("))
        --open;
    QList<bool> images;
    QString shapes, declarations;
    for (const auto &[from, to] : code.arguments(open)) {
        images << false;
        for (qsizetype at = from; at < to; ++at) {
            if (code[at] != u"image2d_t")
                continue;
            const QString name = code[to - 1].toString();
            shapes += ", int4 pk_shape_" + name;
            declarations +=
                QString(" %1 %2 = {(global uchar *)pk_pixels_%2, pk_shape_%2.x, pk_shape_%2.y, pk_shape_%2.z};")
                    .arg(std::exchange(replacements[at], "global uchar *"), name);
            replacements[to - 1] = "pk_pixels_" + name;
            images.last() = true;
        }
    }
    replacements[code.closing(open)] = shapes + u')';
    replacements[kernel.body] = u'{' + declarations;
    return images;
}

} // namespace

std::optional<BufferImageSource> withBufferImages(const QString &source)
{
    static const QRegularExpression unusual(
        R"(\bimage(1d|3d|2d_[ad])|read_write|(typedef|#\s*define)\b.*\b(image2d_t|sampler_t|(__)?(read|write)_only)\b)");
    if (source.contains(unusual))
        return {};
    const Code code(source);
    Replacements replacements;
    replaceTypes(code, replacements);
    BufferImageSource made;
    for (const KernelSignature &kernel : kernelsOf(code)) {
        // Two kernels of one name stand in the branches of an #if, and only the compiler knows which counts.
        if (made.isImage.contains(kernel.name))
            return {};
        made.isImage[kernel.name] = replaceArguments(code, kernel, replacements);
    }
    qsizetype copied = 0;
    for (const auto &[at, text] : replacements.asKeyValueRange()) {
        const qsizetype offset = code.offsetOf(at);
        made.text += source.mid(copied, offset - copied) + text;
        copied = offset + code[at].size();
    }
    made.text += source.mid(copied);
    return made;
}

} // namespace pixkiln
