#include "ui/controls/stepeditor.h"

#include "core/base/text.h"
#include "core/plugin/kernelpass.h"
#include "core/plugin/scope.h"
#include "editor/document/document.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/canvas/tools/pointermath.h"
#include "ui/controls/control.h"
#include "ui/controls/controltabs.h"
#include "ui/controls/forms.h"
#include "ui/controls/layereditor.h"
#include "ui/controls/maskeditor.h"
#include "ui/controls/suggestionbar.h"
#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QPushButton>

namespace pixkiln {

namespace {

Parameter blendParameter()
{
    const QStringList labels{
        Text::tr("Normal"),     Text::tr("Multiply"),   Text::tr("Screen"),      Text::tr("Overlay"),
        Text::tr("Darken"),     Text::tr("Lighten"),    Text::tr("Color dodge"), Text::tr("Color burn"),
        Text::tr("Hard light"), Text::tr("Soft light"), Text::tr("Difference"),  Text::tr("Exclusion"),
        Text::tr("Hue"),        Text::tr("Saturation"), Text::tr("Color"),       Text::tr("Luminosity")};
    Parameter parameter{.type = Parameter::Type::Choice,
                        .label = Text::tr("Mode"),
                        .tooltip = Text::tr("How the step’s result is mixed with what it received."),
                        .defaultValue = blendNames().first()};
    for (int i = 0; i < blendNames().size(); ++i)
        parameter.choices.append({blendNames().at(i), labels.at(i)});
    return parameter;
}

bool hasSlider(const Parameter &parameter)
{
    return parameter.isNumber() && parameter.type != Parameter::Type::Seed;
}

/// Whether each slider shares a line with its label. That keeps many sliders in view, but needs short labels.
bool isCompact(const Filter &filter)
{
    constexpr int manySliders = 8, longestLabel = 12;
    return std::ranges::count_if(filter.parameters, hasSlider) >= manySliders
           && std::ranges::none_of(filter.parameters, [](const Parameter &parameter) {
                  return hasSlider(parameter) && parameter.label.size() > longestLabel;
              });
}

} // namespace

/// The controls of one step or group. A new Form is built when the step changes, when its filter is reloaded, or when
/// it moves in the list, since the object names depend on its index.
class StepEditor::Form : public QWidget
{
    Q_DECLARE_TR_FUNCTIONS(pixkiln::StepEditor)

public:
    /// `step` is null for a step of `filter` that does not exist yet, and `filter` is null for a group.
    Form(Canvas *canvas, const StepId &step, FilterPtr filter)
        : m_canvas(canvas), m_document(canvas->document()), m_step(step), m_filter(std::move(filter)),
          m_isCompact(m_filter && isCompact(*m_filter)), m_rows(column(this, {}, m_isCompact ? 3 : 7))
    {
        named(this, objectNameOf(step), step ? m_document->stepName(step) : m_filter->name);
        if (!m_filter) {
            if (m_document->step(step).layer) {
                m_layer = new LayerEditor(canvas, step, nameFor(QStringLiteral("layer")));
                m_rows->addWidget(m_layer);
            }
            m_layerKind = layerKind();
            addBlending();
            return;
        }
        addToolButton();
        addSuggestions();
        addParameters();
        if (m_filter->takesMask)
            m_rows->addWidget(quietLabel(tr("The mask says what it works on.")));
        else if (m_filter->parameters.isEmpty())
            m_rows->addWidget(quietLabel(tr("This filter has no settings.")));
        if (m_filter->hasKernel() && !m_filter->builtIn)
            addOrder();
        if (step)
            addBlending();
    }

    bool isFor(const StepId &step, const FilterPtr &filter) const
    {
        return step == m_step && filter == m_filter && objectNameOf(step) == objectName()
               && (filter || m_layerKind == layerKind());
    }
    bool isWaitingFor(const FilterPtr &filter) const { return !m_step && filter == m_filter; }
    MaskEditor *maskEditor() const { return m_mask; }

    /// Becomes the form of `step` with the controls that it has, so that the drag which made the step goes on.
    void adopt(const StepId &step)
    {
        const QString before = objectName();
        m_step = step;
        setObjectName(objectNameOf(step));
        for (QObject *child : findChildren<QObject *>()) {
            if (child->objectName().startsWith(before))
                child->setObjectName(objectName() + child->objectName().sliced(before.size()));
        }
        addBlending();
    }

