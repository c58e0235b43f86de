#include "worker/execution.h"

#include "core/base/text.h"
#include "core/recipe/steptree.h"
#include "plan/codegen.h"
#include "plan/tiles.h"
#include "worker/handwritten.h"

// A plan runs as a series of sweeps. A sweep fills one stage's buffer tile by tile. For each tile, it computes only the
// regions of earlier stages that the tile needs, in scratch buffers that the next tile reuses. The last sweep fills the
// target. An earlier stage gets its own sweep if tiles would recompute it many times, or if a later preview may reuse
// it.

namespace pixkiln {
namespace {

using Category = Timing::Category;

class Execution
{
public:
    Execution(Device &device, ResultCache &cache, const Plan &plan, const std::vector<KernelPtr> &kernels,
              const protocol::Job &job, BufferPtr frame, const Report &report)
        : m_device(device), m_cache(cache), m_plan(plan), m_kernels(kernels), m_job(job), m_frame(std::move(frame)),
          m_report(report), m_held(plan.stages.size()), m_constants(plan.stages.size())
    {
        const DeviceInfo &info = device.info();
        const Tuning &tuning = job.request.tuning;
        m_sharesMemory = info.sharesHostMemory && !info.avoids(Feature::HostMemory) && !tuning.asDiscreteGpu;
        m_limits = {info.isCpu() ? 400 << 20 : info.memoryBytes / 4,
                    tuning.allocationBytes > 0 ? tuning.allocationBytes : info.allocationBytes,
                    std::min(info.imageSize.width(), info.imageSize.height()), tuning.tileSide};
    }

    Result<Rendering> run()
    {
        const auto findStored = [&](StageId stage, const QRect &region) {
            m_held[stage] = m_plan.result(stage).isForOneReader() ? std::nullopt : m_cache.find(hashOf(stage), region);
            m_made.use.passesFound += m_held[stage] && !m_plan.head(stage).source();
            return m_held[stage].has_value();
        };
        const std::vector<QRect> regions = regionsFor(m_plan, m_plan.last(), m_job.request.region, findStored);
        const std::vector<StageId> sweeps = chooseSweeps(regions);
        const std::vector<StageId> lastSweep = lastSweeps(sweeps, regions);
        for (const StageId stage : sweeps)
            m_allPixels += areaOf(regions[stage]) * (!m_plan.head(stage).source());
        for (const StageId stage : sweeps) {
            PK_CHECK(m_plan.head(stage).source() ? holdSource(stage) : sweep(stage, regions[stage]));
            for (StageId done = 0; done < stage; ++done)
                if (lastSweep[done] == stage)
                    m_held[done].reset();
        }
        for (StageId stage = 0; stage <= m_plan.last(); ++stage) {
            m_made.use.passesRun += m_constants[stage].first != nullptr;
            m_made.readbacks << m_cache.readbacks(m_plan.head(stage).hash);
        }
        return m_made;
    }

private:
    size_t hashOf(StageId stage) const { return m_plan.result(stage).hash + m_sharesMemory; }
    qint64 bytesOf(StageId stage, const QRect &region) const
    {
        return areaOf(region) * bytesPerPixel(m_plan.stages[stage].format);
    }

    /// The stage's ResultCache::Entry::role. It stays the same across requests that differ only in parameter values.
    size_t roleOf(StageId stage) const
    {
        const auto isAlike = [&](StageId other) {
            return m_plan.stages[other].steps == m_plan.stages[stage].steps
                   && m_plan.result(other).size == m_plan.result(stage).size;
        };
        int rank = 0;
        for (StageId other = 0; other < stage; ++other)
            rank += isAlike(other);
        const Stage &own = m_plan.stages[stage];
        return qHashMulti(0, own.label, own.steps, m_plan.result(stage).size, rank);
    }

    std::vector<StageId> chooseSweeps(const std::vector<QRect> &regions) const
    {
        const auto fits = [&](StageId stage) { return bytesOf(stage, regions[stage]) <= m_limits.allocationBytes; };
        const std::vector<bool> materialized = materializedStages(m_plan, fits);
        const qint64 previewPixels = 2 * areaOf(m_job.request.region) + 2'000'000;
        std::vector<StageId> sweeps;
        for (StageId stage = 0; stage <= m_plan.last(); ++stage) {
            const Node &node = m_plan.result(stage);
            if (regions[stage].isNull() || m_held[stage])
                continue;
            const bool isResident =
                node.source() && qint64(node.source()->memory()->size()) <= m_limits.allocationBytes;
            const bool mayServeAgain = m_job.request.interactive && !node.source() && !node.isForOneReader()
                                       && areaOf(regions[stage]) <= previewPixels && fits(stage);
            if (stage == m_plan.last() || materialized[stage] || isResident || mayServeAgain)
                sweeps.push_back(stage);
        }
        return sweeps;
    }

