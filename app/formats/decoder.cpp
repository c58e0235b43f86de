#include "formats/decoder.h"

#include "core/base/text.h"
#include "formats/messages.h"
#include "platform/process.h"

#include <QThread>

using namespace std::chrono_literals;

namespace pixkiln {
namespace {

using Process = std::unique_ptr<ChildProcess>;

class Pool
{
public:
    Result<Process> take()
    {
        for (const std::scoped_lock lock(m_mutex); !m_idle.empty();) {
            Process process = std::move(m_idle.back());
            m_idle.pop_back();
            // One that has died meanwhile, or speaks unasked, is not the next file's fault.
            if (const auto message = process->channel().receive(0ms); message && !*message)
                return process;
        }
        return ChildProcess::start(
            {.program = "pixkiln-decode", .role = Text::tr("the decoder"), .arguments = {"--serve"}});
    }

    void keep(Process process)
    {
        constexpr size_t mostIdle = 8;
        const std::scoped_lock lock(m_mutex);
        if (m_idle.size() < mostIdle)
            m_idle.push_back(std::move(process));
    }

private:
    std::mutex m_mutex;
    std::vector<Process> m_idle;
};

Pool &pool()
{
    static Pool processes;
    return processes;
}

/// Enough for the libraries, for profiles and metadata, and for the stacks of a few threads on each core.
qint64 baseMemoryBytes()
{
    return (qint64(1) << 30) + QThread::idealThreadCount() * qint64(32 << 20);
}

} // namespace

Result<Packet> askDecoder(const Packet &request, const Allowance &allowance, const std::stop_token &stop)
{
    const auto check = [&]() -> Result<> {
        if (stop.stop_requested())
            return fail(Error::Kind::Canceled, Text::tr("canceled"));
        return {};
    };
    PK_CHECK(check());
    PK_TRY(process, pool().take());
    process->limitMemory(baseMemoryBytes() + allowance.memoryBytes);
    if (!process->channel().send(request))
        return fail(process->crashed());
    Result<Packet> answer = process->await({std::chrono::round<std::chrono::seconds>(allowance.time), check});
    if (!answer && answer.error().kind == Error::Kind::TimedOut)
        answer.error().message.prepend(Text::tr("the decoder made "));
    PK_CHECK(answer);

    const std::optional<Error> refusal = refusalIn(answer->json);
    // A file that a codec has choked on may have left its memory in disorder, so the next file gets a new process.
    if (!refusal || (refusal->kind != Error::Kind::Damaged && refusal->kind != Error::Kind::Limit))
        pool().keep(std::move(process));
    if (refusal)
        return fail(*refusal);
    return answer;
}

void warmUpDecoder()
{
    // Any failure is reported by the first request.
    if (Result<Process> process = pool().take())
        pool().keep(std::move(*process));
}

QMap<QString, QString> codecVersions()
{
    const QJsonObject answer = askDecoder({{{"type", "versions"}}}, {30s}).map(&Packet::json).value_or(QJsonObject());
    QMap<QString, QString> versions;
    for (const QString &library : answer.keys())
        versions[library] = plainText(answer[library]);
    return versions;
}

} // namespace pixkiln
