#include "ui/controls/control.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>

namespace pixkiln {

namespace {

class BoolControl : public Control
{
public:
    BoolControl(const Parameter &parameter, const QString &name)
        : Control(parameter, name), m_box(part(new QCheckBox(plainMenuText(parameter.label)), QStringLiteral("value")))
    {
        m_box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        rows()->addWidget(m_box);
        setFocusProxy(m_box);
        connect(m_box, &QCheckBox::clicked, this, [this](bool on) { commit(on); });
        setValue(parameter.defaultValue);
    }

private:
    void showValue() override { m_box->setChecked(value().toBool()); }

    QCheckBox *m_box;
};

class ChoiceControl : public Control
{
public:
    ChoiceControl(const Parameter &parameter, const QString &name)
        : Control(parameter, name), m_box(part(new ChoiceBox, QStringLiteral("value")))
    {
        for (const Parameter::Choice &choice : parameter.choices)
            m_box->addItem(choice.label, choice.id);
        QBoxLayout *line = addCaptionRow();
        line->setStretch(0, 2);
        line->addWidget(m_box, 3);
        setFocusProxy(m_box);
        setValue(parameter.defaultValue);
        connect(m_box, &QComboBox::currentIndexChanged, this, [this] {
            if (const QJsonValue chosen = m_box->currentData().toString(); chosen != value())
                commit(chosen);
        });
    }

private:
    void showValue() override { m_box->setCurrentIndex(m_box->findData(value().toString())); }

    ChoiceBox *m_box;
};

} // namespace

Control *makeBoolControl(const Parameter &parameter, const QString &name)
{
    return new BoolControl(parameter, name);
}

Control *makeChoiceControl(const Parameter &parameter, const QString &name)
{
    return new ChoiceControl(parameter, name);
}

} // namespace pixkiln
