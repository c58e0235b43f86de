#include "ui/controls/tooloptionsbar.h"

#include "core/recipe/layerjson.h"
#include "editor/document/document.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/canvas/tools/cropframe.h"
#include "ui/canvas/tools/pointermath.h"
#include "ui/controls/control.h"
#include "ui/controls/forms.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QCoreApplication>
#include <QPainter>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>

namespace pixkiln {

namespace {

using Mode = CanvasTools::Mode;

/// How to use a tool, in the room that its options leave. It takes two lines if it must, and only then is cut short.
class Hint : public Caption
{
public:
    explicit Hint(const QString &text) : Caption(text)
    {
        setToolTip(plainToolTip(text));
        setForegroundRole(QPalette::PlaceholderText);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

protected:
    void paintEvent(QPaintEvent *event) override
    {
        if (sizeHint().width() <= width())
            return Caption::paintEvent(event);
        QPainter painter(this);
        painter.setFont(scaledFont(font(), 0.9));
        const QFontMetrics metrics = painter.fontMetrics();
        QString shown = text();
        for (int room = 2 * width();
             room > 0 && metrics.boundingRect(rect(), Qt::TextWordWrap, shown).height() > height(); room -= 10)
            shown = metrics.elidedText(text(), Qt::ElideRight, room);
        painter.drawText(rect(), Qt::AlignVCenter | Qt::TextWordWrap, shown);
    }
};

/// The bar's content for one mode.
class Options : public QWidget
{
    Q_DECLARE_TR_FUNCTIONS(pixkiln::ToolOptionsBar)

public:
    explicit Options(Canvas *canvas)
        : m_document(canvas->document()), m_tools(canvas->tools()), m_line(row(this, {10, 0, 8, 0}, 8))
    {
        switch (m_tools->mode()) {
        case Mode::Handles: break;
        case Mode::Crop:
            addAspects();
            addHint(tr("Drag the frame’s corners, or draw a new frame."));
            break;
        case Mode::Straighten:
            addQuarterTurns();
            addHint(tr("Draw a line along the horizon, or along something upright."));
            break;
        case Mode::Corners: addHint(tr("Drag the four corners onto something that should be a rectangle.")); break;
        case Mode::Mask: addMaskOptions(); break;
        case Mode::Eyedropper: addHint(tr("Click the color in the picture.")); break;
        case Mode::Spots: addSpotOptions(); break;
        case Mode::Annotate: addShapeOptions(); break;
        case Mode::Typing: addHint(tr("Type the text. {name}, {date} and {camera} are filled in. Esc ends.")); break;
        }
        if (m_tools->activeTool() != Tool::Kind::None || m_tools->mode() == Mode::Eyedropper)
            addButton(tr("Cancel"), "cancel", &CanvasTools::cancel);
        if (m_tools->mode() != Mode::Eyedropper)
            addButton(tr("Done"), "done", &CanvasTools::done)->setDefault(true);
    }

private:
    static QString nameFor(const char *id) { return QStringLiteral("toolOptions.") + QLatin1String(id); }

    /// Runs `show` now and whenever an option changes.
    void follow(const std::function<void()> &show)
    {
        connect(m_tools, &CanvasTools::optionsChanged, this, show);
        show();
    }

    void addHint(const QString &text) { m_line->addWidget(named(new Hint(text), nameFor("hint"), text), 1); }

    QPushButton *addButton(const QString &label, const char *id, void (CanvasTools::*action)())
    {
        auto *button = named(new QPushButton(label), nameFor(id), label);
        connect(button, &QPushButton::clicked, m_tools, action);
        m_line->addWidget(button);
        return button;
    }

    void addAspects()
    {
        const QSizeF input = m_document->geometry().steps.value(m_document->currentStep()).inputSize;
        const bool upright = input.height() > input.width();
        auto *box = named(new ChoiceBox, nameFor("aspect"), tr("Proportions"));
        box->setMinimumContentsLength(9);
        box->addItem(tr("Free"), 0.0);
        box->addItem(tr("Original"), input.width() / input.height());
        for (QSize ratio : cropProportions()) {
            if (upright)
                ratio.transpose();
            const bool isSquare = ratio.width() == ratio.height();
            box->addItem(isSquare ? tr("Square") : tr("%1 : %2").arg(ratio.width()).arg(ratio.height()),
                         double(ratio.width()) / ratio.height());
        }
        QToolButton *swap = iconButton(QStringLiteral("swap"), nameFor("swap"), tr("Swap width and height (X)"));
        m_line->addWidget(new Caption(tr("Proportions")));
        m_line->addWidget(box);
        m_line->addWidget(swap);

        connect(box, &QComboBox::activated, m_tools,
                [this, box] { m_tools->setCropAspect(box->currentData().toDouble()); });
        connect(swap, &QToolButton::clicked, m_tools, &CanvasTools::swapCropAspect);
        follow([this, box] {
            const auto matches = [&](int i) {
                const double listed = box->itemData(i).toDouble(), aspect = m_tools->cropAspect();
                return std::abs(listed - aspect) < 1e-9 || std::abs(listed * aspect - 1) < 1e-9;
            };
            for (int i = 0; i < box->count() && !matches(box->currentIndex()); ++i) {
                if (matches(i))
                    box->setCurrentIndex(i);
            }
        });
    }

