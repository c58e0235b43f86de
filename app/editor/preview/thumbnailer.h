#pragma once

#include "color/displayprofile.h"
#include "editor/preview/thumbnailqueue.h"
#include "formats/assetcache.h"
#include "render/renderer.h"

#include <QImage>

namespace pixkiln {

/// Renders thumbnails of recipes in its own low-priority worker, so that their compiles and renders never delay the
/// canvas.
class Thumbnailer
{
public:
    /// The longer side of a thumbnail, which is enough for a screen of twice the usual density.
    static constexpr int side = 240;

    /// The longer side of the reduced photo that recipes run on. It is small enough for a blur of a few pixels to show.
    static constexpr int subjectSide = 720;

    /// An edited photo to show recipes on. It is rendered small once, when the first thumbnail needs it.
    struct Subject {
        RenderRequest edit;
        std::optional<Result<Image>> reduced; ///< Only the thumbnailer's thread uses this.
    };
    struct Request {
        std::shared_ptr<Subject> subject;
        Recipe recipe;
        bool closeUp = false; ///< Show an unscaled crop of the reduced subject, for effects too fine for a thumbnail.
        DisplayProfile display;
    };

    explicit Thumbnailer(Filters filters);

    /// `done` receives a picture in the colors of the display, or a null one if the recipe cannot be rendered.
    void request(const void *owner, const QString &key, Request request, std::function<void(const QImage &)> done);
    const Filters &filters() const { return m_filters; }
    void setFilters(Filters filters) { m_filters = std::move(filters); }
    bool isBusy() const { return m_queue.isBusy(); }
    void drop(const void *owner) { m_queue.drop(owner); }
    void setPaused(bool paused) { m_queue.setPaused(paused); }
    void setDevice(const QString &choice) { m_device = choice; }

private:
    Result<Image> reduce(const Subject &subject, const std::stop_token &stop);
    Result<QImage> render(const Request &request, const Filters &filters, const std::stop_token &stop);

    Filters m_filters;
    QString m_device;
    // Only the queue's thread uses these.
    QString m_rendererDevice;
    Renderer m_renderer;
    AssetCache m_assets;

    ThumbnailQueue m_queue;
};

/// `recipe` with every length multiplied by `factor`, for use on a copy of the picture that is scaled by that factor.
Recipe scaledRecipe(Recipe recipe, const Filters &filters, double factor);

} // namespace pixkiln
