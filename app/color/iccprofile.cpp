#include "color/iccprofile.h"

#include <QtEndian>

#include <lcms2.h>

#include <algorithm>
#include <cmath>

namespace pixkiln {
namespace {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using ToneCurve = std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)>;

constexpr std::array colorantTags{cmsSigRedColorantTag, cmsSigGreenColorantTag, cmsSigBlueColorantTag};
constexpr std::array curveTags{cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};

Profile open(const QByteArray &icc)
{
    return {cmsOpenProfileFromMem(icc.constData(), cmsUInt32Number(icc.size())), cmsCloseProfile};
}

QString description(const Profile &profile)
{
    std::array<wchar_t, 256> text{};
    cmsGetProfileInfo(profile.get(), cmsInfoDescription, "en", "US", text.data(), sizeof text - sizeof(wchar_t));
    const QString name = QString::fromWCharArray(text.data()).simplified();
    return name.isEmpty() ? QStringLiteral("RGB") : name;
}

std::optional<Matrix3> colorants(const Profile &profile)
{
    Matrix3 matrix;
    for (size_t column = 0; column < 3; ++column) {
        const auto *xyz = static_cast<const cmsCIEXYZ *>(cmsReadTag(profile.get(), colorantTags[column]));
        if (!xyz)
            return {};
        matrix.m[column] = xyz->X, matrix.m[3 + column] = xyz->Y, matrix.m[6 + column] = xyz->Z;
    }
    return matrix.inverted() ? std::optional(matrix) : std::nullopt;
}

/// The red curve's own parameters, if it is stored as a parametric curve of type 3 or 4.
std::optional<TransferCurve> declaredCurve(const Profile &profile)
{
    std::array<char, 32> tag{};
    const bool whole = cmsReadRawTag(profile.get(), cmsSigRedTRCTag, tag.data(), tag.size()) >= tag.size();
    if (!whole || !QByteArrayView(tag.data(), 4).startsWith("para"))
        return {};
    const auto number = [&](int index) { return qFromBigEndian<qint32>(tag.data() + 12 + 4 * index) / 65536.; };
    const TransferCurve curve{number(0), number(1), number(2), number(3), number(4)};
    return curve.gamma > 0 && curve.a > 0 && curve.b >= 0 && curve.c > 0 ? std::optional(curve) : std::nullopt;
}

/// The largest difference between `candidate` and `curve`, in 8-bit levels.
double levelsApart(const TransferCurve &candidate, const cmsToneCurve *curve)
{
    constexpr double tableStep = 1. / 65535; // Near black, several levels fall within one step of a 16-bit table.
    double most = 0;
    for (int level = 0; level <= 255; ++level) {
        const double light = cmsEvalToneCurveFloat(curve, float(level) / 255);
        if (!std::isfinite(light))
            return INFINITY;
        if (std::abs(light - candidate.toLinear(level / 255.)) > tableStep)
            most = std::max(most, std::abs(candidate.fromLinear(light) * 255 - level));
    }
    return most;
}

std::optional<TransferCurve> commonCurve(const Profile &profile)
{
    std::array<const cmsToneCurve *, 3> curves{};
    for (size_t channel = 0; channel < 3; ++channel) {
        curves[channel] = static_cast<const cmsToneCurve *>(cmsReadTag(profile.get(), curveTags[channel]));
        if (!curves[channel])
            return {};
    }

    std::vector<TransferCurve> candidates{
        {},                                              // sRGB
        TransferCurve::power(1),                         // linear
        TransferCurve::rec709(),                         // and Rec. 2020
        {1.8, 1, 0, 1. / 16, 1. / 32},                   // ROMM
        {3, 1 / 1.16, 0.16 / 1.16, 2700. / 24389, 0.08}, // CIE L*
    };
    if (const double middle = cmsEvalToneCurveFloat(curves[0], 0.5f); middle > 0 && middle < 1)
        candidates.push_back(TransferCurve::power(std::log(middle) / std::log(0.5)));
    if (const auto declared = declaredCurve(profile))
        candidates.push_back(*declared);

    // A later candidate must be clearly better, so that a standard curve is not displaced by its rounded parameters.
    constexpr double tolerance = 1, margin = 0.05;
    std::optional<TransferCurve> best;
    double bestLevels = tolerance + margin;
    for (const TransferCurve &candidate : candidates) {
        double levels = 0;
        for (const cmsToneCurve *curve : curves)
            levels = std::max(levels, levelsApart(candidate, curve));
        if (levels < bestLevels - margin)
            best = candidate, bestLevels = levels;
    }
    return best;
}

void writeText(const Profile &profile, cmsTagSignature tag, const QString &text)
{
    const std::unique_ptr<cmsMLU, decltype(&cmsMLUfree)> strings(cmsMLUalloc(nullptr, 1), cmsMLUfree);
    cmsMLUsetWide(strings.get(), "en", "US", text.toStdWString().c_str());
    cmsWriteTag(profile.get(), tag, strings.get());
}

ToneCurve toneCurve(const TransferCurve &curve)
{
    const std::array parameters{curve.gamma, curve.a, curve.b, curve.c, curve.d};
    const int type = curve == TransferCurve::power(curve.gamma) ? 1 : 4; // LittleCMS numbers the ICC types from 1.
    return {cmsBuildParametricToneCurve(nullptr, type, parameters.data()), cmsFreeToneCurve};
}

/// With a fixed date, so that an export does not depend on when it is made.
QByteArray bytesOf(const Profile &profile)
{
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile.get(), nullptr, &size);
    QByteArray icc(size, 0);
    cmsSaveProfileToMem(profile.get(), icc.data(), &size);
    constexpr qsizetype dateOffset = 24;
    constexpr std::array<quint16, 6> fixedDate{2024, 1, 1, 0, 0, 0};
    qToBigEndian<quint16>(fixedDate.data(), fixedDate.size(), icc.data() + dateOffset);
    return icc;
}