    void refresh()
    {
        const Step step = m_step ? m_document->step(m_step) : makeStep(*m_filter);
        QJsonObject known = captureValues(m_document->source().capture());
        for (const QString &id : step.values.keys())
            known[id] = step.values[id];
        for (const Group &group : std::as_const(m_groups)) {
            bool any = false;
            for (Control *control : group.controls) {
                const Parameter &parameter = control->parameter();
                control->setValue(step.values.value(parameter.id));
                const bool shown = parameter.visibleIf.isNull() || pixkiln::isVisible(parameter, *m_filter, known);
                control->setVisible(shown);
                any |= shown;
            }
            if (group.heading)
                group.heading->setVisible(any);
        }
        for (ControlTabs *tabs : std::as_const(m_tabs))
            tabs->refresh();
        if (!m_step)
            return;
        m_opacity->setValue(roundedTo(step.opacity * 100, 4));
        m_blend->setValue(blendNames().at(int(step.blend)));
        if (m_order)
            m_order->setValue(step.order == swappedOrder(*m_filter));
        m_mask->refresh();
        if (m_layer)
            m_layer->refresh();

        // Hide blending for a step that changes the geometry, since its result does not line up with its input.
        m_blending->setVisible(!m_filter || !m_filter->changesGeometry() || step.isBlended());
    }

private:
    struct Group {
        QString title;
        QWidget *heading = nullptr;
        QList<Control *> controls;
    };

    QString objectNameOf(const StepId &step) const
    {
        return step ? QStringLiteral("step%1").arg(stepIndex(m_document->recipe(), step)) : QStringLiteral("newStep");
    }
    /// Another picture may have another kind of group or layer under the same id.
    int layerKind() const
    {
        const Step *step = findStep(m_document->recipe(), m_step);
        if (!step || !step->layer)
            return -1;
        const auto *shape = std::get_if<ShapeSource>(&step->layer->source);
        return int(step->layer->source.index()) + (shape ? int(shape->kind) : 0);
    }

    QString nameFor(const QString &id) const { return objectName() + u'.' + id; }

    void addToolButton()
    {
        const Tool::Kind kind = m_filter->tool.kind;
        if (kind == Tool::Kind::None)
            return;
        const auto [icon, label] = kind == Tool::Kind::Crop         ? std::pair("crop", tr("Frame it on the picture"))
                                   : kind == Tool::Kind::Straighten ? std::pair("straighten", tr("Draw the horizon"))
                                                                    : std::pair("perspective", tr("Place the corners"));
        auto *button =
            named(new QPushButton(lineIcon(QLatin1String(icon)), label), nameFor(QStringLiteral("canvas-tool")), label);
        button->setCheckable(true);
        m_rows->addWidget(button);

        CanvasTools *tools = m_canvas->tools();
        const auto showState = [=] { button->setChecked(tools->activeTool() == kind); };
        connect(button, &QPushButton::clicked, tools, [=](bool on) { on ? tools->start(kind) : tools->finish(); });
        connect(tools, &CanvasTools::modeChanged, button, showState);
        showState();
    }

    void addSuggestions()
    {
        if (!m_filter->automatic.measure && m_filter->picker.sets.isEmpty())
            return;
        auto *bar = new SuggestionBar(m_canvas, m_filter, objectName(), [this] { return m_step; });
        m_rows->addWidget(bar);
        connect(bar, &SuggestionBar::chosen, this, [this](const QJsonObject &values, const QString &what) {
            m_document->endGesture();
            write(values, what);
            m_document->endGesture();
        });
    }

    void write(const QJsonObject &values, const QString &what)
    {
        if (!m_step)
            m_document->addFirst(*m_filter, values, what);
        else if (m_document->hasStep(m_step))
            m_document->setValues(m_step, values, what);
    }

    void addParameters()
    {
        const QList<Parameter> &parameters = m_filter->parameters;
        const auto isPlainCurve = [](const Parameter &p) {
            return p.type == Parameter::Type::Curve && p.visibleIf.isNull();
        };
        for (auto next = parameters.begin(); next != parameters.end();) {
            startGroup(*next);
            const auto runEnd = std::find_if_not(next, parameters.end(), isPlainCurve);
            if (runEnd - next < 2) {
                m_rows->addWidget(controlFor(*next++));
                continue;
            }
            // Consecutive curves go under tabs, since together they would be taller than the panel.
            m_tabs.append(new ControlTabs);
            m_rows->addWidget(m_tabs.last());
            while (next != runEnd)
                m_tabs.last()->add(controlFor(*next++));
        }
    }

    void startGroup(const Parameter &parameter)
    {
        if (m_groups.isEmpty() || m_groups.last().title != parameter.group) {
            QWidget *heading = parameter.group.isEmpty() ? nullptr : makeHeading(parameter.group);
            if (heading)
                m_rows->addWidget(heading);
            m_groups.append({parameter.group, heading});
        }
    }

    Control *controlFor(const Parameter &parameter)
    {
        Control *control = m_isCompact && hasSlider(parameter)
                               ? makeNumberControl(parameter, nameFor(parameter.id), true)
                               : makeControl(parameter, nameFor(parameter.id), m_canvas);
        m_groups.last().controls.append(control);
        connect(control, &Control::edited, this, [this, control](const QJsonValue &value) {
            write({{control->parameter().id, value}}, control->parameter().label);
        });
        connect(control, &Control::finished, m_document, &Document::endGesture);
        return control;
    }

