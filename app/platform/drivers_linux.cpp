#include "platform/drivers.h"

#include <QCryptographicHash>
#include <QDir>
#include <QProcess>
#include <QSaveFile>
#include <QVersionNumber>

#include <dlfcn.h>

namespace pixkiln {
namespace {

InstalledDriver driverOfIcdFile(const QFileInfo &icd)
{
    QFile file(icd.filePath());
    return {icd.fileName(), file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readLine().trimmed()) : QString()};
}

/// The worker runs in another folder, so a relative path is made absolute.
InstalledDriver driverOfLibrary(const QString &library)
{
    return {QFileInfo(library).fileName(), library.contains('/') ? QFileInfo(library).absoluteFilePath() : library};
}

QList<InstalledDriver> registeredDrivers()
{
    const QString usual = qEnvironmentVariable("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
    const QString chosen = qEnvironmentVariable("OCL_ICD_VENDORS");
    // As ocl-icd allows, the variable may also name one .icd file, or one library.
    if (chosen.endsWith(".icd") && !QFileInfo(chosen).isDir())
        return {driverOfIcdFile(QFileInfo(chosen.contains('/') ? chosen : usual + '/' + chosen))};
    if (QFileInfo(chosen).fileName().contains(".so") && !QFileInfo(chosen).isDir())
        return {driverOfLibrary(chosen)};

    QList<InstalledDriver> drivers;
    for (const QString &folder : chosen.isEmpty() ? QStringList{usual, PIXKILN_LOADER_VENDORS} : QStringList{chosen})
        for (const QFileInfo &icd : QDir(folder).entryInfoList({"*.icd"}, QDir::Files | QDir::System, QDir::Name))
            drivers << driverOfIcdFile(icd);
    return drivers;
}

/// The PREFIX of a library below PREFIX/lib; empty if there is none.
QString prefixOf(const InstalledDriver &driver)
{
    const QString real = driver.library.startsWith('/') ? QFileInfo(driver.library).canonicalFilePath() : QString();
    return real.left(std::max({real.lastIndexOf("/lib/"), real.lastIndexOf("/lib64/"), qsizetype(0)}));
}

// A process has only one C++ library. A driver that brings a newer one than ours cannot load unless that one takes the
// place of ours, which is safe because the library is backward compatible. Empty if ours is the newest.
QString newerCppLibrary(const QList<InstalledDriver> &drivers)
{
    const auto versionOf = [](const QString &path) {
        return QVersionNumber::fromString(QFileInfo(path).canonicalFilePath().section("libstdc++.so.", 1));
    };
    Dl_info ours{};
    ::dladdr(::dlsym(RTLD_DEFAULT, "__cxa_demangle"), &ours);
    QString newest = QFile::decodeName(ours.dli_fname), newer;
    for (const InstalledDriver &driver : drivers) {
        const QString prefix = prefixOf(driver), own = prefix + "/lib/libstdc++.so.6";
        if (!prefix.isEmpty() && versionOf(own) > versionOf(newest))
            newest = newer = own;
    }
    return newer;
}

// NVIDIA's device files do not exist after a boot. The driver creates them on first use by running the setuid program
// nvidia-modprobe, which gains no rights in a confined process.
void createNvidiaDeviceFiles()
{
    if (QFile::exists("/dev/nvidia-uvm") && QFile::exists("/dev/nvidiactl"))
        return;
    QProcess::execute("nvidia-modprobe", {"--create-nvidia-device-file=255"});
    const qsizetype cards = QDir("/proc/driver/nvidia/gpus").entryList(QDir::Dirs | QDir::NoDotAndDotDot).size();
    for (qsizetype card = 0; card < cards; ++card)
        QProcess::execute("nvidia-modprobe", {"--create-nvidia-device-file=" + QString::number(card)});
    QProcess::execute("nvidia-modprobe", {"--unified-memory", "--create-nvidia-device-file=0"});
}

} // namespace

QList<InstalledDriver> installedDrivers()
{
    QList<InstalledDriver> all, distinct;
    for (const QString &library : qEnvironmentVariable("OCL_ICD_FILENAMES").split(':', Qt::SkipEmptyParts))
        all << driverOfLibrary(library);
    for (const InstalledDriver &driver : all + registeredDrivers())
        if (std::ranges::count(distinct, driver.library, &InstalledDriver::library) == 0)
            distinct << driver;
    return distinct;
}

QStringList environmentForDrivers(const QList<InstalledDriver> &drivers)
{
    // Mesa's rusticl offers only the hardware that is asked for. PoCL would recompile each program for every new
    // work-group size, which gains nothing for our schedules.
    QStringList entries{"RUSTICL_ENABLE=" + qEnvironmentVariable("RUSTICL_ENABLE", "radeonsi,iris"),
                        "POCL_WORK_GROUP_SPECIALIZATION="
                            + qEnvironmentVariable("POCL_WORK_GROUP_SPECIALIZATION", "0")};
    if (const QString library = newerCppLibrary(drivers); !library.isEmpty())
        entries << "LD_PRELOAD=" + qEnvironmentVariable("LD_PRELOAD") + ' ' + library;
    return entries;
}

void prepareDrivers(const QList<InstalledDriver> &drivers)
{
    if (std::ranges::any_of(drivers, [](const auto &driver) { return driver.library.contains("libnvidia-opencl"); }))
        createNvidiaDeviceFiles();
}

void offerDrivers(const QList<InstalledDriver> &drivers, const QString &folder)
{
    // The folder is named after its content, so workers with different lists can run at the same time.
    QCryptographicHash digest(QCryptographicHash::Sha1);
    for (const InstalledDriver &driver : drivers)
        digest.addData(driver.library.toUtf8() + '\n');
    const QDir vendors(folder + "/vendors/" + digest.result().toHex());
    vendors.mkpath(".");
    for (qsizetype i = 0; i < drivers.size(); ++i) {
        const QString path = vendors.filePath(QString::number(i) + ".icd");
        if (driverOfIcdFile(QFileInfo(path)).library == drivers[i].library)
            continue;
        QSaveFile file(path);
        if (file.open(QIODevice::WriteOnly) && file.write(drivers[i].library.toUtf8() + '\n') > 0)
            file.commit();
    }
    // The loader that comes with CUDA needs the final slash.
    qputenv("OCL_ICD_VENDORS", QFile::encodeName(vendors.path() + '/'));
    qunsetenv("OCL_ICD_FILENAMES");
}

QStringList foldersOfDriver(const InstalledDriver &driver)
{
    if (!driver.library.startsWith('/'))
        return {};
    QStringList folders{QFileInfo(driver.library).path(), QFileInfo(driver.library).canonicalPath()};
    // The driver's compiler, linker and headers are in its prefix. The rest of the prefix stays hidden, since ~/.local,
    // for example, also holds the user's data.
    if (!prefixOf(driver).isEmpty()) {
        const QDir prefix(prefixOf(driver));
        for (const QString &name : QStringList{"bin", "include", "lib", "lib64", "libexec", "share/clc", "share/pocl"}
                                       + prefix.entryList({"*-linux-gnu"}, QDir::Dirs))
            folders << prefix.filePath(name);
    }
    return folders;
}

} // namespace pixkiln
