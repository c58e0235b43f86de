// pixkiln-worker SETUP: the process in which kernels run. A Renderer starts it; see protocol/messages.h.

#include "core/base/text.h"
#include "plan/block.h"
#include "platform/confinement.h"
#include "platform/process.h"
#include "worker/engine.h"

#include <cstdio>

using namespace pixkiln;
using namespace std::chrono_literals;

namespace {

class Server
{
public:
    Server(Channel &channel, std::unique_ptr<Device> device) : m_channel(channel), m_engine(std::move(device)) {}

    /// Returns when the channel breaks.
    Result<> serve()
    {
        for (;;) {
            PK_TRY(message, m_channel.receive(1h));
            if (message)
                PK_CHECK(handle(*message));
        }
    }

private:
    /// A cancel that arrives here is too late for its job, and is ignored. If a plugin or memory cannot be loaded, the
    /// error is reported by the job that refers to it.
    Result<> handle(Packet &message)
    {
        const QJsonObject &json = message.json;
        if (message.type() == "render")
            return render(json);
        if (message.type() == "measure") {
            const Result<double> rate = m_engine.copyRate();
            return rate ? m_channel.send({{{"type", "done"}, {"rate", *rate}}}) : sendError(rate.error());
        }
        if (message.type() == "plugin") {
            if (const Result<FilterPtr> filter = protocol::readPlugin(json, builtInBlocks()))
                m_received.plugins[(*filter)->digest.toHex()] = *filter;
        } else if (message.type() == "memory") {
            const auto access = json["writable"].toBool() ? SharedMemory::Access::Write : SharedMemory::Access::Read;
            if (const auto memory = SharedMemory::open(std::move(message.handle), access))
                m_received.memories[json["key"].toInteger()] = {*memory};
        } else if (message.type() == "frame") {
            m_engine.importFrame(json["key"].toInteger(), std::move(message.handle), json["bytes"].toInteger());
        } else if (message.type() == "forget") {
            for (const auto &key : json["frames"].toArray())
                m_engine.forgetFrame(key.toInteger());
            for (const auto &key : json["memories"].toArray())
                if (const auto memory = m_received.memories.take(key.toInteger()).memory)
                    m_engine.forget(*memory);
            for (const auto &digest : json["plugins"].toArray())
                m_received.plugins.remove(digest.toString());
        }
        return {};
    }

    Result<> report(double done, const QList<StepId> &steps)
    {
        PK_TRY(message, m_channel.receive(0ms));
        if (message)
            return fail(Error::Kind::Canceled, Text::tr("canceled"));
        return m_channel.send({{{"type", "progress"}, {"done", done}, {"steps", protocol::toJson(steps)}}});
    }

    Result<> sendError(const Error &error) { return m_channel.send({{{"type", "done"}, {"error", toJson(error)}}}); }

    Result<> render(const QJsonObject &json)
    {
        const Result<protocol::Job> job = protocol::readJob(json, m_received);
        const Result<Rendering> made = job.and_then(
            [&](const protocol::Job &read) { return m_engine.render(read, std::bind_front(&Server::report, this)); });
        // Flush the kernels' printf output.
        std::fflush(stdout);
        std::clearerr(stdout);
        if (!made)
            return sendError(made.error());
        QJsonObject done = protocol::doneMessage(*made);
        done["inFrame"] = m_engine.hasFrame(job->frame);
        PK_CHECK(m_channel.send({done}));
        if (made->leftOut.isEmpty())
            m_engine.prepareAfter(*job);
        return {};
    }

    Channel &m_channel;
    Engine m_engine;
    protocol::Received m_received;
};

} // namespace

int main(int argc, char **argv)
{
    if (argc != 2) {
        std::fputs("pixkiln-worker is started by pixkiln\n", stderr);
        return 2;
    }
    const protocol::Setup setup = protocol::readSetup(QString::fromUtf8(argv[1]));
    prepareDrivers(setup.drivers);
    QStringList driverFolders;
    for (const InstalledDriver &driver : setup.drivers)
        driverFolders << foldersOfDriver(driver);
    const QStringList confinement = confineWorker(setup.cacheFolder, driverFolders);
    offerDrivers(setup.drivers, setup.cacheFolder);

    Channel &channel = channelToParent();
    Device::Opening opening = Device::open(setup.device, setup.cacheFolder, setup.drivers, setup.selfTests);
    if (opening.device)
        opening.devices[(*opening.device)->info().index].confinement = confinement;
    QJsonArray devices;
    for (const DeviceInfo &device : opening.devices)
        devices << toJson(device);
    QJsonObject hello{
        {"type", "hello"}, {"devices", devices}, {"notices", QJsonArray::fromStringList(opening.notices)}};
    if (opening.device)
        hello["chosen"] = (*opening.device)->info().index;
    else
        hello["error"] = toJson(opening.device.error());
    if (!channel.send({hello}) || !opening.device)
        std::_Exit(1);

    const auto tell = [&channel](const QString &program, bool busy) {
        // The Renderer reads only while it waits for a job, so be patient.
        std::ignore = channel.send({{{"type", "compiler"}, {"program", program}, {"busy", busy}}}, 24h);
    };
    (*opening.device)->programs().watchCompiler(tell, setup.compilerCrashes);
    Server server(channel, std::move(*opening.device));
    std::ignore = server.serve();
    // Exit at once, without waiting for a background build or for the driver to clean up.
    std::_Exit(0);
}
