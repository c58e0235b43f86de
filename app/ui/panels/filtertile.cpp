#include "ui/panels/filtertile.h"

#include "editor/plugins/filterlistmodel.h"
#include "ui/canvas/drawing.h"
#include "ui/theme/flatstyle.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QListView>
#include <QPainter>
#include <QPixmapCache>
#include <QScrollBar>

namespace pixkiln {

namespace {

constexpr int narrowestCell = 104;
constexpr int padding = 4;

QRect frameRect(const QRect &cell)
{
    const int width = cell.width() - 2 * padding;
    return {cell.left() + padding, cell.top() + padding, width, width * 3 / 4};
}

QFont labelFont(const QStyleOptionViewItem &option)
{
    return scaledFont(option.font, 0.95);
}

void drawWell(QPainter *painter, const QRect &frame, const QPalette &palette)
{
    drawRounded(painter, frame, mixed(palette.window().color(), palette.dark().color(), 0.55));
}

/// Smooth scaling is too slow to repeat for every tile at every paint.
QPixmap scaledOnce(const QImage &picture, QSize size)
{
    const QString key = QStringLiteral("tile %1 %2 %3").arg(picture.cacheKey()).arg(size.width()).arg(size.height());
    QPixmap scaled;
    if (!QPixmapCache::find(key, &scaled)) {
        scaled = QPixmap::fromImage(picture.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        QPixmapCache::insert(key, scaled);
    }
    return scaled;
}

/// Draws the whole of `picture` above its label, as large as it fits into `frame`. A narrow one stands in a well.
void drawFitted(QPainter *painter, const QRect &frame, const QImage &picture, const QPalette &palette)
{
    const QSize size = picture.size().scaled(frame.size(), Qt::KeepAspectRatio).expandedTo({1, 1});
    const QRect place = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignHCenter | Qt::AlignBottom, size, frame);
    if (place.width() < frame.width())
        drawWell(painter, frame, palette);
    const double density = painter->device()->devicePixelRatioF();
    QBrush brush(scaledOnce(picture, size * density));
    brush.setTransform(QTransform::fromTranslate(place.x(), place.y()).scale(1 / density, 1 / density));
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(Qt::NoPen);
    if (picture.hasAlphaChannel()) {
        painter->setBrush(checkerboard(palette, 4));
        painter->drawRoundedRect(place, 3, 3);
    }
    painter->setBrush(brush);
    painter->drawRoundedRect(place, 3, 3);
    painter->restore();
}

/// A few words in the frame's lower left corner.
void drawNote(QPainter *painter, const QRect &frame, const QString &text)
{
    const QRect note =
        QStyle::alignedRect(Qt::LeftToRight, Qt::AlignLeft | Qt::AlignBottom,
                            painter->fontMetrics().size(0, text) + QSize(8, 1), frame.adjusted(2, 2, -2, -2));
    drawRounded(painter, note, QColor(0, 0, 0, 150), {}, 3);
    painter->setPen(Qt::white);
    painter->drawText(note, Qt::AlignCenter, text);
}

} // namespace

FilterTileDelegate::FilterTileDelegate(const FilterListModel *model, QListView *view)
    : QStyledItemDelegate(view), m_model(model), m_view(view)
{
}

QRect FilterTileDelegate::starRect(const QRect &cell)
{
    return {frameRect(cell).topRight() + QPoint(-23, 2), QSize(22, 22)};
}

QSize FilterTileDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    // Always reserve room for the scroll bar, so that the layout does not shift when it appears.
    const int available = m_view->width() - m_view->verticalScrollBar()->sizeHint().width() - 2;
    if (index.data(FilterListModel::HeadingRole).toBool())
        return {available, option.fontMetrics.height() + (index.row() == 0 ? 6 : 14)};
    const int width = available / std::max(1, available / narrowestCell);
    const QRect frame = frameRect({0, 0, width, 0});
    const QFontMetrics metrics(labelFont(option));
    const int label = metrics.boundingRect(frame, Qt::TextWordWrap, index.data().toString()).height();
    return {width, frame.height() + std::min(label, 3 * metrics.lineSpacing()) + 3 * padding};
}

void FilterTileDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    painter->save();
    if (index.data(FilterListModel::HeadingRole).toBool()) {
        painter->setFont(scaledFont(option.font, 0.92, QFont::DemiBold));
        painter->setPen(m_view->palette().placeholderText().color());
        painter->drawText(option.rect.adjusted(padding, 0, 0, -2), Qt::AlignBottom, index.data().toString());
    } else {
        paintTile(painter, option, index);
    }
    painter->restore();
}

void FilterTileDelegate::paintTile(QPainter *painter, const QStyleOptionViewItem &option,
                                   const QModelIndex &index) const
{
    const QPalette palette = m_view->palette();
    const FilterListEntry &entry = *m_model->entry(index);
    const bool hovered = option.state.testFlag(QStyle::State_MouseOver);
    const bool current =
        index == m_view->currentIndex() && (m_view->hasFocus() || option.state.testFlag(QStyle::State_Selected));
    if (current || hovered)
        drawRounded(painter, option.rect, current ? selectionColor(palette) : hoverColor(palette), {}, 6);

    const QRect frame = frameRect(option.rect);
    painter->setFont(scaledFont(option.font, 0.8));
    entry.isCommand() ? paintCommand(painter, frame, entry) : paintThumbnail(painter, frame, index);

    const bool favorite = index.data(FilterListModel::FavoriteRole).toBool();
    if (favorite || (hovered && !entry.isCommand())) {
        const QRect star = starRect(option.rect);
        drawRounded(painter, star.adjusted(1, 1, -1, -1), QColor(0, 0, 0, 140), {}, 10);
        lineIcon(favorite ? "star-filled" : "star", Qt::white).paint(painter, star.adjusted(4, 4, -4, -4));
    }

    painter->setFont(labelFont(option));
    painter->setPen(palette.text().color());
    painter->drawText(
        QRect(frame.bottomLeft() + QPoint(0, padding), QPoint(frame.right(), option.rect.bottom() - padding)),
        Qt::TextWordWrap, entry.name);
}

void FilterTileDelegate::paintThumbnail(QPainter *painter, const QRect &frame, const QModelIndex &index) const
{
    if (const auto picture = index.data(Qt::DecorationRole).value<QImage>(); !picture.isNull()) {
        drawFitted(painter, frame, picture, m_view->palette());
        using Kind = FilterThumbnails::Kind;
        if (const Kind kind = FilterThumbnails::kindOf(*m_model->entry(index)); kind != Kind::Result)
            drawNote(painter, frame, kind == Kind::Example ? tr("Example") : tr("Close-up"));
    } else if (const auto plain = index.data(FilterListModel::PlaceholderRole).value<QImage>(); !plain.isNull()) {
        // It is faint, so that nobody takes it for the effect.
        painter->setOpacity(0.35);
        drawFitted(painter, frame, plain, m_view->palette());
        painter->setOpacity(1);
    } else {
        drawWell(painter, frame, m_view->palette());
        lineIcon("picture", m_view->palette().mid().color())
            .paint(painter, {frame.center() - QPoint(10, 10), QSize(22, 22)});
    }
}

/// A command has no picture, so its tile tells where else to find it.
void FilterTileDelegate::paintCommand(QPainter *painter, const QRect &frame, const FilterListEntry &entry) const
{
    const QColor quiet = m_view->palette().placeholderText().color();
    drawWell(painter, frame, m_view->palette());
    lineIcon("command", quiet).paint(painter, {frame.center().x() - 10, frame.top() + frame.height() / 7, 22, 22});
    painter->setPen(quiet);
    painter->drawText(frame.adjusted(2, frame.height() / 7 + 24, -2, 0), Qt::AlignCenter | Qt::TextWordWrap,
                      (entry.category + u'\n' + entry.shortcut).trimmed());
}

} // namespace pixkiln