Profile withPrimaries(const Primaries &primaries)
{
    const auto xyY = [](QPointF point) { return cmsCIExyY{point.x(), point.y(), 1}; };
    const cmsCIExyY white = xyY(primaries.white);
    const cmsCIExyYTRIPLE corners{xyY(primaries.red), xyY(primaries.green), xyY(primaries.blue)};
    return {cmsCreateRGBProfile(&white, &corners, nullptr), cmsCloseProfile};
}

cmsUInt32Number pixelFormat(ColorModel model, Depth depth)
{
    const cmsUInt32Number samples = depth == Depth::Bits8    ? BYTES_SH(1)
                                    : depth == Depth::Bits16 ? BYTES_SH(2)
                                                             : BYTES_SH(4) | FLOAT_SH(1);
    switch (model) {
    case ColorModel::Gray: return samples | COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3);
    case ColorModel::Cmyk: return samples | COLORSPACE_SH(PT_CMYK) | CHANNELS_SH(4);
    case ColorModel::Rgb: break;
    }
    return depth == Depth::Bits8 ? TYPE_BGRA_8 : samples | COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | EXTRA_SH(1);
}

} // namespace

std::optional<ColorModel> profileModel(const QByteArray &icc)
{
    const Profile profile = open(icc);
    if (!profile)
        return {};
    switch (cmsGetColorSpace(profile.get())) {
    case cmsSigRgbData: return ColorModel::Rgb;
    case cmsSigGrayData: return ColorModel::Gray;
    case cmsSigCmykData: return ColorModel::Cmyk;
    default: return {};
    }
}

bool isUsable(const ColorSpace &space)
{
    const auto isModest = [](double number) { return std::abs(number) < 1000; };
    const std::optional<Matrix3> inverse = space.toXyz.inverted();
    const auto [gamma, a, b, c, d] = space.curve;
    return inverse && std::ranges::all_of(space.toXyz.m, isModest) && std::ranges::all_of(inverse->m, isModest)
           && gamma > 0.1 && gamma < 10 && a > 0.1 && a < 10 && b >= 0 && b < 1 && d >= 0 && d <= 1 && c < 10
           && (d == 0 ? c >= 0 : c > 1e-4);
}

