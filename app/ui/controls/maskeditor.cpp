#include "ui/controls/maskeditor.h"

#include "core/base/limits.h"
#include "core/recipe/maskjson.h"
#include "editor/document/document.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/canvas/tools/pointermath.h"
#include "ui/controls/control.h"
#include "ui/controls/forms.h"
#include "ui/controls/maskfields.h"
#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QMenu>
#include <QPainter>
#include <QToolButton>

namespace pixkiln {

namespace {

QIcon iconOf(const MaskShape &shape)
{
    return lineIcon(std::holds_alternative<PictureMask>(shape.form) ? typeNameOf(shape)
                                                                    : QStringLiteral("mask-") + typeNameOf(shape));
}

/// Converts the positions of `shape` from fractions of the result to fractions of the source, so that a new shape
/// starts visible and upright.
MaskShape placedInResult(MaskShape shape, const Document &document)
{
    if (layerAround(document.recipe(), document.currentStep()))
        return shape;
    const Geometry &geometry = document.geometry();
    const QSizeF result = geometry.size, source = document.source().size();
    const auto pixels = [&](QPointF place) {
        return geometry.toSource.map({place.x() * result.width(), place.y() * result.height()});
    };
    const auto inSource = [&](QPointF place) {
        return roundedTo({pixels(place).x() / source.width(), pixels(place).y() / source.height()}, 5);
    };
    if (auto *gradient = std::get_if<GradientMask>(&shape.form)) {
        *gradient = {inSource(gradient->from), inSource(gradient->to)};
    } else if (auto *ellipse = std::get_if<EllipseMask>(&shape.form)) {
        const double shorter = std::min(QLineF(pixels({0, 0.5}), pixels({1, 0.5})).length(),
                                        QLineF(pixels({0.5, 0}), pixels({0.5, 1})).length());
        ellipse->center = inSource(ellipse->center);
        ellipse->radiusX = ellipse->radiusY =
            roundedTo(ellipse->radiusX * shorter / std::min(source.width(), source.height()), 4);
    } else if (auto *rectangle = std::get_if<RectangleMask>(&shape.form)) {
        rectangle->box =
            QRectF(inSource(rectangle->box.topLeft()), inSource(rectangle->box.bottomRight())).normalized();
    }
    return shape;
}

} // namespace

QList<MaskShape> offeredShapes()
{
    return {{ObjectMask()},  {SkyMask()},      {BrushMask()},     {PolygonMask()}, {RectangleMask()},
            {EllipseMask()}, {GradientMask()}, {LuminanceMask()}, {ColorMask()},   {PictureMask()}};
}

Step withShape(Step step, const MaskShape &shape, const Document &document)
{
    if (const FilterPtr filter = document.filters().value(step.filter); step.mask.isEmpty()) {
        // Without isolation, a masked blur would smear what it leaves sharp into its surroundings.
        step.mask.isolate = filter && filter->category == u"Blur";
        step.mask.followsWarps = true;
    }
    step.mask.shapes.append(placedInResult(shape, document));
    return step;
}

/// A card for one shape: a line that selects, inverts and removes it, and its settings below.
class MaskEditor::ShapeRow : public QWidget
{
    Q_DECLARE_TR_FUNCTIONS(pixkiln::MaskEditor)

public:
    ShapeRow(MaskEditor *editor, int index, const MaskShape &shape)
        : m_editor(editor), m_index(index), m_form(shape.form.index())
    {
        const QString name = editor->objectName() + u'.' + QString::number(index), title = nameOf(shape);
        named(this, name, title);
        m_edit = named(new QToolButton, name + QStringLiteral(".edit"), tr("Edit %1 on the picture").arg(title));
        m_edit->setText(title);
        m_edit->setToolTip(tr("Edit on the picture"));
        m_edit->setIcon(iconOf(shape));
        m_edit->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        m_edit->setAutoRaise(true);
        m_edit->setCheckable(true);
        m_invert = iconButton(QStringLiteral("invert"), name + QStringLiteral(".invert"), tr("Invert %1").arg(title));
        m_invert->setCheckable(true);
        QToolButton *remove =
            iconButton(QStringLiteral("close"), name + QStringLiteral(".remove"), tr("Remove %1").arg(title));

        QBoxLayout *line = row(nullptr, {}, 2);
        line->addWidget(m_edit);
        line->addStretch();
        line->addWidget(m_invert);
        line->addWidget(remove);
        m_details = new QWidget;
        column(m_details, {4, 2, 4, 4}, 6);
        QBoxLayout *rows = column(this, {4, 3, 4, 3}, 2);
        rows->addLayout(line);
        rows->addWidget(m_details);

        QList<MaskField> fields = fieldsOf(shape);
        if (index > 0)
            fields.prepend(combineField());
        for (const MaskField &field : std::as_const(fields))
            addField(field);
        if (std::holds_alternative<BrushMask>(shape.form))
            addClearButton(tr("Clear all strokes"), {BrushMask()});
        else if (std::holds_alternative<ObjectMask>(shape.form))
            addClearButton(tr("Start again"), {ObjectMask()});
        else if (std::holds_alternative<PolygonMask>(shape.form))
            addClearButton(tr("Start again"), {PolygonMask()});

        CanvasTools *tools = editor->m_canvas->tools();
        connect(m_edit, &QToolButton::clicked, tools, [=](bool on) { on ? tools->editMask(index) : tools->finish(); });
        connect(m_invert, &QToolButton::clicked, editor,
                [=](bool on) { editor->change({}, [=](Mask &mask) { mask.shapes[index].invert = on; }); });
        connect(remove, &QToolButton::clicked, editor, [=] {
            tools->finish();
            editor->m_add->setFocus();
            editor->change({}, [=](Mask &mask) { mask.shapes.removeAt(index); });
        });
    }

