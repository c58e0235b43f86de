#include "ui/browse/photolist.h"

#include "editor/browse/foldermodel.h"
#include "ui/browse/phototext.h"
#include "ui/theme/flatstyle.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QToolTip>

namespace pixkiln {
namespace {

constexpr int captionHeight = 22;
constexpr QColor shade(0, 0, 0, 165);

class TileDelegate : public QStyledItemDelegate
{
public:
    TileDelegate(FolderModel *folder, QListView *view) : QStyledItemDelegate(view), m_folder(folder), m_view(view) {}

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &) const override { return m_view->gridSize(); }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const QString path = index.data(FolderModel::PathRole).toString();
        const PhotoDetails *known = m_folder->photos()->details(path);
        const PhotoDetails photo = known ? *known : PhotoDetails();
        const QPalette &palette = option.palette;
        const QColor accent = palette.color(QPalette::Active, QPalette::Highlight), ground = palette.window().color();
        const bool hasCaption = option.rect.height() > 100;
        const QRect tile = option.rect.adjusted(2, hasCaption ? 2 : 0, -1, -1);
        drawRounded(painter, tile,
                    option.state.testFlag(QStyle::State_Selected)    ? mixed(ground, accent, 0.4)
                    : option.state.testFlag(QStyle::State_MouseOver) ? hoverColor(palette)
                                                                     : mixed(ground, palette.dark().color(), 0.55),
                    path == m_folder->currentPath() ? accent : QColor(), 6);

        const QRect frame = tile.adjusted(4, 4, -4, hasCaption ? -captionHeight : -4);
        const PhotoPictures::Shown shown =
            m_folder->pictures()->thumbnail(path, qRound(frame.width() * painter->device()->devicePixelRatioF()));
        painter->save();
        painter->setOpacity(photo.annotations.flag == Annotations::Flag::Reject ? 0.35 : 1);
        drawPicture(*painter, frame, shown, path, palette);
        painter->restore();
        drawBadges(*painter, frame, path, photo,
                   !photo.problem.isEmpty() || (!shown.problem.isEmpty() && !shown.image.isNull()));

        if (hasCaption) {
            const QRect line(frame.left() + 1, frame.bottom() + 5, frame.width() - 2, 13);
            const int taken = drawRating(*painter, line, photo.annotations, palette.text().color());
            painter->setFont(scaledFont(option.font, 0.88));
            painter->setPen(palette.placeholderText().color());
            const QString name =
                index.data().toString() + (m_folder->withCompanions({path}).size() > 1 ? tr(" + JPEG") : QString());
            painter->drawText(line.adjusted(0, -3, 0, 3), Qt::AlignRight | Qt::AlignVCenter,
                              painter->fontMetrics().elidedText(name, Qt::ElideLeft, line.width() - taken - 4));
        } else if (!ratingText(photo.annotations).isEmpty()) {
            const QRect line(frame.left(), frame.bottom() - 13, frame.width(), 14);
            drawRounded(painter, line, shade, {}, 3);
            drawRating(*painter, line.adjusted(2, 1, 0, -2), photo.annotations, Qt::white);
        }
    }

    bool helpEvent(QHelpEvent *event, QAbstractItemView *view, const QStyleOptionViewItem &option,
                   const QModelIndex &index) override
    {
        if (!index.isValid())
            return false;
        const QString path = index.data(FolderModel::PathRole).toString();
        const PhotoDetails *photo = m_folder->photos()->details(path);
        QStringList lines = QStringList(index.data().toString()) + (photo ? shootingLines(*photo) : QStringList());
        lines << m_folder->pictures()->thumbnail(path, 0).problem;
        lines.removeDuplicates();
        QToolTip::showText(event->globalPos(), plainToolTip(lines.join(u'\n').trimmed()), view, option.rect);
        return true;
    }

private:
    static void drawPicture(QPainter &painter, const QRect &frame, const PhotoPictures::Shown &shown,
                            const QString &path, const QPalette &palette)
    {
        if (!shown.image.isNull()) {
            QRect place({}, shown.image.size().scaled(frame.size(), Qt::KeepAspectRatio));
            place.moveCenter(frame.center());
            painter.setRenderHint(QPainter::SmoothPixmapTransform);
            painter.drawImage(place, shown.image);
            return;
        }
        const bool failed = !shown.problem.isEmpty(), hasRoom = failed && frame.height() > 70;
        const QPoint middle(frame.center().x(), hasRoom ? frame.top() + 16 : frame.center().y());
        lineIcon(failed ? "warning" : "picture", failed ? errorColor(palette) : palette.mid().color())
            .paint(&painter, {middle - QPoint(9, 9), QSize(20, 20)});
        painter.setPen(palette.text().color());
        painter.setFont(scaledFont(painter.font(), 0.88));
        if (hasRoom)
            painter.drawText(frame.adjusted(2, 30, -2, 0), Qt::AlignHCenter | Qt::TextWordWrap,
                             asSentence(QString(shown.problem).remove(path + ": ")));
    }

