#include "ui/controls/suggestionbar.h"

#include "core/request/automatic.h"
#include "editor/document/document.h"
#include "editor/preview/previewer.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QPushButton>

namespace pixkiln {

SuggestionBar::SuggestionBar(Canvas *canvas, FilterPtr filter, const QString &name, std::function<StepId()> step)
    : m_canvas(canvas), m_filter(std::move(filter)), m_step(std::move(step)), m_buttons(row(nullptr, {}, 6)),
      m_failure(quietLabel())
{
    QBoxLayout *rows = column(this, {}, 4);
    rows->addLayout(m_buttons);
    rows->addWidget(m_failure);
    m_failure->setWordWrap(true);
    m_failure->hide();
    if (m_filter->automatic.measure)
        addAuto(name + ".auto");
    if (!m_filter->picker.sets.isEmpty())
        addPicker(name + ".picker");
}

void SuggestionBar::addAuto(const QString &name)
{
    m_auto = named(new QPushButton(tr("Auto")), name, tr("Auto"));
    m_auto->setToolTip(tr("Sets the sliders to suit this picture. You can go on from there."));
    m_buttons->addWidget(m_auto, 1);
    connect(m_auto, &QPushButton::clicked, this, &SuggestionBar::measure);
    connect(m_canvas->previewer(), &Previewer::frameArrived, this, [this](PreviewSlot slot) {
        if (slot == PreviewSlot::Automatic && m_isMeasuring)
            takeMeasurement();
    });
    connect(m_canvas->document(), &Document::sourceChanged, this, [this] {
        m_isMeasuring = false;
        m_auto->setText(tr("Auto"));
    });
}

void SuggestionBar::addPicker(const QString &name)
{
    const QString label = m_filter->picker.label;
    auto *button = named(new QPushButton(lineIcon(QStringLiteral("eyedropper")), plainMenuText(label)), name, label);
    button->setCheckable(true);
    m_buttons->addWidget(button, 1);

    CanvasTools *tools = m_canvas->tools();
    const auto showState = [=] { button->setChecked(tools->eyedropperOwner() == button); };
    const auto take = [this, label](const Color &srgb) {
        const ColorSpace &space = m_canvas->document()->source().colorSpace();
        const Color stored = space.fromSrgb(srgb);
        const auto linear = [&](double value) { return space.curve.toLinear(value); };
        deliver(pickedValues(*m_filter, {linear(stored.r), linear(stored.g), linear(stored.b)}), label);
    };
    connect(tools, &CanvasTools::modeChanged, button, showState);
    connect(button, &QPushButton::clicked, this, [=, this](bool on) {
        // The eyedropper shows the input of a step, so there must be one.
        if (on && !m_step())
            Q_EMIT chosen({}, label);
        on ? tools->pickColor(button, take) : tools->finish();
        showState();
    });
}

void SuggestionBar::measure()
{
    RenderRequest input = m_canvas->document()->request();
    input.recipe = m_step() ? inputOf(input.recipe, m_step()) : Recipe();
    m_isMeasuring = true;
    m_auto->setText(tr("Measuring…"));
    m_canvas->previewer()->drop(PreviewSlot::Automatic);
    m_canvas->previewer()->request(PreviewSlot::Automatic, measuringRequest(std::move(input), *m_filter));
}

void SuggestionBar::takeMeasurement()
{
    Previewer *previewer = m_canvas->previewer();
    const QString failure = previewer->failure(PreviewSlot::Automatic);
    const Image table = previewer->frame(PreviewSlot::Automatic).rendering.image;
    previewer->drop(PreviewSlot::Automatic);
    m_isMeasuring = false;
    m_auto->setText(tr("Auto"));
    deliver(failure.isEmpty() ? automaticValues(*m_filter, table) : fail(Error::Kind::Invalid, failure), tr("Auto"));
}

void SuggestionBar::deliver(const Result<QJsonObject> &values, const QString &what)
{
    m_failure->setText(values ? QString() : asSentence(values.error().message));
    m_failure->setVisible(!values);
    if (values)
        Q_EMIT chosen(*values, what);
}

} // namespace pixkiln
