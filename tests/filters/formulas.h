#pragma once

#include "support/reference.h"
#include "support/rig.h"

#include <QTest>

/// For tests that list steps beside what each should make.
namespace pixkiln::test {

using Formula = std::function<reference::Picture(const reference::Picture &)>;
using Formulas = std::map<QString, Formula>;

inline constexpr std::array channels{&Color::r, &Color::g, &Color::b};

inline Formula perPixel(const std::function<Color(const Color &)> &change)
{
    return [=](const reference::Picture &in) { return in.mapped(change); };
}

inline Formula perChannel(const std::function<double(double)> &change)
{
    return perPixel([=](const Color &c) { return reference::eachChannel(c, change); });
}

/// 0 at `from` and 1 at `to`, level at both.
inline double ease(double from, double to, double x)
{
    const double t = std::clamp((x - from) / (to - from), 0., 1.);
    return 3 * t * t - 2 * t * t * t;
}

inline Image filled(const Color &color, QSize size = {8, 8})
{
    return reference::Picture(size, [&](int, int) { return color; }).toImage(Depth::Float);
}

inline reference::Picture blurred(const reference::Picture &in, double sigma)
{
    return in.premultiplied().gaussian(sigma).straight();
}

/// The mean of `measure` over the pixels.
inline double meanOf(const Image &image, const std::function<double(const Color &)> &measure)
{
    double sum = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            sum += measure(image.pixel(x, y));
    return sum / image.width() / image.height();
}

/// The amplitude of the gray's part that is a sine wave of this period along the middle row.
inline double amplitudeIn(const reference::Picture &picture, double period)
{
    double sum = 0;
    for (int x = 0; x < picture.width(); ++x)
        sum += reference::gray(picture.at(x, picture.height() / 2)) * std::sin(2 * M_PI * x / period);
    return 2 * sum / picture.width();
}

/// A row for each formula, named by its step.
inline void addFormulaRows(const Formulas &formulas)
{
    QTest::addColumn<QString>("step");
    for (const auto &[step, formula] : formulas)
        QTest::newRow(qPrintable(step)) << step;
}

/// Checks the current row on 8-bit pixels, and on translucent floats, where nothing is rounded or clipped.
inline void checkFormulaRow(Rig &rig, const Formulas &formulas)
{
    QFETCH(QString, step);
    for (const Image &source : {testPicture({131, 97}), testPicture({131, 97}, Depth::Float, Alpha::Varied)}) {
        PK_GET(result, rig.apply(source, {step}));
        PK_COMPARE_PICTURES(result, formulas.at(step)(source).toImage(source.depth()), 1);
    }
}

} // namespace pixkiln::test
