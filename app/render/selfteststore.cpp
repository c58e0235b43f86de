#include "render/selfteststore.h"

#include "core/base/text.h"
#include "platform/files.h"

#include <QDir>
#include <QJsonDocument>
#include <QLockFile>
#include <QSaveFile>
#include <QStandardPaths>

namespace pixkiln {
namespace {

QString storePath()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation)
           + "/pixkiln/self-test-" PIXKILN_VERSION ".json";
}

} // namespace

SelfTestResults SelfTestStore::all() const
{
    // A file that is missing or damaged only costs another test.
    const QByteArray stored = readSmallFile(storePath(), 1 << 20).value_or(QByteArray());
    SelfTestResults selfTests = m_made;
    selfTests.insert(selfTestsFromJson(QJsonDocument::fromJson(stored).object()));
    return selfTests;
}

void SelfTestStore::forgetAll()
{
    m_made.clear();
    QFile::remove(storePath());
}

Result<std::optional<SelfTestResult>> SelfTestStore::testOnce(const DeviceInfo &device,
                                                              const std::function<Result<SelfTestResult>()> &test,
                                                              const std::stop_token &stop)
{
    QFileInfo(storePath()).dir().mkpath(".");
    QLockFile lock(storePath() + ".lock");
    lock.setStaleLockTime(std::chrono::minutes(2));
    while (!lock.tryLock(100) && lock.error() == QLockFile::LockFailedError)
        if (stop.stop_requested())
            return fail(Error::Kind::Canceled, Text::tr("canceled"));
    if (all().contains(device.identity()))
        return std::nullopt;

    PK_TRY(result, test());
    m_made[device.identity()] = result;
    QSaveFile file(storePath());
    if (file.open(QIODevice::WriteOnly) && file.write(QJsonDocument(toJson(all())).toJson()) > 0)
        file.commit();
    return result;
}

} // namespace pixkiln
