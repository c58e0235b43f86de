#include "merge/series.h"

#include "color/colorconvert.h"
#include "core/base/text.h"
#include "core/recipe/geometry.h"
#include "core/request/requestgeometry.h"
#include "merge/warp.h"
#include "platform/atomicfile.h"

#include <QFileInfo>

namespace pixkiln::merge {
namespace {

constexpr int smallestSide = 64, roughSide = 512;

auto unsuitable(const QString &message)
{
    return fail(Error::Kind::Unsupported, message);
}

/// `curve`, with all its light multiplied by `white`.
TransferCurve scaled(TransferCurve curve, double white)
{
    const double root = std::pow(white, 1 / curve.gamma);
    curve.a *= root, curve.b *= root, curve.c *= white;
    return curve;
}

} // namespace

Series::Series(MergeRequest request, Renderer &renderer, std::stop_token stop, Renderer::Progress progress)
    : m_request(std::move(request)), m_renderer(renderer), m_stop(std::move(stop)), m_progress(std::move(progress))
{
    m_request.reading.keepsSensorData = true;
    // A bracket takes whatever is above white for clipped, so its photos are read with their highlights rolled off.
    m_request.reading.keepsHighlights = m_request.kind == MergeKind::Focus;
}

Result<Series> Series::open(const MergeRequest &request, Renderer &renderer, const std::stop_token &stop,
                            const Renderer::Progress &progress)
{
    Series series(request, renderer, stop, progress);
    PK_CHECK(series.check());
    return series;
}

Result<> Series::check()
{
    if (m_request.paths.size() < 2)
        return fail(Error::Kind::Invalid, Text::tr("a merge needs at least two photos"));
    QSet<QByteArray> files;
    for (const QString &file : std::as_const(m_request.paths)) {
        PK_TRY(info, readPictureInfo(file, m_request.reading, m_stop));
        const size_t frame = m_shots.size();
        if (files.contains(fileIdentity(file)))
            return fail(Error::Kind::Invalid, Text::tr("%1 is given twice").arg(file));
        files << fileIdentity(file);
        if (frame == 0)
            m_size = info.size;
        if (info.size != m_size)
            return unsuitable(Text::tr("%1 has %2 pixels, but %3 has %4; the photos of a merge must have one size")
                                  .arg(name(0), sizeText(m_size), name(frame), sizeText(info.size)));
        if (isSameFile(file, m_request.reference))
            m_reference = frame;
        m_shots.push_back(info.shot);
    }
    if (!m_request.reference.isEmpty() && !m_reference)
        return fail(Error::Kind::Invalid,
                    Text::tr("the reference %1 is not one of the photos to merge").arg(m_request.reference));
    if (std::min(m_size.width(), m_size.height()) < smallestSide)
        return unsuitable(Text::tr("photos of %1 pixels are too small to align; each side needs at least %2")
                              .arg(sizeText(m_size))
                              .arg(smallestSide));
    return {};
}

QString Series::name(size_t frame) const
{
    return QFileInfo(path(frame)).fileName();
}

Result<Frame> Series::read(size_t frame, bool isRough)
{
    if (m_progress)
        m_progress(double(m_reads++) / double(m_expectedReads));
    PK_TRY(picture, readPicture(path(frame), m_request.reading, m_stop));
    const Image &image = picture.image;
    m_notices += picture.notices;
    m_notices.removeDuplicates();
    if (image.size() != m_size)
        return fail(Error::Kind::File, Text::tr("%1: it has changed during the merge").arg(path(frame)));
    if (image.hasTransparency())
        return unsuitable(Text::tr("%1 has transparent parts, and only opaque photos can be merged").arg(name(frame)));

    const bool isRaw = image.capture().kind == Capture::Kind::Sensor;
    if (!m_firstRead) {
        m_firstRead = frame;
        m_isRaw = isRaw;
        m_space = image.colorSpace();
        if (m_space.curve.isLinear() || isRaw)
            m_space = {.name = m_space.name, .toXyz = m_space.toXyz};
    }
    if (isRaw != m_isRaw)
        return unsuitable(Text::tr("%1 is a raw file, but %2 is not; merge either the raw files or the others")
                              .arg(name(isRaw ? frame : *m_firstRead), name(isRaw ? *m_firstRead : frame)));
    if (isRaw)
        return developed(picture, isRough);
    m_hasHdr |= image.capture().kind == Capture::Kind::Hdr;
    m_hasFloats |= image.depth() == Depth::Float;
    if (sameColors(image.colorSpace(), m_space))
        return Frame{image, picture.metadata};
    PK_TRY(converted, convertImage(image, m_space, std::max(image.depth(), Depth::Bits16)));
    return Frame{converted, picture.metadata};
}

Result<Frame> Series::developed(const Picture &picture, bool isRough)
{
    RenderRequest request{.source = picture.image,
                          .filters = m_request.filters,
                          .depth = Depth::Float,
                          .space = m_space,
                          .headroom = hdrHeadroom,
                          .lastStartingStep = Filter::Role::Develop};
    if (isRough)
        request.scale = scaleToFit(m_size, roughSide);
    PK_TRY(geometry, geometryOf(request));
    // The peak includes highlights that were rebuilt from the channels that clip last. The first channel clips at two
    // thirds of it or above, and rebuilding sets in a little below that.
    const double white = 0.6 * geometry.peak;
    request.space->curve = scaled(m_space.curve, white);
    PK_TRY(rendering, m_renderer.render(request, m_stop));
    m_notices += rendering.notices;
    m_notices.removeDuplicates();
    return Frame{rendering.image, picture.metadata, float(white)};
}

Result<Matrix3> Series::align(size_t first, const GrayPyramid &from, size_t second, const GrayPyramid &to,
                              MotionModel model) const
{
    if (const std::optional<Matrix3> motion = findMotion(from, to, model))
        return *motion;
    return unsuitable(Text::tr("%1 and %2 cannot be aligned: they do not show the same scene from the same place, or "
                               "they have too little detail in common, as when one is nearly all white or black")
                          .arg(name(first), name(second)));
}

Result<QRect> Series::sharedArea(const std::vector<Matrix3> &motions) const
{
    const QRect area = commonArea(motions, m_size);
    if (2 * area.width() < m_size.width() || 2 * area.height() < m_size.height())
        return unsuitable(
            Text::tr("the camera moved too far: the photos share less than half of their width or height"));
    return area;
}

} // namespace pixkiln::merge
