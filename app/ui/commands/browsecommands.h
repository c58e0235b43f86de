#pragma once

#include "editor/browse/photoquery.h"
#include "editor/photomover.h"
#include "ui/commands/commands.h"

class QMenu;

namespace pixkiln {

class BrowsePage;
class RatingCommands;

/// The views of Browse, and what can be done to whole photos and their files.
class BrowseCommands : public Commands
{
    Q_OBJECT

public:
    BrowseCommands(const CommandContext &context, BrowsePage *page, RatingCommands *rating);

    QAction *const browse = make("browse", tr("Bro&wse"), "G", "grid");
    QAction *const edit = make("edit", tr("&Edit"), "D", "sliders");
    QAction *const grid = make("grid", tr("&Grid"), {}, "grid");
    QAction *const loupe = make("loupe", tr("L&oupe"), "E", "picture");
    QAction *const compare = make("compare", tr("&Compare"), "C; N", "view-side");
    QAction *const fullScreen = make("fullScreenLoupe", tr("F&ull-screen loupe"), "F");
    QAction *const focus = make("focusOverlay", tr("Mar&k what is in focus"), "O", "focus");
    QAction *const shootingData = make("shootingData", tr("S&hooting data"), "I", "notice");

    QAction *const search = make("searchPhotos", tr("&Search"), "Ctrl+F");
    QAction *const onlyPicks = make("onlyPicks", tr("Only the &picks"), "Ctrl+P");
    QAction *const subfolders = make("subfolders", tr("Photos of sub&folders"), {}, "folder");
    QAction *const pairs = make("joinPairs", tr("&RAW and JPEG as one"));
    QAction *const bursts = make("stackBursts", tr("Stack &bursts"), "Ctrl+B", "versions");
    QAction *const expand = make("expandBurst", tr("&Open or close this burst"), "S");
    QAction *const folders = make("focusFolders", tr("Go to the fol&ders"), "Shift+F");

    QAction *const describe = make("describe", tr("T&itle, caption and keywords"), "T");
    QAction *const look = make("chooseLook", tr("&Add a look…"), "L");
    QAction *const rename = make("renamePhotos", tr("Re&name…"), "F2");
    QAction *const move = make("movePhotos", tr("&Move to a folder…"), "M");
    QAction *const trash = make("trashPhotos", tr("Move to the t&rash"), "Del");

    QMenu *menu() const { return m_menu; }
    /// Those whose keys mean something else while editing, or that have no use there.
    QList<QAction *> onlyInBrowse() const;

Q_SIGNALS:
    /// The window is to show nothing but the loupe, or everything again.
    void bareChanged(bool bare);

private:
    void connectViews();
    void connectQuery();
    void connectFiles();
    void chooseLook();
    void setBare(bool bare);
    void follow();

    BrowsePage *m_page;
    QMenu *m_menu;
    PhotoMover m_mover{workspace};
    std::optional<Qt::WindowStates> m_stateBeforeBare;
};

} // namespace pixkiln
