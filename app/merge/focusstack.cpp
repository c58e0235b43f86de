// A focus stack is read twice: to align each frame with the next, and to blend them.

#include "color/colorconvert.h"
#include "core/base/text.h"
#include "merge/focusblend.h"
#include "merge/methods.h"
#include "merge/warp.h"

#include <numeric>

namespace pixkiln::merge {
namespace {

double meanLight(const GrayPyramid &pyramid, const TransferCurve &curve)
{
    const std::vector<float> &values = pyramid.back().values();
    return curve.toLinear(std::accumulate(values.begin(), values.end(), 0.) / double(values.size()));
}

/// The motion from each frame to the next.
Result<std::vector<Matrix3>> alignNeighbors(Series &series)
{
    constexpr double mostStops = 1;
    std::vector<Matrix3> toNext;
    GrayPyramid previous;
    for (size_t index = 0; index < series.count(); ++index) {
        PK_TRY(gray, series.read(index).map([](const Frame &frame) { return grayPyramidOf(frame.image); }));
        if (index > 0) {
            PK_TRY(motion, series.align(index - 1, previous, index, gray, MotionModel::Similarity));
            toNext.push_back(motion);
            const TransferCurve &curve = series.space().curve;
            if (std::abs(std::log2(meanLight(gray, curve) / meanLight(previous, curve))) > mostStops)
                return fail(
                    Error::Kind::Unsupported,
                    Text::tr("%1 and %2 differ in exposure, which a focus stack must not; merge a bracket to HDR")
                        .arg(series.name(index - 1), series.name(index)));
        }
        previous = std::move(gray);
    }
    return toNext;
}

/// A lens changes its magnification as it focuses. The frame that has the most is covered by all the others, and no
/// frame's detail is lost by being scaled to it.
size_t mostMagnified(const std::vector<Matrix3> &toNext)
{
    const std::vector<Matrix3> motions = motionsFrom(0, toNext);
    const auto scale = [](const Matrix3 &motion) { return std::hypot(motion.m[0], motion.m[3]); };
    return std::ranges::max_element(motions, {}, scale) - motions.begin();
}

/// The mean light in each square of a coarse grid. Blur hardly changes that.
std::vector<double> coarseLight(const Raster<Rgba> &frame, const TransferCurve &curve)
{
    const int step = std::max(1, frame.longerSide() / 600), side = std::max(1, frame.longerSide() / 20);
    Raster<double> sums(cellsOf(frame.size(), side), 1e-9);
    for (int y = 0; y < frame.height(); y += step) {
        for (int x = 0; x < frame.width(); x += step)
            sums(x / side, y / side) += curve.toLinear(std::max(frame(x, y)[1], 0.f));
    }
    return sums.values();
}

/// The factor that makes most of the squares of `found` as bright as those of `wanted`. It is a median that is weighted
/// by their light, since the ratios in a black background are only noise.
double gainBetween(const std::vector<double> &found, const std::vector<double> &wanted)
{
    std::vector<std::pair<double, double>> gains; // Each with its weight.
    double total = 0;
    for (size_t square = 0; square < found.size(); ++square)
        total += gains.emplace_back(wanted[square] / found[square], std::min(wanted[square], found[square])).second;
    std::ranges::sort(gains);
    double below = 0;
    for (const auto &[gain, weight] : gains) {
        below += weight;
        if (below >= total / 2)
            return gain;
    }
    return 1;
}

/// Makes `frame` as bright as the one whose coarseLight() is `wanted`. A flash or a shutter varies a little from frame
/// to frame, which would leave blotches.
void removeFlicker(Raster<Rgba> &frame, const std::vector<double> &wanted, const ColorSpace &space)
{
    const double gain = gainBetween(coarseLight(frame, space.curve), wanted);
    ColorSpace brighter = space;
    for (double &entry : brighter.toXyz.m)
        entry *= gain;
    const MatrixTransform transform(brighter, space);
    forEachRow(frame.size(), [&](int y) { transform.apply(frame.row(y)); });
}

Result<Image> plainPicture(Raster<Rgba> values, const ColorSpace &space, Depth depth)
{
    PK_TRY(image, Image::create(values.size(), depth));
    forEachPixel(values.size(), [&](int x, int y) { values(x, y)[3] = 1; });
    forEachRow(values.size(), [&](int y) { storeRow(values.row(y), image, y); });
    image.setColorSpace(space);
    image.setKnownOpaque(true);
    return image;
}

/// Raw files and HDR photos give an HDR picture, so that their highlights can still be recovered.
Result<Image> developedPicture(Raster<Rgba> values, const ColorSpace &space, float white)
{
    forEachPixel(values.size(), [&](int x, int y) {
        for (float &value : std::span(values(x, y)).first<3>())
            value = white * float(space.curve.toLinear(value));
    });
    return hdrPicture(values, space, 1);
}

} // namespace

Result<Merged> mergeFocusStack(Series &series)
{
    series.expectReads(2 * series.count());
    PK_TRY(toNext, alignNeighbors(series));
    const size_t reference = series.chosenReference().value_or(mostMagnified(toNext));
    const std::vector<Matrix3> motions = motionsFrom(reference, toNext);
    PK_TRY(area, series.sharedArea(motions));

    Merged merged{.reference = series.path(reference), .area = area};
    FocusBlend blend;
    float white = 1;
    std::vector<double> referenceLight;
    for (size_t turn = 0; turn < series.count(); ++turn) {
        const size_t index = (reference + turn) % series.count();
        PK_TRY(aligned, series.read(index).map([&](const Frame &frame) {
            if (index == reference)
                merged.metadata = frame.metadata, white = frame.white;
            return warped(frame.image, motions[index], merged.area);
        }));
        if (index == reference)
            referenceLight = coarseLight(aligned, series.space().curve);
        else
            removeFlicker(aligned, referenceLight, series.space());
        blend.add(std::move(aligned));
    }
    for (size_t index = 0; index < series.count(); ++index)
        merged.photos.append({series.path(index), motions[index]});
    const Depth depth = series.hasFloats() ? Depth::Float : Depth::Bits16;
    PK_TRY(image, series.isRaw() || series.hasHdr() ? developedPicture(blend.take(), series.space(), white)
                                                    : plainPicture(blend.take(), series.space(), depth));
    merged.image = image;
    return merged;
}

} // namespace pixkiln::merge