    bool fits(const MaskShape &shape) const { return shape.form.index() == m_form; }

    void showShape(const MaskShape &shape)
    {
        m_invert->setChecked(shape.invert);
        for (const auto &[field, control] : std::as_const(m_controls))
            control->setValue(field.read(shape));
    }

    void showState(bool open, bool onCanvas)
    {
        m_details->setVisible(open);
        m_edit->setChecked(onCanvas);
    }

private:
    static MaskField combineField()
    {
        const QList<Parameter::Choice> choices{{QStringLiteral("add"), tr("Add")},
                                               {QStringLiteral("subtract"), tr("Subtract")},
                                               {QStringLiteral("intersect"), tr("Intersect")}};
        return {{.id = QStringLiteral("combine"),
                 .type = Parameter::Type::Choice,
                 .label = tr("Combine"),
                 .tooltip = tr("How this shape joins those above it."),
                 .defaultValue = choices.first().id,
                 .choices = choices},
                [=](const MaskShape &shape) { return choices.at(int(shape.combine)).id; },
                [=](MaskShape &shape, const QJsonValue &value) {
                    const auto found = std::ranges::find(choices, value.toString(), &Parameter::Choice::id);
                    shape.combine = MaskShape::Combine(found - choices.begin());
                }};
    }

    void addField(const MaskField &field)
    {
        Control *control = makeControl(field.parameter, objectName() + u'.' + field.parameter.id, m_editor->m_canvas);
        m_details->layout()->addWidget(control);
        m_controls.append({field, control});
        connect(control, &Control::edited, this, [this, field, control](const QJsonValue &value) {
            const QList<MaskShape> &shapes = m_editor->mask().shapes;
            if (m_index < shapes.size() && fits(shapes.at(m_index)))
                m_editor->change(control->objectName(), [&](Mask &mask) { field.write(mask.shapes[m_index], value); });
        });
        connect(control, &Control::finished, m_editor->m_document, &Document::endGesture);
    }

    void addClearButton(const QString &label, const MaskShape &empty)
    {
        auto *clear = named(new QToolButton, objectName() + QStringLiteral(".clear"), label);
        clear->setText(clear->accessibleName());
        m_details->layout()->addWidget(clear);
        connect(clear, &QToolButton::clicked, this,
                [=, this] { m_editor->change({}, [&](Mask &mask) { mask.shapes[m_index].form = empty.form; }); });
    }

    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(palette().mid().color());
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    }

    MaskEditor *m_editor;
    int m_index;
    size_t m_form;
    QToolButton *m_edit, *m_invert;
    QWidget *m_details;
    QList<std::pair<MaskField, Control *>> m_controls;
};

MaskEditor::MaskEditor(Canvas *canvas, StepId step, const QString &name)
    : m_canvas(canvas), m_document(canvas->document()), m_step(std::move(step))
{
    named(this, name, tr("Mask"));
    m_add = makeAddButton();
    m_shapes = column(nullptr, {}, 4);

    QBoxLayout *rows = column(this, {}, 6);
    QBoxLayout *line = row(nullptr, {}, 4);
    line->addWidget(new Caption(tr("Mask")), 2);
    line->addWidget(m_add, 3);
    rows->addLayout(line);
    rows->addLayout(m_shapes);
    addDistance("refine", &Mask::refine, tr("Fit to edges"),
                tr("How far the mask’s edges may move to fit hair, branches and other edges of the picture."), 0, 25);
    addDistance("grow", &Mask::grow, tr("Grow"), tr("Moves the mask’s edges outward, or below 0 inward."), -25, 25);
    addDistance("feather", &Mask::feather, tr("Feather"), tr("Blurs the edges of the whole mask."), 0, 100);
    addSwitch("invert", &Mask::invert, tr("Invert the whole mask"), {});
    addSwitch("isolate", &Mask::isolate, tr("Read only what is masked"),
              tr("Keeps a blur from smearing the rest of the picture into the mask."));
    connect(canvas->tools(), &CanvasTools::modeChanged, this, &MaskEditor::showSelection);
    refresh();
}