    /// For each stage, the last sweep that reads it.
    std::vector<StageId> lastSweeps(const std::vector<StageId> &sweeps, const std::vector<QRect> &regions) const
    {
        std::vector<StageId> last(regions.size(), -1);
        for (StageId stage = m_plan.last(); stage >= 0; --stage) {
            const StageId runsIn = std::ranges::binary_search(sweeps, stage) ? stage : last[stage];
            for (const NodeId read : m_plan.stages[stage].reads)
                last[m_plan.stageOf[read]] = std::max(last[m_plan.stageOf[read]], runsIn);
        }
        return last;
    }

    Error blamed(Error error, StageId stage) const
    {
        const QList<StepId> &steps = m_plan.stages[stage].steps;
        if (steps.size() == 1 && error.kind != Error::Kind::Canceled)
            return blame(std::move(error), *findStep(m_job.request.recipe, steps.first()));
        return error;
    }

    Result<BufferRegion> allocate(StageId stage, const QRect &region)
    {
        const qint64 bytes = bytesOf(stage, region);
        if (bytes > m_limits.allocationBytes) {
            const QString complaint = Text::tr("%1 × %2 pixels are needed at once, which takes %3 MB, and the device's "
                                               "largest buffer is %4 MB; make the picture smaller first")
                                          .arg(region.width())
                                          .arg(region.height())
                                          .arg(bytes >> 20)
                                          .arg(m_limits.allocationBytes >> 20);
            return fail(blamed({Error::Kind::Limit, complaint}, stage));
        }
        PK_TRY(buffer, m_device.allocate(bytes + (m_plan.stages[stage].format == Format::Planar) * planarSlackBytes));
        return BufferRegion{buffer, region, region.width()};
    }

    Timing transfer(Category category, StageId stage, const QRect &region) const
    {
        const QString name = category == Category::Upload ? Text::tr("Upload") : Text::tr("Download");
        return {.category = category, .name = name, .pixels = areaOf(region), .bytes = bytesOf(stage, region)};
    }

    Result<> holdSource(StageId stage)
    {
        const Image &image = *m_plan.head(stage).source();
        const QRect all({}, image.size());
        const std::optional<BufferRegion> inPlace = wrapped(image, all, SharedMemory::Access::Read);
        const bool wraps = inPlace.has_value();
        const Result<BufferRegion> part = wraps ? *inPlace : allocate(stage, all);
        PK_CHECK(part);
        PK_CHECK(wraps ? m_device.handOver(part->buffer, transfer(Category::Upload, stage, all))
                       : launch(stage, all, *part, {}));
        m_held[stage] = *part;
        m_cache.insert(
            {hashOf(stage), qHash(image.memory()->id()), *part, wraps ? 0 : bytesOf(stage, all), image.memory()->id()});
        return {};
    }

    /// The image's own memory as a buffer, if the device can work on it in place.
    std::optional<BufferRegion> wrapped(const Image &image, const QRect &region, SharedMemory::Access access)
    {
        if (!m_sharesMemory || qint64(image.memory()->size()) > m_limits.allocationBytes)
            return std::nullopt;
        const Result<BufferPtr> buffer = m_device.wrap(image.memory(), access);
        if (!buffer)
            return std::nullopt;
        return BufferRegion{*buffer, region, int(image.stride() / bytesPerPixel(image.depth()))};
    }

