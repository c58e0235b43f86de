#include "lenses/lenses.h"

#include "core/base/matrix3.h"
#include "core/base/text.h"

#include <QThreadPool>

#include <lensfun.h>

#include <cmath>
#include <memory>
#include <mutex>

namespace pixkiln {
namespace {

using Values = QMap<QString, double>;

/// Searching writes scores into the database, so its users take turns.
class Database
{
public:
    Database() : m_lock(mutex()) {}

    QList<const lfLens *> lenses() const { return listOf(lf_db_get_lenses(get())); }

    const lfCamera *camera(const Capture &capture) const
    {
        if (capture.model.isEmpty())
            return nullptr;
        const QByteArray make = capture.make.toUtf8(), model = capture.model.toUtf8();
        return (found(lf_db_find_cameras(get(), make, model)) + found(lf_db_find_cameras_ext(get(), make, model, 0)))
            .value(0);
    }

    const lfLens *match(const Capture &capture) const
    {
        const lfCamera *body = camera(capture);
        // A mount whose name starts in lower case stands for a built-in lens.
        if (body && body->Mount && QChar(body->Mount[0]).isLower())
            return found(lf_db_find_lenses_hd(get(), body, nullptr, nullptr, 0)).value(0);
        if (!body || capture.lens.isEmpty())
            return nullptr;
        return found(lf_db_find_lenses_hd(get(), body, nullptr, capture.lens.toUtf8(), 0)).value(0);
    }

    /// A lens may have been measured on several sizes of sensor, so those that suit the camera come first.
    const lfLens *named(const QString &name, const Capture &capture) const
    {
        const QList<const lfLens *> candidates =
            found(lf_db_find_lenses_hd(get(), camera(capture), nullptr, name.toUtf8(), 0)) + lenses();
        const auto same = std::ranges::find_if(candidates, [&](const lfLens *lens) { return name == lens->Model; });
        return same == candidates.end() ? nullptr : *same;
    }

private:
    static std::mutex &mutex()
    {
        static std::mutex shared;
        return shared;
    }

    static const lfDatabase *get()
    {
        static const lfDatabase *const database = [] {
            lfDatabase *loaded = lf_db_new();
            lf_db_load(loaded);
            return loaded;
        }();
        return database;
    }

    template <typename Item>
    static QList<const Item *> listOf(const Item *const *items)
    {
        QList<const Item *> list;
        for (; items && *items; ++items)
            list << *items;
        return list;
    }

    /// Also frees `items`.
    template <typename Item>
    static QList<const Item *> found(const Item **items)
    {
        const QList<const Item *> list = listOf(items);
        lf_free(static_cast<void *>(items));
        return list;
    }

    std::scoped_lock<std::mutex> m_lock;
};

/// Adds NAME1, NAME2 and NAME3: the coefficients of the cubic that starts at `start`, and meets `curve` at a third, two
/// thirds and 1.
void addCubic(Values &values, const QString &name, double start, const std::function<double(double)> &curve)
{
    Matrix3 powers;
    std::array<double, 3> rises{};
    for (size_t row = 0; row < 3; ++row) {
        const double x = double(row + 1) / 3;
        for (size_t column = 0; column < 3; ++column)
            powers.m[3 * row + column] = std::pow(x, column + 1);
        rises[row] = curve(x) - start;
    }
    const std::array<double, 3> coefficients = powers.inverted().value_or(Matrix3()) * rises;
    for (size_t index = 0; index < 3; ++index)
        values[name + QString::number(index + 1)] = coefficients[index];
}

/// lensfun has several models, and units that depend on the sensor. Sampling its corrections along the diagonal turns
/// them all into one form, in which the corner's radius is 1.
Values sampled(const lfLens &lens, float cropFactor, const Capture &capture, QSize size)
{
    const int width = std::max(size.width(), size.height()), height = std::min(size.width(), size.height());
    const std::unique_ptr<lfModifier, decltype(&lf_modifier_destroy)> modifier(
        lf_modifier_new(&lens, cropFactor, width, height), lf_modifier_destroy);
    constexpr float farAway = 1000, fillsFrame = 0;
    const auto focalLength = float(capture.values.value("shot.focal_length")),
               aperture = float(capture.values.value("shot.aperture"));
    const int known = lf_modifier_initialize(
        modifier.get(), &lens, LF_PF_F32, focalLength > 0 ? focalLength : lens.MinFocal, aperture, farAway, fillsFrame,
        lens.Type, LF_MODIFY_TCA | LF_MODIFY_DISTORTION | LF_MODIFY_SCALE | (aperture > 0 ? LF_MODIFY_VIGNETTING : 0),
        false);

    const QPointF center((width - 1) / 2., (height - 1) / 2.);
    // The radius at which the lens drew a channel, over the radius at which it belongs.
    const auto scaleAt = [&](double radius, size_t channel = 1) {
        const QPointF place = center * (1 + radius);
        std::array<float, 6> drawn{};
        lf_modifier_apply_subpixel_geometry_distortion(modifier.get(), float(place.x()), float(place.y()), 1, 1,
                                                       drawn.data());
        return (drawn[2 * channel] - center.x()) / (radius * center.x());
    };
    Values values;
    if (known & LF_MODIFY_DISTORTION) {
        constexpr double step = 0.02;
        values["lens.scale0"] = 2 * scaleAt(step) - scaleAt(2 * step);
        addCubic(values, "lens.scale", values.value("lens.scale0"), scaleAt);
        for (int tenths = 1; tenths <= 10; ++tenths)
            values["lens.shift"] =
                std::max(values.value("lens.shift"), std::abs(scaleAt(tenths / 10.) - 1) * tenths / 10);
    }
    if (known & LF_MODIFY_TCA) {
        values["lens.red"] = scaleAt(0.75, 0) / scaleAt(0.75);
        values["lens.blue"] = scaleAt(0.75, 2) / scaleAt(0.75);
    }
    if (known & LF_MODIFY_VIGNETTING) {
        addCubic(values, "lens.falloff", 1, [&](double squaredRadius) {
            const QPointF place = center * (1 + std::sqrt(squaredRadius));
            alignas(16) std::array<float, 4> gain{1, 1, 1, 1};
            lf_modifier_apply_color_modification(modifier.get(), gain.data(), float(place.x()), float(place.y()), 1, 1,
                                                 LF_CR_3(RED, GREEN, BLUE), 0);
            return 1. / gain[1];
        });
    }
    return values;
}

} // namespace

void warmUpLenses()
{
    QThreadPool::globalInstance()->start([] { Database().lenses(); });
}

QStringList lensNames()
{
    QStringList names;
    for (const lfLens *lens : Database().lenses())
        names << lens->Model;
    names.sort();
    names.removeDuplicates();
    return names;
}

QString matchingLens(const Capture &capture)
{
    const lfLens *lens = Database().match(capture);
    return lens ? lens->Model : QString();
}

Result<Values> lensValues(const Capture &capture, QSize size, const QString &chosen)
{
    if (!chosen.isEmpty() && !lensNames().contains(chosen))
        return fail(Error::Kind::Invalid, Text::tr("lensfun's database has no lens \"%1\"; did you mean \"%2\"?")
                                              .arg(chosen, nearestName(chosen, lensNames())));
    const Database database;
    const lfLens *lens = chosen.isEmpty() ? database.match(capture) : database.named(chosen, capture);
    if (!lens || std::min(size.width(), size.height()) < 2)
        return Values();
    const lfCamera *camera = database.camera(capture);
    return sampled(*lens, camera ? camera->CropFactor : lens->CropFactor, capture, size);
}

} // namespace pixkiln
