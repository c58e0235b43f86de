#pragma once

#include "core/request/automatic.h"
#include "formulas.h"
#include "support/photos.h"

/// For the tests of the filters that grade, print and restore photos. Each filter is tried on a picture for which the
/// right result is known.
namespace pixkiln::test {

constexpr double level = 1. / 255;

inline Color opaque(const Color &color)
{
    return {color.r, color.g, color.b};
}

/// The greatest difference in any color channel.
inline double gap(const Color &a, const Color &b)
{
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// From black to white, with a column for each level.
inline reference::Picture grayRamp()
{
    return {{256, 8}, [](int x, int) { return reference::grayOf(x * level); }};
}

/// A row with a pixel of each color.
inline reference::Picture swatches(const QList<Color> &colors)
{
    return {{int(colors.size()), 1}, [&](int x, int) { return colors[x]; }};
}

inline reference::Picture inLinearLight(const reference::Picture &picture, const Formula &change)
{
    return perChannel(reference::toSrgb)(change(perChannel(reference::toLinear)(picture)));
}

inline reference::Picture middleOfPhoto(int number)
{
    const reference::Picture photo = kodakPhoto(number);
    return {{240, 240}, [&](int x, int y) { return photo.at(x + 130, y + 130); }};
}

class DarkroomRig : public QObject
{
protected:
    Rig m_rig;

    const Filter &filter(const QString &id) const { return *m_rig.catalog.filters().value(id); }

    Result<Image> apply(const reference::Picture &source, const QString &step, const QJsonObject &values = {})
    {
        RenderRequest request = m_rig.request(source.toImage(Depth::Float), {step});
        for (const QString &id : values.keys())
            request.recipe.steps[0].values[id] = values[id];
        return m_rig.render(request);
    }

    Result<QJsonObject> pressAuto(const reference::Picture &source, const QString &id)
    {
        PK_TRY(table, m_rig.render(measuringRequest(m_rig.request(source.toImage(Depth::Float), {}), filter(id))));
        return automaticValues(filter(id), table);
    }
};

} // namespace pixkiln::test
