#include "core/request/deviceinfo.h"

#include "core/base/text.h"

#include <QJsonArray>

#include <algorithm>

namespace pixkiln {

Result<DeviceInfo> chooseDevice(const QList<DeviceInfo> &devices, const QString &choice)
{
    QList<DeviceInfo> usable;
    QStringList listed;
    for (const DeviceInfo &device : devices) {
        listed << QString("%1 (%2)").arg(QString::number(device.index), device.name);
        if (device.rejection.isEmpty())
            usable << device;
        else
            listed.last() += Text::tr(", rejected: %1").arg(device.rejection);
    }
    if (usable.isEmpty()) {
        const QString advice =
            Text::tr("no usable OpenCL device; install your graphics card's OpenCL driver, or PoCL to "
                     "use the processor (on Debian: apt install pocl-opencl-icd)");
        return fail(Error::Kind::NoDevice, (QStringList{advice} + listed).join("; "));
    }
    // Prefer a discrete GPU, then any GPU, then the device with the most computing power.
    std::ranges::stable_sort(usable, std::greater(), [](const DeviceInfo &device) {
        return std::tuple(device.type == "gpu", !device.sharesHostMemory,
                          qint64(device.computeUnits) * device.clockMhz);
    });
    if (choice.isEmpty())
        return usable.first();

    bool isIndex = false;
    const int index = choice.toInt(&isIndex);
    for (const DeviceInfo &device : usable + devices) {
        const bool named = device.name.contains(choice, Qt::CaseInsensitive)
                           || device.platform.contains(choice, Qt::CaseInsensitive) || device.type == choice.toLower();
        if (isIndex ? device.index != index : !named)
            continue;
        if (device.rejection.isEmpty())
            return device;
        return fail(Error::Kind::Unsupported, Text::tr("%1 cannot be used: %2").arg(device.name, device.rejection));
    }
    return fail(Error::Kind::Invalid, Text::tr("no device \"%1\"; the devices are %2").arg(choice, listed.join("; ")));
}

QJsonObject toJson(const DeviceInfo &device)
{
    return {{"index", device.index},
            {"name", device.name},
            {"vendor", device.vendor},
            {"platform", device.platform},
            {"version", device.version},
            {"driver", device.driver},
            {"type", device.type},
            {"usable", device.rejection.isEmpty()},
            {"rejection", device.rejection},
            {"computeUnits", device.computeUnits},
            {"clockMhz", device.clockMhz},
            {"memoryBytes", device.memoryBytes},
            {"allocationBytes", device.allocationBytes},
            {"localBytes", device.localBytes},
            {"workGroupSize", device.workGroupSize},
            {"imageSize", QJsonArray{device.imageSize.width(), device.imageSize.height()}},
            {"sharesHostMemory", device.sharesHostMemory},
            {"extensions", QJsonArray::fromStringList(device.extensions)},
            {"imageFormats", QJsonArray::fromStringList(device.imageFormats)},
            {"confinement", QJsonArray::fromStringList(device.confinement)}};
}

DeviceInfo deviceFromJson(const QJsonObject &json)
{
    return {json["index"].toInt(),
            json["name"].toString(),
            json["vendor"].toString(),
            json["platform"].toString(),
            json["version"].toString(),
            json["driver"].toString(),
            json["type"].toString(),
            json["rejection"].toString(),
            json["computeUnits"].toInt(),
            json["clockMhz"].toInt(),
            json["memoryBytes"].toInteger(),
            json["allocationBytes"].toInteger(),
            json["localBytes"].toInteger(),
            json["workGroupSize"].toInt(),
            {json["imageSize"][0].toInt(), json["imageSize"][1].toInt()},
            json["sharesHostMemory"].toBool(),
            json["extensions"].toVariant().toStringList(),
            json["imageFormats"].toVariant().toStringList(),
            json["confinement"].toVariant().toStringList()};
}

} // namespace pixkiln
