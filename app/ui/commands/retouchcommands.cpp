#include "ui/commands/retouchcommands.h"

#include "core/recipe/maskbounds.h"
#include "core/recipe/maskjson.h"
#include "core/recipe/startingsteps.h"
#include "editor/preview/actionrecipes.h"
#include "editor/workspace.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/controls/maskeditor.h"
#include "ui/controls/maskfields.h"
#include "ui/panels/messagebar.h"
#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"

#include <QMenu>

namespace pixkiln {

RetouchCommands::RetouchCommands(const CommandContext &context)
    : Commands(context), m_retouch(named(new QMenu(tr("&Retouch"), window), "retouchMenu", tr("Retouch"))),
      m_mask(named(new QMenu(tr("&Mask"), window), "maskMenu", tr("Mask")))
{
    on(heal, [this] { startRetouching("heal"); });
    on(remove, [this] { startRetouching("remove"); });
    on(redEye, [this] { startRetouching("red-eye"); });
    on(liquify, [this] { startRetouching("liquify"); });
    on(blurBackground, [this] { useSubject("blur-background", true); });
    on(cutOut, [this] { useSubject("cut-out", false); });
    m_retouch->addActions({heal, remove, redEye, liquify});
    m_retouch->setIcon(lineIcon("heal"));

    for (const MaskShape &shape : offeredShapes()) {
        if (std::holds_alternative<PictureMask>(shape.form))
            continue;
        QAction *action =
            make(qPrintable("mask." + typeNameOf(shape)), nameOf(shape), {}, qPrintable("mask-" + typeNameOf(shape)));
        action->setIconVisibleInMenu(true);
        on(action, [this, shape] { adjustLocally(shape); });
        m_mask->addAction(action);
    }
    m_mask->addSeparator();
    m_mask->addActions({blurBackground, cutOut});
    m_mask->setIcon(lineIcon("mask"));
    needPicture(m_retouch->actions() + m_mask->actions() + QList{m_retouch->menuAction(), m_mask->menuAction()});
}

std::optional<Step> RetouchCommands::stepOfAction(const QString &name)
{
    const Step step = completeLeniently(actionRecipe(name), workspace->document()->filters()).steps.value(0);
    if (workspace->document()->filters().contains(step.filter))
        return step;
    messages->post(
        {Message::Level::Error, "edits", tr("This needs a built-in filter that is missing. Install Pixkiln again.")});
    return {};
}

StepPlace RetouchCommands::placeFor(const Step &step) const
{
    const Document &document = *workspace->document();
    StepId group;
    for (const Step *outer : pathTo(document.recipe(), document.currentStep()))
        group = outer->layer && std::holds_alternative<PictureSource>(outer->layer->source) ? outer->id : group;
    const Recipe siblings{.steps = stepsIn(document.recipe(), group)};
    if (const Filter::Role role = document.filters().value(step.filter)->role; role == Filter::Role::Retouch)
        return {group, startingIndex(siblings, document.filters(), role)};
    const auto last =
        std::find_if(siblings.steps.rbegin(), siblings.steps.rend(), [](const Step &other) { return !other.layer; });
    return {group, int(siblings.steps.rend() - last)};
}

void RetouchCommands::startRetouching(const QString &name)
{
    Document *document = workspace->document();
    const std::optional<Step> step = stepOfAction(name);
    if (!step)
        return;
    canvas->tools()->finish();
    // Spots go on in the step that has some already. Each object gets a step of its own, which keeps the search small.
    const StepPlace place = placeFor(*step);
    const QList<Step> &siblings = stepsIn(document->recipe(), place.group);
    const auto known = std::find_if(siblings.rbegin(), siblings.rend(), [&](const Step &other) {
        return other.filter == step->filter && other.enabled && other.mask == step->mask;
    });
    const bool isNew = known == siblings.rend();
    if (isNew)
        document->addSteps({*step}, tr("Add %1").arg(nameOf(*step, document->filters())), place);
    else
        document->setCurrentStep(known->id);
    step->mask.isEmpty() ? canvas->tools()->editContent() : canvas->tools()->editMask(0);
    if (isNew)
        canvas->tools()->makeProvisional();
}

void RetouchCommands::adjustLocally(const MaskShape &shape)
{
    Document *document = workspace->document();
    const FilterPtr adjust = filterFor(Filter::Role::Adjust, document->filters());
    if (!adjust)
        return;
    canvas->tools()->finish();
    Step step = withShape(makeStep(*adjust), shape, *document);
    step.name = nameOf(shape);
    document->addSteps({step}, tr("Add a mask: %1").arg(step.name), placeFor(step));
    canvas->tools()->editMask(0);
}

void RetouchCommands::useSubject(const QString &name, bool isForBackground)
{
    Document *document = workspace->document();
    const Step *marked = findStep(document->recipe(), document->currentStep());
    if (!marked || boundsOf(marked->mask, document->source().size()).isEmpty()) {
        if (canvas->tools()->mode() != CanvasTools::Mode::Mask)
            adjustLocally({ObjectMask()});
        return messages->post(
            {Message::Level::Notice, "edits",
             tr("Mark the subject first, by dragging a box around it. Then choose the command again.")});
    }
    std::optional<Step> step = stepOfAction(name);
    if (!step)
        return;
    messages->withdraw("edits");
    canvas->tools()->finish();
    step->mask = marked->mask;
    step->mask.invert ^= isForBackground;
    step->mask.isolate = isForBackground;
    // The action's lengths are for a picture whose shorter side has 1,000 pixels.
    const QSize size = document->geometry().steps.value(marked->id).size;
    for (const Parameter &parameter : document->filters().value(step->filter)->parameters) {
        if (parameter.type == Parameter::Type::Length)
            step->values[parameter.id] = std::clamp(
                std::round(step->values[parameter.id].toDouble() * std::min(size.width(), size.height()) / 1000),
                parameter.min, parameter.max);
    }

    // A step that only held the mask has done its job.
    Recipe recipe = document->recipe();
    StepPlace place = placeOf(recipe, marked->id);
    if (const FilterPtr filter = document->filterOf(marked->id); filter && isNeutral(*marked, *filter))
        stepsIn(recipe, place.group).removeAt(place.index);
    else
        ++place.index;
    insertSteps(recipe, place, withoutIds({*step}));
    recipe = withIds(std::move(recipe));
    const StepId id = stepsIn(recipe, place.group).at(place.index).id;
    document->setRecipe(std::move(recipe), id, tr("Add %1").arg(nameOf(*step, document->filters())));
}

} // namespace pixkiln
