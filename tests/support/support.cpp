#include "support/support.h"

#include <QCoreApplication>
#include <QDir>
#include <QFile>
#include <QProcess>

#include <algorithm>
#include <cmath>
#include <random>

namespace pixkiln::test {

QString sourcePath(const QString &name)
{
    return QDir(PIXKILN_SOURCE_DIR).filePath(name);
}

QString corpusPath(const QString &name)
{
    return QDir::cleanPath(qEnvironmentVariable("PIXKILN_CORPUS", sourcePath("../shared/corpus")) + '/' + name);
}

bool hasCorpus()
{
    return QFile::exists(corpusPath("SOURCES.md"));
}

QByteArray readFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QString runPixkiln(const QStringList &arguments, const QString &folder)
{
    QProcess process;
    process.setWorkingDirectory(folder);
    process.start(QCoreApplication::applicationDirPath() + "/pixkiln", arguments);
    const bool succeeded =
        process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
    return succeeded ? QString() : "failed: " + process.readAllStandardError();
}

QString writeFile(const QString &path, const QByteArray &content)
{
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("cannot write %s", qPrintable(path));
    return path;
}

Image testPicture(QSize size, Depth depth, Alpha alpha, int padding)
{
    Image image = Image::create(size, depth, qsizetype(size.width() + padding) * bytesPerPixel(depth)).value();
    std::fill_n(image.row(0), image.stride() * image.height(), uchar(0x5a));
    std::minstd_rand random(7);
    const auto noisy = [&](double value) { return std::clamp(value + double(random() % 201) / 1000 - 0.1, 0., 1.); };
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x) {
            const double u = (x + 0.5) / size.width(), v = (y + 0.5) / size.height();
            Color color{u, v, 0.5 + 0.5 * std::sin(9 * u + 5 * v)};
            if (std::hypot(u - 0.35, v - 0.4) < 0.2)
                color = {0.95, 0.15, 0.1};
            else if (u > 0.6 && u < 0.9 && v > 0.55 && v < 0.85)
                color = u < 0.75 ? Color{0, 0, 0} : Color{1, 1, 1};
            const double opacity = alpha == Alpha::Opaque ? 1 : std::clamp(2.2 * (u + v) / 2 - 0.5, 0., 1.);
            image.setPixel(x, y, {noisy(color.r), noisy(color.g), noisy(color.b), opacity});
        }
    }
    image.setKnownOpaque(alpha == Alpha::Opaque);
    return image;
}

QByteArray Difference::text() const
{
    return QString("%1 levels apart at %2, %3; %4 on average")
        .arg(most)
        .arg(where.x())
        .arg(where.y())
        .arg(mean)
        .toUtf8();
}

Difference difference(const Image &a, const Image &b)
{
    if (a.size() != b.size())
        return {INFINITY, INFINITY};
    Difference result;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) {
            const Color p = a.pixel(x, y), q = b.pixel(x, y);
            const double seen = std::min({p.a, q.a, 1.});
            for (const double gap : {(p.r - q.r) * seen, (p.g - q.g) * seen, (p.b - q.b) * seen, p.a - q.a}) {
                const double levels = std::isfinite(gap) ? std::abs(gap) * 255 : INFINITY;
                result.mean += levels / 4 / a.width() / a.height();
                if (levels > result.most)
                    result.most = levels, result.where = {x, y};
            }
        }
    }
    return result;
}

} // namespace pixkiln::test
