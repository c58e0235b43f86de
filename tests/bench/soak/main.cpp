// pixkiln-soak [RENDERS]: renders on and on, and says whether anything grows. See docs/reliability.md.

#include "support/rig.h"

#include <QCoreApplication>
#include <QDir>
#include <QRandomGenerator>

#include <cstdio>

using namespace pixkiln;

namespace {

template <typename T>
T orExit(Result<T> result)
{
    if (!result)
        qFatal("%s", qPrintable(result.error().message));
    return std::move(*result);
}

struct Sample {
    double megabytes = 0;
    qint64 descriptors = 0;
    qint64 objects = 0;
};

Sample sampleOf(qint64 process, qint64 objects = 0)
{
    const QByteArray text = test::readFile(QString("/proc/%1/status").arg(process));
    const double kilobytes = text.mid(text.indexOf("VmRSS:") + 6).simplified().split(' ').first().toDouble();
    return {kilobytes / 1024,
            QDir(QString("/proc/%1/fd").arg(process))
                .entryList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot)
                .size(),
            objects};
}

class Soak
{
public:
    Soak() : m_devices(orExit(m_switching.devices()))
    {
        m_devices.removeIf([](const DeviceInfo &device) { return !device.rejection.isEmpty(); });
        std::printf("%s\n\n", qPrintable(orExit(m_rig.renderer.device()).name));
    }

    void render(int number)
    {
        if (number % 20 == 0)
            m_source = test::testPicture({64 + 16 * m_random.bounded(8), 48 + 16 * m_random.bounded(4)}, Depth::Bits8,
                                         test::Alpha(m_random.bounded(2)));
        if (number % 25 == 0)
            reloadPlugin(number);
        RenderRequest request = requestFor(number / 5 % 6);
        request.interactive = number % 7 != 0;
        request.scale = request.interactive ? 0.5 : 1;
        orExit(m_rig.renderer.render(request));

        // A switch starts new workers, which would hide what the first ones leak. So another renderer switches.
        if (number % 500 == 0) {
            m_switching.setDevice(
                number % 1000 == 0 ? QString() : QString::number(m_devices[number / 1000 % m_devices.size()].index));
            orExit(m_switching.render(requestFor(0)));
        }
    }

    /// This process, the worker for built-in filters, and the one for plugins, each after the same last render.
    std::array<Sample, 3> sample()
    {
        std::array<Sample, 3> samples;
        for (const int stack : {0, 5}) {
            const qint64 objects = orExit(m_rig.renderer.render(requestFor(stack))).use.objects;
            samples[stack == 0 ? 1 : 2] = sampleOf(m_rig.renderer.workerProcessId(), objects);
        }
        samples[0] = sampleOf(QCoreApplication::applicationPid());
        return samples;
    }

private:
    /// Each version is new to the worker.
    void reloadPlugin(int number)
    {
        m_plugin = m_rig.plugin(
            "soak",
            R"("description": ")" + QByteArray::number(number)
                + R"(", "parameters": [{"id": "amount", "type": "float",)"
                  R"("min": 0, "max": 2, "default": 1}], "passes": [{"kind": "point", "source": "filter.cl", "function": "f"}])",
            "Pixel f(Pixel p, Place at, Params k) { return scale_rgb(p, k.amount); }");
    }

    RenderRequest requestFor(int stack)
    {
        const QString value = QString::number(1.1 + m_random.bounded(0.8));
        const std::array<QStringList, 6> stacks{
            {{"exposure:stops=" + value, "vignette"},
             {"saturation:amount=" + value, "gaussian-blur:sigma=" + value},
             {"rotate:angle=" + value, "unsharp-mask"},
             {"gamma:gamma=" + value, "sharpen"},
             {"median:radius=2", "auto-levels", "saturation:opacity=0.5,amount=" + value},
             {m_plugin + ":amount=" + value, "invert"}}};
        return m_rig.request(m_source, stacks[stack]);
    }

    test::Rig m_rig;
    Renderer m_switching;
    QList<DeviceInfo> m_devices;
    QRandomGenerator m_random{1};
    Image m_source;
    QString m_plugin;
};

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    constexpr int parts = 10, warmUp = 3;
    const int each = QCoreApplication::arguments().value(1, "100000").toInt() / parts;
    if (each < 1) {
        std::fputs("usage: pixkiln-soak [RENDERS]\n", stderr);
        return 2;
    }
    Soak soak;
    std::puts("| Renders | Owner: MB, files | Worker for built-ins: MB, files, OpenCL objects | Worker for plugins: "
              "the same |\n| --- | --- | --- | --- |");
    std::array<Sample, 3> warm, now;
    for (int part = 1; part <= parts; ++part) {
        for (int number = (part - 1) * each; number < part * each; ++number)
            soak.render(number);
        now = soak.sample();
        warm = part == warmUp ? now : warm;
        std::printf("| %d | %.1f, %lld | %.1f, %lld, %lld | %.1f, %lld, %lld |\n", part * each, now[0].megabytes,
                    now[0].descriptors, now[1].megabytes, now[1].descriptors, now[1].objects, now[2].megabytes,
                    now[2].descriptors, now[2].objects);
        std::fflush(stdout);
    }
    bool flat = true;
    for (size_t i = 0; i < now.size(); ++i)
        flat &= now[i].megabytes < 1.02 * warm[i].megabytes && now[i].descriptors <= warm[i].descriptors
                && 100 * now[i].objects <= 102 * warm[i].objects;
    std::puts(flat ? "\nNothing grew after the first 30%." : "\nSomething grew after the first 30%.");
    return flat ? 0 : 1;
}
