#include "ui/window/panels.h"

#include "editor/document/stepmodel.h"
#include "editor/preview/previewer.h"
#include "editor/workspace.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/panels/dock.h"
#include "ui/panels/filmstrip.h"
#include "ui/panels/filterpanel.h"
#include "ui/panels/histogrampanel.h"
#include "ui/panels/historypanel.h"
#include "ui/panels/profilepanel.h"
#include "ui/panels/statusbar.h"
#include "ui/panels/stepspanel.h"
#include "ui/theme/buttonlabels.h"
#include "ui/theme/widgets.h"
#include "ui/window/filterlibrary.h"
#include "ui/workshop/workshopcommands.h"
#include "ui/workshop/workshopdock.h"

#include <QMainWindow>
#include <QStatusBar>
#include <QToolButton>

namespace pixkiln {

namespace {

/// Saved dock layouts of another version are ignored. Increase this when a dock is added or removed.
constexpr int arrangementVersion = 2;

} // namespace

Panels::Panels(QMainWindow *window, const WindowCommands &commands)
    : QObject(window), m_window(window), m_commands(commands), m_library(new FilterLibrary(commands, this)),
      m_stepModel(new StepModel(commands.workspace->document(), this))
{
    createFilters();
    createSteps();
    createFilmstrip();
    createWorkshop();
    createProfile();
    for (Dock *dock : {m_filterDock, m_historyDock, m_histogramDock, m_stepsDock, m_filmstripDock, m_deviceDock})
        connect(dock->toggleViewAction(), &QAction::triggered, dock, &QWidget::raise);
}

QList<QAction *> Panels::toggles() const
{
    QList<QAction *> actions;
    for (const Dock *dock : {m_filterDock, m_historyDock, m_histogramDock, m_stepsDock, m_filmstripDock, m_deviceDock})
        actions.append(dock->toggleViewAction());
    return actions;
}

void Panels::focusSearch()
{
    m_filterDock->reveal();
    m_library->panel()->focusSearch();
}

void Panels::focusControls()
{
    m_stepsDock->reveal();
    m_steps->focusControls();
}

void Panels::createFilters()
{
    m_filterDock = new Dock("library", tr("Filters"), m_library->panel(), m_window);
    connect(m_library, &FilterLibrary::stepAdded, this, [this] {
        m_stepsDock->reveal();
        if (m_commands.canvas->tools()->mode() == CanvasTools::Mode::Handles)
            m_steps->focusControls();
    });
}

void Panels::createSteps()
{
    Previewer *previewer = m_commands.canvas->previewer();
    connect(previewer, &Previewer::timed, m_stepModel, &StepModel::setTimings);
    m_steps = new StepsPanel(m_commands.canvas, m_stepModel, m_commands.step, m_commands.versions);
    m_stepsDock = new Dock("steps", tr("Steps"), m_steps, m_window);
    m_stepsDock->addTool(actionButton(m_commands.step->adjust, "steps"));
    for (const QAction *action : {m_commands.step->adjust, m_commands.step->develop})
        connect(action, &QAction::triggered, m_stepsDock, &Dock::reveal);
    m_stepsDock->addTool(actionButton(m_commands.versions->create, "steps"));
    m_stepsDock->addTool(actionButton(m_commands.edit->savePreset, "steps"));
    connect(m_commands.step->rename, &QAction::triggered, m_stepsDock, &Dock::reveal);

    m_histogramDock = new Dock("histogram", tr("Histogram"), new HistogramPanel(previewer), m_window);
    m_histogramDock->addTool(actionButton(m_commands.view->clipping, "histogram"));

    m_historyDock = new Dock("history", tr("History"), new HistoryPanel(m_commands.workspace->document()), m_window);
}

void Panels::createFilmstrip()
{
    auto *filmstrip = new Filmstrip(m_commands.workspace);
    m_filmstripDock = new Dock("filmstrip", tr("Filmstrip"), filmstrip, m_window);
    QLabel *summary = named(quietLabel(), "filmstrip.summary", tr("Place in the folder"));
    connect(m_commands.workspace->folder(), &FolderModel::selectionChanged, summary,
            [this, summary] { summary->setText(m_commands.workspace->folder()->summary()); });
    m_filmstripDock->addSubtitle(summary);
    m_filmstripDock->setAllowedAreas(Qt::TopDockWidgetArea | Qt::BottomDockWidgetArea);
    for (QAction *action : {m_commands.edit->copyEdits, m_commands.edit->pasteEdits})
        m_filmstripDock->addTool(actionButton(action, "filmstrip", Qt::ToolButtonTextBesideIcon));
    dropLabelsWhenNarrow(m_filmstripDock->titleBarWidget());
    m_filmstripDock->addTool(actionButton(m_commands.file->previous, "filmstrip"));
    m_filmstripDock->addTool(actionButton(m_commands.file->next, "filmstrip"));
    filmstrip->setContextMenuPolicy(Qt::ActionsContextMenu);
    filmstrip->addActions({m_commands.file->selectAll, m_commands.edit->pasteEdits, m_commands.file->exportPictures});

    // The filmstrip appears and disappears with the folder, so the user's preference is stored separately from its
    // visibility.
    const auto want = [this](bool wanted) {
        m_commands.workspace->settings()->setValue(Settings::Key::FilmstripHidden, !wanted);
    };
    connect(m_filmstripDock, &Dock::dismissed, this, [want] { want(false); });
    connect(m_filmstripDock->toggleViewAction(), &QAction::triggered, this, want);
    connect(m_commands.workspace->folder(), &FolderModel::modelReset, this, &Panels::followFilmstrip);
}

void Panels::followFilmstrip()
{
    Workspace *workspace = m_commands.workspace;
    m_filmstripDock->setVisible(!workspace->isBrowsing() && workspace->folder()->allPaths().size() > 1
                                && !workspace->settings()->value(Settings::Key::FilmstripHidden).toBool());
}

void Panels::createWorkshop()
{
    m_workshopDock = new WorkshopDock(m_commands.workspace, m_commands.canvas, m_commands.workshop, m_window);
    connect(m_workshopDock, &Dock::dismissed, this, [this] {
        m_window->resizeDocks({m_filterDock}, {m_library->panel()->sizeHint().width()}, Qt::Horizontal);
        m_filterDock->raise();
    });
}

bool Panels::closeWorkshop()
{
    // Browse hides the dock while its plugin stays open.
    return m_workshopDock->isHidden() ? m_commands.workshop->close() : m_workshopDock->close();
}

void Panels::createProfile()
{
    auto *panel = new ProfilePanel(m_commands.workspace, m_commands.canvas->previewer(), m_commands.messages);
    m_deviceDock = new Dock("device", tr("Device and profile"), panel, m_window);
    for (QWidget *tool : panel->tools())
        m_deviceDock->addTool(tool);
    m_deviceDock->scrollWhenSqueezed();
    dropLabelsWhenNarrow(m_deviceDock->titleBarWidget());
    QAction *toggle = m_deviceDock->toggleViewAction();
    toggle->setShortcut(Qt::Key_F12);
    // A dock opens at its least height, which for a scrolling one shows almost nothing.
    const auto makeRoom = [this](bool shown) {
        if (const int least = std::min(m_window->height() * 3 / 8, 300); shown && m_deviceDock->height() < least)
            m_window->resizeDocks({m_deviceDock}, {least}, Qt::Vertical);
    };
    connect(toggle, &QAction::toggled, this, makeRoom, Qt::QueuedConnection);
    connect(m_commands.problems, &ProblemReporter::devicesWanted, m_deviceDock, &Dock::reveal);

    auto *status = new StatusBar(m_commands.workspace, m_commands.canvas);
    m_window->statusBar()->addPermanentWidget(status, 1);
    m_window->statusBar()->setSizeGripEnabled(false);
    connect(status, &StatusBar::deviceClicked, toggle, &QAction::trigger);
    // Times show elsewhere in the window only while this panel is open.
    connect(toggle, &QAction::toggled, status, &StatusBar::setShowsTimes);
    connect(toggle, &QAction::toggled, m_stepModel, &StepModel::setShowsTimes);
}

void Panels::restore()
{
    arrange();
    const QByteArray state = m_commands.workspace->settings()->value(Settings::Key::Panels).toByteArray();
    m_hasSizes = m_window->restoreState(state, arrangementVersion);
    m_workshopDock->hide();
}

void Panels::save() const
{
    m_commands.workspace->settings()->setValue(Settings::Key::Panels, m_window->saveState(arrangementVersion));
}

void Panels::reset()
{
    m_commands.workspace->settings()->setValue(Settings::Key::FilmstripHidden, false);
    arrange();
    followFilmstrip();
}

void Panels::settle()
{
    if (!std::exchange(m_hasSizes, true))
        resizeSideDocks();
}

void Panels::arrange()
{
    m_window->setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    m_window->setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    for (const auto &[dock, area] :
         {std::pair(m_filterDock, Qt::LeftDockWidgetArea), std::pair(m_historyDock, Qt::LeftDockWidgetArea),
          std::pair(m_histogramDock, Qt::RightDockWidgetArea), std::pair(m_stepsDock, Qt::RightDockWidgetArea),
          std::pair(m_filmstripDock, Qt::BottomDockWidgetArea), std::pair(m_deviceDock, Qt::BottomDockWidgetArea)}) {
        m_window->addDockWidget(area, dock, Qt::Vertical);
        dock->setFloating(false);
        dock->setVisible(dock != m_deviceDock);
    }
    m_window->addDockWidget(Qt::LeftDockWidgetArea, m_workshopDock);
    m_workshopDock->setFloating(false);
    m_window->tabifyDockWidget(m_filterDock, m_historyDock);
    m_window->tabifyDockWidget(m_historyDock, m_workshopDock);
    m_filterDock->raise();
    resizeSideDocks();
}

void Panels::resizeSideDocks()
{
    const auto widthOf = [this](const QWidget *panel) {
        return m_window->width() < 1200 ? panel->minimumWidth() : panel->sizeHint().width();
    };
    m_window->resizeDocks({m_filterDock, m_stepsDock}, {widthOf(m_library->panel()), widthOf(m_steps)}, Qt::Horizontal);
}

} // namespace pixkiln
