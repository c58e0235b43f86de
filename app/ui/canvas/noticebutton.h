#pragma once

#include <QAbstractButton>

namespace pixkiln {

/// A rounded button over the picture. It shows a remark, followed by what a click will do.
class NoticeButton : public QAbstractButton
{
public:
    explicit NoticeButton(QWidget *parent);

    /// Both are plain text.
    void setNotice(const QString &remark, const QString &remedy);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QString m_remark, m_remedy;
};

} // namespace pixkiln
