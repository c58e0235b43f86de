#include "render/selftest.h"

#include "core/base/text.h"
#include "core/plugin/manifest.h"
#include "core/recipe/steptree.h"
#include "plan/block.h"
#include "platform/files.h"

#include <cmath>

namespace pixkiln {
namespace {

/// The width is a multiple of the work-group's in local.json, but not of any vector's.
constexpr QSize pictureSize(72, 21);

/// One channel of the test picture, from 0 to 255. Beyond the picture, its edge repeats.
int level(int x, int y, int channel)
{
    x = std::clamp(x, 0, pictureSize.width() - 1), y = std::clamp(y, 0, pictureSize.height() - 1);
    return (x * x * 7 + y * (x + 29) * 13 + channel * 83) % 256;
}

double blurred(int x, int y, int channel)
{
    constexpr double sigma = 1.5;
    double sum = 0, weights = 0;
    for (int dy = -6; dy <= 6; ++dy) {
        for (int dx = -6; dx <= 6; ++dx) {
            const double weight = std::exp(-(dx * dx + dy * dy) / (2 * sigma * sigma));
            sum += weight * level(x + dx, y + dy, channel), weights += weight;
        }
    }
    return sum / weights;
}

double median(int x, int y, int channel)
{
    std::array<int, 9> levels{};
    for (int i = 0; i < 9; ++i)
        levels.at(i) = level(x - 1 + i % 3, y - 1 + i / 3, channel);
    std::ranges::sort(levels);
    return levels[4];
}

struct Check {
    QString manifest; ///< In the folder selftest, without the extension.
    QString subject;  ///< For messages.
    std::function<double(int x, int y, int channel)> expected;
    /// The feature that is being checked, if the engine can do without it.
    std::optional<Feature> feature;
};

QList<Check> checksFor(const DeviceInfo &device)
{
    const int right = pictureSize.width() - 1, bottom = pictureSize.height() - 1;
    QList<Check> checks{
        {"buffers", Text::tr("a kernel on buffers"), [=](int x, int y, int c) { return level(right - x, y, c); }},
        {"local", Text::tr("a kernel with local memory"), [](int x, int y, int c) { return level(x ^ 7, y, c); }},
        {"point", Text::tr("a point function"), [](int x, int y, int c) { return 255 - level(x, y, c); }},
        {"gaussian", Text::tr("a Gaussian blur"), blurred},
        {"median", Text::tr("a median"), median}};
    if (!device.imageSize.isEmpty())
        checks << Check{"images", Text::tr("a kernel on images"),
                        [=](int x, int y, int c) { return level(x, bottom - y, c); }, Feature::Images};
    return checks;
}

Result<RenderRequest> requestFor(const Check &check)
{
    QMap<QString, QString> files;
    for (const auto &[name, resource] : {std::pair<QString, QString>("plugin.json", check.manifest + ".json"),
                                         {"kernels.cl", "kernels.cl"},
                                         {"point.cl", "point.cl"}}) {
        PK_TRY(bytes, readSmallFile(":/selftest/" + resource, 1 << 16));
        files[name] = QString::fromUtf8(bytes);
    }
    PK_TRY(filter, parsePlugin("selftest", files, builtInBlocks()));
    PK_TRY(picture, Image::create(pictureSize, Depth::Bits8));
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            picture.setPixel(x, y, {level(x, y, 0) / 255., level(x, y, 1) / 255., level(x, y, 2) / 255., 1});
    picture.setKnownOpaque(true);
    const Filters filters{{filter->id, filter}};
    PK_TRY(recipe, completeRecipe(withIds({.steps = {{.filter = filter->id}}}), filters));
    return RenderRequest{.source = picture,
                         .recipe = recipe,
                         .filters = filters,
                         .region = {{}, pictureSize},
                         .tuning = {.driverImages = true}};
}

bool isAsExpected(const Image &result, const Check &check)
{
    for (int y = 0; y < result.height(); ++y) {
        for (int x = 0; x < result.width(); ++x) {
            const Color color = result.pixel(x, y);
            const std::array channels{color.r, color.g, color.b};
            for (int c = 0; c < 3; ++c)
                if (color.a != 1 || std::abs(255 * channels.at(c) - check.expected(x, y, c)) > 1.5)
                    return false;
        }
    }
    return true;
}

/// How the check fails when the device avoids what `assumed` lists; empty if it passes.
Result<QString> failureOf(const Check &check, const SelfTestResult &assumed, const TrialRender &render)
{
    PK_TRY(request, requestFor(check));
    PK_TRY(rendering, render(request, assumed));
    if (!rendering)
        return Text::tr("%1 failed: %2").arg(check.subject, QString(rendering.error().message).remove("selftest: "));
    return isAsExpected(rendering->image, check) ? QString() : Text::tr("%1 gave wrong pixels").arg(check.subject);
}

/// The sets of features whose absence might let a failed check pass, smallest first.
QList<QList<Feature>> workaroundsFor(const DeviceInfo &device, const SelfTestResult &result)
{
    QList<QList<Feature>> sets;
    if (device.isCpu() && !result.avoided.contains(Feature::CpuSchedules))
        sets << QList{Feature::CpuSchedules};
    if (device.sharesHostMemory && !result.avoided.contains(Feature::HostMemory))
        sets << QList{Feature::HostMemory};
    if (sets.size() == 2)
        sets << sets[0] + sets[1];
    return sets;
}

/// `result`, extended by what it takes for the device to get past `check`.
Result<SelfTestResult> judge(const TrialRender &render, const Check &check, const DeviceInfo &device,
                             SelfTestResult result)
{
    PK_TRY(failure, failureOf(check, result, render));
    if (failure.isEmpty())
        return result;
    for (const QList<Feature> &features : workaroundsFor(device, result)) {
        SelfTestResult cautious = result;
        for (const Feature feature : features)
            cautious.avoided[feature] = failure;
        PK_TRY(remaining, failureOf(check, cautious, render));
        if (remaining.isEmpty())
            return cautious;
    }
    if (check.feature)
        result.avoided[*check.feature] = failure;
    else
        result.rejection = Text::tr("it failed the self-test: %1").arg(failure);
    return result;
}

} // namespace

Result<SelfTestResult> runSelfTest(const DeviceInfo &device, const TrialRender &render)
{
    SelfTestResult result;
    const QList<Check> checks = checksFor(device);
    for (qsizetype i = 0; i < checks.size() && result.rejection.isEmpty(); ++i) {
        PK_TRY(next, judge(render, checks[i], device, result));
        // A workaround changes how the earlier checks run, so start again. Features are only ever added, so this ends.
        if (next.avoided.size() > result.avoided.size()
            && !(checks[i].feature && next.avoided.contains(*checks[i].feature)))
            i = -1;
        result = next;
    }
    return result;
}

} // namespace pixkiln
