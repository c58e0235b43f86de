#include "core/request/deviceinfo.h"

#include "core/base/text.h"
#include "platform/hardware.h"
#include "platform/packages.h"

#include <QJsonArray>

#include <algorithm>

namespace pixkiln {
namespace {

/// The JSON keys of the features, in the enum's order.
constexpr std::array featureKeys{"cpuSchedules", "hostMemory", "images"};

QJsonObject toJson(const SelfTestResult &result)
{
    QJsonObject avoided;
    for (const auto &[feature, reason] : result.avoided.asKeyValueRange())
        avoided[featureKeys.at(int(feature))] = reason;
    return {{"rejection", result.rejection}, {"avoided", avoided}};
}

SelfTestResult selfTestFromJson(const QJsonValue &json)
{
    SelfTestResult result{json["rejection"].toString()};
    for (size_t i = 0; i < featureKeys.size(); ++i)
        if (const QJsonValue reason = json["avoided"][featureKeys[i]]; reason.isString())
            result.avoided[Feature(i)] = reason.toString();
    return result;
}

} // namespace

QStringList SelfTestResult::avoidedText() const
{
    const std::array sentences{Text::tr("the fast schedules for processors, because %1"),
                               Text::tr("working on pictures in place, because %1"), Text::tr("images, because %1")};
    QStringList text;
    for (const auto &[feature, reason] : avoided.asKeyValueRange())
        text << sentences.at(int(feature)).arg(reason);
    return text;
}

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
                     "use the processor (its package is %1)")
                .arg(packageFor(Software::CpuDriver));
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

QString missingDriverAdvice(const QList<DeviceInfo> &devices, const QString &root)
{
    // A card that failed its self-test has a driver, but one that only Mesa's outdated Clover lists does not.
    if (std::ranges::any_of(devices, [](const DeviceInfo &device) {
            return device.type == "gpu" && (device.rejection.isEmpty() || device.selfTest);
        }))
        return {};
    const QList<GpuMaker> cards = graphicsCards(root);
    // Of the two cards in a laptop, NVIDIA's or AMD's is the faster.
    for (const auto &[maker, name, driver] : {std::tuple(GpuMaker::Nvidia, "NVIDIA", Software::NvidiaDriver),
                                              std::tuple(GpuMaker::Amd, "AMD", Software::AmdDriver),
                                              std::tuple(GpuMaker::Intel, "Intel", Software::IntelDriver)}) {
        if (cards.contains(maker))
            return Text::tr(
                       "Your %1 graphics card has no OpenCL driver. Install the package %2 to make Pixkiln faster.")
                .arg(name, packageFor(driver, root));
    }
    return {};
}

QJsonObject toJson(const SelfTestResults &selfTests)
{
    QJsonObject json;
    for (const auto &[identity, result] : selfTests.asKeyValueRange())
        json[identity] = toJson(result);
    return json;
}

SelfTestResults selfTestsFromJson(const QJsonObject &json)
{
    SelfTestResults selfTests;
    for (auto entry = json.begin(); entry != json.end(); ++entry)
        selfTests[entry.key()] = selfTestFromJson(entry.value());
    return selfTests;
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
            {"confinement", QJsonArray::fromStringList(device.confinement)},
            {"drivesDisplay", device.drivesDisplay},
            {"selfTest", device.selfTest ? toJson(*device.selfTest) : QJsonValue()},
            {"uuid", QString(device.uuid.toHex())}};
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
            json["confinement"].toVariant().toStringList(),
            json["drivesDisplay"].toBool(),
            json["selfTest"].isObject() ? std::optional(selfTestFromJson(json["selfTest"])) : std::nullopt,
            QByteArray::fromHex(json["uuid"].toString().toLatin1())};
}

} // namespace pixkiln
