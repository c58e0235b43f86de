#include "formats/codecs/vips.h"

#include <vips/vips.h>

#include <cstring>
#include <mutex>

namespace pixkiln {
namespace {

void startVips()
{
    static std::once_flag once;
    std::call_once(once, [] {
        if (VIPS_INIT("pixkiln") != 0)
            qFatal("libvips does not start: %s", vips_error_buffer());
        vips_cache_set_max(0); // The cache would keep images alive, along with pointers into their files' bytes.
    });
}

Error vipsError(Error::Kind kind)
{
    const std::unique_ptr<char, decltype(&g_free)> text(vips_error_buffer_copy(), g_free);
    QStringList lines = QString::fromUtf8(text.get()).split('\n');
    // libvips' error buffer also collects LittleCMS errors from anywhere in this process.
    lines.removeIf([](const QString &line) { return line.startsWith("VipsIcc"); });
    return {kind, lines.value(0).section(": ", 1).trimmed()};
}

/// Holds a libvips image, and replaces it with the result of each operation that is run.
class Pipeline
{
public:
    explicit Pipeline(VipsImage *image) : m_image(image, g_object_unref) {}

    VipsImage *get() const { return m_image.get(); }
    VipsImage *operator->() const { return get(); }

    template <typename Operation, typename... Arguments>
    Result<> run(Operation operation, Arguments... arguments)
    {
        VipsImage *result = nullptr;
        if (operation(get(), &result, arguments..., nullptr) != 0)
            return fail(vipsError(Error::Kind::Unsupported));
        m_image.reset(result);
        return {};
    }

