#pragma once

#include "ui/commands/commands.h"

#include <QMainWindow>

class QLabel;
class QStackedWidget;

namespace pixkiln {

class BrowseCommands;
class BrowsePage;
class LayerCommands;
class RatingCommands;
class RetouchCommands;
class ViewSwitch;
class Dock;
class EditCommands;
class FileCommands;
class Filmstrip;
class FilterPanel;
class PluginCommands;
class Previewer;
class ProblemReporter;
class StepCommands;
class StepsPanel;
class VersionCommands;
class ViewCommands;
class Workshop;
class WorkshopCommands;

/// Arranges the canvas, the panels and the commands, and connects them.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    /// All three must outlive the window. `previewer` renders the workspace's document.
    MainWindow(Workspace *workspace, Previewer *previewer, Prompts *prompts);

    Canvas *canvas() const { return m_canvas; }
    MessageBar *messages() const { return m_messages; }
    const Workshop &workshop() const;
    /// Whether background work is about to change what the canvas shows.
    bool isChanging() const;

    /// Handles the plugins among `paths` as if they were dropped on the window, once the event loop runs.
    void takePlugins(const QStringList &paths);

    /// No context menu: docks are shown and hidden only from the Window menu.
    QMenu *createPopupMenu() override { return nullptr; }

protected:
    void showEvent(QShowEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void childEvent(QChildEvent *event) override;
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dragLeaveEvent(QDragLeaveEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void createCenter();
    void createFilterPanel();
    void createSteps();
    void createFilmstrip();
    void createWorkshop();
    void createProfile();
    void createMenus();
    void createToolBar();
    bool isNarrow() const;
    void placeToolOptions();
    void connectWorkspace();
    void arrangeDocks();
    void resizeSideDocks();
    void separateViews();
    void followView();
    void followPicture();
    void followFilmstrip();

    Workspace *m_workspace;
    Prompts *m_prompts;
    Canvas *m_canvas;
    MessageBar *m_messages;
    Filmstrip *m_filmstrip;

    FileCommands *m_file;
    EditCommands *m_edit;
    StepCommands *m_step;
    VersionCommands *m_versions;
    RetouchCommands *m_retouch = nullptr;
    LayerCommands *m_layers = nullptr;
    QLabel *m_layerTarget = nullptr; ///< Shows while a picture is dragged over the window.
    RatingCommands *m_rating = nullptr;
    BrowseCommands *m_browse = nullptr;
    BrowsePage *m_browsePage = nullptr;
    ViewSwitch *m_switch = nullptr;
    ViewCommands *m_view;
    WorkshopCommands *m_workshop;
    PluginCommands *m_plugins;
    ProblemReporter *m_problems;

    bool m_hasPanelSizes = false;
    QWidget *m_toolOptions = nullptr;
    QToolBar *m_optionsRow = nullptr;
    QWidget *m_optionsHolder = nullptr;
    QStackedWidget *m_center = nullptr;
    FilterPanel *m_filterPanel = nullptr;
    StepsPanel *m_steps = nullptr;
    Dock *m_filterDock = nullptr;
    Dock *m_historyDock = nullptr;
    Dock *m_histogramDock = nullptr;
    Dock *m_stepsDock = nullptr;
    Dock *m_filmstripDock = nullptr;
    Dock *m_deviceDock = nullptr;
    Dock *m_workshopDock = nullptr;
};

} // namespace pixkiln
