#pragma once

#include <QWidget>

class QBoxLayout;
class QStackedLayout;
class QToolButton;

namespace pixkiln {

class Control;

/// Stacks large controls, with a row of tabs in place of their labels. A dot marks each tab whose control is not at its
/// default.
class ControlTabs : public QWidget
{
public:
    ControlTabs();

    void add(Control *control);
    /// Updates the dots from the controls' values.
    void refresh();

private:
    QBoxLayout *m_bar;
    QStackedLayout *m_pages;
    QList<std::pair<QToolButton *, Control *>> m_tabs;
};

} // namespace pixkiln
