// The buttons shown over the picture: one for a filter that needs full size, and one for a slow frame.

#include "ui/canvas/canvas_p.h"

#include "editor/document/document.h"
#include "ui/canvas/noticebutton.h"

namespace pixkiln {

void Canvas::Private::updateNotice()
{
    const RenderRequest &shown = after.request();
    const auto needsFullSize = [&](const Step *step) {
        const FilterPtr filter = shown.filters.value(step->filter);
        return filter && filter->needsFullSize && !isNeutral(*step, *filter);
    };
    const QList<const Step *> steps = enabledSteps(shown.recipe);
    const auto found = std::ranges::find_if(steps, needsFullSize);
    if (shown.scale == 1 || found == steps.end())
        return notice->hide();

    const QString name = nameOf(**found, shown.filters);
    notice->setNotice(tr("“%1” looks right only at full size.").arg(name), tr("Zoom to 100%"));
    const QSize size = notice->sizeHint().boundedTo(q->size());
    notice->setGeometry({QPoint((q->width() - size.width()) / 2, q->height() - size.height() - 24), size});
    notice->show();
}

void Canvas::Private::updateProgress()
{
    if (document->isEmpty() || !q->isVisible() || previewer->isUpToDate() || previewer->error())
        return progress->hide();
    const int percent = int(100 * previewer->progress());
    const bool hasSteps = std::ranges::any_of(document->renderableRecipe().steps, &Step::enabled);
    progress->setNotice(percent > 0 ? tr("Working… %1%").arg(percent) : tr("Working…"),
                        hasSteps ? tr("Stop") : QString());
    const QSize size = progress->sizeHint().boundedTo(q->size());
    progress->setGeometry({QPoint(q->width() - size.width() - 24, q->height() - size.height() - 24), size});
    progress->show();
    slowTimer.start();
}

} // namespace pixkiln
