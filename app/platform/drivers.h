#pragma once

#include <QStringList>

namespace pixkiln {

/// An OpenCL driver that the system has registered.
struct InstalledDriver {
    QString name;    ///< The name of its .icd file, or else of its library.
    QString library; ///< A path, or a name for the dynamic linker to look up.
};

/// The drivers that OCL_ICD_FILENAMES names, followed by those of OCL_ICD_VENDORS or of the usual folders. Loaders
/// differ in which of these they read, so we find the drivers ourselves, and offerDrivers() gives the loader the list.
QList<InstalledDriver> installedDrivers();

/// NAME=value entries that a process needs from its start in order to use `drivers`.
QStringList environmentForDrivers(const QList<InstalledDriver> &drivers);

/// Does what the drivers could not do for themselves once they are confined. Call it before confine().
void prepareDrivers(const QList<InstalledDriver> &drivers);

/// Makes this process's OpenCL loader load exactly `drivers`, by way of files that it writes below `folder`.
void offerDrivers(const QList<InstalledDriver> &drivers, const QString &folder);

/// The folders that a driver reads when it is installed outside the system's own, such as in a home folder.
QStringList foldersOfDriver(const InstalledDriver &driver);

} // namespace pixkiln
