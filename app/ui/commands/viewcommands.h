#pragma once

#include "editor/base/taskqueue.h"
#include "ui/commands/commands.h"

namespace pixkiln {

/// How the picture is shown, and the canvas tools.
class ViewCommands : public Commands
{
    Q_OBJECT

public:
    explicit ViewCommands(const CommandContext &context);

    QAction *const crop = make("crop", tr("&Crop"), "C", "crop");
    QAction *const straighten = make("straighten", tr("&Straighten"), "S", "straighten");
    QAction *const perspective = make("perspective", tr("&Perspective"), "P", "perspective");

    QAction *const after = make("viewAfter", tr("&After"), "A", "view-after");
    QAction *const split = make("viewSplit", tr("&Split"), "Y", "view-split");
    QAction *const splitRows = make("viewSplitTopBottom", tr("Split &top and bottom"), "Shift+Y", "view-split-rows");
    QAction *const sideBySide = make("viewSideBySide", tr("Side &by side"), "N", "view-side");
    QAction *const difference = make("viewDifference", tr("&Difference"), "D", "view-difference");
    QAction *const oneStep = make("compareOneStep", tr("Compare the current step &only"), "Shift+B");
    QAction *const pin = make("pinSnapshot", tr("Pin a s&napshot"), "K", "pin");
    QAction *const pinReference = make("pinReference", tr("Pin a &reference picture…"));
    QAction *const pinCameraJpeg = make("pinCameraJpeg", tr("Pin the camera's &JPEG"), "Shift+K");
    QAction *const highlights = make("showHighlights", tr("Show what lies above &white"), "Shift+J");
    QAction *const clipping = make("clipping", tr("Show &clipping"), "J", "clipping");

    QAction *const zoomIn = make("zoomIn", tr("Zoom &in"), "Ctrl++; Ctrl+=", "zoom-in");
    QAction *const zoomOut = make("zoomOut", tr("Zoom o&ut"), "Ctrl+-", "zoom-out");
    QAction *const fit = make("zoomToFit", tr("&Fit"), "Ctrl+0");
    QAction *const actualSize = make("zoomToActualSize", tr("&100%"), "Ctrl+1");
    QAction *const fullScreen = make("fullScreen", tr("Fu&ll screen"), "F11");

    QAction *const lightTheme = make("lightTheme", tr("Li&ght theme"));
    QAction *const thumbnails = make("thumbnails", tr("Filter t&humbnails"));
    QAction *const displayProfile = make("displayProfile", tr("Use a displa&y profile…"));

    /// Whether a reference picture or a gain map is being loaded.
    bool isReading() const { return m_reads.isBusy(); }

Q_SIGNALS:
    void displayProfileChanged();
    /// In Browse, the zoom commands are for its grid and its loupe.
    void browseZoomed(int steps);
    void browseZoomSet(double zoom);

private:
    void connectTools();
    void connectViews();
    void connectPreferences();
    void connectRawAndHdr();
    void chooseReference();
    void pinPreview();
    void showHighlights(bool shown);
    void useDisplayProfile(const QString &path);

    TaskQueue m_reads;
};

} // namespace pixkiln