std::optional<ColorSpace> matrixSpace(const QByteArray &icc)
{
    const Profile profile = open(icc);
    if (!profile || cmsGetColorSpace(profile.get()) != cmsSigRgbData || cmsIsTag(profile.get(), cmsSigAToB0Tag)
        || cmsIsTag(profile.get(), cmsSigAToB1Tag))
        return {};
    const auto matrix = colorants(profile);
    const auto curve = commonCurve(profile);
    if (!matrix || !curve)
        return {};

    ColorSpace space;
    space.curve = *curve;
    space.icc = icc;
    if (!samePrimaries(*matrix, space.toXyz))
        space.toXyz = *matrix;
    if (!sameColors(space, {}))
        space.name = description(profile);
    return isUsable(space) ? std::optional(space) : std::nullopt;
}

QByteArray profileOf(const ColorSpace &space)
{
    if (!space.icc.isEmpty())
        return space.icc;

    const Profile profile(cmsCreate_sRGBProfile(), cmsCloseProfile);
    cmsWriteTag(profile.get(), cmsSigChromaticityTag, nullptr);
    cmsWriteTag(profile.get(), cmsSigRedTRCTag,
                toneCurve(space.curve).get()); // The green and blue curves link to this tag.
    for (size_t column = 0; column < 3; ++column) {
        const cmsCIEXYZ xyz{space.toXyz.m[column], space.toXyz.m[3 + column], space.toXyz.m[6 + column]};
        cmsWriteTag(profile.get(), colorantTags[column], &xyz);
    }
    writeText(profile, cmsSigProfileDescriptionTag, space.name);
    return bytesOf(profile);
}

QByteArray grayProfileOf(const TransferCurve &curve)
{
    const Profile profile(cmsCreateGrayProfile(cmsD50_xyY(), toneCurve(curve).get()), cmsCloseProfile);
    writeText(profile, cmsSigProfileDescriptionTag, QStringLiteral("Gray"));
    return bytesOf(profile);
}

std::optional<ColorSpace> makeSpace(const QString &name, const Primaries &primaries, const TransferCurve &curve)
{
    const Profile profile = withPrimaries(primaries);
    const auto matrix = profile ? colorants(profile) : std::nullopt;
    if (!matrix)
        return {};
    ColorSpace space{.name = name, .curve = curve};
    if (!samePrimaries(*matrix, space.toXyz))
        space.toXyz = *matrix;
    if (!isUsable(space))
        return {};
    space.icc = profileOf(space);
    return space;
}

ColorSpace linearSrgb()
{
    return {.name = QStringLiteral("Linear sRGB"), .curve = TransferCurve::power(1)};
}

std::optional<ProfileTransform> ProfileTransform::create(const QByteArray &from, const QByteArray &to, Depth depth)
{
    const auto model = profileModel(from);
    const ColorModel targetModel = profileModel(to) == ColorModel::Gray ? ColorModel::Gray : ColorModel::Rgb;
    const Profile source = open(from), target = open(to);
    if (!model || !target)
        return {};
    // LittleCMS's optimized transforms are inaccurate near black for gray pictures and for depths above 8 bits.
    const bool exact = depth != Depth::Bits8 || *model == ColorModel::Gray || targetModel == ColorModel::Gray;
    const cmsUInt32Number flags =
        cmsFLAGS_BLACKPOINTCOMPENSATION | (exact ? cmsFLAGS_NOOPTIMIZE : cmsFLAGS_HIGHRESPRECALC);
    cmsHTRANSFORM handle = cmsCreateTransform(source.get(), pixelFormat(*model, depth), target.get(),
                                              pixelFormat(targetModel, depth), INTENT_RELATIVE_COLORIMETRIC, flags);
    if (!handle)
        return {};
    ProfileTransform transform;
    transform.m_transform.reset(handle, cmsDeleteTransform);
    return transform;
}

void ProfileTransform::apply(uchar *row, int width) const
{
    cmsDoTransform(m_transform.get(), row, row, cmsUInt32Number(width));
}

} // namespace pixkiln
