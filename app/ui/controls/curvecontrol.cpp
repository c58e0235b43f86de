#include "core/plugin/curve.h"
#include "editor/preview/previewer.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/tools/pointermath.h"
#include "ui/controls/control.h"
#include "ui/controls/numberfield.h"
#include "ui/controls/stopeditor.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPainterPath>
#include <QToolButton>

namespace pixkiln {

namespace {

constexpr int samples = 257;

/// A curve whose parameter is named after a color channel is drawn in that color, over that channel's histogram.
struct Channel {
    Histogram::Counts Histogram::*counts = &Histogram::gray;
    QColor color;

    static Channel of(const QString &id)
    {
        if (id == u"red")
            return {&Histogram::red, QColor(0xe0, 0x50, 0x48)};
        if (id == u"green")
            return {&Histogram::green, QColor(0x40, 0xa8, 0x58)};
        return id == u"blue" ? Channel{&Histogram::blue, QColor(0x48, 0x84, 0xe8)} : Channel();
    }
};

class CurveEditor : public StopEditor
{
public:
    CurveEditor(Previewer *previewer, const Channel &channel)
        : StopEditor(0.004), m_previewer(previewer), m_channel(channel)
    {
        setFixedHeight(200);
        connect(previewer, &Previewer::inputHistogramChanged, this, qOverload<>(&QWidget::update));
    }

    QPointF markerAt(int index) const override { return toWidget(toPoint(stops()[index])); }

private:
    QRectF plot() const override { return QRectF(rect()).adjusted(7, 7, -7, -7); }

    QJsonValue valueAt(double position) const override
    {
        const size_t index = size_t(std::lround(std::clamp(position, 0.0, 1.0) * (samples - 1)));
        return raised(sampleCurve(toPoints(stops()), samples)[index], 0);
    }

    QJsonValue raised(const QJsonValue &value, double by) const override
    {
        return std::clamp(roundedTo(value.toDouble() + by, 3), 0.0, 1.0);
    }

    /// A click near the curve takes hold of it without bending it.
    QJsonValue valueForClick(QPointF place) const override
    {
        const QJsonValue onCurve = valueAt(place.x());
        return std::abs(onCurve.toDouble() - place.y()) * plot().height() < 8 ? onCurve : raised(place.y(), 0);
    }

    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const QColor base = palette().base().color(), text = palette().text().color();
        const QColor ink = m_channel.color.isValid() ? m_channel.color : text;
        painter.setPen(palette().color(hasFocus() ? QPalette::Highlight : QPalette::Mid));
        painter.setBrush(base);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);

        painter.setPen(Qt::NoPen);
        painter.setBrush(mixed(base, ink, 0.2));
        painter.drawPolygon(histogramShape());

        QColor faint = text;
        faint.setAlpha(30);
        painter.setPen(faint);
        for (const double at : {0.25, 0.5, 0.75}) {
            painter.drawLine(toWidget({at, 0}), toWidget({at, 1}));
            painter.drawLine(toWidget({0, at}), toWidget({1, at}));
        }
        painter.drawLine(toWidget({0, 0}), toWidget({1, 1}));

        QPolygonF curve;
        for (const double y : sampleCurve(toPoints(stops()), samples))
            curve.append(toWidget({double(curve.size()) / (samples - 1), y}));
        painter.setPen(QPen(ink, 1.75));
        painter.drawPolyline(curve);
        for (int i = 0; i < stops().size(); ++i)
            drawMarker(painter, i, i == selected() && hasFocus() ? palette().highlight().color() : base, 4);
    }

    QPolygonF histogramShape() const
    {
        const Histogram::Counts &counts = m_previewer->inputHistogram().*m_channel.counts;
        // Clipped pixels pile up at the ends, and would flatten the rest.
        const double most = std::max(*std::max_element(counts.begin() + 1, counts.end() - 1), 1);
        QPolygonF shape{toWidget({1, 0}), toWidget({0, 0})};
        for (int i = 0; i < 256; ++i) {
            const double smooth = (counts[std::max(i - 1, 0)] + 2.0 * counts[i] + counts[std::min(i + 1, 255)]) / 4;
            shape.append(toWidget({i / 255.0, std::min(0.9 * std::sqrt(smooth / most), 1.0)}));
        }
        return shape;
    }

    Previewer *m_previewer;
    Channel m_channel;
};

class CurveControl : public Control
{
public:
    CurveControl(const Parameter &parameter, const QString &name, Previewer *previewer) : Control(parameter, name)
    {
        m_reset = part(iconButton(QStringLiteral("reset"), {}, tr("Reset")), QStringLiteral("reset"), tr("Reset"));
        addCaptionRow()->addWidget(m_reset);
        m_editor = part(new CurveEditor(previewer, Channel::of(parameter.id)), QStringLiteral("value"));
        rows()->addWidget(m_editor);
        QBoxLayout *levels = row(nullptr, {}, 6);
        rows()->addLayout(levels);
        addLevel(levels, "input", tr("Input"), &QPointF::setX, &QPointF::x);
        levels->addStretch();
        addLevel(levels, "output", tr("Output"), &QPointF::setY, &QPointF::y);
        setFocusProxy(m_editor);
        connect(m_reset, &QToolButton::clicked, this, &CurveControl::reset);
        connect(m_editor, &StopEditor::edited, this, [this](const QJsonArray &stops) { change(stops); });
        connect(m_editor, &StopEditor::finished, this, &Control::finished);
        setValue(parameter.defaultValue);
    }

private:
    /// A field for one coordinate of the selected point, in 8-bit levels.
    void addLevel(QBoxLayout *line, const char *id, const QString &label, void (QPointF::*set)(qreal),
                  qreal (QPointF::*get)() const)
    {
        auto *field = part(new NumberField({.max = 255, .decimals = 0, .spareDecimals = 0}), QLatin1String(id), label);
        line->addWidget(quietLabel(label));
        line->addWidget(field);
        const auto selectedPoint = [this] { return toPoint(m_editor->stops()[m_editor->selected()]); };
        connect(m_editor, &StopEditor::selectionChanged, field,
                [=] { field->setNumber((selectedPoint().*get)() * 255); });
        connect(field, &NumberField::numberEdited, this, [=, this](double level) {
            QPointF point = selectedPoint();
            (point.*set)(roundedTo(level / 255, 6));
            m_editor->setSelected(point.x(), point.y());
        });
        connect(field, &NumberField::finished, this, &Control::finished);
    }

    void showValue() override
    {
        m_editor->setStops(value().toArray());
        m_reset->setEnabled(value() != parameter().defaultValue);
    }

    QToolButton *m_reset;
    CurveEditor *m_editor;
};

} // namespace

Control *makeCurveControl(const Parameter &parameter, const QString &name, Canvas *canvas)
{
    return new CurveControl(parameter, name, canvas->previewer());
}

} // namespace pixkiln
