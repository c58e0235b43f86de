#include "render/renderer.h"

#include "core/base/text.h"
#include "core/recipe/startingsteps.h"
#include "core/recipe/steptree.h"
#include "core/request/requestgeometry.h"
#include "derived/derivedassets.h"
#include "lenses/lenses.h"
#include "render/supervisor.h"

namespace pixkiln {
namespace {

/// `source` with the values that describe its lens, which the first step that has a lens parameter may choose.
Result<Image> withLens(Image source, const Recipe &recipe, const Filters &filters)
{
    if (source.capture().kind != Capture::Kind::Sensor)
        return source;
    for (const Step *step : enabledSteps(recipe)) {
        for (const Parameter &parameter : step->isGroup() ? QList<Parameter>() : filters[step->filter]->parameters) {
            if (parameter.type != Parameter::Type::Lens)
                continue;
            Capture capture = source.capture();
            const auto values = lensValues(capture, source.size(), step->values[parameter.id].toString());
            if (!values)
                return fail(blame(values.error(), *step));
            capture.values.insert(*values);
            source.setCapture(capture);
            return source;
        }
    }
    return source;
}

Filters enabledFilters(const Recipe &recipe, const Filters &all)
{
    Filters filters;
    for (const Step *step : enabledSteps(recipe)) {
        if (!step->isGroup())
            filters[step->filter] = all[step->filter];
    }
    return filters;
}

/// The request as it is sent to the worker: with its starting steps and completed values, with only the plugins and
/// files that it uses, and with numbers in place of file names.
/// What is derived on the way goes through `render`, and leaves its notices in `made`.
Result<RenderRequest> forWorker(const RenderRequest &request, Rendering &made, const Deriver::Render &render,
                                const std::stop_token &stop)
{
    const auto develops = [](const FilterPtr &filter) { return filter->role == Filter::Role::Develop; };
    if (request.source.capture().kind == Capture::Kind::Sensor && std::ranges::none_of(request.filters, develops))
        return fail(Error::Kind::Unsupported, Text::tr("a raw file needs the built-in filters, which are missing"));
    RenderRequest sent = request;
    PK_TRY(recipe, completeRecipe(withStartingSteps(request.recipe, request.filters, request.source.capture(),
                                                    request.lastStartingStep),
                                  request.filters));
    PK_TRY(source, request.looksUpLens ? withLens(request.source, recipe, request.filters) : request.source);
    sent.source = source;
    if (const Inspection &inspection = request.inspection; inspection.pass >= 0) {
        if (!findStep(recipe, inspection.step))
            return fail(Error::Kind::Invalid, Text::tr("the step whose pass was to be shown has been removed"));
        recipe = outputOf(recipe, request.filters, inspection.step);
    }
    QSet<StepId> enabled;
    for (const Step *step : enabledSteps(recipe))
        enabled << step->id;
    forEachStep(recipe.steps, [&](Step &step) {
        step.name.clear();
        if (!enabled.contains(step.id)) {
            step.enabled = false, step.values = {}, step.layer = {};
            if (step.id != request.maskOfStep)
                step.mask = {};
        }
    });
    for (const FileUse &file : filesUsed(recipe, request.filters))
        if (request.assets.value(file.path).isNull())
            return fail({Error::Kind::File, Text::tr("%1: was not loaded").arg(file.path), {}, file.step});

    sent.recipe = {.steps = recipe.steps};
    Deriver deriver(sent, made, render, stop);
    PK_CHECK(deriver.drawLayers());
    PK_CHECK(deriver.chooseSources());
    PK_TRY(assets, deriver.findSelections());
    sent.recipe = withPaths(sent.recipe, request.filters, [&](const QString &path) {
        const Image asset = sent.assets.value(path);
        if (asset.isNull())
            return QString();
        assets[QString::number(asset.id())] = asset;
        return QString::number(asset.id());
    });
    sent.filters = enabledFilters(recipe, request.filters);
    sent.assets = assets;
    return sent;
}

} // namespace

class Renderer::Private
{
public:
    Supervisor &supervisorFor(const Filters &filters)
    {
        const bool trusted = std::ranges::all_of(filters, [](const FilterPtr &filter) { return filter->builtIn; });
        latest = trusted ? &builtIn : &thirdParty;
        return *latest;
    }

    void useDevice(const QString &choice)
    {
        options.device = choice;
        builtIn.stop();
        thirdParty.stop();
    }

