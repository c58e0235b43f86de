#include "ui/panels/filmstrip.h"

#include "editor/workspace.h"
#include "ui/theme/flatstyle.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QHelpEvent>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QToolTip>

namespace pixkiln {

namespace {

constexpr QSize cellSize(94, 66);

class FrameDelegate : public QStyledItemDelegate
{
public:
    FrameDelegate(Workspace *workspace, QListView *view) : QStyledItemDelegate(view), m_workspace(workspace) {}

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &) const override { return cellSize; }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const QPalette &palette = option.palette;
        const QRect cell = option.rect.adjusted(2, 0, -1, -1);
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const bool open = index.data(FolderModel::PathRole).toString() == m_workspace->wantedPath();
        const QColor accent = palette.color(QPalette::Active, QPalette::Highlight);
        drawRounded(painter, cell,
                    selected ? mixed(palette.window().color(), accent, 0.4)
                    : option.state.testFlag(QStyle::State_MouseOver)
                        ? hoverColor(palette)
                        : mixed(palette.window().color(), palette.dark().color(), 0.55),
                    open ? accent : QColor(), 6);

        QRect frame = cell.adjusted(4, 4, -4, -4);
        if (const auto picture = index.data(Qt::DecorationRole).value<QImage>(); !picture.isNull()) {
            frame = QStyle::alignedRect(option.direction, Qt::AlignCenter,
                                        picture.size().scaled(frame.size(), Qt::KeepAspectRatio), frame);
            drawThumbnail(painter, frame, picture);
        } else {
            const bool unreadable = index.data(FolderModel::UnreadableRole).toBool();
            lineIcon(unreadable ? "warning" : "picture", unreadable ? errorColor(palette) : palette.mid().color())
                .paint(painter, {frame.center() - QPoint(9, 9), QSize(20, 20)});
        }
        if (index.data(FolderModel::EditedRole).toBool()) {
            const QRect badge(cell.bottomRight() - QPoint(22, 22), QSize(18, 18));
            drawRounded(painter, badge, QColor(0, 0, 0, 160), {}, 9);
            lineIcon("sliders", Qt::white).paint(painter, badge.adjusted(3, 3, -3, -3));
        }
    }

    bool helpEvent(QHelpEvent *event, QAbstractItemView *view, const QStyleOptionViewItem &option,
                   const QModelIndex &index) override
    {
        if (index.isValid())
            QToolTip::showText(event->globalPos(), plainToolTip(index.data().toString()), view, option.rect);
        return index.isValid();
    }

private:
    Workspace *m_workspace;
};

} // namespace

Filmstrip::Filmstrip(Workspace *workspace, QWidget *parent) : QListView(parent), m_workspace(workspace)
{
    named(this, "filmstrip", tr("Pictures in the folder"));
    setModel(workspace->folder());
    setItemDelegate(new FrameDelegate(workspace, this));
    setFlow(LeftToRight);
    setUniformItemSizes(true);
    setSelectionMode(ExtendedSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFrameShape(QFrame::NoFrame);
    setFixedHeight(cellSize.height() + horizontalScrollBar()->sizeHint().height());
    setViewportMargins(6, 0, 6, 0);
    viewport()->setBackgroundRole(QPalette::Window);
    viewport()->setAttribute(Qt::WA_Hover);

    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &Filmstrip::selectedPathsChanged);
    connect(workspace, &Workspace::openingChanged, this, &Filmstrip::followWorkspace);
    connect(workspace, &Workspace::renamed, this, &Filmstrip::followWorkspace);
    connect(model(), &QAbstractItemModel::modelReset, this, [this] {
        m_followedPath.clear();
        followWorkspace();
    });
    followWorkspace();
}

QStringList Filmstrip::selectedPaths() const
{
    QModelIndexList selected = selectionModel()->selectedIndexes();
    std::sort(selected.begin(), selected.end());
    QStringList paths;
    for (const QModelIndex &index : std::as_const(selected))
        paths.append(index.data(FolderModel::PathRole).toString());
    return paths;
}

QString Filmstrip::summary() const
{
    const QStringList &paths = m_workspace->folder()->paths();
    if (const qsizetype selected = selectionModel()->selectedIndexes().size(); selected > 1)
        return tr("%1 of %2 selected").arg(selected).arg(paths.size());
    const qsizetype open = paths.indexOf(m_workspace->wantedPath());
    return open < 0 ? QString() : tr("%1 of %2").arg(open + 1).arg(paths.size());
}

void Filmstrip::followWorkspace()
{
    const QString &path = m_workspace->wantedPath();
    if (std::exchange(m_followedPath, path) != path || path.isEmpty()) {
        const QModelIndex index = model()->index(int(m_workspace->folder()->paths().indexOf(path)), 0);
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
        scrollTo(index);
    }
    viewport()->update();
    Q_EMIT selectedPathsChanged();
}

void Filmstrip::openCurrent()
{
    const QStringList selected = selectedPaths();
    if (selected.size() == 1 && selected.first() != m_workspace->wantedPath())
        m_workspace->show(selected.first());
}

void Filmstrip::mouseReleaseEvent(QMouseEvent *event)
{
    QListView::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier)
        openCurrent();
}

void Filmstrip::keyPressEvent(QKeyEvent *event)
{
    QListView::keyPressEvent(event);
    if (!(event->modifiers() & (Qt::ShiftModifier | Qt::ControlModifier)))
        openCurrent();
}

void Filmstrip::wheelEvent(QWheelEvent *event)
{
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - event->angleDelta().x() - event->angleDelta().y());
}

void Filmstrip::resizeEvent(QResizeEvent *event)
{
    QListView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        scrollTo(currentIndex(), PositionAtCenter);
}

} // namespace pixkiln
