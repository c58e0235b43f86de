#pragma once

#include <QWidget>

class QBoxLayout;
class QStackedLayout;
class QToolButton;

namespace pixkiln {

class Control;

/// Large controls that share one place, with a row of tabs where their labels would be. A dot marks those that are not
/// at their defaults.
class ControlTabs : public QWidget
{
public:
    ControlTabs();

    void add(Control *control);
    /// Brings the dots in line with the controls' values.
    void refresh();

private:
    QBoxLayout *m_bar;
    QStackedLayout *m_pages;
    QList<std::pair<QToolButton *, Control *>> m_tabs;
};

} // namespace pixkiln
