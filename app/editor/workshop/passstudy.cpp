#include "editor/workshop/passstudy.h"

#include "color/qimagebridge.h"
#include "core/plugin/kernelpass.h"
#include "core/recipe/geometry.h"
#include "core/request/requestgeometry.h"
#include "editor/workspace.h"

namespace pixkiln {

namespace {

constexpr int studiedSide = 1024;
constexpr QSize pictureSize(160, 160);

QString nameOf(const Pass &pass)
{
    // In the order of Pass::Kind, with the manifest's spelling.
    static const QStringList kinds{"point", "generate", "area", "warp", "transform", "block", "kernel"};
    const QString name = pass.kind == Pass::Kind::Block ? pass.block.signature->name
                         : pass.kernel                  ? pass.kernel->functions.join(", ")
                         : pass.function.isEmpty()      ? kinds.at(int(pass.kind))
                                                        : pass.function;
    return pass.output.isEmpty() ? name : name + " → " + pass.output;
}

QList<StudiedPass> studyPasses(Renderer &renderer, RenderRequest request, const QList<PassLayout> &layouts,
                               const std::stop_token &stop)
{
    const StepId step = request.inspection.step;
    request.space = ColorSpace();
    request.tuning = {.fuse = false, .tileSide = 4 * studiedSide};
    QList<StudiedPass> passes;
    QList<QSet<int>> needs;
    QList<qsizetype> launches;
    for (const PassLayout &layout : layouts) {
        StudiedPass &pass = passes.emplace_back(StudiedPass{int(passes.size()), nameOf(*layout.pass), layout.size});
        request.inspection.pass = pass.index;
        Result<Rendering> rendering = renderer.render(request, stop);
        // Take the best of three runs, since the first launch may include compile time and this worker has low
        // priority.
        const auto kernelMs = [](const Result<Rendering> &made) {
            return made ? totalMs(made->timings, Timing::Category::Kernel) : INFINITY;
        };
        for (int round = 1; round < 3 && kernelMs(rendering) < 2000; ++round) {
            if (Result<Rendering> again = renderer.render(request, stop); kernelMs(again) < kernelMs(rendering))
                rendering = std::move(again);
        }

        // The timings also include the passes that this pass depends on, whose launches come first.
        QSet<int> needed;
        for (const int writer : layout.writers)
            needed.unite(needs.at(writer)).insert(writer);
        Timings own = rendering.map(&Rendering::timings).value_or(Timings());
        own.removeIf([&](const Timing &timing) {
            return timing.category != Timing::Category::Kernel || !timing.steps.contains(step);
        });
        qsizetype count = own.size();
        for (const int earlier : std::as_const(needed))
            count -= launches.at(earlier);
        own = own.last(std::min(own.size(), std::max<qsizetype>(count, 1)));
        needs.append(needed);
        launches.append(own.size());

        pass.ms = totalMs(own, Timing::Category::Kernel);
        if (rendering) {
            const QImage whole = toQImage(rendering->image);
            const QSize size = whole.size().scaled(pictureSize, Qt::KeepAspectRatio).expandedTo({16, 16});
            pass.picture = whole.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).copy();
        }
    }
    return passes;
}

std::optional<Color> valueAt(Renderer &renderer, RenderRequest request, QPointF place, const std::stop_token &stop)
{
    const Result<Geometry> geometry = geometryOf(request);
    if (!geometry)
        return std::nullopt;
    const QList<PassLayout> layouts = geometry->steps.value(request.inspection.step).passes;
    const bool isTable = std::ranges::any_of(
        layouts, [&](const PassLayout &layout) { return layout.pass->makesTable() && layout.size == geometry->size; });
    const QPointF at = isTable ? QPointF() : geometry->toSource.inverted().value_or(Matrix3()).map(place);
    if (!QRectF({}, QSizeF(geometry->size)).contains(at))
        return std::nullopt;
    request.region = {int(at.x()), int(at.y()), 1, 1};
    request.depth = Depth::Float;
    request.interactive = true;
    const Result<Rendering> rendering = renderer.render(request, stop);
    return rendering && !rendering->image.isNull() ? std::optional(rendering->image.pixel(0, 0)) : std::nullopt;
}

} // namespace

PassStudy::PassStudy(Workspace *workspace, QObject *parent) : QObject(parent), m_workspace(workspace)
{
    m_lull.setSingleShot(true);
    m_lull.setInterval(300);
    m_lull.callOnTimeout(this, &PassStudy::study);
    connect(workspace->document(), &Document::renderableChanged, this, &PassStudy::restart);
}

void PassStudy::setStep(const StepId &step)
{
    if (std::exchange(m_step, step) == step)
        return;
    m_tasks.cancel();
    m_passes.clear();
    if (!step)
        m_tasks.run([this](auto &) { return std::exchange(m_renderer, {}) != nullptr; }, [](bool) {});
    restart();
    Q_EMIT changed();
}

void PassStudy::probe(QPointF place)
{
    m_place = place;
    m_placeIsNew = true;
    readValues();
}

void PassStudy::restart()
{
    if (!m_step)
        return;
    m_tasks.cancel();
    m_lull.start();
}

Renderer &PassStudy::renderer(const QString &device)
{
    if (!m_renderer)
        m_renderer = std::make_unique<Renderer>(RendererOptions{.device = device});
    m_renderer->setDevice(device);
    return *m_renderer;
}

void PassStudy::study()
{
    const Document &document = *m_workspace->document();
    const StepGeometry geometry = document.geometry().steps.value(m_step);
    if (geometry.passes.isEmpty()) {
        m_passes.clear();
        Q_EMIT changed();
        return;
    }
    RenderRequest request = document.request();
    request.inspection.step = m_step;
    request.scale = scaleToFit(geometry.size, studiedSide);
    m_tasks.run([this, request, layouts = geometry.passes, device = m_workspace->device()](
                    const std::stop_token &stop) { return studyPasses(renderer(device), request, layouts, stop); },
                [this, size = scaledSize(geometry.size, request.scale)](const QList<StudiedPass> &passes) {
                    m_passes = passes;
                    m_timedSize = size;
                    Q_EMIT changed();
                    m_placeIsNew = m_place.has_value();
                    readValues();
                });
}

void PassStudy::readValues()
{
    if (!m_place || m_passes.isEmpty() || m_tasks.isBusy() || m_lull.isActive() || !std::exchange(m_placeIsNew, false))
        return;
    m_tasks.run(
        [this, request = m_workspace->document()->request(), passes = m_passes, step = m_step, place = *m_place,
         device = m_workspace->device()](const std::stop_token &stop) mutable {
            for (StudiedPass &pass : passes) {
                request.inspection = {.step = step, .pass = pass.index, .watch = Inspection::Watch::Values};
                pass.value = valueAt(renderer(device), request, place, stop);
            }
            return passes;
        },
        [this](const QList<StudiedPass> &passes) {
            m_passes = passes;
            Q_EMIT changed();
            readValues();
        });
}

} // namespace pixkiln