    /// Computes the image, and gives each row to `take`, from the top down.
    Result<> pull(const std::function<void(int, const uchar *)> &take) const
    {
        auto rows = [&](VipsRegion *region, const VipsRect *area) {
            for (int y = area->top; y < area->top + area->height; ++y)
                take(y, VIPS_REGION_ADDR(region, 0, y));
            return 0;
        };
        const auto call = [](VipsRegion *region, VipsRect *area, void *function) {
            return (*static_cast<decltype(rows) *>(function))(region, area);
        };
        if (vips_sink_disc(get(), call, &rows) != 0)
            return fail(vipsError(Error::Kind::Damaged));
        return {};
    }

private:
    std::unique_ptr<VipsImage, decltype(&g_object_unref)> m_image;
};

VipsBandFormat bandFormat(Depth depth)
{
    return depth == Depth::Bits8 ? VIPS_FORMAT_UCHAR : depth == Depth::Bits16 ? VIPS_FORMAT_USHORT : VIPS_FORMAT_FLOAT;
}

/// Converts any sample format to gray, RGB or CMYK, with at most one alpha band, at one of the three Depth values.
Result<Depth> normalize(Pipeline &image, const VipsLoading &loading, Decoded &decoded)
{
    if (image->Coding == VIPS_CODING_RAD)
        PK_CHECK(image.run(vips_rad2float));
    const bool isCmyk = (loading.isCmyk || image->Type == VIPS_INTERPRETATION_CMYK) && image->Bands >= 4;
    decoded.model = isCmyk ? ColorModel::Cmyk : image->Bands >= 3 ? ColorModel::Rgb : ColorModel::Gray;
    const int colors = isCmyk ? 4 : image->Bands >= 3 ? 3 : 1;
    decoded.hasAlpha = image->Bands > colors;
    if (image->Bands > colors + 1) {
        decoded.noteExtraChannels();
        PK_CHECK(image.run(vips_extract_band, 0, "n", colors + 1));
    }

    const VipsBandFormat format = image->BandFmt;
    const bool isWhole = vips_band_format_isint(format);
    if (format == VIPS_FORMAT_UCHAR || format == VIPS_FORMAT_USHORT) {
        // At 4 bits, white arrives as 240.
        const int levels = int(vips_image_get_format_max(format)) + 1;
        if (const int step = levels >> std::min(loading.bits, 16); loading.bits > 0 && step > 1) {
            PK_CHECK(image.run(vips_linear1, double(levels - 1) / (levels - step), 0.5));
            PK_CHECK(image.run(vips_cast, format));
        }
        return format == VIPS_FORMAT_UCHAR ? Depth::Bits8 : Depth::Bits16;
    }
    if (!isWhole && !isCmyk) {
        PK_CHECK(image.run(vips_cast, VIPS_FORMAT_FLOAT));
        return Depth::Float;
    }
    const double white = isWhole ? vips_image_get_format_max(format) : 1;
    PK_CHECK(image.run(vips_linear1, 65535 / white, 0.5));
    PK_CHECK(image.run(vips_cast, VIPS_FORMAT_USHORT));
    return Depth::Bits16;
}

} // namespace

Result<Decoded> decodeWithVips(const VipsLoading &loading, const DecodeRequest &request)
{
    const bool truncated = loading.truncated;
    if (truncated && !request.acceptTruncated && !request.headerOnly)
        return fail(Error::Kind::Truncated, {});
    startVips();
    VipsBlob *blob = vips_blob_new(nullptr, request.bytes.data(), request.bytes.size());
    VipsImage *loaded = nullptr;
    const int status = vips_call(loading.loader, blob, &loaded, "access", VIPS_ACCESS_SEQUENTIAL, "fail_on",
                                 truncated ? VIPS_FAIL_ON_NONE : VIPS_FAIL_ON_WARNING, nullptr);
    vips_area_unref(VIPS_AREA(blob));
    if (status != 0)
        return fail(vipsError(truncated ? Error::Kind::Truncated : Error::Kind::Damaged));

    Pipeline image(loaded);
    Decoded decoded;
    PK_CHECK(decoded.setSize(image->Xsize, image->Ysize));
    if (request.headerOnly)
        return decoded;
    decoded.hasMorePictures = loading.hasPages && vips_image_get_n_pages(loaded) > 1;
    if (const char *comment = nullptr;
        vips_image_get_typeof(loaded, "gif-comment") && vips_image_get_string(loaded, "gif-comment", &comment) == 0)
        decoded.addComment(comment);
    const void *icc = nullptr;
    size_t iccSize = 0;
    if (vips_image_get_typeof(loaded, VIPS_META_ICC_NAME)
        && vips_image_get_blob(loaded, VIPS_META_ICC_NAME, &icc, &iccSize) == 0)
        decoded.icc = copyBytes(icc, iccSize);

    PK_TRY(depth, normalize(image, loading, decoded));
    PK_CHECK(decoded.allocate(request, depth));
    int rows = 0;
    const Result<> pulled = image.pull([&](int y, const uchar *samples) {
        decoded.putRow(samples, y);
        ++rows;
    });
    if (!truncated)
        PK_CHECK(pulled);
    if (rows == 0)
        return fail(Error::Kind::Truncated, {});
    decoded.truncated = truncated;
    return decoded;
}

Result<Image> shrink(const Image &image, QSize size)
{
    startVips();
    PK_TRY(result, Image::create(size, image.depth()));
    result.setColorSpace(image.colorSpace());
    result.setKnownOpaque(image.isKnownOpaque());

    const VipsBandFormat format = bandFormat(image.depth());
    const bool isFloat = image.depth() == Depth::Float, hasAlpha = !image.isKnownOpaque();
    const double white = isFloat ? 1 : vips_image_get_format_max(format);
    Pipeline pipeline(vips_image_new_from_memory(image.row(0), image.stride() * image.height(),
                                                 int(image.stride() / bytesPerPixel(image.depth())), image.height(), 4,
                                                 format));
    PK_CHECK(pipeline.run(vips_extract_area, 0, 0, image.width(), image.height()));
    // In floats, so that the result is rounded once.
    PK_CHECK(hasAlpha ? pipeline.run(vips_premultiply, "max_alpha", white)
                      : pipeline.run(vips_cast, VIPS_FORMAT_FLOAT));
    PK_CHECK(pipeline.run(vips_resize, double(size.width()) / image.width(), "vscale",
                          double(size.height()) / image.height(), "gap", 0.));
    if (hasAlpha)
        PK_CHECK(pipeline.run(vips_unpremultiply, "max_alpha", white));
    PK_CHECK(pipeline.run(vips_embed, 0, 0, size.width(), size.height(), "extend", VIPS_EXTEND_COPY));
    if (!isFloat) {
        PK_CHECK(pipeline.run(vips_linear1, 1., 0.5));
        PK_CHECK(pipeline.run(vips_cast, format));
    }
    PK_CHECK(pipeline.pull([&](int y, const uchar *samples) {
        std::memcpy(result.row(y), samples, size_t(size.width()) * bytesPerPixel(image.depth()));
    }));
    return result;
}

QByteArray fallbackCmykProfile()
{
    startVips();
    VipsBlob *blob = nullptr;
    if (vips_profile_load("cmyk", &blob, nullptr) != 0 || !blob)
        return {};
    const QByteArray icc = copyBytes(blob->area.data, blob->area.length);
    vips_area_unref(VIPS_AREA(blob));
    return icc;
}

QString vipsVersion()
{
    return QString("%1.%2.%3").arg(vips_version(0)).arg(vips_version(1)).arg(vips_version(2));
}

} // namespace pixkiln
