#pragma once

#include <QListView>

namespace pixkiln {

class FolderModel;

/// The photos of a folder as tiles, with its selection. The grid of Browse is one, and so is the filmstrip.
class PhotoList : public QListView
{
    Q_OBJECT

public:
    explicit PhotoList(FolderModel *folder, QWidget *parent = nullptr);

    /// Tiles that are higher than 100 have a name and a rating under their picture.
    void setTileSize(QSize size);

protected:
    void scrollContentsBy(int dx, int dy) override;
    void showEvent(QShowEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    FolderModel *m_folder;
};

/// Tiles in rows, which fill its width.
class PhotoGrid : public PhotoList
{
    Q_OBJECT

public:
    explicit PhotoGrid(FolderModel *folder, QWidget *parent = nullptr);

    /// The least width of a tile.
    void setTileWidth(int width);

protected:
    void resizeEvent(QResizeEvent *event) override;
    void updateGeometries() override;
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;

private:
    int m_tileWidth = 0;
};

} // namespace pixkiln
