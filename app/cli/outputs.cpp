#include "cli/outputs.h"

#include "cli/command.h"
#include "core/base/limits.h"
#include "formats/picturefiles.h"
#include "platform/atomicfile.h"

#include <QFileInfo>

namespace pixkiln::cli {

bool isStandardOutput(const QString &path)
{
    return path == u"/dev/stdout" || isSameFile(path, QStringLiteral("/dev/stdout"));
}

Result<> guardReport(const QString &option, const QString &path, const QStringList &others)
{
    if (path.isEmpty())
        return {};
    if (std::ranges::any_of(others, [&](const QString &other) { return other == path || isSameFile(other, path); }))
        return wrongUsage(Text::tr("%1 would replace %2; give it a file of its own").arg(option, path));
    // This catches "--trace *.jpg", where the user mistook the option for a switch.
    if (readableSuffixes().contains(QFileInfo(path).suffix(), Qt::CaseInsensitive))
        return wrongUsage(Text::tr("%1 takes a file to write, and %2 is a picture's name").arg(option, path));
    if (path == u"-")
        return wrongUsage(Text::tr("%1 takes a file to write, not \"-\"").arg(option));
    if (!QFileInfo(QFileInfo(path).path()).isDir())
        return fail(Error::Kind::File, Text::tr("%1: cannot be written: its folder does not exist").arg(path));
    return {};
}

QList<Option> exportOptions()
{
    return {
        {"format", "FORMAT", Text::tr("jpg, png, tif, webp, avif, jxl or exr. Default: by the name's ending.")},
        {"quality", "N", Text::tr("1 to 100. WebP, AVIF and JPEG XL are lossless at 100; PNG and TIFF always.")},
        {"depth", "8|16|32",
         Text::tr("Bits a channel; 32 is float. Default: the source's, as far as the format goes.")},
        {"long-side", "PIXELS", Text::tr("Shrink the result until its longer side is at most this.")},
        {"output-sharpening", "AMOUNT",
         Text::tr("Sharpen what --long-side has shrunk, by 0 to 2. For screens, 1 suits.")},
        {"srgb", {}, Text::tr("Convert to sRGB. Default: keep the picture's color space.")},
        {"wide-gamut", {}, Text::tr("Keep the wide color space of a raw or HDR picture. Default: these become sRGB.")},
        {"hdr", {}, Text::tr("Keep the light above white: JPEG gets a gain map, and AVIF and JPEG XL the PQ curve.")},
        {"watermark", "TEXT", Text::tr("Lay this text over each result. {name}, {date} and the like are filled in.")},
        {"watermark-picture", "FILE", Text::tr("Lay this picture over each result.")},
        {"watermark-place", "PLACE",
         Text::tr("bottom-right (the default), bottom-left, top-right, top-left or center.")},
        {"metadata", "WHAT", Text::tr("Keep all (the default), no-location or none.")},
        {"background", "#RRGGBB", Text::tr("What JPEG gets in place of transparency. Default: white.")},
        {"overwrite", {}, Text::tr("Allow an output to replace an input.")},
    };
}

Result<std::optional<FileFormat>> chosenFormat(const Arguments &arguments)
{
    if (!arguments.has("format"))
        return std::nullopt;
    const Result<FileFormat> format = formatForSuffix(arguments.value("format").remove('.'));
    if (!format)
        return wrongUsage("--format: " + format.error().message);
    return *format;
}

Result<BatchOutput> singleOutput(const QString &path, const Arguments &arguments)
{
    const QFileInfo file(path);
    PK_TRY(chosen, chosenFormat(arguments));
    const Result<FileFormat> named = formatForSuffix(file.suffix());
    if (chosen && named && *chosen != *named)
        return wrongUsage(Text::tr("%1: its ending does not go with --format %2").arg(path, arguments.value("format")));
    if (!chosen && path == u"-")
        return wrongUsage(Text::tr("-o - needs a --format"));
    if (!chosen && file.suffix().isEmpty())
        return wrongUsage(
            Text::tr("%1: the name says no format; end it in .png or the like, or in / for a folder").arg(path));
    if (!chosen && !named)
        return wrongUsage(path + ": " + named.error().message);
    if (!QFileInfo(file.path()).isDir())
        return fail(Error::Kind::File, Text::tr("%1: cannot be written: its folder does not exist").arg(path));
    return BatchOutput{path == u"-" ? QStringLiteral("/dev/stdout") : path, chosen ? *chosen : *named};
}

Result<ExportOptions> readExportOptions(const Arguments &arguments, FileFormat format)
{
    PK_TRY(quality, arguments.wholeNumber("quality", 1, 100, 0));
    PK_TRY(depth, arguments.choice("depth", {"8", "16", "32"}, -1));
    PK_TRY(longestSide, arguments.wholeNumber("long-side", 1, limits::pictureSide, 0));
    PK_TRY(metadata, arguments.choice("metadata", {"all", "no-location", "none"}, 0));
    PK_TRY(sharpening, arguments.number("output-sharpening", 0, 2, 0));
    if (sharpening > 0 && longestSide == 0)
        return wrongUsage(Text::tr("--output-sharpening needs a --long-side; at full size, use a sharpening step"));
    if (arguments.has("srgb") && arguments.has("wide-gamut"))
        return wrongUsage(Text::tr("--srgb and --wide-gamut do not go together"));
    PK_TRY(place, arguments.choice("watermark-place", watermarkPlaceNames(), 0));
    if (arguments.has("watermark") && arguments.has("watermark-picture"))
        return wrongUsage(Text::tr("--watermark and --watermark-picture do not go together"));
    ExportOptions options{
        .format = format,
        .quality = quality,
        .depth = depth < 0 ? std::nullopt : std::optional(Depth(depth)),
        .longestSide = longestSide,
        .convertToSrgb = arguments.has("srgb"),
        .metadata = KeepMetadata(metadata),
        .wideGamut = arguments.has("wide-gamut"),
        .hdr = arguments.has("hdr"),
        .sharpening = sharpening,
        .watermark = {arguments.value("watermark"), arguments.value("watermark-picture"), Watermark::Place(place)}};
    if (arguments.has("background")) {
        const std::optional<Color> color = Color::fromText(arguments.value("background"));
        if (!color || color->a < 1)
            return wrongUsage(Text::tr("--background takes an opaque color such as #ffffff, not \"%1\"")
                                  .arg(arguments.value("background")));
        options.background = *color;
    }
    PK_CHECK(checkExportOptions(options));
    return options;
}

Result<> guardInputs(const QString &output, const QStringList &inputs, const Arguments &arguments)
{
    const bool replaces = std::ranges::any_of(inputs, [&](const QString &input) { return isSameFile(output, input); });
    if (replaces && !arguments.has("overwrite"))
        return wrongUsage(Text::tr("%1 is an input; to replace it, add --overwrite").arg(output));
    return {};
}

} // namespace pixkiln::cli
