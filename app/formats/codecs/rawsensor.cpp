// A raw file's samples, on one scale and with the numbers that develop them. All else is left to a plugin.

#include "core/base/text.h"
#include "formats/codecs/raw.h"
#include "formats/meta/dng.h"
#include "formats/meta/exif.h"
#include "formats/meta/shooting.h"

#include <libraw/libraw.h>

#include <numeric>

namespace pixkiln {
namespace {

/// The level that stands for no light. It is above 0 so that noise below black survives, and averages out.
constexpr float blackLevel = 2048, whiteLevel = 65535;

using Triple = std::array<double, 3>;
using Samples = std::array<quint16, 4>;

/// `light` is 1 where the sensor is full.
quint16 levelOf(float light)
{
    return quint16(int(std::min(std::max(blackLevel + 0.5f + light * (whiteLevel - blackLevel), 0.f), whiteLevel)));
}

/// Whether samples lie in square pixels, and in rows that are level.
bool hasPlainGrid(LibRaw &raw)
{
    return !raw.is_fuji_rotated() && raw.imgdata.sizes.pixel_aspect == 1;
}

QRect visibleArea(const libraw_image_sizes_t &sizes)
{
    return {sizes.left_margin, sizes.top_margin, sizes.width, sizes.height};
}

/// What the camera's own JPEG file shows, within visibleArea().
QRect cropOf(const libraw_image_sizes_t &sizes, const DngTags &dng)
{
#if LIBRAW_COMPILE_CHECK_VERSION_NOTLESS(0, 21)
    const libraw_raw_inset_crop_t &inset = sizes.raw_inset_crops[0];
#else
    const libraw_raw_inset_crop_t &inset = sizes.raw_inset_crop;
#endif
    const QRect visible = visibleArea(sizes);
    const QRect crop = (dng.isDng ? dng.crop : QRect(inset.cleft, inset.ctop, inset.cwidth, inset.cheight)) & visible;
    return (crop.width() < 2 || crop.height() < 2 ? visible : crop).translated(-visible.topLeft());
}

/// Where red lies in the first 2 × 2 pixels of `crop`, if the sensor has a Bayer mosaic.
std::optional<QPoint> redPlace(LibRaw &raw, const QRect &crop)
{
    const libraw_data_t &data = raw.imgdata;
    const unsigned pattern = data.idata.filters;
    const bool isWhole = QRect(0, 0, data.sizes.raw_width, data.sizes.raw_height).contains(visibleArea(data.sizes));
    if (!data.rawdata.raw_image || !isWhole || !hasPlainGrid(raw) || data.idata.colors != 3 || pattern < 1000
        || pattern != (pattern & 0xff) * 0x01010101 || crop.width() < 2 || crop.height() < 2)
        return {};
    const auto colorAt = [&](int x, int y) { return raw.COLOR(crop.top() + y, crop.left() + x); };
    for (const QPoint &place : {QPoint(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        const int x = place.x(), y = place.y();
        // LibRaw numbers the two greens 1 and 3.
        if (colorAt(x, y) == 0 && colorAt(1 - x, 1 - y) == 2 && colorAt(1 - x, y) % 2 == 1
            && colorAt(x, 1 - y) % 2 == 1)
            return place;
    }
    return {};
}

/// Where `place` lands when a picture of `size` is turned upright.
QPoint uprightPlace(QPoint place, QSize size, int orientation)
{
    if (QList{2, 3, 7, 8}.contains(orientation))
        place.rx() = size.width() - 1 - place.x();
    if (QList{3, 4, 6, 7}.contains(orientation))
        place.ry() = size.height() - 1 - place.y();
    return turnsSideways(orientation) ? place.transposed() : place;
}

/// Reads the rows of a mosaic, with their levels made equal.
class MosaicReader
{
public:
    MosaicReader(LibRaw &raw, const QRect &crop, const DngTags &dng) : m_data(raw.imgdata), m_crop(crop), m_dng(dng)
    {
        // The black level is the sum of a common one, one for each color, and a repeating pattern.
        const libraw_colordata_t &color = m_data.color;
        const unsigned rows = color.cblack[4], columns = color.cblack[5];
        const bool hasPattern = rows > 0 && columns > 0 && quint64(rows) * columns <= std::size(color.cblack) - 6;
        m_blacks.resize(std::min<size_t>(hasPattern ? std::lcm(rows, 2) : 2, crop.height()));
        for (int y = crop.top(); std::vector<float> & blacks : m_blacks) {
            for (int x = crop.left(); x <= crop.right(); ++x)
                blacks.push_back(float(color.black + color.cblack[raw.COLOR(y, x) & 3]
                                       + (hasPattern ? color.cblack[6 + y % rows * columns + x % columns] : 0)));
            ++y;
        }
        // Some sensors are full before their numbers run out, and the camera says where.
        const auto stated = float(color.linear_max[0]), most = float(color.maximum);
        const float white = stated > 0.6f * most && stated < most ? stated : most;
        m_gain = 1 / std::max(white - m_blacks[0][0], 1.f);
    }

    /// `light` is for scratch.
    void read(int y, std::span<float> light, std::span<quint16> levels) const
    {
        const libraw_image_sizes_t &sizes = m_data.sizes;
        const QPoint start = m_crop.topLeft() + QPoint(sizes.left_margin, sizes.top_margin + y);
        const quint16 *samples = m_data.rawdata.raw_image + size_t(start.y()) * (sizes.raw_pitch / 2) + start.x();
        const float *blacks = m_blacks[y % m_blacks.size()].data(), gain = m_gain;
        for (size_t x = 0; x < light.size(); ++x)
            light[x] = (float(samples[x]) - blacks[x]) * gain;
        for (const ShadingMap &map : m_dng.shading)
            map.apply(light, start - m_dng.activeArea.topLeft(), m_dng.activeArea.size());
        std::ranges::transform(light, levels.begin(), [](float value) { return levelOf(value); });
    }

private:
    const libraw_data_t &m_data;
    QRect m_crop;
    const DngTags &m_dng;
    std::vector<std::vector<float>> m_blacks;
    float m_gain = 1;
};

void fillFromMosaic(const MosaicReader &mosaic, QPoint red, Image &image)
{
    const int width = image.width(), height = image.height();
    forEachBand(height, 64, [&](int top, int bottom) {
        std::vector<float> light(width);
        std::array levels{std::vector<quint16>(width), std::vector<quint16>(width)};
        for (int y = top; y < bottom; y += 2) {
            // An odd last row or column shares a square with the one before it.
            mosaic.read(y, light, levels[0]);
            mosaic.read(y + 1 < height ? y + 1 : y - 1, light, levels[1]);
            const std::vector<quint16> &reds = levels[red.y()], &blues = levels[1 - red.y()];
            for (int row = y; row < std::min(y + 2, height); ++row) {
                auto *pixels = reinterpret_cast<Samples *>(image.row(row));
                const int greenSide = row - y == red.y() ? 1 - red.x() : red.x();
                for (int x = 0; x < width; x += 2) {
                    const std::array columns{x, x + 1 < width ? x + 1 : x - 1};
                    const int redColumn = columns[red.x()], blueColumn = columns[1 - red.x()];
                    const auto green = quint16((reds[blueColumn] + blues[redColumn]) / 2);
                    for (int side = 0; side < 2 && x + side < width; ++side)
                        pixels[x + side] = {reds[redColumn], side == greenSide ? levels[row - y][x + side] : green,
                                            blues[blueColumn], 0xffff};
                }
            }
        }
    });
}

/// The gains that make the light of the shot gray, with 1 for green.
Triple gainsAsShot(LibRaw &raw)
{
    const libraw_colordata_t &color = raw.imgdata.color;
    // Early Canon cameras record a patch of white in place of gains.
    Triple sums{}, counts{};
    for (int index = 0; index < 64; ++index) {
        const int row = index / 8, column = index % 8;
        const int own = raw.COLOR(row, column) & 3, channel = own == 3 ? 1 : own;
        sums[channel] += double(color.white[row][column]) - (color.black + color.cblack[own]);
        ++counts[channel];
    }
    for (const Triple &gains : {Triple{counts[0] / sums[0], counts[1] / sums[1], counts[2] / sums[2]},
                                Triple{color.cam_mul[0], color.cam_mul[1], color.cam_mul[2]},
                                Triple{color.pre_mul[0], color.pre_mul[1], color.pre_mul[2]}}) {
        if (std::ranges::all_of(gains,
                                [&](double gain) { return gain > 0 && gain / gains[1] < 32 && gains[1] / gain < 32; }))
            return {gains[0] / gains[1], 1, gains[2] / gains[1]};
    }
    return {1, 1, 1};
}

/// LibRaw interpolates every other kind of sensor. It does that best in balanced colors, so `gains` are undone
/// afterward. A sensor with one color, or four, comes out in sRGB's colors.
Result<Image> interpolated(LibRaw &raw, const QRect &crop, const Triple &gains)
{
    libraw_output_params_t &settings = raw.imgdata.params;
    const bool keepsColors = raw.imgdata.idata.colors == 3;
    settings.gamm[0] = settings.gamm[1] = 1;
    settings.adjust_maximum_thr = 0; // Otherwise a frame is scaled by its brightest pixel.
    if (keepsColors) {
        settings.output_color = settings.use_camera_wb = 0;
        settings.highlight = 1; // The largest gain becomes 1, so nothing is clipped.
        std::ranges::copy(std::array{float(gains[0]), 1.f, float(gains[2]), 1.f}, settings.user_mul);
    }
    // LibRaw lowers the white level by the least of four black levels, even if there are only three channels.
    if (keepsColors && raw.imgdata.idata.filters == 0)
        raw.imgdata.rawdata.color.cblack[3] = raw.imgdata.rawdata.color.cblack[1];
    PK_TRY(whole, developedImage(raw));
    const QRect area = hasPlainGrid(raw) ? crop & QRect({}, whole.size()) : QRect({}, whole.size());
    Result<Image> image = Image::create(area.size(), Depth::Bits16);
    PK_CHECK(image);
    const auto restored = [&, largest = std::ranges::max(gains)](const Samples &pixel, size_t channel) {
        return levelOf(float(pixel[channel] * largest / gains[channel] / 65535));
    };
    forEachBand(*image, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y) {
            const Samples *from =
                reinterpret_cast<const Samples *>(std::as_const(whole).row(area.top() + y)) + area.left();
            std::transform(from, from + area.width(), reinterpret_cast<Samples *>(image->row(y)),
                           [&](const Samples &pixel) {
                               return Samples{restored(pixel, 0), restored(pixel, 1), restored(pixel, 2), 0xffff};
                           });
        }
    });
    return image;
}

/// Call this before LibRaw processes the samples, which changes its numbers.
void addColors(const libraw_data_t &data, const Triple &gains, const ColorSpace &space, QMap<QString, double> &values)
{
    Matrix3 toSrgb;
    for (size_t index = 0; data.idata.colors == 3 && index < 9; ++index)
        toSrgb.m[index] = data.color.rgb_cam[index / 3][index % 3];
    const Matrix3 matrix = space.fromLinearSrgb() * toSrgb;
    for (size_t index = 0; index < 9; ++index)
        values["sensor.matrix" + QString::number(index)] = matrix.m[index];
    values["shot.red"] = gains[0];
    values["shot.blue"] = gains[2];

    // The color of the light is what its white looks like with the gains for daylight.
    const float *daylight = data.color.pre_mul;
    const Matrix3 srgbToXyz{{0.4124, 0.3576, 0.1805, 0.2126, 0.7152, 0.0722, 0.0193, 0.1192, 0.9505}};
    const auto [x, y, z] = srgbToXyz * toSrgb * Triple{daylight[0] / gains[0], daylight[1], daylight[2] / gains[2]};
    if (x > 0 && y > 0 && z > 0) {
        values["shot.white_x"] = x / (x + y + z);
        values["shot.white_y"] = y / (x + y + z);
    }
}

/// Most cameras expose a little below what their JPEG files show, to spare the highlights. Those with ten bits cannot
/// afford to.
double usualBaseline(const libraw_data_t &data)
{
    return data.color.maximum < 2048 ? 0 : 0.5;
}

Capture captureOf(const Metadata &metadata, double baseline)
{
    const ShootingData shot = shootingData(metadata.exif);
    const Exif exif = Exif::read(metadata.exif);
    return {.kind = Capture::Kind::Sensor,
            .values = {{"sensor.black", blackLevel / whiteLevel},
                       {"sensor.baseline", baseline},
                       {"shot.iso", shot.iso},
                       {"shot.shutter", shot.shutter},
                       {"shot.aperture", shot.aperture},
                       {"shot.focal_length", shot.focalLength}},
            .make = exif.main.text(tag::Make),
            .model = exif.main.text(tag::Model),
            .lens = shot.lens};
}

} // namespace

Result<> decodeSensorData(LibRaw &raw, const DecodeRequest &request, Decoded &decoded)
{
    const libraw_image_sizes_t &sizes = raw.imgdata.sizes;
    const DngTags dng = DngTags::read(request.bytes);
    raw.imgdata.params.user_flip = 0;
    if (request.headerOnly) {
        if (hasPlainGrid(raw))
            return decoded.setSize(cropOf(sizes, dng).width(), cropOf(sizes, dng).height());
        PK_CHECK(checkedRaw(raw.adjust_sizes_info_only()));
        return decoded.setSize(sizes.iwidth, sizes.iheight);
    }

    PK_CHECK(unpackRaw(raw, request.bytes));
    const QRect crop = cropOf(sizes, dng);
    const Triple gains = raw.imgdata.idata.colors == 3 ? gainsAsShot(raw) : Triple{1, 1, 1};
    const ColorSpace space = spaceOf({CodePoints::displayP3});
    decoded.space = space;
    decoded.capture = captureOf(decoded.metadata, dng.isDng ? dng.baselineExposure : usualBaseline(raw.imgdata));
    QMap<QString, double> &values = decoded.capture.values;
    addColors(raw.imgdata, gains, space, values);

    const std::optional<QPoint> red = redPlace(raw, crop);
    if (dng.hasOtherCorrections || (!red && !dng.shading.isEmpty()))
        decoded.notices << Text::tr("it asks for corrections of its lens or sensor that are not supported");
    if (!red) {
        PK_TRY(image, interpolated(raw, crop, gains));
        decoded.image = image;
        decoded.size = image.size();
        return {};
    }
    PK_CHECK(decoded.setSize(crop.width(), crop.height()));
    PK_CHECK(decoded.allocate(request, Depth::Bits16));
    fillFromMosaic(MosaicReader(raw, crop, dng), *red, decoded.image);
    const QPoint turned = uprightPlace(*red, crop.size(), decoded.orientation);
    values.insert({{"sensor.bayer", 1}, {"sensor.red_x", turned.x() % 2}, {"sensor.red_y", turned.y() % 2}});
    return {};
}

} // namespace pixkiln
