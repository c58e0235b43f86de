#include "ui/theme/buttonlabels.h"

#include <QEvent>
#include <QToolButton>

namespace pixkiln {
namespace {

class LabelDropper : public QObject
{
public:
    explicit LabelDropper(QWidget *bar) : QObject(bar), m_bar(bar)
    {
        for (QToolButton *button : bar->findChildren<QToolButton *>()) {
            if (button->toolButtonStyle() != Qt::ToolButtonTextBesideIcon)
                continue;
            const int wide = button->sizeHint().width();
            button->setToolButtonStyle(Qt::ToolButtonIconOnly);
            const int narrow = std::max(button->sizeHint().width(), button->minimumWidth());
            // Otherwise a label that is shown would keep the bar from getting narrower.
            button->setMinimumWidth(narrow);
            m_buttons << std::pair(button, wide - narrow);
        }
        bar->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject *, QEvent *event) override
    {
        if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)
            fit();
        return false;
    }

private:
    void fit()
    {
        int room = m_bar->width() - m_bar->sizeHint().width();
        for (const auto &[button, labelWidth] : std::as_const(m_buttons))
            room += button->isHidden() || button->toolButtonStyle() == Qt::ToolButtonIconOnly ? 0 : labelWidth;
        for (const auto &[button, labelWidth] : std::as_const(m_buttons)) {
            room -= button->isHidden() ? 0 : labelWidth;
            button->setToolButtonStyle(room >= 0 ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
        }
    }

    QWidget *m_bar;
    QList<std::pair<QToolButton *, int>> m_buttons; ///< Each with the width that its label adds.
};

} // namespace

void dropLabelsWhenNarrow(QWidget *bar)
{
    new LabelDropper(bar);
}

} // namespace pixkiln
