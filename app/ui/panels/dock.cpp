#include "ui/panels/dock.h"

#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QToolButton>

namespace pixkiln {

Dock::Dock(const QString &name, const QString &title, QWidget *content, QWidget *parent)
    : QDockWidget(title, parent), m_tools(row(nullptr, {}, 2))
{
    named(this, name + "Dock", title);
    toggleViewAction()->setObjectName(name + "Panel");
    setWidget(content);

    auto *label = plainLabel(title);
    label->setFont(scaledFont(label->font(), 1, QFont::DemiBold));
    QToolButton *close = iconButton("close", name + "Dock.close", tr("Close %1").arg(title));
    close->setIconSize({12, 12});
    close->setFocusPolicy(Qt::NoFocus); // The keyboard has the Window menu for this.
    connect(close, &QToolButton::clicked, this, &QWidget::close);

    auto *bar = new QWidget;
    QBoxLayout *layout = row(bar, {10, 3, 4, 3}, 2);
    layout->addStrut(22);
    layout->addWidget(label);
    layout->addStretch();
    layout->addLayout(m_tools);
    layout->addWidget(close);
    setTitleBarWidget(bar);
}

void Dock::scrollWhenSqueezed()
{
    auto *area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setFocusProxy(widget());
    area->setWidget(widget());
    setWidget(area);
}

void Dock::addTool(QWidget *widget)
{
    m_tools->addWidget(widget);
}

void Dock::addSubtitle(QWidget *widget)
{
    widget->setContentsMargins(8, 0, 0, 0);
    auto *layout = static_cast<QBoxLayout *>(titleBarWidget()->layout());
    layout->insertWidget(layout->indexOf(titleBarWidget()->findChild<QLabel *>()) + 1, widget);
}

void Dock::reveal()
{
    show();
    raise();
    if (isFloating())
        activateWindow();
}

void Dock::closeEvent(QCloseEvent *event)
{
    QDockWidget::closeEvent(event);
    Q_EMIT dismissed();
}

} // namespace pixkiln
