#include "editor/workshop/workshop.h"

#include "editor/workspace.h"
#include "platform/atomicfile.h"

#include <QRegularExpression>

namespace pixkiln {

namespace {

/// The generated code of the recipe's only step. Programs that contain the plugin's own code come first, and the common
/// header is replaced by #include lines.
QString listingOf(QList<ProgramSource> programs)
{
    static const QRegularExpression header(
        R"re(#line \d+ "kernels/(?:pixkiln\.cl|engine/picture\.cl|header/[^"]*)"\n(?:(?!#line |#undef PK_UNROLL).*\n)*+)re");
    programs.removeIf([](const ProgramSource &program) { return program.steps.isEmpty(); });
    std::ranges::stable_sort(programs, {}, [](const ProgramSource &program) {
        return program.text.contains("\"kernels/header/") && !program.text.contains("\"plugin.json\"");
    });
    QStringList listing;
    for (ProgramSource &program : programs) {
        if (const qsizetype first = program.text.indexOf(header); first >= 0)
            program.text.remove(header).insert(first, "#include \"pixkiln.cl\"\n#include \"engine/picture.cl\"\n");
        listing.append(QStringLiteral("// ==== %1 ====\n\n%2").arg(program.name, program.text));
    }
    listing.removeDuplicates();
    return listing.join("\n\n");
}

} // namespace

Workshop::Workshop(Workspace *workspace, QObject *parent) : QObject(parent), m_workspace(workspace)
{
    const Document *document = workspace->document();
    connect(&m_files, &PluginFiles::saved, this, &Workshop::build);
    connect(workspace, &Workspace::opened, this, [this] {
        if (m_wantsStep)
            build();
    });
    const auto announce = [this] {
        if (!m_files.path().isEmpty())
            Q_EMIT changed();
    };
    connect(document, &Document::problemsChanged, this, announce);
    connect(document, &Document::currentStepChanged, this, announce);
    connect(workspace->advisor(), &Advisor::changed, this, announce);
}

Result<> Workshop::open(const QString &path, QString replaced)
{
    PK_CHECK(finish());
    PK_CHECK(m_files.open(Plugins::placeOf(path)));
    m_id = std::move(replaced);
    m_hasRun = false;
    m_error.reset();
    m_generated.clear();
    return run();
}

Result<> Workshop::run()
{
    PK_CHECK(m_files.save());
    m_wantsStep = true;
    if (m_workspace->document()->isEmpty() && !m_workspace->isOpening())
        m_workspace->openSample();
    build();
    return {};
}

/// Saves the open plugin, and puts that version to use without waiting for its trial.
Result<> Workshop::finish()
{
    PK_CHECK(m_files.save());
    const bool wasBuilding = m_tasks.isBusy() && !m_files.path().isEmpty();
    m_tasks.cancel();
    if (const Result<FilterPtr> last = wasBuilding ? loadPlugin(m_files.path()) : FilterPtr(); last && *last)
        adopt({*last});
    if (wasBuilding)
        Q_EMIT changed();
    return {};
}

Result<> Workshop::close()
{
    PK_CHECK(finish());
    m_tasks.run([this](auto &) { return std::exchange(m_renderer, {}) != nullptr; }, [](bool) {});
    m_id.clear();
    m_wantsStep = false;
    m_error.reset();
    PK_CHECK(m_files.open({}));
    Q_EMIT changed();
    return {};
}

Workshop::State Workshop::state() const
{
    if (m_files.path().isEmpty())
        return State::Closed;
    if (m_tasks.isBusy() || (m_wantsStep && m_workspace->isOpening()))
        return State::Building;
    if (m_workspace->document()->problem(step()))
        return State::Failed;
    return !m_error ? State::Running : m_hasRun ? State::Stale : State::Failed;
}

FilterPtr Workshop::filter() const
{
    return m_workspace->document()->filters().value(m_id);
}

StepId Workshop::step() const
{
    const Document &document = *m_workspace->document();
    StepId found;
    for (const Step *each : allSteps(document.recipe())) {
        if (!each->isGroup() && each->filter == m_id && (!found || each->id == document.currentStep()))
            found = each->id;
    }
    return found;
}

QList<Diagnostic> Workshop::diagnostics() const
{
    const Document &document = *m_workspace->document();
    const StepId id = step();
    if (std::optional<Error> error = m_error ? m_error : document.problem(id)) {
        error->message = withoutFilterId(error->message, {.filter = m_id});
        return diagnosticsOf(*error, m_files.names());
    }
    QList<Diagnostic> warnings;
    for (const Mistake &mistake : m_workspace->advisor()->mistakes()) {
        if (mistake.step != id)
            continue;
        warnings.append(diagnosticOf(mistake.message(), m_files.names()));
        warnings.last().isError = false;
    }
    return warnings;
}

Result<> Workshop::share(const QString &bundlePath)
{
    PK_CHECK(m_files.save());
    PK_TRY(bundle, bundleOfFolder(m_files.path()));
    return writeFileAtomically(bundlePath, packBundle(bundle));
}

void Workshop::build()
{
    RenderRequest request = m_workspace->document()->request();
    const StepId id = step();
    request.recipe.steps = {{.values = id ? findStep(request.recipe, id)->values : QJsonObject()}};
    m_tasks.cancel();
    m_tasks.run(
        [this, path = m_files.path(), request, device = m_workspace->device()](const std::stop_token &stop) {
            if (!m_renderer)
                m_renderer = std::make_unique<Renderer>(RendererOptions{.device = device});
            m_renderer->setDevice(device);
            return tryVersion(path, request, stop);
        },
        [this](const Build &built) {
            adopt(built);
            Q_EMIT changed();
        });
    Q_EMIT changed();
}

Workshop::Build Workshop::tryVersion(const QString &path, RenderRequest request, const std::stop_token &stop)
{
    const Result<FilterPtr> loaded = loadPlugin(path);
    if (!loaded)
        return {.error = loaded.error()};
    Build built{*loaded};
    if (request.source.isNull())
        return built;

    Step &tried = request.recipe.steps.first();
    tried = adaptedStep(tried, **loaded);
    // A neutral step is skipped, and so would compile nothing.
    if (isNeutral(tried, **loaded))
        tried = adaptedStep({.values = (*loaded)->example}, **loaded);
    request.filters = {{tried.filter, *loaded}};
    request.scale = std::min(1.0, 512.0 / std::max(request.source.width(), request.source.height()));
    request.interactive = true;
    request.inspection.sources = true;

    const Result<Rendering> rendering = m_renderer->render(request, stop);
    using enum Error::Kind;
    if (rendering) {
        built.generated = listingOf(rendering->sources);
    } else if (QList{Compile, Crashed, TimedOut, Device}.contains(rendering.error().kind)) {
        built.error = rendering.error();
        built.error->message = withoutFilterId(built.error->message, tried);
    }
    return built;
}

void Workshop::adopt(const Build &built)
{
    m_error = built.error;
    if (!built.filter || (built.error && m_hasRun))
        return;
    m_hasRun = !built.error;
    m_generated = built.generated;
    const FilterPtr filter = m_workspace->plugins()->link(m_files.path(), *built.filter);
    updateSteps(*filter, std::exchange(m_id, filter->id));
}

void Workshop::updateSteps(const Filter &filter, const QString &oldId)
{
    Document &document = *m_workspace->document();
    if (document.isEmpty() || (m_wantsStep && m_workspace->isOpening()))
        return;
    Recipe recipe = document.recipe();
    forEachStep(recipe.steps, [&](Step &each) {
        if (!each.isGroup() && (each.filter == oldId || each.filter == filter.id))
            each = adaptedStep(each, filter);
    });
    document.setRecipe(recipe, document.currentStep(), tr("Update %1").arg(filter.name));
    if (!std::exchange(m_wantsStep, false))
        return;
    if (!step())
        document.addSteps({makeStep(filter)}, tr("Add %1").arg(filter.name));
    document.setCurrentStep(step());
}

Step adaptedStep(Step step, const Filter &filter)
{
    const QJsonObject given = std::exchange(step.values, {});
    for (const Parameter &parameter : filter.parameters) {
        QJsonValue value = given.value(parameter.id);
        for (const QString &former : parameter.formerIds)
            value = value.isUndefined() ? given.value(former) : value;
        if (parameter.isNumber() && value.isDouble())
            value = std::clamp(value.toDouble(), parameter.min, parameter.max);
        step.values.insert(parameter.id, checkValue(parameter, value).value_or(parameter.defaultValue));
    }
    step.filter = filter.id;
    step.version = filter.version;
    return step;
}

} // namespace pixkiln
