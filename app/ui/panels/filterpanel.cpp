#include "ui/panels/filterpanel.h"

#include "editor/plugins/filterlistmodel.h"
#include "ui/panels/filtertile.h"
#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QScrollBar>

namespace pixkiln {

FilterPanel::FilterPanel(FilterListModel *model, QWidget *parent)
    : QWidget(parent), m_model(model),
      m_search(named(new QLineEdit, "library.search", tr("Search filters, tools and commands"))),
      m_category(named(new QComboBox, "library.category", tr("Category"))),
      m_view(named(new QListView, "library.list", tr("Filters and looks"))), m_nothing(quietLabel())
{
    m_search->setPlaceholderText(
        tr("Search (%1)").arg(QKeySequence(Qt::CTRL | Qt::Key_K).toString(QKeySequence::NativeText)));
    m_search->addAction(lineIcon("search"), QLineEdit::LeadingPosition);
    m_search->setClearButtonEnabled(true);
    m_search->setMinimumHeight(28);
    m_search->installEventFilter(this);
    m_category->setMaxVisibleItems(20);
    m_category->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);

    m_view->setModel(model);
    m_view->setItemDelegate(new FilterTileDelegate(model, m_view));
    m_view->setFlow(QListView::LeftToRight);
    m_view->setWrapping(true);
    m_view->setResizeMode(QListView::Adjust);
    m_view->setVerticalScrollMode(QListView::ScrollPerPixel);
    m_view->verticalScrollBar()->setSingleStep(28);
    m_view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_view->setSelectionMode(QListView::NoSelection);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    m_view->viewport()->setBackgroundRole(QPalette::Window);
    m_view->viewport()->setAttribute(Qt::WA_Hover);
    m_view->viewport()->installEventFilter(this);
    m_view->installEventFilter(this);
    m_nothing->setWordWrap(true);
    m_nothing->setContentsMargins(4, 8, 10, 0);

    QBoxLayout *top = column(nullptr, {4, 0, 10, 0}, 6);
    top->addWidget(m_search);
    top->addWidget(m_category);
    QBoxLayout *layout = column(this, {6, 0, 0, 0}, 6);
    layout->addLayout(top);
    layout->addWidget(m_nothing);
    layout->addWidget(m_view, 1);
    setMinimumWidth(172);

    connect(m_search, &QLineEdit::textChanged, this, [this](const QString &query) {
        const bool searching = !query.trimmed().isEmpty();
        if (!std::exchange(m_isSearching, searching) && searching)
            Q_EMIT searchStarted();
        m_model->setQuery(query);
        m_category->setEnabled(!searching);
        m_view->scrollToTop();
    });
    connect(m_category, &QComboBox::currentIndexChanged, this, [this] {
        m_model->setCategory(m_category->currentData().toString());
        m_view->scrollToTop();
    });
    connect(model, &FilterListModel::categoriesChanged, this, &FilterPanel::listCategories);
    connect(model, &FilterListModel::modelReset, this, &FilterPanel::showResults);
    connect(m_view, &QWidget::customContextMenuRequested, this, &FilterPanel::showMenu);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex &current) {
        if (m_view->hasFocus() && QGuiApplication::mouseButtons() == Qt::NoButton)
            pointAt(current);
    });
    // Debounce, since the pointer passes over many entries on its way to one.
    m_restTimer.setSingleShot(true);
    m_restTimer.setInterval(120);
    m_restTimer.callOnTimeout(this, [this] { Q_EMIT pointedAt(m_model->entry(m_pointedAt)); });
    listCategories();
    showResults();
}

void FilterPanel::focusSearch()
{
    m_search->setFocus(Qt::ShortcutFocusReason);
    m_search->selectAll();
}

void FilterPanel::listCategories()
{
    const QString chosen = m_category->currentData().toString();
    {
        const QSignalBlocker blocker(m_category);
        m_category->clear();
        m_category->addItem(tr("All filters and looks"));
        for (const QString &category : m_model->categories())
            m_category->addItem(category, category);
        m_category->setCurrentIndex(std::max(0, m_category->findData(chosen)));
    }
    m_model->setCategory(m_category->currentData().toString());
}

void FilterPanel::showResults()
{
    m_restTimer.start();
    m_nothing->setText(m_isSearching ? tr("Nothing matches. Try a word for the effect, such as “sharpen” or “warm”.")
                                     : tr("Click the star on a thumbnail to keep it here."));
    m_nothing->setVisible(m_model->rowCount() == 0);
    // The result that Enter will choose is marked, though the focus stays in the search field.
    m_view->setSelectionMode(m_isSearching ? QListView::SingleSelection : QListView::NoSelection);
    if (m_isSearching)
        m_view->setCurrentIndex(m_model->index(0));
}

