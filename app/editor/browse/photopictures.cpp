#include "editor/browse/photopictures.h"

#include "color/qimagebridge.h"
#include "core/recipe/geometry.h"
#include "core/request/requestgeometry.h"
#include "formats/picturefiles.h"
#include "formats/textfields.h"
#include "photos/photocache.h"
#include "photos/photofiles.h"

#include <QThread>

namespace pixkiln {
namespace {

using Shown = PhotoPictures::Shown;

constexpr qsizetype megabyte = 1 << 20;

int longSide(const QImage &image)
{
    return std::max(image.width(), image.height());
}

/// Also in the colors of the display, and in the format that is quickest to paint.
Shown fitted(Shown shown, int side, const DisplayTransform &toDisplay)
{
    if (longSide(shown.image) > side)
        shown.image = shown.image.scaled(shown.image.size().scaled(side, side, Qt::KeepAspectRatio).expandedTo({1, 1}),
                                         Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    if (!shown.image.isNull() && !toDisplay.isIdentity()) {
        const Result<Image> pixels = fromQImage(shown.image);
        if (!pixels)
            return {{}, pixels.error().message, true};
        shown.image = toDisplay.apply(*pixels).copy();
    }
    if (shown.image.hasAlphaChannel())
        shown.image.convertTo(QImage::Format_ARGB32_Premultiplied);
    return shown;
}

Shown decoded(const QString &path, int side)
{
    const Result<QImage> image = readThumbnail(path, side);
    return image ? Shown{*image, {}, true} : Shown{{}, image.error().message, true};
}

/// The thumbnail on disk, or else the camera's own, which is quick to get but may be small.
Shown lookedUp(const QString &path, const QString &key, bool isEdited)
{
    if (const QImage known = cachedThumbnail(key); !known.isNull() || isEdited)
        return {known, {}, !known.isNull()};
    const QImage embedded = readEmbeddedPreview(path, PhotoPictures::thumbnailSide).value_or(QImage());
    const bool isEnough = longSide(embedded) == PhotoPictures::thumbnailSide;
    if (isEnough)
        cacheThumbnail(key, embedded);
    return {embedded, {}, isEnough};
}

} // namespace

PhotoPictures::PhotoPictures(PhotoIndex *index)
    : m_index(index), m_thumbnails(128 * megabyte), m_previews(96 * megabyte), m_fullSize(5),
      m_decodes(std::clamp(QThread::idealThreadCount(), 2, 6))
{
    // The worker keeps pictures, so it ends when it is not needed. That is also a good time to trim the cache.
    m_idle.setSingleShot(true);
    m_idle.setInterval(std::chrono::seconds(20));
    m_idle.callOnTimeout(this, [this] {
        m_renders.request(&m_idle, {}, [this](const std::stop_token &) {
            m_renderer.reset();
            trimPhotoCache();
            return [] {};
        });
    });
}

Shown PhotoPictures::thumbnail(const QString &path, int side)
{
    side = int(std::clamp<quint32>(qNextPowerOfTwo(quint32(std::max(side, 1) - 1)), 128, thumbnailSide));
    const PhotoDetails *details = m_index->details(path);
    const Entry *entry = m_thumbnails.object(path);
    if (!details || !details->unreadable.isEmpty())
        return details ? Shown{{}, details->unreadable, true} : Shown();
    const QString key = details->pixelsKey;
    side = std::max(side, entry && !entry->shown.isFinal ? entry->side : 0);
    if (!entry || entry->key != key || entry->side < side) {
        request(m_lookups, m_thumbnails, path, key, side,
                [path, key, isEdited = details->isEdited](auto &) { return lookedUp(path, key, isEdited); });
        return {entry ? entry->shown.image : QImage()};
    }
    if (!entry->shown.isFinal) {
        request(details->isEdited ? m_renders : m_decodes, m_thumbnails, path, key, side,
                [path, key, filters = m_index->filters(),
                 make = maker(path, details->isEdited, thumbnailSide)](const std::stop_token &stop) {
                    Shown made = make(stop);
                    // The edit or the file may have changed since this was asked for.
                    if (made.problem.isEmpty() && readPhotoDetails(path, filters).pixelsKey == key)
                        cacheThumbnail(key, made.image);
                    return made;
                });
    }
    return entry->shown;
}

Shown PhotoPictures::preview(const QString &path, int side)
{
    const PhotoDetails *details = m_index->details(path);
    if (!details || !details->unreadable.isEmpty())
        return details ? Shown{{}, details->unreadable, true} : Shown();
    const auto current = [&](const Cache &cache) {
        const Entry *entry = cache.object(path);
        return entry && entry->key == details->pixelsKey && entry->isCurrent ? entry : nullptr;
    };
    Cache &cache = side == fullSize ? m_fullSize : m_previews;
    if (const Entry *entry = current(cache); entry && entry->side >= side)
        return entry->shown;
    // A raw file's embedded picture may be smaller than the sensor's.
    const bool isRendered = details->isEdited || (side == fullSize && hasRawSuffix(path));
    request(isRendered ? m_renders : m_decodes, cache, path, details->pixelsKey, side, maker(path, isRendered, side));
    const Entry *smaller = current(m_previews) ? current(m_previews) : current(m_thumbnails);
    if (!smaller)
        thumbnail(path, thumbnailSide);
    return {smaller ? smaller->shown.image : QImage()};
}

void PhotoPictures::request(ThumbnailQueue &queue, Cache &cache, const QString &path, const QString &key, int side,
                            const Make &make)
{
    // Thumbnails of all sizes are made from one, so it is made only once.
    queue.request(this, &cache == &m_thumbnails ? key : key + QString::number(side),
                  [=, this, &cache, toDisplay = m_toDisplay](const std::stop_token &stop) {
                      return [=, this, &cache, made = fitted(make(stop), side, toDisplay)] {
                          auto *entry = new Entry{made, key, side};
                          if (const Entry *old = cache.object(path);
                              old && !made.isFinal && longSide(made.image) < longSide(old->shown.image)) {
                              entry->shown.image = old->shown.image;
                              entry->isCurrent = old->isCurrent && old->key == key;
                          }
                          // Whatever its size, there must be room for all that the loupe shows.
                          const qsizetype cost = std::min(entry->shown.image.sizeInBytes() + 4096,
                                                          std::max<qsizetype>(cache.maxCost() / 8, 1));
                          cache.insert(path, entry, cost);
                          m_idle.start();
                          Q_EMIT changed(path);
                      };
                  });
}

PhotoPictures::Make PhotoPictures::maker(const QString &path, bool isEdited, int side)
{
    if (!isEdited)
        return [path, side](auto &) { return decoded(path, side); };
    return [=, this, open = path == m_openPath ? m_openImage : Image(), stamp = m_openStamp,
            filters = m_index->filters(), device = m_device](const std::stop_token &stop) {
        if (std::exchange(m_rendererDevice, device) != device || !m_renderer)
            m_renderer = std::make_unique<Renderer>(RendererOptions{.device = device, .background = true});
        const Result<QImage> image = render(path, stampOf(path) == stamp ? open : Image(), filters, side, stop);
        if (image || stop.stop_requested())
            return image ? Shown{*image, {}, true} : Shown{{}, image.error().message, true};
        Shown plain = decoded(path, side);
        if (plain.problem.isEmpty())
            plain.problem = tr("This is shown without its edit: %1").arg(image.error().message);
        return plain;
    };
}

Result<QImage> PhotoPictures::render(const QString &path, Image source, const Filters &filters, int side,
                                     const std::stop_token &stop)
{
    m_renderer->warmUp();
    PK_TRY(saved, readSavedRecipe(path, filters));
    PK_TRY(recipe, completeRecipe(saved, filters));
    if (source.isNull() || (hasRawSuffix(path) && !suitsDevelopment(source, recipe))) {
        PK_TRY(picture, readPicture(path, forRendering({.acceptTruncated = true}, recipe), stop));
        source = picture.image;
    }
    PK_TRY(assets, m_assets.load(recipe, filters, source.colorSpace()));
    RenderRequest request{.source = source,
                          .recipe = recipe,
                          .filters = filters,
                          .assets = assets,
                          .space = ColorSpace(),
                          .fields = textFieldsOf(path)};
    PK_TRY(geometry, geometryOf(request));
    request.scale = scaleToFit(geometry.size, side);
    PK_TRY(made, m_renderer->render(request, stop));
    // A copy, because each shared picture holds a file descriptor.
    return toQImage(made.image).copy();
}

void PhotoPictures::dropRequests()
{
    for (ThumbnailQueue *queue : {&m_lookups, &m_decodes, &m_renders})
        queue->dropWaiting(this);
}

void PhotoPictures::setOpenPicture(const QString &path, const Image &image)
{
    m_openPath = path;
    m_openStamp = stampOf(path);
    m_openImage = image;
}

void PhotoPictures::setDisplayProfile(const DisplayProfile &profile)
{
    m_toDisplay = DisplayTransform(ColorSpace(), profile);
    for (ThumbnailQueue *queue : {&m_lookups, &m_decodes, &m_renders})
        queue->drop(this);
    for (Cache *cache : {&m_thumbnails, &m_previews, &m_fullSize}) {
        const QStringList paths = cache->keys();
        cache->clear();
        for (const QString &path : paths)
            Q_EMIT changed(path);
    }
}

void PhotoPictures::setPaused(bool paused)
{
    for (ThumbnailQueue *queue : {&m_lookups, &m_decodes, &m_renders})
        queue->setPaused(paused);
}

} // namespace pixkiln
