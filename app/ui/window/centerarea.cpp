#include "ui/window/centerarea.h"

#include "editor/workspace.h"
#include "ui/browse/browsepage.h"
#include "ui/canvas/canvas.h"
#include "ui/controls/tooloptionsbar.h"
#include "ui/panels/messagebar.h"
#include "ui/panels/openingpreview.h"
#include "ui/panels/shootingoverlay.h"
#include "ui/panels/welcomepage.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QEvent>
#include <QStackedWidget>

namespace pixkiln {

CenterArea::CenterArea(const WindowCommands &commands)
    : QWidget(commands.window), m_commands(commands), m_editing(new QWidget),
      m_strip(named(quietLabel(), "canvas.title", tr("Name of the picture"))), m_pages(new QStackedWidget),
      m_layerTarget(
          named(plainLabel(tr("Drop here to add it as a layer")), "canvas.layerTarget", tr("Add as a layer"))),
      m_toolOptions(new ToolOptionsBar(commands.canvas, commands.window))
{
    Workspace *workspace = commands.workspace;
    m_pages->addWidget(new WelcomePage(workspace, commands.file));
    m_pages->addWidget(commands.canvas);
    new OpeningPreview(workspace, commands.canvas->previewer(), m_pages);
    addShootingOverlay(workspace, commands.browse->shootingData, commands.canvas);
    m_layerTarget->setParent(commands.canvas);
    m_layerTarget->setAlignment(Qt::AlignCenter);
    m_layerTarget->setStyleSheet(
        "color: white; background: rgba(0, 0, 0, 170); border: 2px dashed white; border-radius: 8px");
    m_layerTarget->hide();
    m_strip->setAlignment(Qt::AlignHCenter | Qt::AlignBottom);
    m_strip->setBackgroundRole(QPalette::Dark);
    m_strip->setAutoFillBackground(true);
    m_strip->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_strip->setFixedHeight(std::max(fontMetrics().height() + 19, 34));

    QBoxLayout *editing = column(m_editing);
    editing->addWidget(m_strip);
    editing->addWidget(m_pages, 1);
    QBoxLayout *layout = column(this);
    layout->addWidget(m_editing);
    layout->addWidget(commands.browsePage);
    commands.messages->setParent(this);
    m_toolOptions->installEventFilter(this);
    commands.messages->installEventFilter(this);
    commands.browsePage->photoArea()->installEventFilter(this);

    connect(workspace, &Workspace::opened, this, &CenterArea::followPicture);
    connect(workspace, &Workspace::renamed, this, &CenterArea::followPicture);
}

void CenterArea::setBrowsing(bool browsing, const std::function<void()> &rearrange)
{
    const bool changes = browsing != m_editing->isHidden();
    (browsing ? m_editing : m_commands.browsePage)->hide();
    rearrange();
    (browsing ? m_commands.browsePage : m_editing)->show();
    followPicture();
    placeBars();
    if (changes)
        focusPicture();
}

void CenterArea::focusPicture()
{
    m_commands.workspace->isBrowsing() ? m_commands.browsePage->focusPhotos() : m_pages->currentWidget()->setFocus();
}

void CenterArea::followPicture()
{
    Workspace *workspace = m_commands.workspace;
    const bool wasEmpty = m_pages->currentWidget() != m_commands.canvas;
    m_strip->setText(workspace->title());
    m_pages->setCurrentIndex(workspace->document()->isEmpty() ? 0 : 1);
    if (wasEmpty && !workspace->isBrowsing())
        focusPicture();
}

void CenterArea::offerLayer(const QMimeData *data)
{
    const Canvas *canvas = m_commands.canvas;
    m_layerTarget->setGeometry(canvas->rect().adjusted(20, canvas->height() * 2 / 3, -20, -20));
    m_layerTarget->setVisible(data && !m_commands.workspace->isBrowsing() && m_commands.layers->canAdd(*data));
}

bool CenterArea::takesLayerAt(QPoint point) const
{
    return m_layerTarget->isVisible() && m_layerTarget->rect().contains(m_layerTarget->mapFrom(window(), point));
}

void CenterArea::placeBars()
{
    // Between two panels in a narrow window, the options would be squeezed. They then cover the panels' titles too.
    constexpr int optionsWidth = 720;
    const bool hasRoom = width() >= optionsWidth;
    m_toolOptions->setGeometry(hasRoom ? x() : 0, y(), hasRoom ? width() : window()->width(), m_strip->height());
    m_toolOptions->raise();

    // Browse has its own bar at the top, so messages float over the lowest photos there.
    MessageBar *messages = m_commands.messages;
    const bool browsing = m_editing->isHidden();
    const QWidget *photos = m_commands.browsePage->photoArea();
    const QRect room = browsing ? QRect(photos->mapTo(this, QPoint()), photos->size())
                                : rect().adjusted(0, m_toolOptions->isHidden() ? 0 : m_strip->height(), 0, 0);
    const int height = std::clamp(messages->heightForWidth(room.width()), 0, std::max(room.height(), 0));
    messages->setGeometry(room.x(), browsing ? room.bottom() + 1 - height : room.y(), room.width(), height);
    messages->raise();
}

bool CenterArea::event(QEvent *event)
{
    const bool result = QWidget::event(event);
    if (event->type() == QEvent::Resize || event->type() == QEvent::Move || event->type() == QEvent::Show)
        placeBars();
    return result;
}

bool CenterArea::eventFilter(QObject *watched, QEvent *event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::ShowToParent || type == QEvent::HideToParent || type == QEvent::LayoutRequest
        || (type == QEvent::Resize && watched == m_commands.browsePage->photoArea()))
        placeBars();
    return false;
}

} // namespace pixkiln
