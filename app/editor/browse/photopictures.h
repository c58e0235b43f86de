#pragma once

#include "color/displaytransform.h"
#include "editor/browse/photoindex.h"
#include "editor/preview/thumbnailqueue.h"
#include "formats/assetcache.h"
#include "render/renderer.h"

#include <QCache>
#include <QImage>

namespace pixkiln {

/// Pictures of photos with their edits, in the colors of the display. Asking for one gives the best that is at hand,
/// and starts making what is missing.
class PhotoPictures : public QObject
{
    Q_OBJECT

public:
    /// The longer side of the thumbnails that are kept on disk.
    static constexpr int thumbnailSide = 512;
    static constexpr int fullSize = 1 << 20;

    struct Shown {
        QImage image;
        QString problem;      ///< Why there is no picture, or why it lacks its edit.
        bool isFinal = false; ///< Otherwise a better one will follow.
    };

    explicit PhotoPictures(PhotoIndex *index);

    /// Until the thumbnail of a changed edit is ready, the old one stays.
    Shown thumbnail(const QString &path, int side);
    /// This never shows another edit than the present one. `side` may be fullSize.
    Shown preview(const QString &path, int side);

    /// For when the view has moved. It will ask again for what it still shows.
    void dropRequests();
    void dropFullSizePictures() { m_fullSize.clear(); }
    bool isBusy() const { return m_lookups.isBusy() || m_decodes.isBusy() || m_renders.isBusy(); }

    /// Saves decoding the picture that is open in the editor.
    void setOpenPicture(const QString &path, const Image &image);
    void setDevice(const QString &choice) { m_device = choice; }
    void setDisplayProfile(const DisplayProfile &profile);
    void setPaused(bool paused);

Q_SIGNALS:
    /// Asking for a picture of this photo may now give a better one.
    void changed(const QString &path);

private:
    struct Entry {
        Shown shown;
        QString key; ///< The PhotoDetails::pixelsKey that it was asked for with.
        int side = 0;
        bool isCurrent = true; ///< Otherwise the image is from an earlier key.
    };
    using Cache = QCache<QString, Entry>;
    using Make = std::function<Shown(const std::stop_token &)>;

    void request(ThumbnailQueue &queue, Cache &cache, const QString &path, const QString &key, int side,
                 const Make &make);
    Make maker(const QString &path, bool isEdited, int side);
    Result<QImage> render(const QString &path, Image source, const Filters &filters, int side,
                          const std::stop_token &stop);

    PhotoIndex *m_index;
    QString m_device, m_openPath, m_openStamp;
    Image m_openImage;
    DisplayTransform m_toDisplay{ColorSpace()}; ///< Pictures are made, and kept on disk, in sRGB.
    Cache m_thumbnails, m_previews, m_fullSize;
    // Only the thread of m_renders uses these.
    std::unique_ptr<Renderer> m_renderer;
    QString m_rendererDevice;
    AssetCache m_assets;

    QTimer m_idle;
    ThumbnailQueue m_lookups, m_decodes, m_renders;
};

} // namespace pixkiln
