#include "ui/commands/viewcommands.h"

#include "color/qimagebridge.h"
#include "core/base/limits.h"
#include "editor/preview/previewer.h"
#include "editor/workspace.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/panels/messagebar.h"
#include "ui/prompts/prompts.h"
#include "ui/theme/theme.h"

#include <QFileInfo>

namespace pixkiln {

ViewCommands::ViewCommands(const CommandContext &context) : Commands(context)
{
    needPicture({after, split, splitRows, sideBySide, difference, oneStep, pin, pinReference, clipping});
    const auto followZoom = [this] {
        for (QAction *action : {zoomIn, zoomOut, fit, actualSize})
            action->setEnabled(workspace->isBrowsing() || !workspace->document()->isEmpty());
    };
    connect(workspace, &Workspace::browsingChanged, this, followZoom);
    connect(workspace->document(), &Document::sourceChanged, this, followZoom);
    followZoom();
    for (QAction *action : {crop, straighten, perspective, after, split, splitRows, sideBySide, difference, oneStep,
                            pin, highlights, clipping, lightTheme, thumbnails, displayProfile})
        action->setCheckable(true);
    connectTools();
    connectViews();
    connectRawAndHdr();
    connectPreferences();

    on(zoomIn, [this] { workspace->isBrowsing() ? Q_EMIT browseZoomed(1) : canvas->zoomIn(); });
    on(zoomOut, [this] { workspace->isBrowsing() ? Q_EMIT browseZoomed(-1) : canvas->zoomOut(); });
    on(fit, [this] { workspace->isBrowsing() ? Q_EMIT browseZoomSet(0) : canvas->zoomToFit(); });
    on(actualSize, [this] { workspace->isBrowsing() ? Q_EMIT browseZoomSet(1) : canvas->setZoom(1); });
    on(fullScreen, [this] { window->setWindowState(window->windowState() ^ Qt::WindowFullScreen); });
}

void ViewCommands::connectTools()
{
    CanvasTools *tools = canvas->tools();
    for (const auto &pair : {std::pair(crop, Tool::Kind::Crop), std::pair(straighten, Tool::Kind::Straighten),
                             std::pair(perspective, Tool::Kind::Corners)}) {
        const auto follow = [tools, action = pair.first, kind = pair.second] {
            action->setEnabled(tools->offers(kind));
            action->setChecked(tools->activeTool() == kind);
        };
        on(pair.first, [tools, kind = pair.second, follow](bool start) {
            if (start)
                tools->start(kind);
            else
                tools->finish();
            follow();
        });
        connect(tools, &CanvasTools::modeChanged, this, follow);
        connect(workspace->document(), &Document::sourceChanged, this, follow);
        follow();
    }
}

void ViewCommands::connectViews()
{
    using View = Canvas::View;
    for (const auto &pair :
         {std::pair(after, View::After), std::pair(split, View::Split), std::pair(splitRows, View::SplitTopBottom),
          std::pair(sideBySide, View::SideBySide), std::pair(difference, View::Difference)}) {
        const auto follow = [this, pair] { pair.first->setChecked(canvas->view() == pair.second); };
        on(pair.first, [this, view = pair.second, follow](bool chosen) {
            canvas->setView(chosen ? view : View::After);
            follow();
        });
        connect(canvas, &Canvas::viewChanged, this, follow);
        follow();
    }
    on(oneStep, [this](bool chosen) {
        canvas->setBaseline(chosen ? Canvas::Baseline::WithoutStep : Canvas::Baseline::Original);
        if (chosen && canvas->view() == View::After)
            canvas->setView(View::Split);
    });
    on(pin, [this](bool pinned) { pinned ? canvas->pinSnapshot() : canvas->unpin(); });
    connect(canvas, &Canvas::pinnedChanged, pin, &QAction::setChecked);
    on(pinReference, [this] { chooseReference(); });
    on(clipping, [this](bool shown) { canvas->setClippingShown(shown); });
}

void ViewCommands::connectRawAndHdr()
{
    const auto follow = [this] {
        const Metadata &metadata = workspace->metadata();
        const bool hasFile = !workspace->path().isEmpty();
        pinCameraJpeg->setEnabled(hasFile && metadata.isRaw);
        highlights->setEnabled((hasFile && metadata.hasGainMap)
                               || workspace->document()->source().capture().hasHighlights());
        highlights->setChecked(false);
    };
    connect(workspace, &Workspace::opened, this, follow);
    follow();
    on(pinCameraJpeg, [this] { pinPreview(); });
    on(highlights, [this](bool shown) { showHighlights(shown); });
}

void ViewCommands::pinPreview()
{
    m_reads.run(
        [path = workspace->path()](auto &) {
            return readEmbeddedPreview(path, limits::pictureSide).and_then([](const QImage &preview) {
                return preview.isNull() ? fail(Error::Kind::Unsupported, tr("This file holds no JPEG from the camera."))
                                        : fromQImage(preview);
            });
        },
        [this](const Result<Image> &preview) {
            if (preview)
                canvas->pinReference(*preview, tr("Camera's JPEG"));
            else
                messages->post(Message::from("open", preview.error()));
        });
}

void ViewCommands::showHighlights(bool shown)
{
    const Image &source = workspace->document()->source();
    if (!shown || !workspace->metadata().hasGainMap)
        return canvas->showHighlights(shown ? source : Image());
    m_reads.run([path = workspace->path()](
                    const std::stop_token &stop) { return readPicture(path, {.appliesGainMap = true}, stop); },
                [this, id = source.id()](const Result<Picture> &bright) {
                    if (!bright) {
                        highlights->setChecked(false);
                        messages->post(Message::from("open", bright.error()));
                    } else if (highlights->isChecked() && workspace->document()->source().id() == id) {
                        canvas->showHighlights(bright->image);
                    }
                });
}

void ViewCommands::connectPreferences()
{
    Settings *settings = workspace->settings();
    lightTheme->setChecked(settings->usesLightTheme());
    on(lightTheme, [settings](bool light) {
        settings->setUsesLightTheme(light);
        applyTheme(light ? Theme::Light : Theme::Dark);
    });
    thumbnails->setChecked(settings->showsThumbnails());
    on(thumbnails, [settings](bool shown) { settings->setShowsThumbnails(shown); });

    on(displayProfile, [this](bool use) {
        useDisplayProfile(use ? prompts->openFile(window, tr("Display profile"), {}, tr("ICC profiles (*.icc *.icm)"))
                              : QString());
    });
    if (const QString path = settings->text(Settings::Key::DisplayProfile); !path.isEmpty())
        useDisplayProfile(path);
}

void ViewCommands::chooseReference()
{
    const QString path =
        prompts->openFile(window, tr("Reference picture"), QFileInfo(workspace->path()).path(), pictureFilter());
    if (path.isEmpty())
        return;
    messages->withdraw("open");
    m_reads.cancel();
    m_reads.run([path](const std::stop_token &stop) { return readPicture(path, forRendering({}), stop); },
                [this, path](const Result<Picture> &picture) {
                    if (picture)
                        canvas->pinReference(picture->image, QFileInfo(path).fileName());
                    else
                        messages->post(Message::from("open", picture.error()));
                });
}

void ViewCommands::useDisplayProfile(const QString &path)
{
    const Result<DisplayProfile> profile = path.isEmpty() ? DisplayProfile() : readDisplayProfile(path);
    if (!profile)
        messages->post(Message::from("displayProfile", profile.error()));
    const bool used = profile && !path.isEmpty();
    displayProfile->setChecked(used);
    workspace->settings()->setValue(Settings::Key::DisplayProfile, used ? path : QString());
    canvas->previewer()->setDisplayProfile(profile.value_or(DisplayProfile()));
    workspace->folder()->pictures()->setDisplayProfile(canvas->previewer()->displayProfile());
    Q_EMIT displayProfileChanged();
}

} // namespace pixkiln
