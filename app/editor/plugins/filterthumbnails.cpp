#include "editor/plugins/filterthumbnails.h"

#include "core/request/requestgeometry.h"
#include "editor/preview/frame.h"
#include "editor/preview/variants.h"

namespace pixkiln {

namespace {

bool startsNeutral(const Filter &filter)
{
    return !filter.example.isEmpty() && isNeutral(makeStep(filter), filter);
}

/// The recipe for a filter's thumbnail, which is rendered on a copy of the photo scaled by `reduction`.
///
/// It has the settings that a new step has, so that it promises nothing else. Only lengths are exaggerated, since a
/// blur of a few pixels could not be recognized: they are the example's, and are scaled only if they would not fit.
Recipe recipeFor(const Filter &filter, const Filters &filters, double reduction)
{
    Step step = makeStep(filter);
    const bool isExample = startsNeutral(filter);
    bool fits = true;
    for (const Parameter &parameter : filter.parameters) {
        const bool isLength = parameter.type == Parameter::Type::Length;
        if (filter.example.contains(parameter.id) && (isExample || isLength))
            step.values.insert(parameter.id, filter.example.value(parameter.id));
        fits &= !isLength || step.values.value(parameter.id).toDouble() <= Thumbnailer::subjectSide;
    }
    const Recipe recipe{.steps = {step}};
    return fits ? recipe : scaledRecipe(recipe, filters, reduction);
}

} // namespace

FilterThumbnails::Kind FilterThumbnails::kindOf(const FilterListEntry &entry)
{
    if (!entry.filter)
        return Kind::Result;
    return startsNeutral(*entry.filter) ? Kind::Example : entry.filter->needsFullSize ? Kind::CloseUp : Kind::Result;
}

FilterThumbnails::FilterThumbnails(Thumbnailer *thumbnailer, QObject *parent)
    : QObject(parent), m_thumbnailer(thumbnailer)
{
}

FilterThumbnails::~FilterThumbnails()
{
    m_thumbnailer->drop(this);
}

void FilterThumbnails::reset(const RenderRequest &edit)
{
    m_made.clear();
    m_placeholder = roughFrame(edit.source, m_display, 2 * Thumbnailer::side).shown.copy();
    setEdit(edit);
    Q_EMIT changed();
}

bool FilterThumbnails::rebase(Base &base, const RenderRequest &edit)
{
    if (base.subject ? samePicture(base.subject->edit, edit) : edit.source.isNull())
        return false;
    base = {};
    if (edit.source.isNull())
        return true;
    if (const Result<Geometry> geometry = geometryOf(edit)) {
        const int side = std::max({geometry->size.width(), geometry->size.height(), Thumbnailer::subjectSide});
        base = {std::make_shared<Thumbnailer::Subject>(Thumbnailer::Subject{edit}),
                double(Thumbnailer::subjectSide) / side};
    }
    return true;
}

void FilterThumbnails::setEdit(const RenderRequest &edit, const QList<StepId> &triedLook)
{
    RenderRequest untried = edit;
    for (const StepId &step : triedLook)
        untried.recipe = withoutStep(untried.recipe, step);
    const bool filtersDiffer = rebase(m_underFilters, edit), looksDiffer = rebase(m_underLooks, untried);
    if (triedLook.isEmpty())
        m_underLooks = m_underFilters;
    if (!filtersDiffer && !looksDiffer)
        return;
    m_thumbnailer->drop(this);
    for (auto made = m_made.begin(); made != m_made.end(); ++made)
        made->isCurrent &= !(made.key().startsWith(u"filter/") ? filtersDiffer : looksDiffer);
    Q_EMIT changed();
}

void FilterThumbnails::setDisplayProfile(const DisplayProfile &profile)
{
    m_display = profile;
    for (const QString &key : m_made.keys())
        invalidate(key);
}

void FilterThumbnails::invalidate(const QString &key)
{
    m_thumbnailer->drop(this);
    if (const auto made = m_made.find(key); made != m_made.end())
        made->isCurrent = false;
    Q_EMIT changed();
}

void FilterThumbnails::setPlaceholder(const QImage &picture)
{
    m_placeholder = picture.scaled(Thumbnailer::side, Thumbnailer::side, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    Q_EMIT changed();
}

QImage FilterThumbnails::thumbnail(const FilterListEntry &entry)
{
    const Made made = m_made.value(entry.key, {.isCurrent = false});
    const Base &base = entry.filter ? m_underFilters : m_underLooks;
    if (made.isCurrent || !base.subject || entry.isCommand())
        return made.picture;
    // A look's lengths are scaled with the photo, so that its thumbnail shows the real result.
    const Filters &filters = m_thumbnailer->filters();
    m_thumbnailer->request(this, entry.key,
                           {.subject = base.subject,
                            .recipe = entry.filter ? recipeFor(*entry.filter, filters, base.reduction)
                                                   : scaledRecipe({.steps = entry.steps}, filters, base.reduction),
                            .closeUp = entry.filter && entry.filter->needsFullSize,
                            .display = m_display},
                           [this, key = entry.key](const QImage &picture) {
                               m_made.insert(key, {picture});
                               Q_EMIT changed();
                               prepareAdjusting();
                           });
    return made.picture;
}

// The sliders that every photo opens with are the likeliest thing to be used, and have many programs. Once the
// thumbnails are done, their worker builds those into the cache that it shares with the canvas's.
void FilterThumbnails::prepareAdjusting()
{
    const FilterPtr adjust = filterFor(Filter::Role::Adjust, m_thumbnailer->filters());
    if (!adjust || !m_underFilters.subject || m_thumbnailer->isBusy() || std::exchange(m_isAdjustingPrepared, true))
        return;
    m_thumbnailer->request(this, "adjusting",
                           {.subject = m_underFilters.subject,
                            .recipe = recipeFor(*adjust, m_thumbnailer->filters(), m_underFilters.reduction)},
                           [](const QImage &) {});
}

} // namespace pixkiln
