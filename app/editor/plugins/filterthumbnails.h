#pragma once

#include "editor/plugins/filterlistentry.h"
#include "editor/preview/thumbnailer.h"

#include <QObject>

namespace pixkiln {

/// Small pictures of the edited photo with one more filter or look on it.
///
/// Each is made when it is first asked for, so those on screen come first. When the edit changes, the old ones stay
/// until their successors are ready.
class FilterThumbnails : public QObject
{
    Q_OBJECT

public:
    /// What the thumbnail of an entry shows.
    enum class Kind {
        Result,  ///< What adding the entry gives.
        Example, ///< Other settings, since the filter starts with ones that change nothing.
        CloseUp, ///< The middle of the photo, since the effect is too fine to see in the whole of it.
    };
    static Kind kindOf(const FilterListEntry &entry);

    explicit FilterThumbnails(Thumbnailer *thumbnailer, QObject *parent = nullptr);
    ~FilterThumbnails() override;

    /// Starts over for another photo, or for none if the source of `edit` is null.
    void reset(const RenderRequest &edit);
    /// `triedLook` lists the steps that a look would replace, and which its thumbnail therefore leaves out.
    void setEdit(const RenderRequest &edit, const QList<StepId> &triedLook = {});
    void setDisplayProfile(const DisplayProfile &profile);
    /// For an entry whose plugin or preset has changed.
    void invalidate(const QString &key);

    /// The newest thumbnail that there is; null if there is none yet, or if the entry cannot be rendered.
    QImage thumbnail(const FilterListEntry &entry);
    /// The photo without any effect, to show while there is no thumbnail.
    const QImage &placeholder() const { return m_placeholder; }
    /// A raw or HDR photo cannot be shown until it is rendered, so it needs a stand-in, such as the camera's JPEG.
    void setPlaceholder(const QImage &picture);

Q_SIGNALS:
    /// Asking again may give other pictures.
    void changed();

private:
    struct Base {
        std::shared_ptr<Thumbnailer::Subject> subject;
        double reduction = 1; ///< The size of the subject, against the full size.
    };
    struct Made {
        QImage picture;
        bool isCurrent = true;
    };

    /// Returns whether `edit` differs from what `base` had.
    static bool rebase(Base &base, const RenderRequest &edit);
    void prepareAdjusting();

    Thumbnailer *m_thumbnailer;
    Base m_underFilters, m_underLooks;
    DisplayProfile m_display;
    QImage m_placeholder;
    QHash<QString, Made> m_made;
    bool m_isAdjustingPrepared = false;
};

} // namespace pixkiln
