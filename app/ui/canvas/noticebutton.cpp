#include "ui/canvas/noticebutton.h"

#include <QPainter>

namespace pixkiln {

namespace {
constexpr int padding = 14;
}

NoticeButton::NoticeButton(QWidget *parent) : QAbstractButton(parent)
{
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
}

void NoticeButton::setNotice(const QString &remark, const QString &remedy)
{
    if (remark.simplified() == m_remark && remedy == m_remedy)
        return;
    m_remark = remark.simplified();
    m_remedy = remedy;
    setAccessibleName(m_remark + u' ' + m_remedy);
    update();
}

QSize NoticeButton::sizeHint() const
{
    const QFontMetrics metrics = fontMetrics();
    return {metrics.horizontalAdvance(m_remark) + metrics.horizontalAdvance(m_remedy) + 3 * padding,
            metrics.height() + padding};
}

void NoticeButton::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF pill = QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5);
    painter.setPen(hasFocus() ? palette().highlight().color() : palette().mid().color());
    painter.setBrush(palette().window());
    painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);

    const QRect line = rect().adjusted(padding, 0, -padding, 0);
    const int room = line.width() - fontMetrics().horizontalAdvance(m_remedy) - padding / 2;
    painter.setPen(palette().windowText().color());
    painter.drawText(line, Qt::AlignLeft | Qt::AlignVCenter, fontMetrics().elidedText(m_remark, Qt::ElideRight, room));
    painter.setPen(palette().link().color());
    painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, m_remedy);
}

} // namespace pixkiln
