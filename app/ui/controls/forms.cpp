#include "ui/controls/forms.h"

#include <QLayout>
#include <QScrollArea>

namespace pixkiln {

namespace {

void collectTabStops(const QLayout &layout, QList<QWidget *> &found)
{
    for (int i = 0; i < layout.count(); ++i) {
        QLayoutItem *item = layout.itemAt(i);
        QWidget *widget = item->widget();
        if (const auto *area = qobject_cast<QScrollArea *>(widget))
            widget = area->widget();
        if (widget && (widget->focusPolicy() & Qt::TabFocus))
            found.append(widget);
        else if (const QLayout *inner = widget ? widget->layout() : item->layout())
            collectTabStops(*inner, found);
    }
}

} // namespace

void retire(QWidget *widget)
{
    for (QObject *child : widget->findChildren<QObject *>())
        child->blockSignals(true);
    widget->hide();
    widget->setParent(nullptr);
    widget->deleteLater();
}

void orderFocus(QWidget *form)
{
    QList<QWidget *> stops;
    collectTabStops(*form->layout(), stops);
    QWidget *last = form->previousInFocusChain();
    while (last != form && (last->focusPolicy() == Qt::NoFocus || last->focusProxy() || form->isAncestorOf(last)))
        last = last->previousInFocusChain();
    for (QWidget *stop : std::as_const(stops))
        QWidget::setTabOrder(std::exchange(last, stop), stop);
}

} // namespace pixkiln