    void addQuarterTurns()
    {
        const StepId step = m_document->currentStep();
        const FilterPtr filter = m_document->filterOf(step);
        const Parameter *angle = filter->parameter(filter->tool.parameters.first());
        if (angle->min > -180 || angle->max < 180)
            return;
        const auto add = [&, id = angle->id](const char *name, const QString &label, double by) {
            QToolButton *button = iconButton(QLatin1String(name), nameFor(name), label);
            m_line->addWidget(button);
            connect(button, &QToolButton::clicked, this, [=, this] {
                const double turned = std::remainder(m_document->step(step).values.value(id).toDouble() + by, 360);
                m_document->setValue(step, id, roundedTo(turned, 6));
                m_document->endGesture();
            });
        };
        add("turn-left", tr("Turn a quarter to the left"), -90);
        add("turn-right", tr("Turn a quarter to the right"), 90);
    }

    void addMaskOptions()
    {
        const MaskShape shape = m_document->step(m_document->currentStep()).mask.shapes.value(m_tools->maskShape());
        const FilterPtr filter = m_document->filterOf(m_document->currentStep());
        if (std::holds_alternative<BrushMask>(shape.form))
            addBrushOptions(!filter || !filter->takesMask);
        else if (std::holds_alternative<ObjectMask>(shape.form))
            addEraser();
        const std::array hints{
            tr("Drag from where the step applies to where it has faded out."),
            tr("Drag to draw the ellipse, or move its handles."),
            tr("Click the brightness that the step should apply to."),
            tr("Click the color that the step should apply to."),
            tr("Paint the area."),
            tr("The step applies where the mask’s picture is white."),
            tr("Drag to draw the rectangle, or move its handles."),
            tr("Draw around the area, or click its corners."),
            tr("Drag a box around the object. Then paint over what is missing, or with Alt over what is too much."),
            tr("The sky is found for you. To correct it, add a brush that subtracts or adds.")};
        addHint(hints.at(shape.form.index()));

        auto *overlay = named(new QCheckBox(tr("Overlay")), nameFor("overlay"), tr("Overlay"));
        overlay->setToolTip(tr("Show in red where the step applies (O)"));
        m_line->addWidget(overlay);
        connect(overlay, &QCheckBox::clicked, m_tools, &CanvasTools::setOverlayShown);
        follow([this, overlay] { overlay->setChecked(m_tools->isOverlayShown()); });
    }

    using Brush = CanvasTools::Brush;

    void addEraser()
    {
        QToolButton *erase = iconButton(QStringLiteral("eraser"), nameFor("erase"), tr("Erase (E, or hold Alt)"));
        erase->setCheckable(true);
        m_line->addWidget(erase);
        connect(erase, &QToolButton::clicked, this, [this](bool on) { changeBrush(&Brush::erase, on); });
        follow([this, erase] { erase->setChecked(m_tools->brush().erase); });
    }

    void addSlider(const Parameter &parameter, const char *id, double Brush::*member, double percent)
    {
        Control *control = makeNumberControl(parameter, nameFor(id), true);
        control->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
        m_line->addWidget(control);
        connect(control, &Control::edited, this,
                [=, this](const QJsonValue &value) { changeBrush(member, value.toDouble() / percent); });
        follow([=, this] { control->setValue(roundedTo(m_tools->brush().*member * percent, 1)); });
    }

    void addSize()
    {
        // The size is the diameter.
        Parameter size = percentParameter(tr("Size"), Brush().radius * 200, Brush::mostRadius * 200);
        size.min = size.softMin = Brush::leastRadius * 200;
        size.sliderPower = 2.5;
        size.tooltip = tr("As a share of the picture’s shorter side. [ and ] change it too.");
        addSlider(size, "size", &Brush::radius, 200);
    }

