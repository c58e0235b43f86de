#include "color/qimagebridge.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/recipe/layerjson.h"
#include "core/recipe/steptree.h"
#include "core/request/requestgeometry.h"
#include "derived/derivedassets.h"
#include "derived/drawing.h"

#include <QGuiApplication>
#include <QJsonDocument>
#include <QPainter>

namespace pixkiln {
namespace {

bool isDrawn(const Step &step)
{
    return step.layer && !std::holds_alternative<PictureSource>(step.layer->source);
}

/// Paints the `area` of what `transform` makes of the artwork.
Result<DerivedAsset> painted(const Artwork &artwork, const QTransform &transform, const QRect &area)
{
    if (qint64(area.width()) * area.height() > limits::drawnPixels || std::max(area.width(), area.height()) > SHRT_MAX)
        return fail(Error::Kind::Limit,
                    Text::tr("a text or shape of %1 × %2 pixels is past the limit of %3 megapixels and %4 a side")
                        .arg(area.width())
                        .arg(area.height())
                        .arg(limits::drawnPixels / 1'000'000)
                        .arg(SHRT_MAX));
    QImage canvas(area.size(), QImage::Format_ARGB32_Premultiplied);
    canvas.fill(Qt::transparent);
    QPainter painter(&canvas);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform(transform * QTransform::fromTranslate(-area.x(), -area.y()));
    artwork.paint(painter);
    painter.end();
    PK_TRY(image, fromQImage(canvas));
    return DerivedAsset{image, artwork.notices};
}

/// Moves a picture layer to the pixels `area` of a picture of `size`.
Layer layerAt(const QString &file, const QRect &area, QSizeF size)
{
    return {PictureSource{file},
            {area.x() / size.width(), area.y() / size.height()},
            area.width() / size.width(),
            0,
            {0, 0}};
}

} // namespace

Result<> Deriver::drawLayers()
{
    const Recipe recipe = m_request.recipe;
    for (const Step *step : enabledSteps(recipe)) {
        if (isDrawn(*step))
            PK_CHECK(drawLayer(stepOf(m_request.recipe, step->id)).map_error([&](const Error &error) {
                return blame(error, *step);
            }));
    }
    return {};
}

// Without steps of its own, a layer is drawn turned and at the scale being rendered, so its pixels are not resampled.
// Steps get it upright and at full size.
Result<> Deriver::drawLayer(Step &step)
{
    const Layer layer = step.layer.value_or(Layer());
    const auto *text = std::get_if<TextSource>(&layer.source);
    const auto *shape = std::get_if<ShapeSource>(&layer.source);
    if ((text || shape->kind == ShapeSource::Kind::Marker)
        && !qobject_cast<QGuiApplication *>(QCoreApplication::instance()))
        return fail(Error::Kind::Unsupported,
                    Text::tr("text cannot be drawn in a program that has no QGuiApplication"));
    // The outer layers have been drawn, so the sizes are right.
    const auto geometryNow = [&] {
        return geometryOf(m_request).map([&](const Geometry &all) { return all.steps.value(step.id); });
    };
    PK_TRY(before, geometryNow());
    const QSize under = before.inputSize;
    const Artwork artwork = text ? artworkOf(*text, under, m_request.fields) : artworkOf(*shape, under);
    const QTransform placement = artworkPlacement(layer, artwork.frame, under);

    const bool hasSteps = std::ranges::any_of(step.steps, &Step::enabled);
    const QSize size = scaledSize(under, layerAround(m_request.recipe, step.id) ? 1 : m_request.scale);
    const double stretch = QLineF({}, placement.map(QPointF(1, 0)) - placement.map(QPointF())).length();
    const QTransform transform = hasSteps ? QTransform::fromScale(stretch, stretch)
                                          : placement
                                                * QTransform::fromScale(double(size.width()) / under.width(),
                                                                        double(size.height()) / under.height());
    QRectF bounds = transform.mapRect(artwork.bounds).adjusted(-1, -1, 1, 1);
    if (!hasSteps)
        bounds = bounds.intersects(QRectF({}, size)) ? bounds & QRectF({}, size) : QRectF(-2, -2, 1, 1);
    const QRect area = (bounds & QRectF(-1e8, -1e8, 2e8, 2e8)).toAlignedRect();

    const QJsonArray description{toJson(layer), text ? withFields(text->text, m_request.fields) : QString(),
                                 under.width(), under.height(),
                                 size.width(),  size.height(),
                                 hasSteps};
    PK_TRY(asset, cachedAsset(QJsonDocument(description).toJson(QJsonDocument::Compact),
                              [&] { return painted(artwork, transform, area); }));
    const QString name = "drawn " + QString::number(asset.image.id());
    m_request.assets[name] = asset.image;
    m_made.notices += asset.notices;
    step.layer = layerAt(name, area, size);
    if (!hasSteps)
        return {};

    // Steps such as a border make it larger all around, so it is placed by its middle.
    PK_TRY(after, geometryNow());
    const QPointF middle = placement.map(QRectF(area).center() / stretch);
    step.layer = Layer{PictureSource{name},
                       {middle.x() / under.width(), middle.y() / under.height()},
                       double(after.layerSize.width()) / under.width(),
                       layer.angle};
    return {};
}

} // namespace pixkiln
