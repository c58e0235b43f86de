#include "ui/canvas/drawing.h"
#include "ui/canvas/tools/pointermath.h"
#include "ui/controls/control.h"
#include "ui/controls/numberfield.h"
#include "ui/controls/valueslider.h"
#include "ui/theme/widgets.h"

#include <QGridLayout>
#include <QJsonArray>
#include <QRandomGenerator>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QScrollBar>
#include <QToolButton>

namespace pixkiln {

namespace {

/// Enough decimals for at least a hundred steps across the slider.
int decimalsOf(const Parameter &parameter)
{
    const double span = parameter.softMax - parameter.softMin;
    if (parameter.whole)
        return 0;
    if (parameter.unit == u'%' && parameter.sliderPower == 1 && span >= 100)
        return 0;
    return span > 0 ? std::clamp(int(std::ceil(std::log10(100 / span) - 1e-9)), 1, 6) : 2;
}

QString unitOf(const Parameter &parameter)
{
    if (parameter.unit.isEmpty() && parameter.type == Parameter::Type::Angle)
        return QStringLiteral("°");
    if (parameter.unit.isEmpty() && parameter.type == Parameter::Type::Length)
        return Control::tr("px");
    return parameter.unit;
}

NumberField *fieldFor(const Parameter &parameter)
{
    return new NumberField({parameter.min, parameter.max, decimalsOf(parameter), parameter.whole, unitOf(parameter)});
}

class NumberControl : public Control
{
public:
    NumberControl(const Parameter &parameter, const QString &name, bool inOneRow)
        : Control(parameter, name), m_decimals(decimalsOf(parameter))
    {
        QBoxLayout *line = addCaptionRow();
        m_slider = part(new ValueSlider(this), QStringLiteral("slider"));
        m_field = part(fieldFor(parameter), QStringLiteral("value"));
        rows()->setSpacing(0);
        (inOneRow ? line : rows())->addWidget(m_slider);
        line->addWidget(m_field);
        setFocusProxy(m_slider);

        const double origin = parameter.neutral.isDouble() ? parameter.neutral.toDouble() : 0;
        m_slider->setOrigin(origin < parameter.softMax ? positionOf(origin) : 0);
        QList<QColor> track;
        std::ranges::transform(parameter.track, std::back_inserter(track), toQColor);
        m_slider->setTrack(track);
        connect(m_slider, &QSlider::valueChanged, this, [this] {
            if (!m_showing)
                change(rounded(numberAt(m_slider->position()), m_slider->isFine()));
        });
        connect(m_slider, &ValueSlider::stepped, this, &NumberControl::step);
        connect(m_slider, &ValueSlider::resetRequested, this, [this] {
            change(this->parameter().defaultValue);
            Q_EMIT finished();
        });
        connect(m_slider, &ValueSlider::finished, this, &Control::finished);
        connect(m_field, &NumberField::numberEdited, this, [this](double number) { change(number); });
        connect(m_field, &NumberField::finished, this, &Control::finished);
        setValue(parameter.defaultValue);
    }

private:
    void showValue() override
    {
        const QScopedValueRollback showing(m_showing, true);
        m_slider->setPosition(positionOf(value().toDouble()));
        m_field->setNumber(value().toDouble());
    }

    double numberAt(double position) const
    {
        const Parameter &p = parameter();
        return p.softMin + (p.softMax - p.softMin) * std::pow(std::clamp(position, 0.0, 1.0), p.sliderPower);
    }

    double positionOf(double number) const
    {
        const Parameter &p = parameter();
        if (p.softMax <= p.softMin)
            return 0;
        return std::pow(std::clamp((number - p.softMin) / (p.softMax - p.softMin), 0.0, 1.0), 1 / p.sliderPower);
    }

    double rounded(double number, bool fine = false) const
    {
        const Parameter &p = parameter();
        return std::clamp(roundedTo(number, m_decimals + (fine && !p.whole)), p.min, p.max);
    }

    /// One step is one unit of the last digit, or 1/500 of the slider's length if that is more.
    void step(int steps)
    {
        const double number = value().toDouble(), position = positionOf(number);
        const double digit = std::pow(10, -m_decimals);
        const double share = std::abs(numberAt(position + std::copysign(0.002, steps)) - numberAt(position));
        change(rounded(number + steps * digit * std::max(std::floor(share / digit), 1.0)));
    }

