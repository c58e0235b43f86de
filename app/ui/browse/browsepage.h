#pragma once

#include <QWidget>

class QSlider;
class QStackedWidget;

namespace pixkiln {

class AnnotationPanel;
class FolderTree;
class Loupe;
class PhotoGrid;
class QueryBar;
class RatingCommands;
class Workspace;

/// The Browse view: the folders, the photos as a grid or in the loupe, and their annotations.
class BrowsePage : public QWidget
{
    Q_OBJECT

public:
    enum class View { Grid, Loupe, Compare };

    BrowsePage(Workspace *workspace, RatingCommands *rating, QWidget *parent = nullptr);

    View view() const { return m_view; }
    /// Compare takes the selected photos, or else the current one with its burst or its neighbor.
    void setView(View view);
    /// Hides all but the photos.
    void setBare(bool bare);
    /// Makes the tiles, or the photo in the loupe, larger or smaller.
    void zoom(int steps);
    /// Adds a button to the bar below the photos.
    void addTool(QWidget *button);

    Loupe *loupe() const { return m_loupe; }
    QueryBar *queryBar() const { return m_query; }
    AnnotationPanel *annotations() const { return m_annotations; }
    void focusFolders();
    /// The part of the page that has the grid or the loupe.
    QWidget *photoArea() const;
    void focusPhotos();

Q_SIGNALS:
    void viewChanged();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    QStringList photosToCompare() const;

    Workspace *m_workspace;
    View m_view = View::Grid;
    FolderTree *m_folders;
    QueryBar *m_query;
    PhotoGrid *m_grid;
    Loupe *m_loupe;
    AnnotationPanel *m_annotations;
    QStackedWidget *m_photos;
    QWidget *m_bar;
    QSlider *m_size;
};

} // namespace pixkiln
