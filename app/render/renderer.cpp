#include "render/renderer.h"

#include "core/geometry.h"
#include "core/text.h"
#include "render/session.h"

#include <atomic>

namespace pixkiln {
namespace {

/// The request with complete values, only the plugins and files that it uses, and numbers in place of file names.
Result<RenderRequest> forWorker(const RenderRequest &request)
{
    RenderRequest sent = request;
    PK_TRY(recipe, completeRecipe(request.recipe, request.filters));
    sent.filters.clear();
    sent.assets.clear();
    for (int index = 0; index < recipe.steps.size(); ++index) {
        Step &step = recipe.steps[index];
        step.name.clear();
        if (step.enabled)
            sent.filters[step.filter] = request.filters[step.filter];
        else
            step = {.filter = step.filter, .enabled = false, .mask = index == request.maskOfStep ? step.mask : Mask()};
    }
    for (const FileUse &file : filesUsed(recipe, request.filters))
        if (request.assets.value(file.path).isNull())
            return fail({Error::Kind::File, Text::tr("%1: was not loaded").arg(file.path), {}, file.step});
    sent.recipe = withPaths({.steps = recipe.steps}, request.filters, [&](const QString &path) {
        const Image asset = request.assets.value(path);
        if (asset.isNull())
            return QString();
        sent.assets[QString::number(asset.id())] = asset;
        return QString::number(asset.id());
    });
    return sent;
}

} // namespace

class Renderer::Private
{
public:
    /// A worker that is running, though perhaps not ready yet.
    Result<> ensureSession()
    {
        if (session && !session->isOver())
            return {};
        PK_TRY(started, Session::start(options));
        session = std::move(started);
        processId = session->processId();
        return {};
    }

    Result<> ensureGreeted()
    {
        PK_CHECK(ensureSession());
        return session->greet({});
    }

    Result<Timings> attempt(const protocol::Job &job, const std::stop_token &stop, const Progress &progress)
    {
        PK_CHECK(ensureSession());
        Result<Timings> timings = session->render(job, stop, progress);
        processId = session->processId();
        return timings;
    }

    /// A worker may die of something other than the job, and in a fused run it is unclear which step killed it. So the
    /// job runs once more, step by step: either it works, or the step to blame is known.
    Result<Timings> run(protocol::Job job, const std::stop_token &stop, const Progress &progress)
    {
        const auto isFault = [](const Result<Timings> &result) {
            const Error::Kind kind = result ? Error::Kind::Invalid : result.error().kind;
            return kind == Error::Kind::Crashed || kind == Error::Kind::TimedOut || kind == Error::Kind::Device;
        };
        const auto suspect = [&] {
            const QList<int> &steps = session->suspects();
            return !steps.isEmpty() && steps.count(steps.first()) == steps.size() ? steps.first() : -1;
        };
        Result<Timings> timings = attempt(job, stop, progress);
        if (isFault(timings) && !(timings.error().kind == Error::Kind::TimedOut && suspect() >= 0)) {
            job.careful = true;
            timings = attempt(job, stop, progress);
        }
        if (isFault(timings) && timings.error().step < 0 && suspect() >= 0) {
            timings.error().step = suspect();
            timings.error().message.prepend(job.request.recipe.steps[suspect()].filter + ": ");
        }
        return timings;
    }

    /// Reuses the memory of results that nobody holds any more: fresh pages cost more than most filters do.
    Result<Image> target(QSize size, Depth depth)
    {
        constexpr size_t mostTargets = 6, large = 48 << 20;
        const qsizetype stride = qsizetype(size.width()) * bytesPerPixel(depth);
        const auto bytes = size_t(stride * size.height());
        const auto isIdle = [](const auto &memory) { return memory.use_count() == 1; };
        const auto fitting = std::ranges::find_if(targets, [&](const auto &memory) {
            return isIdle(memory) && memory->size() >= bytes && memory->size() <= 2 * bytes + 4096;
        });
        if (fitting != targets.end()) {
            std::rotate(fitting, fitting + 1, targets.end());
        } else {
            std::erase_if(targets, [&](const auto &memory) { return isIdle(memory) && memory->size() > large; });
            if (targets.size() == mostTargets)
                targets.erase(targets.begin());
            PK_TRY(memory, SharedMemory::create(bytes));
            targets.push_back(memory);
        }
        return Image(targets.back(), size, depth, stride);
    }

    RendererOptions options;
    std::unique_ptr<Session> session;
    std::atomic<qint64> processId = 0;
    std::vector<std::shared_ptr<SharedMemory>> targets; ///< The least recently used first.
};

Renderer::Renderer(RendererOptions options) : m_private(std::make_unique<Private>())
{
    m_private->options = std::move(options);
}

Renderer::~Renderer() = default;

void Renderer::warmUp()
{
    // A failure shows at the first call that needs the worker.
    m_private->ensureSession();
}

Result<QList<DeviceInfo>> Renderer::devices()
{
    PK_CHECK(m_private->ensureGreeted());
    return m_private->session->devices();
}

Result<DeviceInfo> Renderer::device()
{
    PK_CHECK(m_private->ensureGreeted());
    return m_private->session->device();
}

void Renderer::setDevice(const QString &choice)
{
    if (std::exchange(m_private->options.device, choice) == choice)
        return;
    m_private->session.reset();
    m_private->processId = 0;
}

Result<Rendering> Renderer::render(const RenderRequest &request, const std::stop_token &stop, const Progress &progress)
{
    Q_ASSERT(!request.source.isNull() && request.scale > 0 && request.scale <= 1);
    Q_ASSERT(request.maskOfStep < request.recipe.steps.size());
    if (stop.stop_requested())
        return fail(Error::Kind::Canceled, Text::tr("canceled"));
    PK_TRY(sent, forWorker(request));
    PK_TRY(geometry, geometryOf(sent.recipe, sent.filters, sent.source.size(), sent.assets));
    const QRect all({}, scaledSize(geometry.size, request.scale));
    sent.region = request.region.isNull() ? all : request.region & all;
    if (sent.region.isEmpty())
        return Rendering{.size = all.size()};

    PK_TRY(target, m_private->target(sent.region.size(), request.depth));
    PK_TRY(timings, m_private->run({sent, target}, stop, progress));
    if (progress)
        progress(1);
    target.setColorSpace(request.source.colorSpace());
    return Rendering{target, all.size(), sent.region, timings};
}

qint64 Renderer::workerProcessId() const
{
    return m_private->processId;
}

} // namespace pixkiln
