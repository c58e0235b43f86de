#include "bundles/download.h"

#include "core/base/text.h"
#include "platform/files.h"

#include <QDeadlineTimer>
#include <QProcess>

namespace pixkiln {

Result<QByteArray> download(const QUrl &address, qint64 mostBytes, const std::stop_token &stop,
                            std::chrono::milliseconds mostTime)
{
    if (address.isLocalFile())
        return readSmallFile(address.toLocalFile(), mostBytes);
    QProcess curl;
    const auto refuse = [&](Error::Kind kind, const QString &reason) {
        curl.kill();
        curl.waitForFinished();
        return fail(kind, address.toDisplayString() + ": " + reason);
    };
    // "--disable" keeps the user's .curlrc from changing these rules.
    curl.start("curl",
               {"--disable", "--silent", "--show-error", "--fail", "--globoff", "--location", "--max-redirs", "5",
                "--proto", "=https", "--proto-redir", "=https", "--url", address.toString(QUrl::FullyEncoded)});
    if (!curl.waitForStarted())
        return refuse(Error::Kind::Unsupported, Text::tr("fetching needs the program curl, which is not installed"));
    for (const QDeadlineTimer deadline(mostTime);; curl.waitForFinished(20)) {
        if (curl.bytesAvailable() > mostBytes)
            return refuse(Error::Kind::Limit, Text::tr("larger than the %1 bytes that it may have").arg(mostBytes));
        if (curl.state() == QProcess::NotRunning)
            break;
        if (stop.stop_requested())
            return refuse(Error::Kind::Canceled, Text::tr("canceled"));
        if (deadline.hasExpired())
            return refuse(Error::Kind::TimedOut,
                          Text::tr("not fetched within the time limit of %1 s").arg(double(mostTime.count()) / 1000));
    }
    if (curl.exitStatus() != QProcess::NormalExit || curl.exitCode() != 0)
        return refuse(Error::Kind::File, QString::fromUtf8(curl.readAllStandardError()).section(u'\n', 0, 0));
    return curl.readAllStandardOutput();
}

} // namespace pixkiln
