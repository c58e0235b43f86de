#pragma once

#include "core/base/result.h"

#include <QJsonObject>
#include <QSize>
#include <QStringList>

namespace pixkiln {

/// An OpenCL device and its limits.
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

    bool isCpu() const { return type == QLatin1String("cpu"); }
};

/// The usable device that `choice` names by index or by part of its name; the best one if `choice` is empty. With no
/// usable device at all the error is Kind::NoDevice, and says what to install.
Result<DeviceInfo> chooseDevice(const QList<DeviceInfo> &devices, const QString &choice);

QJsonObject toJson(const DeviceInfo &device);
DeviceInfo deviceFromJson(const QJsonObject &json);

} // namespace pixkiln
