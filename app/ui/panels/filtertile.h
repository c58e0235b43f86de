#pragma once

#include <QCoreApplication>
#include <QStyledItemDelegate>

class QListView;

namespace pixkiln {

class FilterListModel;
struct FilterListEntry;

/// Draws the rows of a FilterListModel as headings, and as tiles that share the width of the list.
class FilterTileDelegate : public QStyledItemDelegate
{
    Q_DECLARE_TR_FUNCTIONS(pixkiln::FilterTileDelegate)

public:
    FilterTileDelegate(const FilterListModel *model, QListView *view);

    /// The place of the star that makes a favorite.
    static QRect starRect(const QRect &cell);

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    void paintTile(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const;
    void paintThumbnail(QPainter *painter, const QRect &frame, const QModelIndex &index) const;
    void paintCommand(QPainter *painter, const QRect &frame, const FilterListEntry &entry) const;

    const FilterListModel *m_model;
    QListView *m_view;
};

} // namespace pixkiln
