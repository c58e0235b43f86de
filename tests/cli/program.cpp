#include "program.h"

#include "color/qimagebridge.h"

#include <QDirIterator>

namespace pixkiln::test {

int levelsApart(const QImage &first, const QImage &second)
{
    if (first.isNull() || first.size() != second.size())
        return 255;
    const QImage a = first.convertToFormat(QImage::Format_ARGB32_Premultiplied),
                 b = second.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    int most = 0;
    for (qsizetype i = 0; i < a.sizeInBytes(); ++i)
        most = std::max(most, std::abs(a.constBits()[i] - b.constBits()[i]));
    return most;
}

QStringList ProgramTest::files(const QString &folder) const
{
    const QDir root(path(folder));
    QStringList names;
    for (QDirIterator entries(root.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         entries.hasNext();)
        names.append(root.relativeFilePath(entries.next()));
    names.sort();
    return names;
}

void ProgramTest::savePicture(const QString &name, QSize size) const
{
    QVERIFY(toQImage(testPicture(size)).convertToFormat(QImage::Format_RGB32).save(writeFile(path(name), {})));
}

void ProgramTest::saveFlat(const QString &name, QRgb color) const
{
    QImage image(20, 10, QImage::Format_ARGB32);
    image.fill(color);
    QVERIFY(image.save(writeFile(path(name), {})));
}

void ProgramTest::start(QProcess &process, const QString &command) const
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char *name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(name);
    environment.insert("PATH", QCoreApplication::applicationDirPath() + ':' + environment.value("PATH"));
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(path({}));
    process.start("bash", {"-c", command});
}

Outcome ProgramTest::shell(const QString &command) const
{
    QProcess process;
    start(process, command);
    process.closeWriteChannel();
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAllStandardOutput(),
            QString::fromUtf8(process.readAllStandardError())};
}

} // namespace pixkiln::test
