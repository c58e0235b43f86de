// A bracket is read three times: to put its frames in order, to compare each with the next, and to add them up.

#include "core/base/text.h"
#include "merge/methods.h"
#include "merge/radiance.h"
#include "merge/warp.h"

namespace pixkiln::merge {
namespace {

using Stops = std::array<double, 3>;

/// A frame, and what a first look at it has shown.
struct Survey {
    size_t frame = 0;
    double brightness = 0;
    double wellExposed = 0; ///< The share of its pixels that are neither dark nor clipped.
};

Survey surveyOf(size_t frame, const Image &image)
{
    const int step = std::max(1, std::max(image.width(), image.height()) / 200);
    Survey survey{frame};
    double count = 0;
    for (int y = 0; y < image.height(); y += step) {
        for (int x = 0; x < image.width(); x += step, ++count) {
            const Color color = image.pixel(x, y);
            const auto value = float(std::max({color.r, color.g, color.b}));
            survey.brightness += std::min(color.g, 1.);
            survey.wellExposed += smoothstep(0.03f, 0.25f, value) - smoothstep(0.75f, 0.97f, value);
        }
    }
    survey.brightness /= count, survey.wellExposed /= count;
    return survey;
}

/// The frames in order from dark to bright, and how each relates to the next.
struct Bracket {
    std::vector<Survey> frames;
    std::vector<Matrix3> toNext;
    std::vector<Comparison> comparisons;
};

Result<Bracket> study(Series &series)
{
    Bracket bracket;
    for (size_t frame = 0; frame < series.count(); ++frame) {
        PK_TRY(rough, series.read(frame, true));
        bracket.frames.push_back(surveyOf(frame, rough.image));
    }
    std::ranges::stable_sort(bracket.frames, {}, &Survey::brightness);

    Image darker;
    GrayPyramid darkerGray;
    for (size_t rank = 0; rank < series.count(); ++rank) {
        const size_t index = bracket.frames[rank].frame;
        PK_TRY(frame, series.read(index));
        GrayPyramid gray = grayPyramidOf(frame.image);
        if (rank > 0) {
            PK_TRY(motion,
                   series.align(bracket.frames[rank - 1].frame, darkerGray, index, gray, MotionModel::Homography));
            bracket.toNext.push_back(motion);
            bracket.comparisons.push_back(compareTones(darker, frame.image, motion));
        }
        darker = frame.image, darkerGray = std::move(gray);
    }
    return bracket;
}

/// How much brighter each frame is than the darkest.
Result<std::vector<Stops>> measureExposures(const Series &series, const Bracket &bracket, const Response &response)
{
    std::vector<Stops> exposures(1);
    for (size_t rank = 0; rank < bracket.comparisons.size(); ++rank) {
        const std::optional<Stops> step = response.stopsIn(bracket.comparisons[rank]);
        if (!step)
            return fail(Error::Kind::Unsupported,
                        Text::tr("%1 and %2 are too far apart in exposure: nothing is well exposed in both")
                            .arg(series.name(bracket.frames[rank].frame), series.name(bracket.frames[rank + 1].frame)));
        Stops sum = exposures.back();
        std::ranges::transform(sum, *step, sum.begin(), std::plus());
        exposures.push_back(sum);
    }
    constexpr double leastStops = 0.25;
    if (exposures.back()[1] < leastStops)
        return fail(Error::Kind::Unsupported,
                    Text::tr("the photos all have the same exposure; HDR needs a darker and a brighter one"));
    return exposures;
}

/// In stops. Nothing if the shooting data has no shutter speed. A lens without contacts reports no aperture.
std::optional<double> recordedExposure(const ShootingData &shot)
{
    if (shot.shutter <= 0)
        return std::nullopt;
    const double aperture = shot.aperture > 0 ? shot.aperture : 1;
    return std::log2(shot.shutter * (shot.iso > 0 ? shot.iso : 100) / (aperture * aperture));
}

/// The power of the response that makes it true to the light (see Response), from the shooting data. It is 1 if some of
/// that is missing, or does not go with the `measured` exposures.
double truePower(const Series &series, const Bracket &bracket, const std::vector<Stops> &measured)
{
    std::vector<double> recorded;
    for (const Survey &survey : bracket.frames) {
        const std::optional<double> stops = recordedExposure(series.shot(survey.frame));
        if (!stops)
            return 1;
        recorded.push_back(*stops);
    }
    const double power = (recorded.back() - recorded.front()) / measured.back()[1];
    for (size_t rank = 0; rank < recorded.size(); ++rank) {
        if (std::abs(recorded[rank] - recorded.front() - power * measured[rank][1]) > 0.5)
            return 1;
    }
    return power > 0.55 && power < 1.3 ? power : 1;
}

size_t referenceRank(const Series &series, const std::vector<Survey> &frames)
{
    const std::optional<size_t> chosen = series.chosenReference();
    const auto found = chosen ? std::ranges::find(frames, *chosen, &Survey::frame)
                              : std::ranges::max_element(frames, {}, &Survey::wellExposed);
    return found - frames.begin();
}

} // namespace

Result<Merged> mergeBracket(Series &series)
{
    series.expectReads(3 * series.count());
    PK_TRY(bracket, study(series));
    const TransferCurve &curve = series.space().curve;
    const bool isLinear = series.isRaw() || series.hasFloats();
    Response response = isLinear ? Response(curve) : Response(curve, bracket.comparisons);
    PK_TRY(exposures, measureExposures(series, bracket, response));
    const double power = isLinear ? 1 : truePower(series, bracket, exposures);
    response.raiseTo(power);

    const size_t reference = referenceRank(series, bracket.frames);
    const std::vector<Matrix3> motions = motionsFrom(reference, bracket.toNext);
    PK_TRY(area, series.sharedArea(motions));
    Merged merged{.reference = series.path(bracket.frames[reference].frame), .area = area};
    for (size_t rank = 0; rank < series.count(); ++rank)
        merged.photos.append({series.path(bracket.frames[rank].frame), motions[rank],
                              power * (exposures[rank][1] - exposures[reference][1])});

    float white = 1;
    const auto aligned = [&](size_t rank) {
        return series.read(bracket.frames[rank].frame).map([&](const Frame &frame) {
            if (rank == reference)
                merged.metadata = frame.metadata, white = frame.white;
            return warped(frame.image, motions[rank], merged.area);
        });
    };
    PK_TRY(first, aligned(reference));
    RadianceMap radiance(std::move(first), response);
    for (size_t turn = 1; turn < series.count(); ++turn) {
        const size_t rank = turn <= reference ? reference - turn : turn;
        Stops stops{};
        for (size_t channel = 0; channel < 3; ++channel)
            stops[channel] = power * (exposures[rank][channel] - exposures[reference][channel]);
        PK_TRY(frame, aligned(rank));
        radiance.add(std::move(frame), stops);
    }

    // The contrast that the power has taken from the camera's pictures is given back when the result is rendered.
    constexpr double contrastOfRawFiles = 1.35;
    const double flatness = series.isRaw() ? 1 : std::clamp((1 / power - 1) / (contrastOfRawFiles - 1), 0., 1.);
    PK_TRY(image, hdrPicture(radiance.take(white), series.space(), flatness));
    merged.image = image;
    return merged;
}

} // namespace pixkiln::merge