    void addOrder()
    {
        m_order = makeBoolControl({.type = Parameter::Type::Bool,
                                   .label = tr("Swap red and blue"),
                                   .tooltip = tr("For a plugin that shows red as blue, and blue as red."),
                                   .defaultValue = false},
                                  nameFor(QStringLiteral("order")));
        m_rows->addWidget(m_order);
        bind(m_order, [swapped = swappedOrder(*m_filter)](Step &step, const QJsonValue &value) {
            step.order = value.toBool() ? swapped : ChannelOrder::Usual;
        });
    }

    void addBlending()
    {
        m_blending = new QWidget;
        QBoxLayout *rows = column(m_blending, {}, 7);
        m_rows->addWidget(m_blending);
        if (m_filter || m_layer)
            rows->addWidget(makeHeading(tr("Blending")));
        m_opacity = makeNumberControl(percentParameter(m_filter || m_layer ? tr("Opacity") : tr("Amount"), 100),
                                      nameFor(QStringLiteral("opacity")));
        m_blend = makeChoiceControl(blendParameter(), nameFor(QStringLiteral("blend")));
        m_mask = new MaskEditor(m_canvas, m_step, nameFor(QStringLiteral("mask")));
        rows->addWidget(m_opacity);
        rows->addWidget(m_blend);
        rows->addWidget(m_mask);

        bind(m_opacity,
             [](Step &step, const QJsonValue &value) { step.opacity = roundedTo(value.toDouble() / 100, 6); });
        bind(m_blend,
             [](Step &step, const QJsonValue &value) { step.blend = Blend(blendNames().indexOf(value.toString())); });
    }

    void bind(Control *control, const std::function<void(Step &, const QJsonValue &)> &write)
    {
        connect(control, &Control::finished, m_document, &Document::endGesture);
        connect(control, &Control::edited, this, [=, this](const QJsonValue &value) {
            if (!m_document->hasStep(m_step))
                return;
            Step step = m_document->step(m_step);
            write(step, value);
            m_document->setStep(std::move(step),
                                tr("%1: %2").arg(m_document->stepName(m_step), control->parameter().label),
                                control->objectName());
        });
    }

    Canvas *m_canvas;
    Document *m_document;
    StepId m_step;
    FilterPtr m_filter;
    bool m_isCompact;
    QBoxLayout *m_rows;
    QList<Group> m_groups;
    QList<ControlTabs *> m_tabs;
    QWidget *m_blending = nullptr;
    Control *m_opacity = nullptr, *m_blend = nullptr, *m_order = nullptr;
    MaskEditor *m_mask = nullptr;
    LayerEditor *m_layer = nullptr;
    int m_layerKind = -1;
};

StepEditor::StepEditor(Canvas *canvas, QWidget *parent) : QWidget(parent), m_canvas(canvas)
{
    named(this, QStringLiteral("stepEditor"), tr("Settings of the step"));
    column(this)->addStretch();
    connect(canvas->document(), &Document::recipeChanged, this, &StepEditor::follow);
    connect(canvas->document(), &Document::currentStepChanged, this, &StepEditor::follow);
    follow();
}

void StepEditor::focusFirstControl()
{
    const QList<Control *> controls = findChildren<Control *>();
    const auto first = std::ranges::find_if(controls, [this](Control *control) { return control->isVisibleTo(this); });
    if (first != controls.end())
        (*first)->setFocus(Qt::TabFocusReason);
    else
        m_canvas->setFocus();
}

void StepEditor::follow()
{
    const Document *document = m_canvas->document();
    const StepId step = document->currentStep();
    const FilterPtr filter = step                  ? document->filterOf(step)
                             : document->isEmpty() ? nullptr
                                                   : filterFor(Filter::Role::Adjust, document->filters());
    if (m_form && m_form->isFor(step, filter))
        return m_form->refresh();

    // The keyboard stays in the controls when they are replaced by those of another step.
    bool lostFocus = false;
    if (m_form && step && m_form->isWaitingFor(filter)) {
        m_form->adopt(step);
    } else {
        lostFocus = isAncestorOf(window()->focusWidget());
        if (lostFocus)
            m_canvas->setFocus();
        if (m_form)
            retire(std::exchange(m_form, nullptr));
        if (!filter && !document->hasControls(step))
            return;
        m_form = new Form(m_canvas, step, filter);
        static_cast<QBoxLayout *>(layout())->insertWidget(0, m_form);
    }
    m_form->refresh();
    m_form->show();
    if (step)
        connect(m_form->maskEditor(), &MaskEditor::rebuilt, this, [this] { orderFocus(this); });
    orderFocus(this);
    if (lostFocus && m_canvas->tools()->mode() == CanvasTools::Mode::Handles)
        focusFirstControl();
}

} // namespace pixkiln