    int m_decimals;
    ValueSlider *m_slider;
    NumberField *m_field;
    bool m_showing = false;
};

class SeedControl : public Control
{
public:
    SeedControl(const Parameter &parameter, const QString &name) : Control(parameter, name)
    {
        QBoxLayout *line = addCaptionRow();
        QToolButton *shuffle = part(iconButton(QStringLiteral("dice"), {}, tr("Try another")),
                                    QStringLiteral("shuffle"), tr("Try another"));
        m_field = part(fieldFor(parameter), QStringLiteral("value"));
        line->addWidget(shuffle);
        line->addWidget(m_field);
        setFocusProxy(shuffle);

        connect(shuffle, &QToolButton::clicked, this, [this] {
            // Pick a seed that is short enough to read, and that differs from the current one.
            const double least = this->parameter().min;
            const int count = int(std::min(this->parameter().max - least + 1, 100'000.0));
            if (count > 1)
                commit(least
                       + std::fmod(value().toDouble() - least + QRandomGenerator::global()->bounded(1, count), count));
        });
        connect(m_field, &NumberField::numberEdited, this, [this](double number) { change(number); });
        connect(m_field, &NumberField::finished, this, &Control::finished);
        setValue(parameter.defaultValue);
    }

private:
    void showValue() override { m_field->setNumber(value().toDouble()); }

    NumberField *m_field;
};

/// A point or a rectangle, in percent of the picture.
class PlaceControl : public Control
{
public:
    PlaceControl(const Parameter &parameter, const QString &name) : Control(parameter, name)
    {
        const bool isRect = parameter.type == Parameter::Type::Rect;
        const std::array ids{"x", "y", "width", "height"};
        const std::array letters{tr("X"), tr("Y"), tr("W"), tr("H")};
        const std::array names{tr("From the left"), tr("From the top"), tr("Width"), tr("Height")};

        auto *grid = new QGridLayout;
        grid->setSpacing(4);
        QBoxLayout *line = addCaptionRow();
        line->addLayout(grid);
        line->itemAt(0)->setAlignment(isRect ? Qt::AlignTop : Qt::AlignVCenter);
        for (int i = 0; i < (isRect ? 4 : 2); ++i) {
            auto *field = new NumberField({i < 2 ? -1000.0 : 0.0, 1000, 1, false, QStringLiteral("%"), 0});
            m_fields.append(part(field, QLatin1String(ids[i]), names[i]));
            grid->addWidget(quietLabel(letters[i]), i / 2, i % 2 * 2, Qt::AlignRight);
            grid->addWidget(field, i / 2, i % 2 * 2 + 1);
            connect(field, &NumberField::numberEdited, this, [this, i](double percent) {
                QJsonArray numbers = value().toArray();
                numbers[i] = roundedTo(percent / 100, 8);
                change(numbers);
            });
            connect(field, &NumberField::finished, this, &Control::finished);
        }
        setFocusProxy(m_fields.first());
        setValue(parameter.defaultValue);
    }

private:
    void showValue() override
    {
        for (int i = 0; i < m_fields.size(); ++i)
            m_fields[i]->setNumber(value()[i].toDouble() * 100);
    }

    QList<NumberField *> m_fields;
};

class MatrixControl : public Control
{
public:
    MatrixControl(const Parameter &parameter, const QString &name) : Control(parameter, name)
    {
        addCaptionRow();
        auto *cells = new QWidget;
        auto *grid = new QGridLayout(cells);
        grid->setContentsMargins({});
        grid->setSpacing(3);
        const auto addLabel = [&](const QString &text, int r, int c, Qt::Alignment alignment) {
            auto *label = new Caption(text);
            label->setForegroundRole(QPalette::PlaceholderText);
            grid->addWidget(label, r, c, alignment);
        };
        for (int c = 0; c < parameter.columnLabels.size(); ++c)
            addLabel(parameter.columnLabels[c], 0, c + 1, Qt::AlignHCenter);
        for (int r = 0; r < parameter.rowLabels.size(); ++r)
            addLabel(parameter.rowLabels[r], r + 1, 0, {});
        for (int r = 0; r < parameter.rows; ++r) {
            for (int c = 0; c < parameter.columns; ++c) {
                grid->addWidget(makeCell(r, c), r + 1, c + 1);
                grid->setColumnStretch(c + 1, 1);
            }
        }
        rows()->addWidget(parameter.columns > 5 ? scrolling(cells) : cells);
        setFocusProxy(m_fields.value(0));
        setValue(parameter.defaultValue);
    }

private:
    NumberField *makeCell(int r, int c)
    {
        const Parameter &p = parameter();
        const QString spoken = tr("%1, %2").arg(p.rowLabels.value(r, tr("row %1").arg(r + 1)),
                                                p.columnLabels.value(c, tr("column %1").arg(c + 1)));
        auto *field = part(new NumberField({p.min, p.max, p.columns > 4 ? 0 : 2, p.whole}),
                           QStringLiteral("%1.%2").arg(r).arg(c), spoken);
        field->setAlignment(Qt::AlignCenter);
        connect(field, &NumberField::numberEdited, this, [this, r, c](double number) {
            QJsonArray matrix = value().toArray(), line = matrix[r].toArray();
            line[c] = number;
            matrix[r] = line;
            change(matrix);
        });
        connect(field, &NumberField::finished, this, &Control::finished);
        m_fields.append(field);
        return field;
    }

    static QWidget *scrolling(QWidget *cells)
    {
        auto *area = new QScrollArea;
        area->setFrameShape(QFrame::NoFrame);
        area->setFocusPolicy(Qt::NoFocus);
        area->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        area->setWidgetResizable(true);
        area->setWidget(cells);
        area->setFixedHeight(cells->sizeHint().height() + area->horizontalScrollBar()->sizeHint().height() + 2);
        return area;
    }

    void showValue() override
    {
        const int columns = parameter().columns;
        for (int i = 0; i < m_fields.size(); ++i)
            m_fields[i]->setNumber(value()[i / columns][i % columns].toDouble());
    }

    QList<NumberField *> m_fields;
};

} // namespace

Control *makeNumberControl(const Parameter &parameter, const QString &name, bool inOneRow)
{
    return new NumberControl(parameter, name, inOneRow);
}

Control *makeSeedControl(const Parameter &parameter, const QString &name)
{
    return new SeedControl(parameter, name);
}

Control *makePlaceControl(const Parameter &parameter, const QString &name)
{
    return new PlaceControl(parameter, name);
}

Control *makeMatrixControl(const Parameter &parameter, const QString &name)
{
    return new MatrixControl(parameter, name);
}

} // namespace pixkiln
