#include "worker/engine.h"

#include "core/recipe/steptree.h"
#include "source/compilerlog.h"

#include <QSet>

namespace pixkiln {
namespace {

/// The budget for cached buffers. On a CPU they take up system memory, so it is kept modest.
qint64 spareBytes(const DeviceInfo &device)
{
    return device.sharesHostMemory ? std::min<qint64>(device.memoryBytes / 8, 1 << 30) : device.memoryBytes / 4;
}

} // namespace

Engine::Engine(std::unique_ptr<Device> device)
    : m_device(std::move(device)), m_cache(spareBytes(m_device->info())),
      m_builder([this](const std::stop_token &stop) { buildInBackground(stop); })
{
}

void Engine::importFrame(qint64 key, Handle memory, qint64 bytes)
{
    if (const Result<BufferPtr> buffer = m_device->import(std::move(memory), bytes))
        m_frames[key] = *buffer;
}

Result<Engine::Route> Engine::route(const protocol::Job &job, bool fuse, bool keepNeutral) const
{
    const DeviceInfo &device = m_device->info();
    const bool forCpu = device.isCpu() && !device.avoids(Feature::CpuSchedules) && !job.request.tuning.asDiscreteGpu;
    RenderRequest request = job.request;
    request.tuning.runNeutral |= keepNeutral;
    PK_TRY(plan, makePlan(request, {forCpu, fuse, m_asWritten}));
    Route made{std::move(plan)};
    for (StageId stage = 0; stage <= made.plan.last(); ++stage) {
        const Program program = programFor(made.plan, stage);
        made.programs.push_back(device.drivesDisplay && program.source ? forSlicedLaunches(program) : program);
    }
    return made;
}

int Engine::unbuiltCount(const Route &route)
{
    QSet<QString> keys;
    for (const Program &program : route.programs)
        if (program.source && !m_device->programs().isBuilt(program.key, program.source))
            keys << program.key;
    return int(keys.size());
}

// A preview uses the fused or the unfused plan, whichever has fewer programs left to build. Other renders wait for the
// fused programs, so that a recipe always gives the same bytes.
Result<Engine::Route> Engine::chooseRoute(const protocol::Job &job)
{
    if (job.stepByStep || !job.request.tuning.fuse)
        return route(job, false);
    PK_TRY(fused, route(job, true));
    if (const int unbuilt = job.request.interactive ? unbuiltCount(fused) : 0; unbuilt > 0) {
        PK_TRY(unfused, route(job, false));
        if (unbuiltCount(unfused) < unbuilt)
            return std::move(unfused);
    }
    return std::move(fused);
}

std::optional<protocol::Job> Engine::withoutUnbuiltSteps(const protocol::Job &job, const Route &route)
{
    protocol::Job reduced = job;
    reduced.request.optionalSteps.clear();
    std::deque<Program> wanted;
    for (size_t i = 0; i < route.programs.size() && !job.request.optionalSteps.isEmpty() && !job.stepByStep; ++i) {
        const Program &program = route.programs[i];
        if (!program.source || m_device->programs().isBuilt(program.key, program.source))
            continue;
        wanted.push_back(program);
        for (const StepId &step : route.plan.stages[i].steps)
            stepOf(reduced.request.recipe, step).enabled &= !job.request.optionalSteps.contains(step);
    }
    if (wanted.empty())
        return std::nullopt;
    if (const Result<Route> rest = chooseRoute(reduced); !rest || unbuiltCount(*rest) > 0)
        return std::nullopt;
    buildNext(std::move(wanted));
    m_preparedFor.clear();
    return reduced;
}

void Engine::buildNext(std::deque<Program> programs)
{
    const std::lock_guard lock(m_mutex);
    m_toBuild = std::move(programs);
    m_wanted.notify_one();
}

Result<std::vector<KernelPtr>> Engine::kernelsFor(const Route &route, const protocol::Job &job, const Report &report,
                                                  Timings &timings)
{
    std::vector<KernelPtr> kernels(route.programs.size());
    for (size_t i = 0; i < kernels.size(); ++i) {
        const Program &program = route.programs[i];
        const Stage &stage = route.plan.stages[i];
        if (!program.source)
            continue;
        PK_CHECK(report(0, stage.steps));
        const qint64 start = nowNs();
        const auto built = m_device->programs().get(program.key, program.entries, program.source);
        if (!built) {
            Error error = built.error();
            if (const Function &first = route.plan.head(StageId(i)).function;
                first.isRewritten && first.filter && error.kind == Error::Kind::Compile)
                m_asWritten << passKey(*first.filter, *first.pass);
            if (error.message.isEmpty())
                error.message = firstError(error.details);
            if (stage.steps.size() == 1 && error.kind == Error::Kind::Compile)
                return fail(blame(error, *findStep(job.request.recipe, stage.steps.first())));
            return fail(error);
        }
        if (built->compiled)
            timings << Timing{Timing::Category::Compile, stage.label, start, nowNs() - start, stage.steps};
        kernels[i] = built->kernel;
    }
    return kernels;
}

// Retries with smaller buffers if the device runs out of memory. That happens when a driver reports more memory than it
// has, or another program is using it.
Result<Rendering> Engine::executeWithinMemory(const Plan &plan, const std::vector<KernelPtr> &kernels,
                                              protocol::Job job, const Report &report)
{
    constexpr qint64 leastBytes = 1 << 20;
    Result<Rendering> made = execute(*m_device, m_cache, plan, kernels, job, m_frames.value(job.frame), report);
    if (made || !isOutOfMemory(made.error()))
        return made;
    PK_CHECK(m_device->checkHealth());
    const Error first = made.error();
    for (qint64 bytes = std::min<qint64>(m_device->info().allocationBytes, 256 << 20); bytes >= leastBytes;
         bytes /= 4) {
        m_cache.clear();
        m_device->trimPool(0);
        job.request.tuning.allocationBytes = bytes;
        made = execute(*m_device, m_cache, plan, kernels, job, m_frames.value(job.frame), report);
        if (made || made.error().kind != Error::Kind::Limit)
            return made;
    }
    return fail(first);
}

Result<Rendering> Engine::render(const protocol::Job &job, const Report &report)
{
    Timings timings;
    PK_TRY(chosen, chooseRoute(job));
    if (const std::optional<protocol::Job> reduced = withoutUnbuiltSteps(job, chosen)) {
        PK_TRY(partial, render(*reduced, report));
        partial.leftOut = job.request.optionalSteps;
        partial.leftOut.removeIf([&](const StepId &step) { return findStep(reduced->request.recipe, step)->enabled; });
        return partial;
    }
    auto kernels = kernelsFor(chosen, job, report, timings);
    // If a pass does not build as it was rewritten, its author's own text either builds or gives the right error.
    if (!kernels && m_asWritten.size() > chosen.plan.options.asWritten.size())
        return render(job, report);
    if (!kernels && kernels.error().kind == Error::Kind::Compile && chosen.plan.options.fuse) {
        // Unfused, the steps either build, or the error shows which step is broken.
        PK_TRY(unfused, route(job, false));
        chosen = std::move(unfused);
        kernels = kernelsFor(chosen, job, report, timings);
        if (!kernels && m_asWritten.size() > chosen.plan.options.asWritten.size())
            return render(job, report);
    }
    PK_CHECK(kernels);
    Result<Rendering> made = executeWithinMemory(chosen.plan, *kernels, job, report);
    m_device->trimPool(spareBytes(m_device->info()) / 2);
    PK_CHECK(made);

    made->timings = timings + made->timings;
    const DeviceUse passes = std::exchange(made->use, m_device->use());
    made->use.passesRun = m_passesRun += passes.passesRun;
    made->use.passesFound = m_passesFound += passes.passesFound;
    for (size_t i = 0; i < chosen.programs.size() && job.request.inspection.sources; ++i)
        if (const Stage &stage = chosen.plan.stages[i]; chosen.programs[i].source)
            made->sources << ProgramSource{stage.label, stage.steps, chosen.programs[i].source().value_or(QString())};
    return made;
}

void Engine::prepareAfter(const protocol::Job &job)
{
    if (!job.request.interactive || !job.request.tuning.fuse || job.stepByStep)
        return;
    const Result<Route> fused = route(job, true);
    if (!fused)
        return;
    QString outline;
    for (const Program &program : fused->programs)
        outline += program.key;
    for (const Step *step : enabledSteps(job.request.recipe))
        outline += step->filter;
    if (std::exchange(m_preparedFor, outline) == outline)
        return;

    // First build the fused programs of this edit. Then build those that are needed when a slider leaves its neutral
    // value or a step is moved, so that neither waits for the compiler.
    std::deque<Program> wanted;
    for (const Result<Route> &next : {fused, route(job, true, true), route(job, false, true)})
        if (next)
            std::ranges::copy_if(next->programs, std::back_inserter(wanted),
                                 [](const Program &p) { return bool(p.source); });
    buildNext(std::move(wanted));
}

void Engine::buildInBackground(const std::stop_token &stop)
{
    std::unique_lock lock(m_mutex);
    while (m_wanted.wait(lock, stop, [&] { return !m_toBuild.empty(); })) {
        const Program program = std::move(m_toBuild.front());
        m_toBuild.pop_front();
        lock.unlock();
        // A failure is remembered, and reported to the job that needs the program.
        std::ignore = m_device->programs().get(program.key, program.entries, program.source);
        lock.lock();
    }
}

} // namespace pixkiln
