#include "render/session.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/recipe/steptree.h"
#include "platform/gpumemory.h"

using namespace std::chrono_literals;

namespace pixkiln {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto cancelPatience = 500ms;
/// Opening a driver can take seconds, so it has its own time limit.
constexpr auto openingPatience = 30s;

/// Removes the entries of `sent` whose objects no longer exist in this process, and returns their keys.
template <typename Sent>
QJsonArray takeExpired(Sent &sent)
{
    QJsonArray keys;
    for (auto entry = sent.begin(); entry != sent.end();) {
        if (entry->expired()) {
            keys << entry.key();
            entry = sent.erase(entry);
        } else {
            ++entry;
        }
    }
    return keys;
}

} // namespace

Result<std::unique_ptr<Session>> Session::start(const RendererOptions &options, const WorkerHome &home,
                                                protocol::Setup setup)
{
    setup.cacheFolder = home.folder();
    PK_TRY(process, ChildProcess::start({"pixkiln-worker",
                                         Text::tr("the worker"),
                                         options.launcher,
                                         {protocol::toText(setup)},
                                         home.environment() + environmentForDrivers(setup.drivers),
                                         options.background}));
    return std::make_unique<Session>(std::move(process), options.timeLimit);
}

Session::Session(std::unique_ptr<ChildProcess> process, std::chrono::milliseconds timeLimit)
    : m_process(std::move(process)), m_timeLimit(timeLimit)
{
}

bool Session::noteCompiler(const QJsonObject &message)
{
    if (message["type"] != "compiler")
        return false;
    // An honest worker compiles on two threads at most, and a program's id is a SHA-1 digest.
    const QString program = message["program"].toString().left(40);
    m_compiling.removeOne(program);
    if (message["busy"].toBool() && m_compiling.size() < 2)
        m_compiling << program;
    return true;
}

Error Session::crashed()
{
    const Error error = m_process->crashed();
    // It may have died while compiling in the background, when nobody was reading its messages.
    for (auto message = m_process->channel().receive(0ms); message && *message && noteCompiler((*message)->json);)
        message = m_process->channel().receive(0ms);
    return error;
}

void Session::keepOutput()
{
    if (m_printed.size() < limits::printedBytes)
        m_printed += m_process->takeOutput().left(limits::printedBytes - m_printed.size());
}

Result<> Session::send(const Packet &message)
{
    if (!m_process->channel().send(message, m_timeLimit))
        return fail(crashed());
    return {};
}

Result<QJsonObject> Session::await(const std::stop_token &stop)
{
    const auto limit = m_greeted ? m_timeLimit : std::max<std::chrono::milliseconds>(m_timeLimit, openingPatience);
    const auto check = [&]() -> Result<> {
        keepOutput();
        if (stop.stop_requested() && !m_greeted)
            return fail(Error::Kind::Canceled, Text::tr("canceled"));
        if (stop.stop_requested() && !m_canceledAt) {
            m_canceledAt = Clock::now();
            PK_CHECK(send({{{"type", "cancel"}}}));
        }
        if (m_canceledAt && Clock::now() - *m_canceledAt > cancelPatience) {
            m_process->end();
            return fail(Error::Kind::Canceled, Text::tr("canceled"));
        }
        return {};
    };
    const Result<Packet> message =
        m_process->await({limit, check, [this](const Packet &aside) { return noteCompiler(aside.json); }});
    keepOutput();
    if (!message && message.error().kind == Error::Kind::TimedOut && !m_compiling.isEmpty())
        return fail({Error::Kind::TimedOut, Text::tr("%1, while the driver was compiling").arg(message.error().message),
                     message.error().details});
    PK_CHECK(message);
    return message->json;
}

Result<> Session::greet(const std::stop_token &stop)
{
    if (m_greeted)
        return {};
    const Result<QJsonObject> hello = await(stop);
    if (!hello && isOver())
        return fail(Error::Kind::NoDevice,
                    Text::tr("an OpenCL driver failed while starting: %1").arg(hello.error().message));
    PK_CHECK(hello);
    for (const auto &device : (*hello)["devices"].toArray())
        m_devices << deviceFromJson(device.toObject());
    m_notices = (*hello)["notices"].toVariant().toStringList();
    if (hello->contains("error"))
        m_device = fail(errorFromJson((*hello)["error"].toObject()));
    else
        m_device = m_devices.value((*hello)["chosen"].toInt());
    m_greeted = true;
    return {};
}

void Session::explainMissingDevice(const QList<DeviceInfo> &leftOut)
{
    if (!leftOut.isEmpty())
        m_device = chooseDevice(m_devices + leftOut, {});
}

// Reuses the memory of results that are no longer referenced, since faulting in new pages costs more than most filters
// do.
Result<Image> Session::target(QSize size, Depth depth)
{
    constexpr size_t mostTargets = 6, large = 48 << 20;
    const qsizetype stride = qsizetype(size.width()) * bytesPerPixel(depth);
    const auto bytes = size_t(stride * size.height());
    const auto isIdle = [](const auto &memory) { return memory.use_count() == 1; };
    const auto fitting = std::ranges::find_if(m_targets, [&](const auto &memory) {
        return isIdle(memory) && memory->size() >= bytes && memory->size() <= 2 * bytes + 4096;
    });
    if (fitting != m_targets.end()) {
        std::rotate(fitting, fitting + 1, m_targets.end());
    } else {
        std::erase_if(m_targets, [&](const auto &memory) { return isIdle(memory) && memory->size() > large; });
        if (m_targets.size() == mostTargets)
            m_targets.erase(m_targets.begin());
        PK_TRY(memory, SharedMemory::create(bytes));
        memory->populate();
        m_targets.push_back(memory);
    }
    return Image(m_targets.back(), size, depth, stride);
}

