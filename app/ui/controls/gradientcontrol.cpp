#include "core/plugin/curve.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/tools/pointermath.h"
#include "ui/controls/control.h"
#include "ui/controls/numberfield.h"
#include "ui/controls/stopeditor.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QToolButton>

namespace pixkiln {

namespace {

class GradientEditor : public StopEditor
{
public:
    GradientEditor() : StopEditor(0) { setFixedHeight(48); }

    QPointF markerAt(int index) const override { return toWidget({positionOf(index), 0}) + QPointF(0, 11); }

private:
    QRectF plot() const override { return {8, 1, width() - 16.0, 28}; }
    QJsonValue valueAt(double position) const override { return gradientColor(toGradient(stops()), position).toText(); }
    QJsonValue raised(const QJsonValue &value, double) const override { return value; }

    void paintEvent(QPaintEvent *) override
    {
        const QList<GradientStop> gradient = toGradient(stops());
        const QRectF bar = plot();
        QImage colors(std::max(int(bar.width()), 2), 1, QImage::Format_ARGB32);
        for (int x = 0; x < colors.width(); ++x)
            colors.setPixelColor(x, 0, toQColor(gradientColor(gradient, x / (colors.width() - 1.0))));

        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setBrushOrigin(bar.topLeft());
        painter.setPen(palette().color(hasFocus() ? QPalette::Highlight : QPalette::Mid));
        for (const QBrush &fill : {checkerboard(palette(), 7), QBrush(colors)}) {
            painter.setBrush(fill);
            painter.drawRoundedRect(bar.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
        }
        for (int i = 0; i < gradient.size(); ++i) {
            painter.setPen(palette().placeholderText().color());
            painter.drawLine(markerAt(i), toWidget({positionOf(i), 0}));
            drawMarker(painter, i, toQColor(gradient[i].color).rgb(), 6);
        }
    }
};

class GradientControl : public Control
{
public:
    GradientControl(const Parameter &parameter, const QString &name, Canvas *canvas) : Control(parameter, name)
    {
        QToolButton *reverse =
            part(iconButton(QStringLiteral("swap"), {}, tr("Reverse")), QStringLiteral("reverse"), tr("Reverse"));
        addCaptionRow()->addWidget(reverse);
        m_editor = part(new GradientEditor, QStringLiteral("value"));
        m_color =
            makeColorControl({.type = Parameter::Type::Color, .label = tr("Point’s color"), .defaultValue = "#000000"},
                             name + QStringLiteral(".color"), canvas);
        rows()->addWidget(m_editor);
        rows()->addWidget(m_color);
        addPosition();
        setFocusProxy(m_editor);

        connect(reverse, &QToolButton::clicked, this, [this] {
            QJsonArray reversed;
            for (const GradientStop &stop : toGradient(value()))
                reversed.prepend(QJsonArray{std::round((1 - stop.position) * 1e6) / 1e6, stop.color.toText()});
            commit(reversed);
        });
        connect(m_editor, &StopEditor::edited, this, [this](const QJsonArray &stops) { change(stops); });
        connect(m_editor, &StopEditor::finished, this, &Control::finished);
        connect(m_editor, &StopEditor::selectionChanged, this,
                [this] { m_color->setValue(m_editor->stops()[m_editor->selected()][1]); });
        connect(m_color, &Control::edited, this, [this](const QJsonValue &color) {
            QJsonArray stops = value().toArray();
            stops[m_editor->selected()] = QJsonArray{stops.at(m_editor->selected())[0], color};
            change(stops);
        });
        connect(m_color, &Control::finished, this, &Control::finished);
        setValue(parameter.defaultValue);
    }

private:
    void addPosition()
    {
        const QString label = tr("Point’s position");
        auto *field =
            part(new NumberField({0, 100, 1, false, QStringLiteral("%"), 0}), QStringLiteral("position"), label);
        QBoxLayout *line = row(nullptr, {}, 4);
        line->addWidget(new Caption(label), 1);
        line->addWidget(field);
        rows()->addLayout(line);
        connect(m_editor, &StopEditor::selectionChanged, field,
                [this, field] { field->setNumber(m_editor->positionOf(m_editor->selected()) * 100); });
        connect(field, &NumberField::numberEdited, this, [this](double percent) {
            m_editor->setSelected(roundedTo(percent / 100, 6), m_editor->stops()[m_editor->selected()][1]);
        });
        connect(field, &NumberField::finished, this, &Control::finished);
    }

    void showValue() override { m_editor->setStops(value().toArray()); }

    GradientEditor *m_editor;
    Control *m_color;
};

} // namespace

Control *makeGradientControl(const Parameter &parameter, const QString &name, Canvas *canvas)
{
    return new GradientControl(parameter, name, canvas);
}

} // namespace pixkiln
