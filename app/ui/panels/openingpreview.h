#pragma once

#include <QImage>
#include <QWidget>

namespace pixkiln {

class Previewer;
class Workspace;

/// Covers its parent with the camera's JPEG, from the moment that a raw file starts to open until it is developed.
class OpeningPreview : public QWidget
{
public:
    OpeningPreview(Workspace *workspace, Previewer *previewer, QWidget *parent);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void showPicture(const QImage &picture);

    QImage m_picture;
    QString m_path;
};

} // namespace pixkiln
