#pragma once

#include <QWidget>

class QComboBox;
class QLineEdit;
class QToolButton;

namespace pixkiln {

class FolderModel;

/// The controls that filter and sort the photos.
class QueryBar : public QWidget
{
    Q_OBJECT

public:
    explicit QueryBar(FolderModel *folder, QWidget *parent = nullptr);

    void focusSearch();

Q_SIGNALS:
    /// The user is done typing.
    void finished();

private:
    QComboBox *makeChoice(const char *name, const QString &title, const QStringList &entries);
    void commit();
    void follow();
    void listValues();

    FolderModel *m_folder;
    QLineEdit *m_text;
    QComboBox *m_stars, *m_flag, *m_label, *m_edited, *m_type, *m_camera, *m_lens, *m_order;
    QToolButton *m_reverse;
};

} // namespace pixkiln