    void addBrushOptions(bool canBeFaint)
    {
        addEraser();
        addSize();
        addSlider(percentParameter(tr("Softness"), Brush().softness * 100), "softness", &Brush::softness, 100);
        if (!canBeFaint)
            return;
        auto *flow = named(new QSpinBox, nameFor("flow"), tr("Flow"));
        flow->setRange(1, 100);
        flow->setSuffix(tr("%"));
        flow->setToolTip(tr("Flow: below 100%, strokes build on each other."));
        flow->setValue(qRound(100 * m_tools->brush().flow));
        connect(flow, &QSpinBox::valueChanged, this,
                [this](int percent) { changeBrush(&Brush::flow, percent / 100.); });
        QToolButton *edges = iconButton(QStringLiteral("mask-object"), nameFor("edges"),
                                        tr("Keep to the color where the stroke starts"));
        edges->setCheckable(true);
        edges->setChecked(m_tools->brush().keepsToEdges);
        connect(edges, &QToolButton::clicked, this, [this](bool on) { changeBrush(&Brush::keepsToEdges, on); });
        m_line->addWidget(flow);
        m_line->addWidget(edges);
    }

    void addSpotOptions()
    {
        const Parameter spots = *m_document->filterOf(m_document->currentStep())->spots();
        if (spots.choices.size() > 1) {
            auto *modes = named(new ChoiceBox, nameFor("mode"), tr("Mode"));
            for (const Parameter::Choice &mode : spots.choices)
                modes->addItem(mode.label, mode.id);
            modes->setCurrentIndex(modes->findData(m_tools->brush().mode));
            connect(modes, &QComboBox::activated, this,
                    [this, modes] { changeBrush(&Brush::mode, modes->currentData().toString()); });
            m_line->addWidget(modes);
        }
        addSize();
        if (!spots.hasHandles)
            addSlider(percentParameter(tr("Strength"), 100), "strength", &Brush::flow, 100);
        addHint(spots.tooltip);
        if (!spots.hasSources)
            return;
        auto *dust = named(new QCheckBox(tr("Show dust")), nameFor("dust"), tr("Show dust"));
        dust->setChecked(m_tools->showsDust());
        connect(dust, &QCheckBox::clicked, m_tools, &CanvasTools::setShowsDust);
        m_line->addWidget(dust);
    }

    void addShapeOptions()
    {
        auto *kinds = named(new ChoiceBox, nameFor("shape"), tr("Shape"));
        for (int kind = 0; kind < shapeNames().size(); ++kind)
            kinds->addItem(nameOf(ShapeSource::Kind(kind)));
        kinds->setCurrentIndex(int(m_tools->shape().kind));
        auto *colors = named(new ChoiceBox, nameFor("color"), tr("Color"));
        for (const auto &[name, color] : {std::pair(tr("Red"), "#e62828"),
                                          {tr("Yellow"), "#ffd21e"},
                                          {tr("Green"), "#1eb450"},
                                          {tr("Blue"), "#1e78f0"},
                                          {tr("White"), "#ffffff"},
                                          {tr("Black"), "#000000"}}) {
            QPixmap swatch(12, 12);
            swatch.fill(QColor(color));
            colors->addItem(swatch, name, QString(color));
        }
        colors->setCurrentIndex(colors->findData(m_tools->shape().color.toText()));
        for (QComboBox *box : {kinds, colors}) {
            box->setMinimumContentsLength(8);
            m_line->addWidget(box);
            connect(box, &QComboBox::activated, this, [=, this] {
                m_tools->setShape({.kind = ShapeSource::Kind(kinds->currentIndex()),
                                   .color = toColor(colors->currentData().toString())});
            });
        }
        addHint(tr("Drag to draw, or click for a marker. A cover hides what is under it for good in an export."));
    }

    template <typename T>
    void changeBrush(T CanvasTools::Brush::*member, const T &value)
    {
        CanvasTools::Brush brush = m_tools->brush();
        brush.*member = value;
        m_tools->setBrush(brush);
    }

    Document *m_document;
    CanvasTools *m_tools;
    QBoxLayout *m_line;
};

} // namespace

ToolOptionsBar::ToolOptionsBar(Canvas *canvas, QWidget *parent) : QWidget(parent), m_canvas(canvas)
{
    named(this, QStringLiteral("toolOptions"), tr("Tool options"));
    setAutoFillBackground(true);
    column(this);
    connect(canvas->tools(), &CanvasTools::modeChanged, this, &ToolOptionsBar::rebuild);
    rebuild();
}

void ToolOptionsBar::rebuild()
{
    if (m_content)
        retire(std::exchange(m_content, nullptr));
    if (m_canvas->tools()->mode() == Mode::Handles)
        return hide();
    m_content = new Options(m_canvas);
    layout()->addWidget(m_content);
    m_content->show();
    orderFocus(this);
    show();
}

} // namespace pixkiln