    /// Switches to the best device that has not failed yet, and returns a notice about that for the user.
    std::optional<QString> fallBackToNextDevice(const Error &error)
    {
        Result<QList<DeviceInfo>> devices = builtIn.devices();
        const Result<DeviceInfo> failing = builtIn.ready().and_then([](Session *session) { return session->device(); });
        if (!devices || !failing)
            return std::nullopt;
        failed << failing->index;
        for (const int index : std::as_const(failed))
            if (index >= 0 && index < devices->size())
                (*devices)[index].rejection = error.message;
        const Result<DeviceInfo> next = chooseDevice(*devices, {});
        if (!next) {
            failed.clear();
            return std::nullopt;
        }
        useDevice(QString::number(next->index));
        return Text::tr("%1 keeps failing (%2), so %3 took over").arg(failing->name, error.message, next->name);
    }

    QString choice; ///< The device that the caller asked for. After a fallback, `options` names another.
    RendererOptions options;
    SelfTestStore selfTests;
    Supervisor builtIn{options, selfTests, Trust::BuiltIn};
    Supervisor thirdParty{options, selfTests, Trust::ThirdParty};
    std::atomic<Supervisor *> latest = &builtIn;
    QList<int> failed;
};

Renderer::Renderer(RendererOptions options) : m_private(std::make_unique<Private>())
{
    m_private->choice = options.device;
    m_private->options = std::move(options);
}

Renderer::~Renderer() = default;

void Renderer::warmUp()
{
    // Any failure is reported by the first call that needs the worker.
    std::ignore = m_private->builtIn.start();
}

void Renderer::prepareFor(const RenderRequest &expected)
{
    // Any failure is reported by the request itself.
    const Result<Geometry> geometry = geometryOf(expected);
    if (!geometry)
        return;
    Supervisor &supervisor = m_private->supervisorFor(enabledFilters(expected.recipe, expected.filters));
    supervisor.reserve(scaledSize(geometry->size, expected.scale), expected.depth);
}

Result<QList<DeviceInfo>> Renderer::devices()
{
    return m_private->builtIn.devices();
}

Result<QList<DeviceInfo>> Renderer::testDevices(bool again, const std::stop_token &stop)
{
    if (again) {
        m_private->selfTests.forgetAll();
        m_private->useDevice(m_private->options.device);
    }
    PK_TRY(all, devices());
    for (const DeviceInfo &device : all) {
        if (!device.rejection.isEmpty() || device.selfTest)
            continue;
        // A test that has no result leaves its device untested, and the others are still listed.
        if (const Result<> tested = m_private->builtIn.test(device, stop); stop.stop_requested())
            PK_CHECK(tested);
    }
    return devices();
}

Result<DeviceInfo> Renderer::device(const std::stop_token &stop)
{
    return m_private->builtIn.readyAndTested(stop).and_then([](Session *session) { return session->device(); });
}

void Renderer::setDevice(const QString &choice)
{
    if (std::exchange(m_private->choice, choice) == choice)
        return;
    m_private->failed.clear();
    m_private->useDevice(choice);
}

Result<double> Renderer::copyRate()
{
    return m_private->builtIn.ready().and_then([](Session *session) { return session->copyRate(); });
}

Result<Rendering> Renderer::render(const RenderRequest &request, const std::stop_token &stop, const Progress &progress)
{
    Q_ASSERT(!request.source.isNull() && request.scale > 0 && request.scale <= 1);
    Q_ASSERT(!request.maskOfStep || findStep(request.recipe, request.maskOfStep));
    if (stop.stop_requested())
        return fail(Error::Kind::Canceled, Text::tr("canceled"));
    Rendering derived;
    PK_TRY(sent, forWorker(
                     request, derived,
                     [&](RenderRequest needed) {
                         needed.screenGpu.clear();
                         needed.optionalSteps.clear();
                         return render(needed, stop);
                     },
                     stop));
    PK_TRY(geometry, geometryOf(sent));
    const QRect all({}, scaledSize(geometry.size, request.scale));
    sent.region = request.region.isNull() ? all : request.region & all;
    if (sent.region.isEmpty())
        return Rendering{.size = all.size()};

    Supervisor &supervisor = m_private->supervisorFor(sent.filters);
    Result<Rendering> rendering = supervisor.render(sent, stop, progress);
    // Built-in filters have failed twice in a row, so blame the device and fall back to another, unless the caller
    // chose this device explicitly.
    QStringList notices;
    while (isFault(rendering) && &supervisor == &m_private->builtIn && m_private->choice.isEmpty()) {
        const std::optional<QString> notice = m_private->fallBackToNextDevice(rendering.error());
        if (!notice)
            break;
        notices << *notice;
        rendering = supervisor.render(sent, stop, progress);
    }
    PK_CHECK(rendering);
    if (progress)
        progress(1);
    rendering->size = all.size();
    rendering->region = sent.region;
    rendering->notices = notices + rendering->notices + derived.notices + geometry.warnings;
    rendering->chosenValues = derived.chosenValues;
    return rendering;
}

qint64 Renderer::workerProcessId() const
{
    return m_private->latest.load()->processId();
}

} // namespace pixkiln
