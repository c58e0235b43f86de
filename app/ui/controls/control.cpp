#include "ui/controls/control.h"

#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QPainter>
#include <QWheelEvent>

namespace pixkiln {

Control::Control(Parameter parameter, const QString &name)
    : m_parameter(std::move(parameter)), m_rows(column(this, {}, 3))
{
    named(this, name, m_parameter.label);
    if (!m_parameter.tooltip.isEmpty())
        setToolTip(plainToolTip(m_parameter.tooltip));
}

void Control::setValue(const QJsonValue &value)
{
    const QJsonValue checked = checkValue(m_parameter, value).value_or(m_parameter.defaultValue);
    if (std::exchange(m_value, checked) != checked)
        showValue();
}

void Control::hideCaption()
{
    if (auto *caption = findChild<Caption *>(QString(), Qt::FindDirectChildrenOnly)) {
        QSizePolicy policy = caption->sizePolicy();
        policy.setRetainSizeWhenHidden(true);
        caption->setSizePolicy(policy);
        caption->hide();
    }
}

void Control::change(const QJsonValue &value)
{
    const QJsonValue checked = checkValue(m_parameter, value).value_or(m_value);
    const bool differs = std::exchange(m_value, checked) != checked;
    if (differs)
        Q_EMIT edited(checked);
    showValue();
}

void Control::commit(const QJsonValue &value)
{
    Q_EMIT finished();
    change(value);
    Q_EMIT finished();
}

QBoxLayout *Control::addCaptionRow()
{
    auto *caption = named(new Caption(m_parameter.label), objectName() + ".label", m_parameter.label);
    connect(caption, &Caption::doubleClicked, this, &Control::reset);
    QBoxLayout *line = row(nullptr, {}, 4);
    line->addWidget(caption, 1);
    m_rows->addLayout(line);
    return line;
}

void Control::nameChild(QWidget &widget, const QString &part, const QString &spokenAs) const
{
    // Several groups may have a control with the same label.
    const QString &group = m_parameter.group;
    const QString label = group.isEmpty() ? m_parameter.label : tr("%1, %2").arg(m_parameter.label, group);
    named(&widget, objectName() + u'.' + part, spokenAs.isEmpty() ? label : tr("%1: %2").arg(label, spokenAs));
    widget.setAccessibleDescription(m_parameter.tooltip);
}

Control *makeControl(const Parameter &parameter, const QString &name, Canvas *canvas)
{
    using Type = Parameter::Type;
    switch (parameter.type) {
    case Type::Int:
    case Type::Float:
    case Type::Angle:
    case Type::Length: return makeNumberControl(parameter, name);
    case Type::Seed: return makeSeedControl(parameter, name);
    case Type::Bool: return makeBoolControl(parameter, name);
    case Type::Choice: return makeChoiceControl(parameter, name);
    case Type::Spots: return makeSpotsControl(parameter, name, canvas);
    case Type::Lens: return makeLensControl(parameter, name, canvas);
    case Type::Color: return makeColorControl(parameter, name, canvas);
    case Type::Point:
    case Type::Rect: return makePlaceControl(parameter, name);
    case Type::Curve: return makeCurveControl(parameter, name, canvas);
    case Type::Gradient: return makeGradientControl(parameter, name, canvas);
    case Type::Vector:
    case Type::Range: return makeEntriesControl(parameter, name);
    case Type::Text: return makeTextControl(parameter, name);
    case Type::Matrix: return makeMatrixControl(parameter, name);
    case Type::Image:
    case Type::Lut: return makeFileControl(parameter, name);
    case Type::ImageList: return makeFileListControl(parameter, name);
    }
    Q_UNREACHABLE();
}

Parameter percentParameter(const QString &label, double defaultPercent, double most)
{
    return {.label = label, .unit = QStringLiteral("%"), .defaultValue = defaultPercent, .max = most, .softMax = most};
}

Caption::Caption(const QString &text)
{
    setAccessibleName(text);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

QSize Caption::sizeHint() const
{
    return {fontMetrics().horizontalAdvance(text().simplified()) + 2, fontMetrics().height() + 4};
}

QSize Caption::minimumSizeHint() const
{
    return sizeHint().boundedTo({40, QWIDGETSIZE_MAX});
}

void Caption::paintEvent(QPaintEvent *)
{
    QPainter(this).drawText(rect(), Qt::AlignLeft | Qt::AlignVCenter,
                            fontMetrics().elidedText(text().simplified(), Qt::ElideRight, width()));
}

void Caption::mouseDoubleClickEvent(QMouseEvent *)
{
    Q_EMIT doubleClicked();
}

QWidget *makeHeading(const QString &text, QWidget *trailing)
{
    auto *heading = new QWidget;
    auto *title = new Caption(text);
    title->setFont(scaledFont(title->font(), 0.92, QFont::DemiBold));
    title->setForegroundRole(QPalette::PlaceholderText);
    auto *rule = new QWidget;
    rule->setFixedHeight(1);
    rule->setBackgroundRole(QPalette::Mid);
    rule->setAutoFillBackground(true);

    QBoxLayout *line = row(heading, {0, 4, 0, 0}, 8);
    line->addWidget(title);
    line->addWidget(rule, 1);
    if (trailing)
        line->addWidget(trailing);
    return heading;
}

bool ValueEdit::event(QEvent *event)
{
    if (event->type() == QEvent::ShortcutOverride && !isModified()) {
        const auto *key = static_cast<QKeyEvent *>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
            return false;
    }
    return QLineEdit::event(event);
}

ChoiceBox::ChoiceBox()
{
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(7);
    setMaxVisibleItems(24);
}

void ChoiceBox::wheelEvent(QWheelEvent *event)
{
    event->ignore();
}

} // namespace pixkiln