void FilterPanel::pointAt(const QModelIndex &index)
{
    if (std::exchange(m_pointedAt, index) != index)
        m_restTimer.start();
}

void FilterPanel::choose(const QModelIndex &index, bool onTop)
{
    if (const FilterListEntry *entry = m_model->entry(index)) {
        const FilterListEntry copy = *entry;
        m_search->clear();
        m_restTimer.stop();
        Q_EMIT pointedAt(nullptr);
        Q_EMIT chosen(copy, onTop);
    }
}

void FilterPanel::showMenu(const QPoint &place)
{
    const QModelIndex index = m_view->indexAt(place).isValid() ? m_view->indexAt(place) : m_view->currentIndex();
    const FilterListEntry *entry = m_model->entry(index);
    if (!entry || entry->isCommand())
        return;
    auto *menu = named(new QMenu(this), "library.menu", entry->name);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const bool favorite = index.data(FilterListModel::FavoriteRole).toBool();
    menu->addAction(tr("Add to the edit"), this, [this, index] { choose(index, true); })->setObjectName("add");
    menu->addAction(favorite ? tr("Remove from favorites") : tr("Add to favorites"), this,
                    [this, index, favorite] { m_model->setData(index, !favorite, FilterListModel::FavoriteRole); })
        ->setObjectName("favorite");
    if (entry->isUserPreset) {
        menu->addAction(tr("Delete preset…"), this, [this, name = entry->name] { Q_EMIT deleteRequested(name); })
            ->setObjectName("delete");
    }
    menu->popup(m_view->viewport()->mapToGlobal(place));
}

bool FilterPanel::eventFilter(QObject *watched, QEvent *event)
{
    if (watched == m_view->viewport())
        return viewportEvent(*event);
    if (event->type() == QEvent::FocusOut && !m_view->underMouse())
        pointAt({});
    return event->type() == QEvent::KeyPress && keyPress(watched, *static_cast<QKeyEvent *>(event));
}

bool FilterPanel::viewportEvent(const QEvent &event)
{
    if (event.type() == QEvent::HoverMove || event.type() == QEvent::HoverEnter)
        pointAt(m_view->indexAt(static_cast<const QHoverEvent &>(event).position().toPoint()));
    else if (event.type() == QEvent::Leave || event.type() == QEvent::Wheel || event.type() == QEvent::Hide)
        pointAt({});

    // Act on the press and ignore the double-click event, so that a double-click adds one step, not two.
    const auto *mouse = event.type() == QEvent::MouseButtonPress ? static_cast<const QMouseEvent *>(&event) : nullptr;
    if (!mouse || mouse->button() != Qt::LeftButton)
        return event.type() == QEvent::MouseButtonDblClick;
    const QModelIndex index = m_view->indexAt(mouse->pos());
    m_pointedAt = index;
    const FilterListEntry *entry = m_model->entry(index);
    if (entry && !entry->isCommand() && FilterTileDelegate::starRect(m_view->visualRect(index)).contains(mouse->pos()))
        m_model->setData(index, !index.data(FilterListModel::FavoriteRole).toBool(), FilterListModel::FavoriteRole);
    else
        choose(index, mouse->modifiers().testFlag(Qt::ShiftModifier));
    return true;
}

bool FilterPanel::keyPress(const QObject *watched, const QKeyEvent &event)
{
    const int key = event.key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        if (watched == m_view || !m_search->text().isEmpty())
            choose(m_view->currentIndex(), event.modifiers().testFlag(Qt::ShiftModifier));
        return true;
    }
    if (watched != m_search)
        return false;
    if (key == Qt::Key_Escape) {
        m_search->clear();
        Q_EMIT searchCanceled();
    } else if (key == Qt::Key_Down && m_search->text().isEmpty()) {
        m_view->setFocus(Qt::TabFocusReason);
    } else if (key == Qt::Key_Down || key == Qt::Key_Up) {
        const QModelIndex next = m_model->index(m_view->currentIndex().row() + (key == Qt::Key_Down ? 1 : -1));
        if (next.isValid())
            m_view->setCurrentIndex(next);
        pointAt(m_view->currentIndex());
    } else {
        return false;
    }
    return true;
}

} // namespace pixkiln