    void drawBadges(QPainter &painter, const QRect &frame, const QString &path, const PhotoDetails &photo,
                    bool hasProblem) const
    {
        QRect badge(frame.right() - 18, frame.top() + 1, 18, 18);
        for (const char *icon : {photo.isEdited ? "sliders" : nullptr, hasProblem ? "warning" : nullptr}) {
            if (!icon)
                continue;
            drawRounded(&painter, badge, shade, {}, 9);
            lineIcon(icon, Qt::white).paint(&painter, badge.adjusted(3, 3, -3, -3));
            badge.translate(-20, 0);
        }
        if (const Burst *burst = m_folder->burstOf(path)) {
            const QString text = !m_folder->isExpanded(*burst) ? tr("Best of %1").arg(burst->paths.size())
                                 : path == burst->sharpest
                                     ? tr("Sharpest")
                                     : tr("%1 of %2").arg(burst->paths.indexOf(path) + 1).arg(burst->paths.size());
            painter.setFont(scaledFont(m_view->font(), 0.85));
            const QRect label(frame.left() + 1, frame.top() + 1, painter.fontMetrics().horizontalAdvance(text) + 12,
                              18);
            drawRounded(&painter, label, shade, {}, 9);
            painter.setPen(Qt::white);
            painter.drawText(label, Qt::AlignCenter, text);
        }
    }

    FolderModel *m_folder;
    QListView *m_view;
};

} // namespace

PhotoList::PhotoList(FolderModel *folder, QWidget *parent) : QListView(parent), m_folder(folder)
{
    setModel(folder);
    setSelectionModel(folder->selection());
    setItemDelegate(new TileDelegate(folder, this));
    setFlow(LeftToRight);
    setUniformItemSizes(true);
    setSelectionMode(ExtendedSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    setFrameShape(QFrame::NoFrame);
    viewport()->setBackgroundRole(QPalette::Window);
    viewport()->setAttribute(Qt::WA_Hover);
    // Rows come and go while the user looks elsewhere, so the view moves only when another photo becomes current.
    setAutoScroll(false);
    const auto showCurrent = [this] { scrollTo(currentIndex()); };
    connect(folder, &FolderModel::currentPathChanged, this, showCurrent);
    connect(folder, &FolderModel::queryChanged, this, showCurrent);
}

void PhotoList::setTileSize(QSize size)
{
    if (size != gridSize())
        setGridSize(size);
}

void PhotoList::scrollContentsBy(int dx, int dy)
{
    QListView::scrollContentsBy(dx, dy);
    if (!isVisible())
        return;
    // Painting asks for the thumbnails that show now.
    m_folder->pictures()->dropRequests();
    viewport()->update();
}

void PhotoList::showEvent(QShowEvent *event)
{
    QListView::showEvent(event);
    scrollTo(currentIndex());
}

void PhotoList::paintEvent(QPaintEvent *event)
{
    QListView::paintEvent(event);
    if (m_folder->rowCount() > 0 || m_folder->isSettling())
        return;
    QPainter painter(viewport());
    painter.setPen(palette().placeholderText().color());
    painter.drawText(viewport()->rect(), Qt::AlignCenter,
                     !m_folder->allPaths().isEmpty()      ? tr("No photo passes the filter.")
                     : m_folder->places().paths.isEmpty() ? tr("Choose a folder.")
                                                          : tr("There are no pictures in this folder."));
}

PhotoGrid::PhotoGrid(FolderModel *folder, QWidget *parent) : PhotoList(folder, parent)
{
    named(this, "browse.grid", tr("Photos"));
    setWrapping(true);
    setResizeMode(Adjust);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setViewportMargins(4, 0, 0, 0);
}

void PhotoGrid::setTileWidth(int width)
{
    m_tileWidth = std::max(width, 1);
    // The view keeps room for a scroll bar even where it has one already.
    const int room = maximumViewportSize().width() - style()->pixelMetric(QStyle::PM_ScrollBarExtent) - 2;
    const int side = std::max(room / std::max(room / m_tileWidth, 1), 1);
    setTileSize({side, std::max(side * 3 / 4, 80) + captionHeight});
    scrollTo(currentIndex());
}

void PhotoGrid::resizeEvent(QResizeEvent *event)
{
    PhotoList::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        setTileWidth(m_tileWidth);
}

void PhotoGrid::updateGeometries()
{
    PhotoList::updateGeometries();
    verticalScrollBar()->setSingleStep(gridSize().height() / 3);
}

/// Left and Right go on into the next row.
QModelIndex PhotoGrid::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers)
{
    if (action != MoveLeft && action != MoveRight)
        return PhotoList::moveCursor(action, modifiers);
    return model()->index(currentIndex().row() + ((action == MoveRight) != isRightToLeft() ? 1 : -1), 0);
}

} // namespace pixkiln
