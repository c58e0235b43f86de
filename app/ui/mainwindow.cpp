#include "ui/mainwindow.h"

#include "editor/preview/previewer.h"
#include "editor/workshop/workshop.h"
#include "editor/workspace.h"
#include "ui/browse/browsepage.h"
#include "ui/browse/loupe.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/commands/windowcommands.h"
#include "ui/panels/messagebar.h"
#include "ui/prompts/prompts.h"
#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"
#include "ui/window/accessibility.h"
#include "ui/window/bars.h"
#include "ui/window/centerarea.h"
#include "ui/window/fieldshortcuts.h"
#include "ui/window/panels.h"
#include "ui/window/viewswitch.h"

#include <QDropEvent>
#include <QScreen>
#include <QTabBar>

namespace pixkiln {

MainWindow::MainWindow(Workspace *workspace, Previewer *previewer, Prompts *prompts) : m_workspace(workspace)
{
    installAccessibility();
    named(this, "window", tr("Pixkiln"));
    setWindowIcon(lineIcon("pixkiln"));
    prompts->serve(*this);
    setAcceptDrops(true);
    setAnimated(false);
    new FieldShortcuts(this);

    m_canvas = new Canvas(workspace->document(), previewer);
    m_messages = new MessageBar;
    m_commands = std::make_unique<WindowCommands>(CommandContext{this, workspace, m_canvas, m_messages, prompts});
    m_center = new CenterArea(*m_commands);
    setCentralWidget(m_center);
    m_panels = new Panels(this, *m_commands);
    m_switch = new ViewSwitch(this);
    addMenus(this, *m_commands, m_panels, m_center, m_switch);
    pixkiln::addToolBar(this, *m_commands, m_switch);
    connect(m_commands->browse, &BrowseCommands::bareChanged, m_switch, &ViewSwitch::setBare);
    connectWorkspace();

    if (!restoreGeometry(workspace->settings()->value(Settings::Key::Geometry).toByteArray()))
        resize(QSize(1500, 940).boundedTo(screen()->availableSize() - QSize(8, 36)));
    m_panels->restore();
    followView();
    workspace->offerDrafts();
}

MainWindow::~MainWindow() = default;

void MainWindow::takePlugins(const QStringList &paths)
{
    m_commands->plugins->take(paths);
}

const Workshop &MainWindow::workshop() const
{
    return *m_commands->workshop->workshop();
}

bool MainWindow::isChanging() const
{
    Loupe *loupe = m_commands->browsePage->loupe();
    return m_workspace->isChanging() || m_commands->view->isReading() || m_commands->layers->isBusy()
           || (loupe->isVisible() && !loupe->isComplete()) || workshop().state() == Workshop::State::Building;
}

void MainWindow::connectWorkspace()
{
    Previewer *previewer = m_canvas->previewer();
    connect(m_workspace, &Workspace::browsingChanged, this, &MainWindow::followView);
    connect(m_workspace, &Workspace::opened, this, &MainWindow::followTitle);
    connect(m_workspace, &Workspace::renamed, this, &MainWindow::followTitle);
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

void MainWindow::followView()
{
    const bool browsing = m_workspace->isBrowsing();
    if (browsing)
        m_canvas->tools()->finish();
    else if (m_commands->browsePage->view() != BrowsePage::View::Grid)
        m_commands->browsePage->setView(BrowsePage::View::Grid);
    m_center->setBrowsing(browsing, [&] { m_switch->setBrowsing(browsing); });
    m_panels->followFilmstrip();
    followTitle();
}

void MainWindow::followTitle()
{
    const bool showsPicture = !m_workspace->document()->isEmpty() && !m_workspace->isBrowsing();
    setWindowTitle(showsPicture ? tr("%1 – Pixkiln").arg(m_workspace->title()) : tr("Pixkiln"));
}

void MainWindow::showEvent(QShowEvent *event)
{
    m_panels->settle();
    QMainWindow::showEvent(event);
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
        && !m_commands->prompts->confirm(this, tr("Quit before the export is done?"),
                                         tr("The files that are finished stay. The others will not be written."),
                                         tr("Quit")))
        return event->ignore();
    if (m_workspace->merger()->isBusy()
        && !m_commands->prompts->confirm(this, tr("Quit before the merge is done?"),
                                         tr("Its picture will not be written."), tr("Quit")))
        return event->ignore();
    m_workspace->finishSaving();
    if (const QStringList unsaved = m_workspace->unsavedPictures();
        !unsaved.isEmpty() && !m_commands->prompts->confirmQuitUnsaved(this, unsaved))
        return event->ignore();
    if (!m_panels->closeWorkshop())
        return event->ignore();
    m_workspace->save();
    // The window and its docks are remembered as they are for editing.
    m_commands->browsePage->setView(BrowsePage::View::Grid);
    m_switch->setBrowsing(false);
    m_workspace->settings()->setValue(Settings::Key::Geometry, saveGeometry());
    m_panels->save();
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    // Never a move, which would tell the sender to delete its file.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(FileCommands::canOpen(*event->mimeData()));
    m_center->offerLayer(event->mimeData());
}

void MainWindow::dragLeaveEvent(QDragLeaveEvent *)
{
    m_center->offerLayer(nullptr);
}

void MainWindow::dropEvent(QDropEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    const bool isLayer = m_center->takesLayerAt(event->position().toPoint());
    m_center->offerLayer(nullptr);
    isLayer ? m_commands->layers->addData(*event->mimeData()) : m_commands->file->openData(*event->mimeData());
}

} // namespace pixkiln
