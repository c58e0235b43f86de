#include "cli/command.h"
#include "cli/console.h"
#include "render/renderer.h"

#include <QJsonArray>
#include <QLocale>

namespace pixkiln::cli {
namespace {

QString bytesText(qint64 bytes)
{
    return QLocale::c().formattedDataSize(bytes, 1);
}

void printDevice(const DeviceInfo &device, bool isDefault)
{
    print(QString("%1: %2%3").arg(QString::number(device.index), device.name, isDefault ? Text::tr(" (default)") : ""));
    if (!device.rejection.isEmpty() && device.type.isEmpty()) {
        print(table({{Text::tr("Rejected"), device.rejection}}, 3));
        return;
    }
    QList<QStringList> rows{
        {Text::tr("Kind"),
         Text::tr("%1, %2 compute units at %3 MHz").arg(device.type).arg(device.computeUnits).arg(device.clockMhz)},
        {Text::tr("Platform"), device.platform},
        {Text::tr("Version"), Text::tr("%1, driver %2").arg(device.version, device.driver)},
        {Text::tr("Memory"),
         Text::tr("%1, %2 in one buffer, %3 local")
             .arg(bytesText(device.memoryBytes), bytesText(device.allocationBytes), bytesText(device.localBytes))},
        {Text::tr("Images"),
         device.imageSize.isEmpty()
             ? Text::tr("none")
             : Text::tr("up to %1 × %2").arg(device.imageSize.width()).arg(device.imageSize.height())},
    };
    if (!device.rejection.isEmpty())
        rows.prepend({Text::tr("Rejected"), device.rejection});
    else if (!device.selfTest)
        rows.append({Text::tr("Self-test"), Text::tr("could not finish; the device may be busy or out of memory")});
    else if (device.selfTest->avoided.isEmpty())
        rows.append({Text::tr("Self-test"), Text::tr("passed")});
    for (const QString &avoided : device.selfTest.value_or(SelfTestResult()).avoidedText())
        rows.append({Text::tr("Avoids"), avoided});
    print(table(rows, 3));
}

Result<Status> run(const Arguments &arguments, const std::stop_token &stop)
{
    if (!arguments.positional().isEmpty())
        return wrongUsage(Text::tr("devices takes no argument such as \"%1\"").arg(arguments.positional().first()));
    PK_TRY(devices, Renderer().testDevices(arguments.has("retest"), stop).map_error(notUsage));
    const Result<DeviceInfo> best = chooseDevice(devices, {});

    QJsonArray all;
    for (const DeviceInfo &device : devices) {
        const bool isDefault = best && best->index == device.index;
        QJsonObject object = toJson(device);
        object["default"] = isDefault;
        all.append(object);
        if (!arguments.has("json"))
            printDevice(device, isDefault);
    }
    if (arguments.has("json"))
        print(QJsonDocument(all));
    else if (const QString advice = missingDriverAdvice(devices); !advice.isEmpty())
        print(advice);
    PK_CHECK(best);
    return Status::Done;
}

} // namespace

Command devicesCommand()
{
    return {"devices",
            "[--json] [--retest]",
            Text::tr("Lists the OpenCL devices."),
            Text::tr("A device that is new, or has a new driver, first gets a short self-test. The command fails if no "
                     "device can be used, and says what to install."),
            {{"json", {}, Text::tr("Print an array of objects.")},
             {"retest", {}, Text::tr("Repeat the self-test of every device.")}},
            run};
}

} // namespace pixkiln::cli
