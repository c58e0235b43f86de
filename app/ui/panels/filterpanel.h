#pragma once

#include <QPersistentModelIndex>
#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QListView;

namespace pixkiln {

class FilterListModel;
struct FilterListEntry;

/// Where filters, looks and presets are found: a search field over a grid of thumbnails. A search finds commands too.
///
/// A click or Enter chooses an entry, and with Shift it goes on top of a look that was just tried. In the search field,
/// Up and Down move through the results.
class FilterPanel : public QWidget
{
    Q_OBJECT

public:
    explicit FilterPanel(FilterListModel *model, QWidget *parent = nullptr);

    void focusSearch();
    QSize sizeHint() const override { return {248, 400}; }

Q_SIGNALS:
    /// Emitted before the first results of a search are listed.
    void searchStarted();
    void searchCanceled();
    void chosen(const pixkiln::FilterListEntry &entry, bool onTop);
    /// Emitted when the pointer or the keyboard has rested on an entry for a moment, and with null when it leaves.
    void pointedAt(const pixkiln::FilterListEntry *entry);
    void deleteRequested(const QString &presetName);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void listCategories();
    void showResults();
    void choose(const QModelIndex &index, bool onTop);
    void pointAt(const QModelIndex &index);
    bool viewportEvent(const QEvent &event);
    bool keyPress(const QObject *watched, const QKeyEvent &event);
    void showMenu(const QPoint &place);

    FilterListModel *m_model;
    QLineEdit *m_search;
    QComboBox *m_category;
    QListView *m_view;
    QLabel *m_nothing;
    QPersistentModelIndex m_pointedAt;
    QTimer m_restTimer;
    bool m_isSearching = false;
};

} // namespace pixkiln
