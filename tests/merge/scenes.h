#pragma once

#include "support/reference.h"

#include <QImage>
#include <QPainter>
#include <QRandomGenerator>
#include <QTransform>

#include <numbers>

// Series of photos that are made from a known picture, so that a merge can be compared with the truth.

namespace pixkiln::test {

/// Discs of all sizes on top of each other, which have the statistics of a photo (the "dead leaves" model).
inline QImage leaves(QSize size, quint32 seed = 1)
{
    QRandomGenerator random(seed);
    QImage picture(size, QImage::Format_RGB32);
    picture.fill(Qt::gray);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (int leaf = 0; leaf < size.width() * size.height() / 50; ++leaf) {
        const int hue = random.bounded(360), saturation = random.bounded(110), value = random.bounded(70, 250);
        const double x = random.bounded(size.width()), y = random.bounded(size.height());
        const double radius = 3 / std::sqrt(0.006 + random.generateDouble());
        painter.setBrush(QColor::fromHsv(hue, saturation, value));
        painter.drawEllipse(QPointF(x, y), radius, radius);
    }
    return picture;
}

/// The linear light of `photo`, as soft as a good lens would leave it.
inline reference::Picture lightOf(const QImage &photo)
{
    const reference::Picture light(photo.size(), [&](int x, int y) {
        const QColor color = photo.pixelColor(x, y);
        return reference::eachChannel({color.redF(), color.greenF(), color.blueF()}, reference::toLinear);
    });
    return light.gaussian(0.6);
}

/// The same with five stops more light at the right than at the left, as in a room with a window.
inline reference::Picture harshLightOf(const QImage &photo)
{
    using reference::operator*;
    const reference::Picture light = lightOf(photo);
    return {light.size(), [&](int x, int y) {
                return light.at(x, y) * std::exp2(2.5 * std::tanh(8. * x / light.width() - 4.5) - 0.5);
            }};
}

/// Catmull and Rom's cubic, which is not the filter that the merge uses.
inline Color cubicAt(const reference::Picture &picture, QPointF place)
{
    using reference::operator*, reference::operator+;
    const auto weight = [](double distance) {
        const double d = std::abs(distance);
        return d < 1 ? (1.5 * d - 2.5) * d * d + 1 : ((2.5 - 0.5 * d) * d - 4) * d + 2;
    };
    const int left = int(std::floor(place.x() - 1.5)), top = int(std::floor(place.y() - 1.5));
    Color sum{0, 0, 0, 0};
    for (int y = top; y < top + 4; ++y) {
        for (int x = left; x < left + 4; ++x)
            sum = sum + picture.at(x, y) * (weight(x + 0.5 - place.x()) * weight(y + 0.5 - place.y()));
    }
    return sum;
}

/// How one frame is taken.
struct Take {
    /// A frame is smaller than its scene by this much on each side, so that the camera can move.
    static constexpr int margin = 24;

    double stops = 0;
    QPointF shift;
    double degrees = 0, scale = 1;
    double tilt = 0; ///< By this fraction, the right edge is smaller than the middle.

    static QSize frameSize(QSize scene) { return scene - QSize(2 * margin, 2 * margin); }

    /// From a position in the frame to that in the scene.
    QTransform toScene(QSize scene) const
    {
        const QSizeF half = QSizeF(frameSize(scene)) / 2;
        return QTransform::fromTranslate(-half.width(), -half.height())
               * QTransform(1, 0, -tilt / half.width(), 0, 1, 0, 0, 0, 1)
               * QTransform().rotate(degrees).scale(1 / scale, 1 / scale)
               * QTransform::fromTranslate(scene.width() / 2. + shift.x(), scene.height() / 2. + shift.y());
    }

    /// What reaches the sensor, with the noise of photons and of reading them out.
    reference::Picture exposed(const reference::Picture &scene) const
    {
        QRandomGenerator random(quint32(1000 + 10 * stops + 7 * shift.x()));
        const QTransform map = toScene(scene.size());
        return {frameSize(scene.size()), [&](int x, int y) {
                    return reference::eachChannel(
                        cubicAt(scene, map.map(QPointF(x + 0.5, y + 0.5))), [&](double light) {
                            const double signal = std::max(light, 0.) * std::exp2(stops);
                            const double radius = std::sqrt(-2 * std::log(1 - random.generateDouble()));
                            const double normal = radius * std::cos(2 * std::numbers::pi * random.generateDouble());
                            return signal + normal * std::sqrt(signal / 10'000 + 1e-7);
                        });
                }};
    }
};

/// sRGB's curve with more contrast, as cameras give their JPEG files.
inline double cameraCurve(double light)
{
    const double value = reference::toSrgb(std::clamp(light, 0., 1.));
    return std::lerp(value, value * value * (3 - 2 * value), 0.5);
}

/// Writes an 8-bit file in the format that `path` names, and returns the path.
inline QString savePhoto(const QString &path, const reference::Picture &light, double (*curve)(double) = cameraCurve)
{
    QImage photo(light.size(), QImage::Format_RGB32);
    const auto level = [&](double value) { return qRound(255 * curve(std::clamp(value, 0., 1.))); };
    for (int y = 0; y < photo.height(); ++y) {
        for (int x = 0; x < photo.width(); ++x) {
            const Color color = light.at(x, y);
            photo.setPixel(x, y, qRgb(level(color.r), level(color.g), level(color.b)));
        }
    }
    return photo.save(path, nullptr, path.endsWith(".jpg") ? 95 : -1) ? path : QString();
}

/// The middle frame first, then the bright and the dark one.
inline const QList<Take> handHeldBracket{{},
                                         {.stops = 2, .shift = {6.3, -4.6}, .degrees = 0.8, .tilt = 0.002},
                                         {.stops = -2, .shift = {-8.4, 3.2}, .degrees = -1.1}};

/// Writes `handHeldBracket` of a small scene as 1.jpg to 3.jpg, and returns the paths.
inline QStringList saveSmallBracket(const QString &folder)
{
    const reference::Picture scene = harshLightOf(leaves({300, 220}));
    QStringList paths;
    for (const Take &take : handHeldBracket)
        paths << savePhoto(QStringLiteral("%1/%2.jpg").arg(folder).arg(paths.size() + 1), take.exposed(scene));
    return paths;
}

/// A scene that slopes away from the camera, with the focus at `depth`: 0 is its top edge, and 1 its bottom edge.
class SlopedScene
{
public:
    explicit SlopedScene(const reference::Picture &sharp) : m_blurs{sharp}
    {
        for (const double sigma : {1., 2., 3., 4.})
            m_blurs.push_back(sharp.gaussian(sigma));
    }

    reference::Picture focusedAt(double depth) const
    {
        using reference::operator*, reference::operator+;
        const QSize size = m_blurs.front().size();
        return {size, [&](int x, int y) {
                    const double sigma = std::clamp(8 * std::abs(double(y) / size.height() - depth) - 1, 0., 3.999);
                    const double share = sigma - std::floor(sigma);
                    return m_blurs[size_t(sigma)].at(x, y) * (1 - share) + m_blurs[size_t(sigma) + 1].at(x, y) * share;
                }};
    }

private:
    std::vector<reference::Picture> m_blurs;
};

} // namespace pixkiln::test
