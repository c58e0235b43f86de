#include "platform/packages.h"

#include "platform/files.h"

#include <QRegularExpression>

namespace pixkiln {
namespace {

/// The system's own id, and then those of the systems that it is like: on Linux Mint, "linuxmint", "ubuntu", "debian".
QStringList systemIds(const QString &root)
{
    const QString text = readSmallFile(root + "/etc/os-release", 1 << 16).value_or(QByteArray());
    QStringList ids;
    for (const QString &key : QStringList{"ID", "ID_LIKE"}) {
        const QRegularExpression line('^' + key + R"(=["']?([\w .-]*))", QRegularExpression::MultilineOption);
        ids << line.match(text).captured(1).split(' ', Qt::SkipEmptyParts);
    }
    return ids;
}

} // namespace

QString packageFor(Software software, const QString &root)
{
    // Each list is in the order of the enum.
    static const QMap<QString, QStringList> packages{
        {"arch", {"pocl", "intel-compute-runtime", "opencl-mesa", "opencl-nvidia", "dav1d", "aom", "libde265"}},
        {"debian",
         {"pocl-opencl-icd", "mesa-opencl-icd", "mesa-opencl-icd", "nvidia-opencl-icd", "libheif-plugin-dav1d",
          "libheif-plugin-aomenc", "libheif-plugin-libde265"}},
        {"fedora",
         {"pocl", "intel-compute-runtime", "mesa-libOpenCL", "xorg-x11-drv-nvidia-cuda", "libheif", "libheif",
          "libheif-freeworld"}},
        {"ubuntu",
         {"pocl-opencl-icd", "intel-opencl-icd", "mesa-opencl-icd", "nvidia-driver (with ubuntu-drivers install)",
          "libheif-plugin-dav1d", "libheif-plugin-aomenc", "libheif-plugin-libde265"}}};
    static const QStringList projects{"PoCL",
                                      "intel-compute-runtime",
                                      "Mesa rusticl",
                                      "nvidia-opencl",
                                      "libheif with dav1d",
                                      "libheif with aom",
                                      "libheif with libde265"};
    for (const QString &id : systemIds(root))
        if (packages.contains(id))
            return packages[id].at(int(software));
    return projects.at(int(software));
}

} // namespace pixkiln