// A few frames take turns, since making one and importing it twice takes longer than a preview.
Result<std::shared_ptr<GpuMemory>> Session::sendFrame(const RenderRequest &request)
{
    constexpr size_t mostFrames = 6, grain = 2 << 20;
    const auto bytes = size_t(request.region.width()) * request.region.height() * bytesPerPixel(request.depth);
    const auto fitting = std::ranges::find_if(
        m_frames, [&](const auto &memory) { return memory.use_count() == 1 && memory->size() >= bytes; });
    if (fitting != m_frames.end())
        return *fitting;
    PK_TRY(memory, GpuMemory::create(request.screenGpu, (bytes / grain + 1) * grain));
    PK_TRY(handle, memory->share());
    if (m_frames.size() == mostFrames) {
        PK_CHECK(send({{{"type", "forget"}, {"frames", QJsonArray{m_frames.front()->id()}}}}));
        m_frames.erase(m_frames.begin());
    }
    PK_CHECK(send({{{"type", "frame"}, {"key", memory->id()}, {"bytes", qint64(memory->size())}}, std::move(handle)}));
    m_frames.push_back(memory);
    return memory;
}

Result<> Session::sendMemory(const Image &image, SharedMemory::Access access)
{
    const qint64 key = protocol::memoryKey(*image.memory(), access);
    if (m_memories.contains(key))
        return {};
    PK_TRY(handle, image.memory()->share(access));
    m_memories[key] = image.memory();
    return send(
        {{{"type", "memory"}, {"key", key}, {"writable", access == SharedMemory::Access::Write}}, std::move(handle)});
}

Result<> Session::sendNeeds(const protocol::Job &job)
{
    const QJsonArray memories = takeExpired(m_memories), plugins = takeExpired(m_plugins);
    if (!memories.isEmpty() || !plugins.isEmpty())
        PK_CHECK(send({{{"type", "forget"}, {"memories", memories}, {"plugins", plugins}}}));
    for (const FilterPtr &filter : job.request.filters) {
        const QString digest = filter->digest.toHex();
        if (!m_plugins.contains(digest))
            PK_CHECK(send({protocol::pluginMessage(*filter)}));
        m_plugins[digest] = filter;
    }
    for (const Image &asset : job.request.assets)
        PK_CHECK(sendMemory(asset, SharedMemory::Access::Read));
    if (!job.request.displayTable.isNull())
        PK_CHECK(sendMemory(job.request.displayTable, SharedMemory::Access::Read));
    PK_CHECK(sendMemory(job.request.source, SharedMemory::Access::Read));
    return sendMemory(job.target, SharedMemory::Access::Write);
}

Result<QJsonObject> Session::awaitDone(const Recipe &recipe, const std::stop_token &stop,
                                       const Renderer::Progress &progress)
{
    for (;;) {
        PK_TRY(json, await(stop));
        m_tookJob = true;
        if (json["type"] == "progress") {
            m_suspects = protocol::readSteps(json["steps"], recipe);
            if (progress)
                progress(std::clamp(json["done"].toDouble(), 0., 1.));
            continue;
        }
        if (json["type"] != "done")
            return fail(crashed());
        if (!json.contains("error"))
            return json;
        Error error = errorFromJson(json["error"].toObject());
        if (!findStep(recipe, error.step))
            error.step = {};
        // After a device error, the OpenCL context may be permanently unusable.
        if (error.kind == Error::Kind::Device)
            m_process->end();
        return fail(error);
    }
}

Result<double> Session::copyRate()
{
    m_canceledAt.reset();
    PK_CHECK(m_device);
    PK_CHECK(send({{{"type", "measure"}}}));
    PK_TRY(done, awaitDone({}, {}, {}));
    return done["rate"].toDouble();
}

Result<Rendering> Session::render(protocol::Job job, const std::stop_token &stop, const Renderer::Progress &progress)
{
    m_suspects.clear();
    m_tookJob = false;
    m_canceledAt.reset();
    // Discard any output that is left over from an earlier job.
    m_process->takeOutput();
    m_printed.clear();
    PK_CHECK(m_device);
    PK_TRY(image, target(job.request.region.size(), job.request.depth));
    image.setColorSpace(job.request.space.value_or(job.request.source.colorSpace()));
    job.target = image;
    PK_CHECK(sendNeeds(job));
    const bool shares = m_canShare && !m_device->uuid.isEmpty() && m_device->uuid == job.request.screenGpu;
    const std::shared_ptr<GpuMemory> frame = shares ? sendFrame(job.request).value_or(nullptr) : nullptr;
    job.frame = frame ? frame->id() : 0;
    PK_CHECK(send({protocol::renderMessage(job)}));

    Result<QJsonObject> done = awaitDone(job.request.recipe, stop, progress);
    if (!done && done.error().details.isEmpty())
        done.error().details = QString::fromUtf8(m_printed);
    PK_CHECK(done);
    Rendering rendering = protocol::readDone(*done, job.request.recipe);
    if (frame && done->value("inFrame").toBool())
        rendering.onGpu = frame;
    else
        rendering.image = image;
    if (shares && !rendering.onGpu)
        m_canShare = false, m_frames.clear();
    rendering.printed = QString::fromUtf8(m_printed);
    return rendering;
}

} // namespace pixkiln
