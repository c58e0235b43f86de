#pragma once

#include "core/image/image.h"
#include "core/recipe/maskbounds.h"
#include "derived/colormixture.h"
#include "derived/graphcut.h"

#include <stop_token>

namespace pixkiln {

/// Splits a small picture into an inside and an outside, by their colors and along its edges. This is the GrabCut of
/// Rother, Kolmogorov and Blake.
class Segmentation
{
public:
    /// A prior of this size, or its negative, decides a pixel.
    static constexpr double certain = 1000;
    /// A starting label for a pixel that teaches neither side its colors.
    static constexpr uchar undecided = 2;

    /// `smoothness` is what each pixel of border costs where the picture has no edge.
    Segmentation(const Image &picture, double smoothness);

    QSize size() const { return m_size; }
    const std::vector<Rgb> &colors() const { return m_colors; }

    /// Starting from `labels`, takes turns at learning the colors of both sides and at cutting between them. A prior is
    /// the logarithm of how much likelier its pixel is to be inside, whatever its color.
    Labels improved(Labels labels, const std::vector<double> &priors, int rounds, const std::stop_token &stop) const;

    /// What the border between the labels costs for each pixel of its length. It is low if it runs along edges.
    double borderCost(const Labels &labels) const;

    /// For each pixel, how much the color changes on the easiest way from any of `seeds`, up to `limit`.
    std::vector<double> distancesFrom(const std::vector<int> &seeds, double limit) const;

    /// The connected areas that have `label`, as lists of pixels. The largest comes first.
    std::vector<std::vector<int>> areasOf(const Labels &labels, uchar label) const;

private:
    ColorMixture modelOf(const Labels &labels, uchar label) const;

    QSize m_size;
    std::vector<Rgb> m_colors;
    std::vector<Links> m_links;
};

/// `picture` shows the `window` of a source picture of `sourceSize`.
Labels findObject(const Image &picture, const ObjectMask &mask, const SelectionWindow &window, QSize sourceSize,
                  const std::stop_token &stop);
Labels findSky(const Image &picture, const std::stop_token &stop);

} // namespace pixkiln