void MaskEditor::addDistance(const char *id, double Mask::*member, const QString &label, const QString &tooltip,
                             double least, double most)
{
    Parameter parameter = percentParameter(label, 0, most);
    parameter.tooltip = tooltip;
    parameter.min = least;
    parameter.softMin = least / 10;
    parameter.softMax = most / 10;
    parameter.sliderPower = least < 0 ? 1 : 2;
    Control *control = makeNumberControl(parameter, objectName() + u'.' + id);
    layout()->addWidget(control);
    m_settings.append({control, [=](const Mask &mask) { return roundedTo(mask.*member * 100, 4); }});
    connect(control, &Control::edited, this, [=, this](const QJsonValue &percent) {
        change(control->objectName(), [&](Mask &mask) { mask.*member = roundedTo(percent.toDouble() / 100, 6); });
    });
    connect(control, &Control::finished, m_document, &Document::endGesture);
}

void MaskEditor::addSwitch(const char *id, bool Mask::*member, const QString &label, const QString &tooltip)
{
    Control *control =
        makeBoolControl({.type = Parameter::Type::Bool, .label = label, .tooltip = tooltip, .defaultValue = false},
                        objectName() + u'.' + id);
    layout()->addWidget(control);
    m_settings.append({control, [=](const Mask &mask) { return mask.*member; }});
    connect(control, &Control::edited, this,
            [=, this](const QJsonValue &on) { change({}, [&](Mask &mask) { mask.*member = on.toBool(); }); });
}

const Mask &MaskEditor::mask() const
{
    return m_document->step(m_step).mask;
}

QToolButton *MaskEditor::makeAddButton()
{
    auto *button = named(new QToolButton, objectName() + QStringLiteral(".add"), tr("Add a mask"));
    button->setToolTip(tr("Limit this step to a part of the picture"));
    button->setIcon(lineIcon(QStringLiteral("plus")));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto *menu = named(new QMenu(button), button->objectName() + QStringLiteral(".menu"), button->accessibleName());
    connect(button, &QToolButton::clicked, menu,
            [=] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
    for (const MaskShape &shape : offeredShapes()) {
        const bool isFile = std::holds_alternative<PictureMask>(shape.form);
        QAction *action = menu->addAction(iconOf(shape), isFile ? tr("Picture…") : nameOf(shape));
        action->setObjectName(button->objectName() + u'.' + typeNameOf(shape));
        connect(action, &QAction::triggered, this, [this, shape, isFile] {
            if (!isFile)
                return add(shape);
            askForFiles(this, {.type = Parameter::Type::Image, .label = tr("Picture for the mask")}, {},
                        [this](const QStringList &paths) { add({PictureMask{paths.first()}}); });
        });
    }
    return button;
}

void MaskEditor::add(const MaskShape &shape)
{
    change({}, [&](Mask &mask) { mask = withShape(m_document->step(m_step), shape, *m_document).mask; });
    m_canvas->tools()->editMask(int(mask().shapes.size()) - 1);
}

void MaskEditor::change(const QString &gesture, const std::function<void(Mask &)> &change)
{
    // Finishing a tool drops a step that it has added and never used.
    if (!m_document->hasStep(m_step))
        return;
    Step step = m_document->step(m_step);
    change(step.mask);
    if (step.mask.isEmpty())
        step.mask = {};
    m_document->setStep(std::move(step), tr("%1: Mask").arg(m_document->stepName(m_step)), gesture);
}

void MaskEditor::refresh()
{
    const Mask &shown = mask();
    const auto fits = [](const ShapeRow *row, const MaskShape &shape) { return row->fits(shape); };
    if (!std::equal(m_rows.cbegin(), m_rows.cend(), shown.shapes.cbegin(), shown.shapes.cend(), fits)) {
        for (ShapeRow *old : std::exchange(m_rows, {}))
            retire(old);
        for (const MaskShape &shape : shown.shapes) {
            m_rows.append(new ShapeRow(this, int(m_rows.size()), shape));
            m_shapes->addWidget(m_rows.last());
        }
        showSelection();
        Q_EMIT rebuilt();
    }
    for (int i = 0; i < m_rows.size(); ++i)
        m_rows[i]->showShape(shown.shapes.at(i));

    m_add->setText(shown.isEmpty() ? tr("Add mask") : tr("Add shape"));
    m_add->setEnabled(shown.shapes.size() < limits::maskShapes);
    for (const auto &[control, read] : std::as_const(m_settings)) {
        control->setValue(read(shown));
        control->setVisible(!shown.isEmpty());
    }
}

void MaskEditor::showSelection()
{
    const int onCanvas = m_canvas->tools()->maskShape();
    m_open = std::min(onCanvas >= 0 ? onCanvas : m_open, std::max(int(m_rows.size()) - 1, 0));
    for (int i = 0; i < m_rows.size(); ++i)
        m_rows[i]->showState(i == m_open, i == onCanvas);
}

} // namespace pixkiln
