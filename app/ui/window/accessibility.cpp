#include "ui/window/accessibility.h"

#include "core/base/text.h"
#include "ui/controls/control.h"
#include "ui/controls/stopeditor.h"
#include "ui/controls/valueslider.h"

#include <QAccessibleWidget>

namespace pixkiln {

namespace {

/// The slider of a number. QSlider would report the position of its knob, from 0 to 100,000.
class AccessibleSlider : public QAccessibleWidget, public QAccessibleValueInterface
{
public:
    AccessibleSlider(ValueSlider *slider, Control *control)
        : QAccessibleWidget(slider, QAccessible::Slider), m_control(control)
    {
    }

    void *interface_cast(QAccessible::InterfaceType type) override
    {
        return type == QAccessible::ValueInterface ? static_cast<QAccessibleValueInterface *>(this)
                                                   : QAccessibleWidget::interface_cast(type);
    }
    QString text(QAccessible::Text kind) const override
    {
        if (kind != QAccessible::Value)
            return QAccessibleWidget::text(kind);
        return (QLocale().toString(m_control->value().toDouble()) + u' ' + m_control->parameter().unit).trimmed();
    }

    QVariant currentValue() const override { return m_control->value().toDouble(); }
    void setCurrentValue(const QVariant &value) override { m_control->commit(value.toDouble()); }
    QVariant minimumValue() const override { return m_control->parameter().softMin; }
    QVariant maximumValue() const override { return m_control->parameter().softMax; }
    QVariant minimumStepSize() const override { return m_control->parameter().whole ? 1 : 0; }

private:
    Control *m_control;
};

/// A curve or a gradient. Its value is the point that the arrow keys move.
class AccessibleStops : public QAccessibleWidget
{
public:
    explicit AccessibleStops(StopEditor *editor) : QAccessibleWidget(editor, QAccessible::Slider) {}

    QString text(QAccessible::Text kind) const override
    {
        const auto *editor = static_cast<const StopEditor *>(widget());
        if (kind != QAccessible::Value || editor->stops().isEmpty())
            return QAccessibleWidget::text(kind);
        const auto percent = [](double fraction) { return Text::tr("%1%").arg(qRound(100 * fraction)); };
        const QJsonValue value = editor->stops().at(editor->selected())[1];
        return Text::tr("Point %1 of %2, at %3: %4")
            .arg(editor->selected() + 1)
            .arg(editor->stops().size())
            .arg(percent(editor->positionOf(editor->selected())),
                 value.isDouble() ? percent(value.toDouble()) : value.toString());
    }
};

QAccessibleInterface *interfaceFor(const QString &className, QObject *object)
{
    static const QHash<QString, QAccessible::Role> roles{
        {"pixkiln::Canvas", QAccessible::Canvas},          {"pixkiln::Loupe", QAccessible::Graphic},
        {"pixkiln::HistogramPanel", QAccessible::Chart},   {"pixkiln::Timeline", QAccessible::Chart},
        {"pixkiln::FramePlot", QAccessible::Chart},        {"pixkiln::Caption", QAccessible::StaticText},
        {"pixkiln::Control", QAccessible::Grouping},       {"pixkiln::ToolOptionsBar", QAccessible::ToolBar},
        {"pixkiln::MessageBar", QAccessible::AlertMessage}};
    if (const auto role = roles.constFind(className); role != roles.cend())
        return new QAccessibleWidget(static_cast<QWidget *>(object), *role);
    if (auto *editor = qobject_cast<StopEditor *>(object))
        return new AccessibleStops(editor);
    if (auto *slider = qobject_cast<ValueSlider *>(object)) {
        if (auto *control = qobject_cast<Control *>(slider->parent()))
            return new AccessibleSlider(slider, control);
    }
    return nullptr;
}

} // namespace

void installAccessibility()
{
    QAccessible::installFactory(interfaceFor);
}

} // namespace pixkiln
