#include "peers.h"

#include "support/support.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>

#include <cmath>
#include <cstring>

namespace pixkiln::test {

QByteArray output(const QString &program, const QStringList &arguments)
{
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        qFatal("%s %s failed: %s %s", qPrintable(program), qPrintable(arguments.join(' ')),
               qPrintable(process.errorString()), process.readAllStandardError().constData());
    return process.readAllStandardOutput();
}

void magick(const QStringList &arguments)
{
    output("convert", arguments);
}

bool magickConvertsProfiles()
{
    return output("convert", {"-version"}).contains(" lcms");
}

Image magickRead(const QString &path, const QStringList &operations)
{
    // A line with the size, then the samples.
    const QByteArray bytes =
        output("convert", QStringList(path + "[0]") + operations
                              + QStringList{"-set", "colorspace", "sRGB", "-format", "%w %h\n", "-write", "info:-",
                                            "-depth", "16", "-endian", "LSB", "rgba:-"});
    const qsizetype start = bytes.indexOf('\n') + 1;
    const QByteArrayList size = bytes.first(start - 1).split(' ');
    Image image = Image::create({size[0].toInt(), size[1].toInt()}, Depth::Bits16).value();
    if (bytes.size() - start != image.stride() * image.height())
        qFatal("unexpected output of convert for %s", qPrintable(path));
    std::memcpy(image.row(0), bytes.constData() + start, bytes.size() - start);
    return image;
}

void magickWrite(const Image &image, const QString &target, const QStringList &operations)
{
    QByteArray samples;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const Color color = image.pixel(x, y);
            for (const double value : {color.r, color.g, color.b, color.a}) {
                const long level = std::lround(value * 65535);
                samples.append(char(level)).append(char(level >> 8));
            }
        }
    }
    const QTemporaryDir folder;
    magick(QStringList{"-size", QString("%1x%2").arg(image.width()).arg(image.height()), "-depth", "16", "-endian",
                       "LSB", "rgba:" + writeFile(folder.filePath("samples"), samples), "-alpha",
                       image.isKnownOpaque() ? "off" : "on", "-depth", image.depth() == Depth::Bits8 ? "8" : "16"}
           + operations + QStringList(target));
}

QJsonObject tagsOf(const QString &path)
{
    return QJsonDocument::fromJson(output("exiftool", {"-json", "-n", "-a", "-G1", "-e", path})).array()[0].toObject();
}

void setTags(const QString &path, const QStringList &assignments)
{
    output("exiftool", QStringList{"-overwrite_original", "-m"} + assignments + QStringList(path));
}

double storedDifference(const Image &a, const Image &b)
{
    if (a.size() != b.size())
        return INFINITY;
    double most = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) {
            const Color p = a.pixel(x, y), q = b.pixel(x, y);
            for (const double gap : {p.r - q.r, p.g - q.g, p.b - q.b, p.a - q.a})
                most = std::max(most, std::isfinite(gap) ? std::abs(gap) : INFINITY);
        }
    }
    return std::round(most * 65535);
}

} // namespace pixkiln::test
