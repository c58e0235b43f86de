#include "ui/controls/controltabs.h"

#include "ui/controls/control.h"
#include "ui/theme/widgets.h"

#include <QGridLayout>
#include <QStackedLayout>
#include <QToolButton>

namespace pixkiln {

ControlTabs::ControlTabs() : m_pages(new QStackedLayout)
{
    auto *bar = new QWidget;
    m_bar = row(bar, {}, 2);
    auto *grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(bar, 0, 0, Qt::AlignLeft | Qt::AlignTop);
    grid->setColumnStretch(0, 1);
    // The second column keeps the tabs clear of a button at the end of the label's row.
    grid->setColumnMinimumWidth(1, 24);
    grid->addLayout(m_pages, 0, 0, 1, 2);
}

void ControlTabs::add(Control *control)
{
    control->hideCaption();
    auto *page = new QWidget;
    column(page)->addWidget(control);
    m_pages->addWidget(page);

    auto *tab = named(new QToolButton, control->objectName() + QStringLiteral(".tab"), control->parameter().label);
    tab->setToolTip(control->toolTip());
    tab->setAutoRaise(true);
    tab->setCheckable(true);
    tab->setAutoExclusive(true);
    tab->setChecked(m_tabs.isEmpty());
    tab->setMinimumWidth(20);
    m_bar->addWidget(tab);
    m_bar->parentWidget()->raise();
    m_tabs.append({tab, control});
    connect(tab, &QToolButton::clicked, this, [this, page] {
        m_pages->setCurrentWidget(page);
        m_bar->parentWidget()->raise();
    });
}

void ControlTabs::refresh()
{
    for (const auto &[tab, control] : std::as_const(m_tabs)) {
        const Parameter &parameter = control->parameter();
        tab->setText(plainMenuText(parameter.label)
                     + (control->value() == parameter.defaultValue ? QString() : QStringLiteral(" •")));
    }
}

} // namespace pixkiln
