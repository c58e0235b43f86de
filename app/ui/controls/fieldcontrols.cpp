// The controls that are nothing but fields to type in.

#include "ui/controls/numberfield.h"

#include <QBoxLayout>
#include <QJsonArray>

namespace pixkiln {
namespace {

/// A vector or a range. Moving one end of a range past the other takes the other along.
class EntriesControl : public Control
{
public:
    EntriesControl(const Parameter &parameter, const QString &name) : Control(parameter, name)
    {
        addCaptionRow();
        auto *line = new QHBoxLayout;
        rows()->addLayout(line);
        const bool isRange = parameter.type == Parameter::Type::Range;
        for (const QString &entry : parameter.entryNames()) {
            auto *field = part(new NumberField({parameter.min, parameter.max, 2, false, parameter.unit}), entry, entry);
            connect(field, &NumberField::numberEdited, this, [this, isRange, index = m_fields.size()](double number) {
                QJsonArray numbers = value().toArray();
                numbers[index] = number;
                change(isRange && numbers[0].toDouble() > numbers[1].toDouble() ? QJsonArray{number, number} : numbers);
            });
            connect(field, &NumberField::finished, this, &Control::finished);
            line->addWidget(field);
            m_fields.append(field);
        }
        setFocusProxy(m_fields.first());
        setValue(parameter.defaultValue);
    }

private:
    void showValue() override
    {
        for (int i = 0; i < m_fields.size(); ++i)
            m_fields[i]->setNumber(value()[i].toDouble());
    }

    QList<NumberField *> m_fields;
};

class TextControl : public Control
{
public:
    TextControl(const Parameter &parameter, const QString &name)
        : Control(parameter, name), m_field(part(new ValueEdit, QStringLiteral("value")))
    {
        addCaptionRow();
        rows()->addWidget(m_field);
        setFocusProxy(m_field);
        m_field->setMaxLength(mostLetters);
        connect(m_field, &QLineEdit::textEdited, this, [this](const QString &text) { change(text); });
        connect(m_field, &QLineEdit::editingFinished, this, &Control::finished);
        setValue(parameter.defaultValue);
    }

private:
    void showValue() override
    {
        if (m_field->text() != value().toString())
            m_field->setText(value().toString());
    }

    QLineEdit *m_field;
};

} // namespace

Control *makeEntriesControl(const Parameter &parameter, const QString &name)
{
    return new EntriesControl(parameter, name);
}

Control *makeTextControl(const Parameter &parameter, const QString &name)
{
    return new TextControl(parameter, name);
}

} // namespace pixkiln
