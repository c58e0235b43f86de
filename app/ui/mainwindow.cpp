#include "ui/mainwindow.h"

#include "editor/document/stepmodel.h"
#include "editor/plugins/filterlistmodel.h"
#include "editor/preview/previewer.h"
#include "editor/workshop/workshop.h"
#include "editor/workspace.h"
#include "ui/browse/browsepage.h"
#include "ui/browse/loupe.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/canvastools.h"
#include "ui/commands/browsecommands.h"
#include "ui/commands/editcommands.h"
#include "ui/commands/filecommands.h"
#include "ui/commands/layercommands.h"
#include "ui/commands/plugincommands.h"
#include "ui/commands/problemreporter.h"
#include "ui/commands/ratingcommands.h"
#include "ui/commands/retouchcommands.h"
#include "ui/commands/stepcommands.h"
#include "ui/commands/versioncommands.h"
#include "ui/commands/viewcommands.h"
#include "ui/controls/tooloptionsbar.h"
#include "ui/dialogs/about.h"
#include "ui/dialogs/listdialogs.h"
#include "ui/panels/dock.h"
#include "ui/panels/filmstrip.h"
#include "ui/panels/filterpanel.h"
#include "ui/panels/histogrampanel.h"
#include "ui/panels/historypanel.h"
#include "ui/panels/messagebar.h"
#include "ui/panels/openingpreview.h"
#include "ui/panels/profilepanel.h"
#include "ui/panels/shootingoverlay.h"
#include "ui/panels/statusbar.h"
#include "ui/panels/stepspanel.h"
#include "ui/panels/welcomepage.h"
#include "ui/prompts/prompts.h"
#include "ui/theme/buttonlabels.h"
#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"
#include "ui/viewswitch.h"
#include "ui/workshop/workshopcommands.h"
#include "ui/workshop/workshopdock.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QMenuBar>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabBar>
#include <QToolBar>
#include <QToolButton>

