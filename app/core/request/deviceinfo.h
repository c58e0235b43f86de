#pragma once

#include "core/base/result.h"

#include <QJsonObject>
#include <QMap>
#include <QSize>
#include <QStringList>

namespace pixkiln {

/// What the engine can do without, if it does not work on a device.
enum class Feature {
    CpuSchedules, ///< They use Clang's extensions. The schedules for GPUs use only OpenCL C, and run on any device.
    HostMemory,   ///< Kernels work on a picture in place. Without it, pictures are uploaded and downloaded.
    Images,       ///< Without it, kernels that take images are refused.
};

/// What the self-test found out about a device and its driver.
struct SelfTestResult {
    QString rejection;              ///< Why the device cannot be used at all; empty if it can.
    QMap<Feature, QString> avoided; ///< The features that failed, each with how it failed.

    /// One sentence for each avoided feature, such as "images, because the worker crashed (Aborted)".
    QStringList avoidedText() const;
};
/// By DeviceInfo::identity().
using SelfTestResults = QMap<QString, SelfTestResult>;

/// An OpenCL device and its limits. An entry with no `type` stands for a driver that offers no device.
struct DeviceInfo {
    int index = 0;
    QString name;
    QString vendor;
    QString platform;
    QString version;
    QString driver;
    QString type;      ///< "gpu", "cpu" or "accelerator".
    QString rejection; ///< Why it cannot be used; empty if it can.

    int computeUnits = 0;
    int clockMhz = 0;
    qint64 memoryBytes = 0;
    qint64 allocationBytes = 0; ///< The largest single buffer.
    qint64 localBytes = 0;
    int workGroupSize = 0;
    QSize imageSize; ///< Empty without image support.
    bool sharesHostMemory = false;
    QStringList extensions;
    QStringList imageFormats; ///< Such as "RGBA FLOAT". Known only for the device in use, as is `confinement`.
    QStringList confinement;  ///< What the worker's sandbox restricts, such as "files" and "network"; empty if nothing.
    /// The device may also draw the screen, which freezes for as long as a kernel runs.
    bool drivesDisplay = false;
    std::optional<SelfTestResult> selfTest; ///< Empty until the device has had its self-test.
    QByteArray uuid; ///< Names the graphics card for other APIs too. Empty unless the device can write to GpuMemory.

    bool isCpu() const { return type == QLatin1String("cpu"); }
    bool avoids(Feature feature) const { return selfTest && selfTest->avoided.contains(feature); }
    /// Names the device together with the version of its driver.
    QString identity() const { return QStringList{platform, name, version, driver}.join(" / "); }
};

/// The usable device that `choice` names by index or by part of its name; the best one if `choice` is empty. With no
/// usable device at all the error is Kind::NoDevice, and says what to install.
Result<DeviceInfo> chooseDevice(const QList<DeviceInfo> &devices, const QString &choice);

/// If the machine has a graphics card and none is among `devices`, two sentences that say which package to install.
/// Otherwise empty. `root` stands for "/" in tests.
QString missingDriverAdvice(const QList<DeviceInfo> &devices, const QString &root = {});

QJsonObject toJson(const SelfTestResults &selfTests);
SelfTestResults selfTestsFromJson(const QJsonObject &json);

QJsonObject toJson(const DeviceInfo &device);
DeviceInfo deviceFromJson(const QJsonObject &json);

} // namespace pixkiln
