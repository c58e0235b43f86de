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
    print(table(rows, 3));
}

Result<Status> run(const Arguments &arguments, const std::stop_token &)
{
    if (!arguments.positional().isEmpty())
        return wrongUsage(Text::tr("devices takes no argument such as \"%1\"").arg(arguments.positional().first()));
    PK_TRY(devices, Renderer().devices().map_error(notUsage));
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
    PK_CHECK(best);
    return Status::Done;
}

} // namespace

Command devicesCommand()
{
    return {"devices",
            "[--json]",
            Text::tr("Lists the OpenCL devices."),
            Text::tr("It fails if none of them can be used, and says what to install."),
            {{"json", {}, Text::tr("Print an array of objects.")}},
            run};
}

} // namespace pixkiln::cli
