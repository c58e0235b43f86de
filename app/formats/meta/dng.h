#pragma once

#include <QByteArrayView>
#include <QList>
#include <QRect>

#include <span>
#include <vector>

namespace pixkiln {

/// A grid of gains over the sensor, with which phones correct the shading of their lenses. Places are in the active
/// area.
struct ShadingMap {
    QRect area; ///< The samples that it covers, which start at its corner and are `pitch` apart.
    QSize pitch;
    QSize points;   ///< Of the grid.
    QPointF origin; ///< Of the grid, in fractions of the active area. So is `spacing`.
    QPointF spacing;
    std::vector<float> gains;

    /// Multiplies `samples`, which start at `start` in an active area of `size`.
    void apply(std::span<float> samples, QPoint start, QSize size) const;
};

/// What a DNG file says about its samples, and LibRaw leaves to its caller. All of it is empty for any other file.
struct DngTags {
    bool isDng = false;
    double baselineExposure = 0; ///< In stops.
    QRect activeArea;            ///< Among all samples.
    QRect crop;                  ///< Among all samples too; empty if none is stated.
    QList<ShadingMap> shading;
    bool hasOtherCorrections = false; ///< It asks for more than `shading`, such as a warp.

    static DngTags read(QByteArrayView file);
};

} // namespace pixkiln