    Result<> sweep(StageId stage, const QRect &region)
    {
        const bool isLast = stage == m_plan.last();
        const bool stores = !isLast && m_job.request.interactive && !m_plan.result(stage).isForOneReader();
        if (stores)
            m_cache.removeRole(roleOf(stage));
        // If the device cannot write to the target's memory directly, each tile is computed in a device buffer and
        // downloaded.
        const std::optional<BufferRegion> inPlace = !isLast ? std::nullopt
                                                    : m_frame
                                                        ? BufferRegion{m_frame, region, region.width()}
                                                        : wrapped(m_job.target, region, SharedMemory::Access::Write);
        const bool downloads = isLast && !inPlace;
        Result<BufferRegion> whole = isLast ? inPlace.value_or(BufferRegion()) : allocate(stage, region);
        PK_CHECK(whole);

        const IsCached isHeld = [&](StageId other, const QRect &) { return m_held[other].has_value(); };
        Image target = m_job.target;
        // Queue tiles in batches, since waiting after each short tile would leave the device idle.
        constexpr qint64 batchNs = 20'000'000;
        qint64 batchStart = nowNs(), batch = 1, queued = 0;
        for (const QRect &tile : tilesFor(m_plan, stage, region, isHeld, m_limits)) {
            m_tilePixels = areaOf(tile);
            PK_TRY(part, downloads ? allocate(stage, tile) : whole);
            PK_CHECK(makeTile(stage, regionsFor(m_plan, stage, tile, isHeld), part));
            if (downloads)
                PK_CHECK(m_device.download(part.buffer, target, tile.translated(-region.topLeft()),
                                           transfer(Category::Download, stage, tile)));
            m_donePixels += m_tilePixels;
            if (++queued < batch)
                continue;
            PK_CHECK(finish());
            batch = std::clamp<qint64>(batchNs * queued / std::max<qint64>(nowNs() - batchStart, 1), 1, 16);
            batchStart = nowNs(), queued = 0;
        }
        PK_CHECK(finish());
        if (isLast && m_frame)
            return {};
        if (isLast && !downloads) {
            PK_CHECK(m_device.handOver(whole->buffer, transfer(Category::Download, stage, region)));
            return finish();
        }
        m_held[stage] = *whole;
        if (stores)
            m_cache.insert({hashOf(stage), roleOf(stage), *whole, bytesOf(stage, region)});
        return {};
    }

    Result<> makeTile(StageId target, const std::vector<QRect> &regions, const BufferRegion &out)
    {
        std::vector<StageId> stages, lastReader(regions.size());
        QList<StepId> steps;
        for (StageId stage = 0; stage <= target; ++stage) {
            if (regions[stage].isNull() || m_held[stage])
                continue;
            stages.push_back(stage);
            steps << m_plan.stages[stage].steps;
            for (const NodeId read : m_plan.stages[stage].reads)
                lastReader[m_plan.stageOf[read]] = stage;
        }
        const double done = double(m_donePixels) / double(m_allPixels);
        PK_CHECK(m_report(done, steps));

        std::map<StageId, BufferRegion> made;
        for (const StageId stage : stages) {
            std::vector<BufferRegion> reads;
            for (const NodeId read : m_plan.stages[stage].reads) {
                const StageId maker = m_plan.stageOf[read];
                reads.push_back(m_held[maker].value_or(made[maker]));
                if (lastReader[maker] == stage)
                    made.erase(maker);
            }
            PK_TRY(part, stage == target ? out : allocate(stage, regions[stage]));
            if (m_job.stepByStep)
                PK_CHECK(m_report(done, m_plan.stages[stage].steps));
            PK_CHECK(launch(stage, regions[stage], part, reads));
            if (m_job.stepByStep)
                PK_CHECK(finish());
            made[stage] = part;
        }
        return {};
    }

