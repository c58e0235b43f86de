#pragma once

#include "merge/alignment.h"
#include "merge/merge.h"

namespace pixkiln::merge {

/// One photo of a series. Its values follow Series::space(), and from 1 upward they may have been clipped.
struct Frame {
    Image image;
    Metadata metadata;
    float white = 1; ///< The light that the value 1 stands for. It differs from 1 only for a raw file.
};

/// The photos of a merge. It reads them, makes them comparable, and reports the progress.
class Series
{
public:
    /// Checks all that can be told without decoding a photo.
    static Result<Series> open(const MergeRequest &request, Renderer &renderer, const std::stop_token &stop,
                               const Renderer::Progress &progress);

    size_t count() const { return m_shots.size(); }
    QSize size() const { return m_size; }
    const QString &path(size_t frame) const { return m_request.paths.at(qsizetype(frame)); }
    /// The file's name, for messages.
    QString name(size_t frame) const;
    const ShootingData &shot(size_t frame) const { return m_shots[frame]; }
    /// The frame that the request names, if it names one.
    std::optional<size_t> chosenReference() const { return m_reference; }

    /// Tells how often read() will be called, for the progress.
    void expectReads(size_t reads) { m_expectedReads = reads; }
    /// With `isRough`, the frame may come at a reduced size. Fails with Kind::Canceled after a stop request.
    Result<Frame> read(size_t frame, bool isRough = false);

    // These are known once a frame has been read.

    /// That of the first frame that was read. Its curve is never linear, so equal steps look about equally large.
    const ColorSpace &space() const { return m_space; }
    bool isRaw() const { return m_isRaw; }
    bool hasFloats() const { return m_hasFloats; }
    bool hasHdr() const { return m_hasHdr; }
    const QStringList &notices() const { return m_notices; }

    /// findMotion() between two frames, with an error that names them.
    Result<Matrix3> align(size_t first, const GrayPyramid &from, size_t second, const GrayPyramid &to,
                          MotionModel model) const;
    /// commonArea(), with an error if little is left.
    Result<QRect> sharedArea(const std::vector<Matrix3> &motions) const;

private:
    Series(MergeRequest request, Renderer &renderer, std::stop_token stop, Renderer::Progress progress);
    Result<> check();
    Result<Frame> developed(const Picture &picture, bool isRough);

    MergeRequest m_request;
    Renderer &m_renderer;
    std::stop_token m_stop;
    Renderer::Progress m_progress;
    std::vector<ShootingData> m_shots;
    QSize m_size;
    std::optional<size_t> m_reference, m_firstRead;
    ColorSpace m_space;
    bool m_isRaw = false, m_hasFloats = false, m_hasHdr = false;
    QStringList m_notices;
    size_t m_reads = 0, m_expectedReads = 1;
};

} // namespace pixkiln::merge
