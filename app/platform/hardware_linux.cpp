#include "platform/hardware.h"

#include "platform/files.h"

#include <QDir>

namespace pixkiln {

QList<GpuMaker> graphicsCards(const QString &root)
{
    // PCI's vendor ids. Class 0x03 is that of display controllers.
    static const QMap<QByteArray, GpuMaker> makers{
        {"0x8086", GpuMaker::Intel}, {"0x1002", GpuMaker::Amd}, {"0x10de", GpuMaker::Nvidia}};
    QList<GpuMaker> cards;
    for (const QFileInfo &device :
         QDir(root + "/sys/bus/pci/devices").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        const auto read = [&](const char *name) {
            return readSmallFile(device.filePath() + '/' + name, 1 << 16).value_or(QByteArray()).trimmed();
        };
        if (read("class").startsWith("0x03") && makers.contains(read("vendor")))
            cards << makers[read("vendor")];
    }
    return cards;
}

} // namespace pixkiln