    Result<> launch(StageId stage, const QRect &region, const BufferRegion &out, const std::vector<BufferRegion> &reads)
    {
        const Node &head = m_plan.head(stage);
        const Stage &own = m_plan.stages[stage];
        if (head.source())
            return m_device.upload(*head.source(), region, out.buffer, transfer(Category::Upload, stage, region));
        Timing what{.name = own.label,
                    .steps = own.steps,
                    .pixels = areaOf(region),
                    .bytes = bytesOf(stage, region),
                    .stage = int(stage)};
        for (const Input &input : head.inputs) {
            if (input.access != Input::Access::Picture)
                what.bytes +=
                    areaOf(inputRegion(m_plan.graph, input, region)) * bytesPerPixel(m_plan.graph[input.node].format);
        }
        if (head.kernelCall()) {
            return launchHandWritten(stage, region, out, reads, what).map_error([&](const Error &error) {
                return blamed(error, stage);
            });
        }

        auto &[buffer, ownCount] = m_constants[stage];
        if (!buffer) {
            const StageConstants constants = constantsFor(m_plan, stage);
            const auto bytes = std::ssize(constants.values) * qint64(sizeof(float));
            PK_TRY(filled, m_device.allocate(bytes));
            PK_CHECK(m_device.write(filled, constants.values.data(), bytes));
            m_constants[stage] = {filled, constants.own};
        }
        // The layout must match pk_picture() in kernels/engine/picture.cl.
        const auto view = [](const BufferRegion &part, QSize size) {
            const QRect &held = part.region;
            return valueArgument(std::array{size.width(), size.height(), held.x(), held.y(), held.width(),
                                            held.height(), part.stride, 0});
        };
        const std::array bounds{region.left(), region.top(), region.right() + 1, region.bottom() + 1};
        std::vector<Argument> arguments{out.buffer, view(out, head.size), valueArgument(bounds), buffer,
                                        valueArgument(ownCount)};
        for (size_t i = 0; i < reads.size(); ++i)
            arguments.insert(arguments.end(), {reads[i].buffer, view(reads[i], m_plan.graph[own.reads[i]].size)});
        const int groupItems =
            m_plan.options.forCpu ? 1
                                  : int(std::bit_floor(unsigned(std::min(Device::mostInGroup(m_kernels[stage]), 256))));
        const Launch shape = head.schedule()->launcher(region.size(), groupItems);
        const auto sizes = [](QSize size) { return std::vector{size_t(size.width()), size_t(size.height())}; };
        return m_device.launch(m_kernels[stage], 0, arguments, {sizes(shape.items), sizes(shape.group)}, what);
    }

    /// The kernel sees its tile, including the halo, as the whole picture.
    Result<> launchHandWritten(StageId stage, const QRect &region, const BufferRegion &out,
                               const std::vector<BufferRegion> &reads, const Timing &what)
    {
        const Node &node = m_plan.head(stage);
        const qsizetype first = m_made.timings.size();
        qint64 reportedAt = nowNs();
        const auto pause = [&](double done) -> Result<> {
            PK_CHECK(finish());
            if (nowNs() - reportedAt < 20'000'000)
                return {};
            reportedAt = nowNs();
            m_made.timings = m_made.timings.first(first) + summarized(m_made.timings.mid(first), true);
            return m_report((double(m_donePixels) + done * double(m_tilePixels)) / double(m_allPixels), what.steps);
        };
        const auto tiled = std::ranges::find_if(node.inputs, [](const Input &input) { return !input.footprint.whole; });
        const QRect canvas = tiled == node.inputs.end() ? region : inputRegion(m_plan.graph, *tiled, region);
        PK_TRY(readbacks,
               runHandWritten(m_device, {*node.kernelCall(), m_kernels[stage], reads, canvas, out, what, pause}));
        m_cache.setReadbacks(node.hash, readbacks);
        return {};
    }

    Result<> finish()
    {
        PK_TRY(timings, m_device.finish());
        m_made.timings << timings;
        return {};
    }

    Device &m_device;
    ResultCache &m_cache;
    const Plan &m_plan;
    const std::vector<KernelPtr> &m_kernels;
    const protocol::Job &m_job;
    BufferPtr m_frame;
    const Report &m_report;
    bool m_sharesMemory = false;
    TileLimits m_limits;

    /// For each stage, a buffer with all that this request needs of it, if there is one.
    std::vector<std::optional<BufferRegion>> m_held;
    std::vector<std::pair<BufferPtr, int>> m_constants;
    qint64 m_allPixels = 0;
    qint64 m_donePixels = 0;
    qint64 m_tilePixels = 0;
    Rendering m_made;
};

} // namespace

Result<Rendering> execute(Device &device, ResultCache &cache, const Plan &plan, const std::vector<KernelPtr> &kernels,
                          const protocol::Job &job, const BufferPtr &frame, const Report &report)
{
    if (frame)
        PK_CHECK(device.setImportInUse(frame, true));
    Execution execution(device, cache, plan, kernels, job, frame, report);
    Result<Rendering> made = execution.run();
    if (frame)
        PK_CHECK(device.setImportInUse(frame, false));
    // Queued work must not outlive the memory that it uses.
    if (!made || frame)
        PK_CHECK(device.finish());
    return made;
}

} // namespace pixkiln
