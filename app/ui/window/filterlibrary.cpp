#include "ui/window/filterlibrary.h"

#include "color/qimagebridge.h"
#include "editor/plugins/filterlistmodel.h"
#include "editor/preview/previewer.h"
#include "editor/workspace.h"
#include "ui/canvas/canvas.h"
#include "ui/panels/filterpanel.h"
#include "ui/theme/widgets.h"
#include "ui/window/commandsearch.h"

#include <QMenuBar>

namespace pixkiln {

FilterLibrary::FilterLibrary(const WindowCommands &commands, QObject *parent)
    : QObject(parent), m_commands(commands),
      m_model(new FilterListModel(commands.workspace->plugins()->sorted(), commands.workspace->presets(),
                                  commands.workspace->settings(), commands.workspace->thumbnailer(), this)),
      m_panel(new FilterPanel(m_model))
{
    Plugins *plugins = commands.workspace->plugins();
    connect(plugins, &Plugins::changed, this, [this, plugins] { m_model->setFilters(plugins->sorted()); });
    connect(m_panel, &FilterPanel::pointedAt, commands.edit, &EditCommands::preview);
    connect(m_panel, &FilterPanel::deleteRequested, commands.edit, &EditCommands::deletePreset);
    connect(m_panel, &FilterPanel::chosen, this, &FilterLibrary::choose);
    connect(m_panel, &FilterPanel::searchCanceled, this, [this] { m_commands.canvas->setFocus(); });
    connect(m_panel, &FilterPanel::searchStarted, this,
            [this] { m_model->setCommands(commandsIn(*m_commands.window->findChild<QMenuBar *>())); });
    followThumbnails();
    findPlaceholder();
}

void FilterLibrary::followThumbnails()
{
    FilterThumbnails *thumbnails = m_model->thumbnails();
    const Document *document = m_commands.workspace->document();
    const auto edit = [this, document] {
        return m_commands.view->thumbnails->isChecked() ? document->request() : RenderRequest();
    };
    const auto reset = [=] { thumbnails->reset(edit()); };
    const auto followDisplay = [=, this] {
        thumbnails->setDisplayProfile(m_commands.canvas->previewer()->displayProfile());
    };
    connect(m_commands.workspace, &Workspace::opened, this, reset);
    connect(m_commands.view->thumbnails, &QAction::triggered, this, reset);
    connect(m_commands.view, &ViewCommands::displayProfileChanged, this, followDisplay);
    // Repainting the list at each move of a slider would slow the slider down.
    m_settling.setSingleShot(true);
    m_settling.setInterval(300);
    m_settling.callOnTimeout(this, [=, this] { thumbnails->setEdit(edit(), m_commands.edit->triedLook()); });
    connect(document, &Document::renderableChanged, &m_settling, qOverload<>(&QTimer::start));
    followDisplay();
    reset();
}

/// For a raw or HDR photo, the tiles start with whatever the canvas shows first: the camera's JPEG, or else a frame.
void FilterLibrary::findPlaceholder()
{
    Workspace *workspace = m_commands.workspace;
    const Previewer *previewer = m_commands.canvas->previewer();
    const auto offer = [this](const QImage &picture) {
        FilterThumbnails *thumbnails = m_model->thumbnails();
        if (m_commands.view->thumbnails->isChecked() && thumbnails->placeholder().isNull() && !picture.isNull())
            thumbnails->setPlaceholder(picture);
    };
    connect(workspace, &Workspace::previewRead, this, [=, this](const QImage &preview) {
        m_cameraJpeg = {workspace->wantedPath(), preview};
        offer(preview);
    });
    connect(workspace, &Workspace::openingChanged, this, [=, this] {
        if (workspace->isOpening())
            return;
        const auto [path, preview] = std::exchange(m_cameraJpeg, {});
        if (workspace->document()->isEmpty())
            m_model->thumbnails()->reset({});
        else if (path == workspace->path())
            offer(preview);
    });
    connect(previewer, &Previewer::frameArrived, this, [=, this](PreviewSlot slot) {
        const Frame &frame = previewer->frame(slot);
        if ((slot == PreviewSlot::After || slot == PreviewSlot::Overview) && frame.isWhole()
            && m_model->thumbnails()->placeholder().isNull() && !frame.rendering.image.isNull()
            && frame.request.source.id() == workspace->document()->source().id())
            offer(toQImage(frame.rendering.image).copy());
    });
}

void FilterLibrary::choose(const FilterListEntry &entry, bool onTop)
{
    if (entry.isCommand()) {
        m_commands.canvas->setFocus();
        return runCommand(*m_commands.window->findChild<QMenuBar *>(), entry);
    }
    m_commands.edit->add(entry, onTop);
    Q_EMIT stepAdded();
}

void FilterLibrary::listIn(QMenu *menu)
{
    menu->addSeparator();
    const auto enable = [this] {
        for (const QMenu *category : std::as_const(m_categories))
            category->menuAction()->setEnabled(!m_commands.workspace->isBrowsing()
                                               && !m_commands.workspace->document()->isEmpty());
    };
    const auto fill = [=, this] {
        fillMenu(menu);
        enable();
    };
    connect(m_model, &FilterListModel::categoriesChanged, this, fill);
    connect(m_commands.workspace, &Workspace::opened, this, enable);
    connect(m_commands.workspace, &Workspace::browsingChanged, this, enable);
    fill();
}

void FilterLibrary::fillMenu(QMenu *menu)
{
    qDeleteAll(std::exchange(m_categories, {}));
    // The first category is Favorites, which would repeat entries of the others.
    for (const QString &category : m_model->categories().mid(1)) {
        const bool isTaken = std::ranges::count(menu->actions(), category, &QAction::iconText) > 0;
        const QString title = isTaken ? tr("%1 filters").arg(category) : category;
        QMenu *submenu = named(menu->addMenu(plainMenuText(title)), "category/" + category, title);
        submenu->setToolTipsVisible(true);
        for (const FilterListEntry &entry : m_model->entriesOf(category)) {
            QAction *action = submenu->addAction(plainMenuText(entry.name), this, [=, this] { choose(entry, false); });
            action->setObjectName(entry.key);
            action->setToolTip(plainToolTip(entry.description));
        }
        m_categories.append(submenu);
    }
}

} // namespace pixkiln
