#include "ui/browse/browsepage.h"

#include "editor/workspace.h"
#include "ui/browse/annotationpanel.h"
#include "ui/browse/foldertree.h"
#include "ui/browse/loupe.h"
#include "ui/browse/photolist.h"
#include "ui/browse/querybar.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QSlider>
#include <QSplitter>
#include <QStackedWidget>

#include <cmath>

namespace pixkiln {

BrowsePage::BrowsePage(Workspace *workspace, RatingCommands *rating, QWidget *parent)
    : QWidget(parent), m_workspace(workspace), m_folders(new FolderTree(workspace)),
      m_query(new QueryBar(workspace->folder())), m_grid(new PhotoGrid(workspace->folder())),
      m_loupe(new Loupe(workspace->folder())), m_annotations(new AnnotationPanel(workspace, rating)),
      m_photos(new QStackedWidget), m_bar(new QWidget),
      m_size(named(new QSlider(Qt::Horizontal), "browse.size", tr("Size of the thumbnails")))
{
    m_photos->addWidget(m_grid);
    m_photos->addWidget(m_loupe);
    FolderModel *folder = workspace->folder();
    QLabel *summary = named(quietLabel(), "browse.summary", tr("Place in the folder"));
    summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    summary->setAlignment(Qt::AlignCenter);
    connect(folder, &FolderModel::selectionChanged, summary, [=] { summary->setText(folder->summary()); });
    QBoxLayout *bar = row(m_bar, {6, 2, 10, 2}, 2);
    bar->addWidget(summary, 1);
    bar->addWidget(m_size);

    auto *middle = new QWidget;
    QBoxLayout *rows = column(middle);
    rows->addWidget(m_query);
    rows->addWidget(m_photos, 1);
    rows->addWidget(m_bar);
    auto *splitter = new QSplitter;
    for (QWidget *part : std::initializer_list<QWidget *>{m_folders, middle, m_annotations})
        splitter->addWidget(part);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({200, 600, 230});
    column(this)->addWidget(splitter);

    m_size->setRange(100, 500);
    m_size->setPageStep(40);
    m_size->setFixedWidth(110);
    m_size->setToolTip(m_size->accessibleName());
    const QVariant saved = workspace->settings()->value(Settings::Key::TileWidth);
    m_size->setValue(saved.toInt() > 0 ? saved.toInt() : 175);
    m_grid->setTileWidth(m_size->value());
    connect(m_size, &QSlider::valueChanged, this, [this](int width) {
        m_grid->setTileWidth(width);
        m_workspace->settings()->setValue(Settings::Key::TileWidth, width);
    });
    connect(m_grid, &QAbstractItemView::activated, this, [this] { setView(View::Loupe); });
    connect(m_query, &QueryBar::finished, this, &BrowsePage::focusPhotos);
    connect(m_annotations, &AnnotationPanel::finished, this, &BrowsePage::focusPhotos);
}

void BrowsePage::addTool(QWidget *button)
{
    auto *bar = static_cast<QBoxLayout *>(m_bar->layout());
    bar->insertWidget(bar->count() - 2, button);
}

QWidget *BrowsePage::photoArea() const
{
    return m_photos;
}

QStringList BrowsePage::photosToCompare() const
{
    FolderModel *folder = m_workspace->folder();
    if (QStringList selected = folder->selectedPaths(); selected.size() > 1 || folder->currentPath().isEmpty())
        return selected;
    const QString current = folder->currentPath();
    if (const Burst *burst = folder->burstOf(current)) {
        const QStringList paths = burst->paths;
        if (!folder->isExpanded(*burst))
            folder->toggleBurst(current);
        return paths.mid(std::max<qsizetype>(std::min(paths.indexOf(current), paths.size() - Loupe::mostCompared), 0));
    }
    return folder->paths().mid(std::max(std::min(folder->rowOf(current), folder->rowCount() - 2), 0), 2);
}

void BrowsePage::setView(View view)
{
    const QStringList compared = view == View::Compare ? photosToCompare() : QStringList();
    if (compared.size() > Loupe::mostCompared && m_workspace->folder()->selectedPaths().size() > 1)
        Q_EMIT m_workspace->message(
            {Message::Level::Notice, "compare",
             tr("Only the first %1 of the %2 photos are compared.").arg(Loupe::mostCompared).arg(compared.size())});
    if (view != View::Grid || m_view != View::Grid)
        m_loupe->setCompared(compared);
    if (view == View::Grid)
        m_loupe->setZoom(0);
    m_view = view;
    m_workspace->folder()->pictures()->dropRequests();
    m_photos->setCurrentIndex(view != View::Grid);
    m_grid->viewport()->update();
    m_size->setEnabled(view == View::Grid);
    m_folders->setVisible(view == View::Grid);
    focusPhotos();
    Q_EMIT viewChanged();
}

void BrowsePage::setBare(bool bare)
{
    for (QWidget *part : std::initializer_list<QWidget *>{m_query, m_annotations, m_bar})
        part->setVisible(!bare);
}

void BrowsePage::zoom(int steps)
{
    if (m_view == View::Grid)
        m_size->setValue(m_size->value() + steps * m_size->pageStep());
    else
        m_loupe->zoomBy(std::pow(1.5, steps));
}

void BrowsePage::focusFolders()
{
    setView(View::Grid);
    m_folders->setFocus();
}

void BrowsePage::focusPhotos()
{
    m_photos->currentWidget()->setFocus();
}

void BrowsePage::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        m_photos->currentWidget()->hasFocus() ? setView(View::Grid) : focusPhotos();
    else
        QWidget::keyPressEvent(event);
}

} // namespace pixkiln