namespace pixkiln {

namespace {

/// Saved dock layouts of another version are ignored. Increase this when a dock is added or removed.
constexpr int arrangementVersion = 2;

/// Adds groups of actions with lines between them.
void addGroups(QMenu *menu, const QList<QList<QAction *>> &groups)
{
    for (const QList<QAction *> &group : groups) {
        if (!menu->isEmpty())
            menu->addSeparator();
        menu->addActions(group);
    }
}

} // namespace

MainWindow::MainWindow(Workspace *workspace, Previewer *previewer, Prompts *prompts)
    : m_workspace(workspace), m_prompts(prompts), m_canvas(new Canvas(workspace->document(), previewer)),
      m_messages(new MessageBar), m_filmstrip(new Filmstrip(workspace))
{
    named(this, "window", tr("Pixkiln"));
    setWindowIcon(lineIcon("pixkiln"));
    prompts->serve(*this);
    setAcceptDrops(true);
    setAnimated(false);

    const CommandContext context{this, workspace, m_canvas, m_messages, prompts};
    m_file = new FileCommands(context);
    m_edit = new EditCommands(context);
    m_step = new StepCommands(context, m_edit);
    m_versions = new VersionCommands(context);
    m_view = new ViewCommands(context);
    m_retouch = new RetouchCommands(context);
    m_layers = new LayerCommands(context);
    m_rating = new RatingCommands(context);
    m_browsePage = new BrowsePage(workspace, m_rating);
    m_browse = new BrowseCommands(context, m_browsePage, m_rating);
    m_switch = new ViewSwitch(this);
    m_workshop = new WorkshopCommands(context);
    m_plugins = new PluginCommands(context, m_workshop);
    createCenter();
    m_problems = new ProblemReporter(context);
    createFilterPanel();
    createSteps();
    createFilmstrip();
    createWorkshop();
    createProfile();
    createMenus();
    createToolBar();
    separateViews();

    auto *status = new StatusBar(workspace, m_canvas);
    statusBar()->addPermanentWidget(status, 1);
    statusBar()->setSizeGripEnabled(false);
    connect(status, &StatusBar::deviceClicked, m_deviceDock->toggleViewAction(), &QAction::trigger);
    connect(m_problems, &ProblemReporter::devicesWanted, m_deviceDock, &Dock::reveal);
    connect(m_file, &FileCommands::recipeDropped, m_edit, &EditCommands::addRecipeFile);
    connectWorkspace();

    const Settings &settings = *workspace->settings();
    if (!restoreGeometry(settings.value(Settings::Key::Geometry).toByteArray()))
        resize(QSize(1500, 940).boundedTo(screen()->availableSize() - QSize(8, 36)));
    arrangeDocks();
    m_hasPanelSizes = restoreState(settings.value(Settings::Key::Panels).toByteArray(), arrangementVersion);
    m_workshopDock->hide();
    placeToolOptions();
    followView();
    workspace->offerDrafts();
}

void MainWindow::takePlugins(const QStringList &paths)
{
    m_plugins->take(paths);
}

void MainWindow::createCenter()
{
    m_center = new QStackedWidget;
    m_center->addWidget(new WelcomePage(m_workspace, m_file));
    m_center->addWidget(m_canvas);
    m_layerTarget = named(plainLabel(tr("Drop here to add it as a layer")), "canvas.layerTarget", tr("Add as a layer"));
    m_layerTarget->setParent(m_canvas);
    m_layerTarget->setAlignment(Qt::AlignCenter);
    m_layerTarget->setStyleSheet(
        "color: white; background: rgba(0, 0, 0, 170); border: 2px dashed white; border-radius: 8px");
    m_layerTarget->hide();
    new OpeningPreview(m_workspace, m_canvas->previewer(), m_center);
    setCentralWidget(new QWidget);
    QBoxLayout *layout = column(centralWidget());
    layout->addWidget(m_messages);
    m_toolOptions = new ToolOptionsBar(m_canvas);
    layout->addWidget(m_toolOptions);
    layout->addWidget(m_center, 1);
    layout->addWidget(m_browsePage, 1);
    addShootingOverlay(m_workspace, m_browse->shootingData, m_canvas);
}

void MainWindow::createFilterPanel()
{
    auto *model = new FilterListModel(m_workspace->plugins()->sorted(), m_workspace->presets(), m_workspace->settings(),
                                      m_workspace->thumbnailer(), this);
    const auto showPicture = [this, model] {
        model->setPicture(m_view->thumbnails->isChecked() ? m_workspace->document()->source() : Image());
    };
    connect(m_workspace->plugins(), &Plugins::changed, model,
            [this, model] { model->setFilters(m_workspace->plugins()->sorted()); });
    connect(m_workspace, &Workspace::opened, model, showPicture);
    connect(m_view->thumbnails, &QAction::triggered, model, showPicture);
    showPicture();

    m_filterPanel = new FilterPanel(model);
    m_filterDock = new Dock("library", tr("Filters"), m_filterPanel, this);
    connect(m_filterPanel, &FilterPanel::pointedAt, m_edit, &EditCommands::preview);
    connect(m_filterPanel, &FilterPanel::deleteRequested, m_edit, &EditCommands::deletePreset);
    connect(m_filterPanel, &FilterPanel::chosen, this, [this](const FilterListEntry &entry, bool onTop) {
        m_edit->add(entry, onTop);
        m_stepsDock->reveal();
        if (m_canvas->tools()->mode() == CanvasTools::Mode::Handles)
            m_steps->focusControls();
    });
}

void MainWindow::createSteps()
{
    Previewer *previewer = m_canvas->previewer();
    auto *model = new StepModel(m_workspace->document(), this);
    connect(previewer, &Previewer::timed, model, &StepModel::setTimings);
    m_steps = new StepsPanel(m_canvas, model, m_step, m_versions);
    m_stepsDock = new Dock("steps", tr("Steps"), m_steps, this);
    m_stepsDock->addTool(actionButton(m_step->adjust, "steps"));
    for (const QAction *action : {m_step->adjust, m_step->develop})
        connect(action, &QAction::triggered, m_stepsDock, &Dock::reveal);
    m_stepsDock->addTool(actionButton(m_versions->create, "steps"));
    m_stepsDock->addTool(actionButton(m_edit->savePreset, "steps"));
    connect(m_step->rename, &QAction::triggered, m_stepsDock, &Dock::reveal);

    m_histogramDock = new Dock("histogram", tr("Histogram"), new HistogramPanel(previewer), this);
    m_histogramDock->addTool(actionButton(m_view->clipping, "histogram"));

    m_historyDock = new Dock("history", tr("History"), new HistoryPanel(m_workspace->document()), this);
}

void MainWindow::createFilmstrip()
{
    m_filmstripDock = new Dock("filmstrip", tr("Filmstrip"), m_filmstrip, this);
    QLabel *summary = named(quietLabel(), "filmstrip.summary", tr("Place in the folder"));
    connect(m_workspace->folder(), &FolderModel::selectionChanged, summary,
            [this, summary] { summary->setText(m_workspace->folder()->summary()); });
    m_filmstripDock->addSubtitle(summary);
    m_filmstripDock->setAllowedAreas(Qt::TopDockWidgetArea | Qt::BottomDockWidgetArea);
    for (QAction *action : {m_edit->copyEdits, m_edit->pasteEdits})
        m_filmstripDock->addTool(actionButton(action, "filmstrip", Qt::ToolButtonTextBesideIcon));
    dropLabelsWhenNarrow(m_filmstripDock->titleBarWidget());
    m_filmstripDock->addTool(actionButton(m_file->previous, "filmstrip"));
    m_filmstripDock->addTool(actionButton(m_file->next, "filmstrip"));
    m_filmstrip->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_filmstrip->addActions({m_file->selectAll, m_edit->pasteEdits, m_file->exportPictures});

    // The filmstrip appears and disappears with the folder, so the user's preference is stored separately from its
    // visibility.
    const auto want = [this](bool wanted) {
        m_workspace->settings()->setValue(Settings::Key::FilmstripHidden, !wanted);
    };
    connect(m_filmstripDock, &Dock::dismissed, this, [want] { want(false); });
    connect(m_filmstripDock->toggleViewAction(), &QAction::triggered, this, want);
    connect(m_workspace->folder(), &FolderModel::modelReset, this, &MainWindow::followFilmstrip);
}

const Workshop &MainWindow::workshop() const
{
    return *m_workshop->workshop();
}

bool MainWindow::isChanging() const
{
    return m_workspace->isChanging() || m_view->isReading() || m_layers->isBusy()
           || (m_browsePage->loupe()->isVisible() && !m_browsePage->loupe()->isComplete())
           || workshop().state() == Workshop::State::Building;
}

void MainWindow::createWorkshop()
{
    m_workshopDock = new WorkshopDock(m_workspace, m_canvas, m_workshop, this);
    const Workshop *workshop = m_workshop->workshop();
    connect(workshop, &Workshop::changed, m_problems, [this, workshop] {
        m_problems->setIgnoredFilter(workshop->filter() ? workshop->filter()->id : QString());
    });
    connect(m_problems, &ProblemReporter::codeWanted, m_workshop, &WorkshopCommands::editFilter);
    connect(m_problems, &ProblemReporter::pluginsWanted, m_plugins->manage, &QAction::trigger);
    connect(m_file, &FileCommands::filesChosen, m_plugins, &PluginCommands::take);
    connect(m_file, &FileCommands::kernelPasted, m_workshop->paste, &QAction::trigger);
    connect(m_workshopDock, &Dock::dismissed, this, [this] {
        resizeDocks({m_filterDock}, {m_filterPanel->sizeHint().width()}, Qt::Horizontal);
        m_filterDock->raise();
    });
}

void MainWindow::createProfile()
{
    auto *panel = new ProfilePanel(m_workspace, m_canvas->previewer(), m_messages);
    m_deviceDock = new Dock("device", tr("Device and profile"), panel, this);
    for (QWidget *tool : panel->tools())
        m_deviceDock->addTool(tool);
    m_deviceDock->scrollWhenSqueezed();
    dropLabelsWhenNarrow(m_deviceDock->titleBarWidget());
    // A dock opens at its least height, which for a scrolling one shows almost nothing.
    connect(
        m_deviceDock->toggleViewAction(), &QAction::toggled, this,
        [this](bool shown) {
            if (const int least = std::min(height() / 3, 240); shown && m_deviceDock->height() < least)
                resizeDocks({m_deviceDock}, {least}, Qt::Vertical);
        },
        Qt::QueuedConnection);
}

void MainWindow::createMenus()
{
    const auto addMenu = [this](const char *name, const QString &title) {
        return named(menuBar()->addMenu(title), name, QString(title).remove(u'&'));
    };
    const auto addItem = [this](QMenu *menu, const char *name, const QString &text, const char *keys, auto run) {
        QAction *action = menu->addAction(text, QKeySequence(keys), this, run);
        action->setObjectName(name);
    };
    named(menuBar(), "menuBar", tr("Menus"));
    addGroups(addMenu("fileMenu", tr("&File")),
              {{m_file->create, m_file->open, m_file->openFolder, m_file->recentMenu()->menuAction(),
                m_file->openOriginal, m_file->openSample},
               {m_file->previous, m_file->next},
               {m_file->save, m_file->sidecars, m_file->exportPictures},
               {m_edit->saveRecipe, m_edit->applyRecipe},
               {m_file->close, m_file->quit}});
    addGroups(addMenu("editMenu", tr("&Edit")),
              {{m_edit->undo, m_edit->redo},
               {m_file->copyPicture, m_file->pastePicture},
               {m_edit->copyEdits, m_file->selectAll, m_edit->pasteEdits},
               {m_versions->menu()->menuAction(), m_edit->savePreset, m_edit->revert}});

    menuBar()->addMenu(m_browse->menu());
    QMenu *filters = addMenu("filtersMenu", tr("F&ilters"));
    addItem(filters, "findFilter", tr("Fi&nd a filter"), "Ctrl+K", [this] {
        m_filterDock->reveal();
        m_filterPanel->focusSearch();
    });
    addGroups(filters, {{m_view->crop, m_view->straighten, m_view->perspective},
                        {m_retouch->retouchMenu()->menuAction(), m_retouch->maskMenu()->menuAction(),
                         m_layers->menu()->menuAction()}});
    menuBar()->addMenu(m_step->menu());
    addGroups(
        addMenu("pluginsMenu", tr("&Plugins")),
        {{m_plugins->install, m_plugins->manage, m_plugins->openFolder},
         {m_workshop->create, m_workshop->paste, m_workshop->open, m_workshop->editStep},
         {m_workshop->run, m_workshop->makePlugin, m_workshop->check, m_workshop->share, m_workshop->showFolder}});

    addGroups(addMenu("viewMenu", tr("&View")),
              {{m_view->after, m_view->split, m_view->splitRows, m_view->sideBySide, m_view->difference},
               {m_view->oneStep, m_view->pin, m_view->pinReference, m_view->pinCameraJpeg, m_view->clipping,
                m_view->highlights},
               {m_view->zoomIn, m_view->zoomOut, m_view->fit, m_view->actualSize},
               {m_view->lightTheme, m_view->thumbnails, m_view->displayProfile}});

    QMenu *panels = addMenu("windowMenu", tr("&Window"));
    for (Dock *dock : {m_filterDock, m_historyDock, m_histogramDock, m_stepsDock, m_filmstripDock, m_deviceDock}) {
        panels->addAction(dock->toggleViewAction());
        connect(dock->toggleViewAction(), &QAction::triggered, dock, &QWidget::raise);
    }
    m_deviceDock->toggleViewAction()->setShortcut(Qt::Key_F12);
    panels->addSeparator();
    addItem(panels, "resetPanels", tr("&Reset the panels"), "", [this] {
        m_workspace->settings()->setValue(Settings::Key::FilmstripHidden, false);
        arrangeDocks();
        followFilmstrip();
    });
    addItem(panels, "focusPicture", tr("Go to the &picture"), "F6",
            [this] { m_workspace->isBrowsing() ? m_browsePage->focusPhotos() : m_canvas->setFocus(); });
    addItem(panels, "focusControls", tr("Go to the &controls"), "F7", [this] {
        m_stepsDock->reveal();
        m_steps->focusControls();
    });
    panels->addAction(m_view->fullScreen);

    QMenu *help = addMenu("helpMenu", tr("&Help"));
    addItem(help, "shortcuts", tr("&Keyboard shortcuts"), "F1", [this] { showShortcuts(this, *menuBar()); });
    addItem(help, "copyDiagnostics", tr("Copy &diagnostics"), "",
            [this] { copyDiagnostics(this, *m_workspace, *m_canvas->previewer()); });
    addItem(help, "about", tr("&About Pixkiln"), "", [this] { showAbout(this); });
}

void MainWindow::createToolBar()
{
    QToolBar *bar = named(addToolBar(tr("Tools")), "toolBar", tr("Tools"));
    bar->setMovable(false);
    const auto add = [bar](Qt::ToolButtonStyle style, std::initializer_list<QAction *> actions) {
        for (QAction *action : actions) {
            QToolButton *button = actionButton(action, "toolBar", style);
            button->setIconSize(bar->iconSize());
            button->setMinimumSize(30, 28);
            bar->addWidget(button);
        }
    };
    const auto addStretch = [bar] {
        auto *space = new QWidget;
        space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        bar->addWidget(space);
    };
    // Edit has no use while editing, but its button says which view this is.
    auto *editing = new QAction(m_browse->edit->icon(), m_browse->edit->iconText(), bar);
    editing->setObjectName(m_browse->edit->objectName());
    editing->setToolTip(m_browse->edit->toolTip());
    editing->setCheckable(true);
    editing->setChecked(true);
    connect(m_browse->edit, &QAction::toggled, editing, &QAction::setChecked);
    connect(editing, &QAction::triggered, this,
            [=, this] { editing->setChecked(true), m_workspace->setBrowsing(false); });
    add(Qt::ToolButtonTextBesideIcon, {m_browse->browse, editing});
    bar->addSeparator();
    add(Qt::ToolButtonTextBesideIcon, {m_file->open, m_file->exportPictures});
    bar->addSeparator();
    add(Qt::ToolButtonIconOnly, {m_edit->undo, m_edit->redo});
    const qsizetype firstForEditing = bar->actions().size();
    bar->addSeparator();
    add(Qt::ToolButtonTextBesideIcon, {m_view->crop});
    add(Qt::ToolButtonIconOnly, {m_view->straighten, m_view->perspective});
    for (QMenu *menu : {m_retouch->retouchMenu(), m_retouch->maskMenu(), m_layers->menu()}) {
        // The button gets an action of its own, since one with a menu would block while that is open.
        auto *action = new QAction(menu->icon(), menu->title().remove(u'&'), bar);
        action->setObjectName(menu->objectName().chopped(4));
        const auto follow = [=] { action->setEnabled(menu->menuAction()->isEnabled()); };
        connect(menu->menuAction(), &QAction::enabledChanged, action, follow);
        follow();
        add(Qt::ToolButtonTextBesideIcon, {action});
        const QWidget *button = bar->widgetForAction(bar->actions().constLast());
        connect(action, &QAction::triggered, menu,
                [=] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
    }
    addStretch();
    add(Qt::ToolButtonTextBesideIcon, {m_view->after, m_view->split, m_view->sideBySide, m_view->difference});
    add(Qt::ToolButtonIconOnly, {m_view->pin});
    addStretch();
    add(Qt::ToolButtonIconOnly, {m_view->zoomOut, m_view->zoomIn});
    add(Qt::ToolButtonTextOnly, {m_view->fit, m_view->actualSize});
    dropLabelsWhenNarrow(bar);
    m_switch->addEditTools(bar->actions().mid(firstForEditing));

    addToolBarBreak();
    m_optionsRow = named(addToolBar(tr("Tool options")), "toolOptionsRow", tr("Tool options"));
    m_optionsRow->setMovable(false);
    m_optionsRow->toggleViewAction()->setVisible(false);
    m_optionsHolder = new QWidget;
    m_optionsHolder->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    column(m_optionsHolder);
    m_optionsRow->addWidget(m_optionsHolder);
    connect(m_canvas->tools(), &CanvasTools::modeChanged, this, &MainWindow::placeToolOptions);
}

void MainWindow::separateViews()
{
    QList<QAction *> editing{m_file->save,
                             m_file->copyPicture,
                             m_edit->saveRecipe,
                             m_edit->applyRecipe,
                             m_edit->savePreset,
                             m_edit->revert,
                             m_versions->menu()->menuAction()};
    for (const char *name : {"filtersMenu", "stepMenu", "pluginsMenu", "viewMenu", "windowMenu"})
        editing += findChild<QMenu *>(name)->actions();
    for (QAction *shared :
         {m_view->zoomIn, m_view->zoomOut, m_view->fit, m_view->actualSize, m_view->lightTheme, m_view->fullScreen,
          findChild<QAction *>("focusPicture"), m_plugins->install, m_plugins->manage})
        editing.removeAll(shared);
    m_switch->addEditActions(editing);
    m_switch->addBrowseActions(m_browse->onlyInBrowse() << m_rating->pick);
    connect(m_browse, &BrowseCommands::bareChanged, m_switch, &ViewSwitch::setBare);
    connect(m_workspace, &Workspace::browsingChanged, this, &MainWindow::followView);
    connect(m_view, &ViewCommands::browseZoomed, m_browsePage, &BrowsePage::zoom);
    connect(m_view, &ViewCommands::browseZoomSet, m_browsePage->loupe(), &Loupe::setZoom);
}

void MainWindow::followView()
{
    const bool browsing = m_workspace->isBrowsing();
    if (browsing)
        m_canvas->tools()->finish();
    else if (m_browsePage->view() != BrowsePage::View::Grid)
        m_browsePage->setView(BrowsePage::View::Grid);
    const bool changes = browsing != m_center->isHidden();
    // The window would grow if the parts of both showed at once.
    (browsing ? static_cast<QWidget *>(m_center) : m_browsePage)->hide();
    m_switch->setBrowsing(browsing);
    (browsing ? static_cast<QWidget *>(m_browsePage) : m_center)->show();
    followPicture();
    followFilmstrip();
    if (changes)
        browsing ? m_browsePage->focusPhotos() : m_center->currentWidget()->setFocus();
}

bool MainWindow::isNarrow() const
{
    return width() < 1200;
}

// The options belong above the picture, but in a narrow window they need its whole width.
void MainWindow::placeToolOptions()
{
    const bool shown = m_canvas->tools()->mode() != CanvasTools::Mode::Handles;
    if (QWidget *home = isNarrow() ? m_optionsHolder : centralWidget(); m_toolOptions->parentWidget() != home) {
        auto *layout = static_cast<QBoxLayout *>(home->layout());
        layout->insertWidget(layout->indexOf(m_center), m_toolOptions);
        m_toolOptions->setVisible(shown);
    }
    m_optionsRow->setVisible(shown && isNarrow());
}

void MainWindow::resizeEvent(QResizeEvent *event)
{
    QMainWindow::resizeEvent(event);
    placeToolOptions();
}

void MainWindow::connectWorkspace()
{
    Previewer *previewer = m_canvas->previewer();
    connect(m_workspace, &Workspace::opened, this, &MainWindow::followPicture);
    connect(m_workspace, &Workspace::renamed, this, &MainWindow::followPicture);
    connect(m_workspace, &Workspace::message, m_messages, &MessageBar::post);
    connect(m_workspace, &Workspace::withdrawn, m_messages, &MessageBar::withdraw);
    connect(m_workspace, &Workspace::deviceChanged, previewer, &Previewer::setDevice);
    connect(previewer, &Previewer::devicesChanged, this,
            [this, previewer] { m_workspace->adviseOfDriver(missingDriverAdvice(previewer->devices())); });

    const auto followCanvas = [this, previewer] {
        m_workspace->setCanvasBusy(!m_workspace->document()->isEmpty() && !previewer->isUpToDate()
                                   && !previewer->error());
    };
    connect(m_workspace, &Workspace::opened, this, followCanvas);
    connect(m_workspace->document(), &Document::renderableChanged, this, followCanvas);
    connect(m_workspace->document(), &Document::trialChanged, this, followCanvas);
    connect(m_canvas, &Canvas::zoomChanged, this, followCanvas);
    connect(previewer, &Previewer::frameArrived, this, followCanvas);
    connect(previewer, &Previewer::upToDate, this, followCanvas);
    connect(previewer, &Previewer::errorChanged, this, followCanvas);
}

void MainWindow::arrangeDocks()
{
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    for (const auto &[dock, area] :
         {std::pair(m_filterDock, Qt::LeftDockWidgetArea), std::pair(m_historyDock, Qt::LeftDockWidgetArea),
          std::pair(m_histogramDock, Qt::RightDockWidgetArea), std::pair(m_stepsDock, Qt::RightDockWidgetArea),
          std::pair(m_filmstripDock, Qt::BottomDockWidgetArea), std::pair(m_deviceDock, Qt::BottomDockWidgetArea)}) {
        addDockWidget(area, dock, Qt::Vertical);
        dock->setFloating(false);
        dock->setVisible(dock != m_deviceDock);
    }
    addDockWidget(Qt::LeftDockWidgetArea, m_workshopDock);
    m_workshopDock->setFloating(false);
    tabifyDockWidget(m_filterDock, m_historyDock);
    tabifyDockWidget(m_historyDock, m_workshopDock);
    m_filterDock->raise();
    resizeSideDocks();
}

void MainWindow::showEvent(QShowEvent *event)
{
    // Only now is the window's size final.
    if (!std::exchange(m_hasPanelSizes, true))
        resizeSideDocks();
    QMainWindow::showEvent(event);
}

void MainWindow::resizeSideDocks()
{
    const auto widthOf = [this](const QWidget *panel) {
        return isNarrow() ? panel->minimumWidth() : panel->sizeHint().width();
    };
    resizeDocks({m_filterDock, m_stepsDock}, {widthOf(m_filterPanel), widthOf(m_steps)}, Qt::Horizontal);
}

void MainWindow::followPicture()
{
    const bool empty = m_workspace->document()->isEmpty();
    setWindowTitle(empty || m_workspace->isBrowsing() ? tr("Pixkiln") : tr("%1 – Pixkiln").arg(m_workspace->title()));
    const bool wasEmpty = m_center->currentWidget() != m_canvas;
    m_center->setCurrentIndex(empty ? 0 : 1);
    if (wasEmpty && !m_workspace->isBrowsing())
        m_center->currentWidget()->setFocus();
}

void MainWindow::followFilmstrip()
{
    m_filmstripDock->setVisible(!m_workspace->isBrowsing() && m_workspace->folder()->allPaths().size() > 1
                                && !m_workspace->settings()->value(Settings::Key::FilmstripHidden).toBool());
}

void MainWindow::childEvent(QChildEvent *event)
{
    // QMainWindow creates tab bars itself for tabbed docks, so they are named here.
    if (auto *tabs = event->polished() ? qobject_cast<QTabBar *>(event->child()) : nullptr)
        named(tabs, "panelTabs", tr("Panels"));
    QMainWindow::childEvent(event);
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    if (m_workspace->exporter()->isBusy()
        && !m_prompts->confirm(this, tr("Quit before the export is done?"),
                               tr("The files that are finished stay. The others will not be written."), tr("Quit")))
        return event->ignore();
    if (!m_workshopDock->isHidden() && !m_workshopDock->close())
        return event->ignore();
    m_workspace->save();
    // The window and its docks are remembered as they are for editing.
    m_browsePage->setView(BrowsePage::View::Grid);
    m_switch->setBrowsing(false);
    m_workspace->settings()->setValue(Settings::Key::Geometry, saveGeometry());
    m_workspace->settings()->setValue(Settings::Key::Panels, saveState(arrangementVersion));
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    // Never a move, which would tell the sender to delete its file.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(FileCommands::canOpen(*event->mimeData()));
    m_layerTarget->setGeometry(m_canvas->rect().adjusted(20, m_canvas->height() * 2 / 3, -20, -20));
    m_layerTarget->setVisible(!m_workspace->isBrowsing() && m_layers->canAdd(*event->mimeData()));
}

void MainWindow::dragLeaveEvent(QDragLeaveEvent *)
{
    m_layerTarget->hide();
}

void MainWindow::dropEvent(QDropEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    const bool isLayer = m_layerTarget->isVisible()
                         && m_layerTarget->rect().contains(m_layerTarget->mapFrom(this, event->position().toPoint()));
    m_layerTarget->hide();
    isLayer ? m_layers->addData(*event->mimeData()) : m_file->openData(*event->mimeData());
}

} // namespace pixkiln
