#include "authoring/check.h"

#include "authoring/trials.h"
#include "core/base/text.h"
#include "core/recipe/geometry.h"
#include "core/recipe/steptree.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QStandardPaths>

#include <cmath>
#include <cstring>

namespace pixkiln {
namespace {

using Verdict = CheckResult::Verdict;

constexpr QSize oddSize(131, 97);
/// The allowed mean difference, in 8-bit levels, between a preview at 25% and the downscaled export.
constexpr double previewTolerance = 4;
/// The fraction of pixels on which devices may disagree, since rounding can flip a pixel that is near a threshold.
constexpr double flipTolerance = 0.005;

/// A check that passes returns an optional note. An error of Kind::Canceled means that the check was skipped.
using Outcome = Result<QString>;

tl::unexpected<Error> failed(const QString &why)
{
    return fail(Error::Kind::Invalid, why);
}

tl::unexpected<Error> skipped(const QString &why)
{
    return fail(Error::Kind::Canceled, why);
}

QString gapText(const Distance &distance)
{
    return Text::tr("%1 levels at %2, %3")
        .arg(distance.most, 0, 'f', 1)
        .arg(distance.where.x())
        .arg(distance.where.y());
}

/// The checks of one plugin on one device.
class Trial
{
public:
    Trial(Renderer &renderer, FilterPtr filter, const std::stop_token &stop)
        : m_renderer(renderer), m_filter(std::move(filter)), m_stop(stop)
    {
    }

    RenderRequest request(const Image &source) const
    {
        static const Assets assets = exampleAssets({200, 150});
        return {.source = exampleSource(*m_filter, source),
                .recipe = withIds({.steps = {exampleStep(*m_filter)}}),
                .filters = {{m_filter->id, m_filter}},
                .assets = assets,
                .depth = source.depth()};
    }

    Result<Image> render(const RenderRequest &request) const
    {
        return m_renderer.render(request, m_stop).map(&Rendering::image);
    }
    Result<Image> usual() const { return render(request(trialPicture(oddSize, true))); }

    Outcome build() const
    {
        return usual().map([](const Image &) { return QString(); });
    }

    Outcome extremes() const
    {
        // Earlier steps may leave values outside 0 to 1.
        Image wild = trialPicture({23, 17}, true);
        int x = 0;
        for (const Color &color :
             {Color{0, 0, 0}, {1, 1, 1}, {0.5, 0.5, 0.5}, {-0.3, 0.2, 1.8}, {6, 6, 6}, {-1, -1, -1}, {1, 0, 0}})
            wild.setPixel(x += 3, 14, color);
        for (const Image &source : {wild, trialPicture({1, 1}, true), Image::create({2, 5}, Depth::Float).value()}) {
            RenderRequest extreme = request(source);
            for (const QJsonObject &values : extremesOf(*m_filter, extreme.recipe.steps[0].values)) {
                extreme.recipe.steps[0].values = values;
                PK_CHECK(isSound(
                    extreme, Text::tr("with %1").arg(QString(QJsonDocument(values).toJson(QJsonDocument::Compact)))));
            }
        }
        return {};
    }

    Outcome sizes() const
    {
        for (const QSize size : {QSize(1, 1), {1, 9}, {9, 1}, {2, 3}, {67, 33}, {257, 3}})
            PK_CHECK(isSound(request(trialPicture(size, true)),
                             Text::tr("at %1 × %2").arg(size.width()).arg(size.height())));
        return {};
    }

    /// The color under transparent pixels must not affect the result. If it does, edges get dark halos.
    Outcome transparency() const
    {
        if (const Pass &last = m_filter->passes.last(); last.kind == Pass::Kind::Block && !last.premultiplied)
            return skipped(Text::tr("its last block asks to treat each channel on its own"));
        if (m_filter->role == Filter::Role::Develop)
            return skipped(Text::tr("raw files have no transparency"));
        PK_TRY(onBlack, usual());
        PK_TRY(onGreen, render(request(trialPicture(oddSize, true, 0.5, {0.5, 1, 0.5, 0}))));
        if (const Distance gap = distanceBetween(onBlack, onGreen); gap.most > 1)
            return failed(Text::tr("the color under transparent pixels shows (%1); keep alpha, and mix neighbors with "
                                   "\"alpha\": \"premultiplied\"")
                              .arg(gapText(gap)));
        return {};
    }

    Outcome tiles() const
    {
        RenderRequest cut = request(trialPicture(oddSize, true));
        cut.region = {0, 0, 200, 200};
        PK_TRY(whole, render(cut));
        cut.tuning.tileSide = 37;
        PK_TRY(tiled, render(cut));
        if (const Distance gap = distanceBetween(whole, tiled); gap.most > 1)
            return failed(
                Text::tr("tiles differ from the whole picture (%1); is \"reach\" large enough?").arg(gapText(gap)));
        // A function's offsets are clamped to its reach, so its tiles agree even if that is too short.
        const RenderRequest plain = request(trialPicture(oddSize, true));
        if (std::ranges::any_of(mistakesInResult(m_renderer, plain, plain.recipe.steps.first().id, m_stop),
                                &Mistake::isBeyondReach))
            return failed(Text::tr("it reads further than it declares; is \"reach\" large enough?"));
        return {};
    }

    Outcome repeatability() const
    {
        PK_TRY(first, usual());
        for (int round = 0; round < 3; ++round) {
            PK_TRY(again, usual());
            if (std::memcmp(first.row(0), again.row(0), first.stride() * first.height()) != 0)
                return failed(
                    Text::tr("two runs differ; look for a race, or memory that is read before it is written"));
        }
        return {};
    }

    Outcome preview() const
    {
        if (m_filter->needsFullSize)
            return skipped(Text::tr("the manifest says \"needsFullSize\""));
        // Use soft edges, since a photograph's detail is a few pixels wide.
        static const Image photo = trialPicture({800, 600}, false, 4);
        RenderRequest small = request(photo);
        PK_TRY(exported, render(small));
        small.scale = 0.25;
        PK_TRY(shown, render(small));
        if (const double gap = distanceBetween(shown, averagedTo(exported, shown.size())).mean;
            gap > previewTolerance) {
            return failed(
                Text::tr(
                    "a preview at 25% is %1 levels from the export on average; make distances \"length\" parameters or "
                    "multiply them by at.scale, or else set \"needsFullSize\"")
                    .arg(gap, 0, 'f', 1));
        }
        return {};
    }

    Outcome expected(const Result<QList<Expectation>> &expectations) const
    {
        if (!expectations)
            return failed(expectations.error().message);
        if (expectations->isEmpty())
            return skipped(Text::tr("the plugin has no tests/expected.json"));
        for (const Expectation &expectation : *expectations) {
            RenderRequest own = request(expectation.source);
            own.recipe.steps = {expectation.step};
            own.assets = expectation.assets;
            own.depth = expectation.expected.depth();
            PK_TRY(result, render(own));
            if (result.size() != expectation.expected.size())
                return failed(Text::tr("%1: the result is %2 × %3")
                                  .arg(expectation.name)
                                  .arg(result.width())
                                  .arg(result.height()));
            if (const Distance gap = distanceBetween(result, expectation.expected);
                gap.most > expectation.tolerance + 1e-3)
                return failed(Text::tr("%1: the result differs (%2)").arg(expectation.name, gapText(gap)));
        }
        return {};
    }

    Outcome speed(double &copyRate) const
    {
        PK_TRY(picture, benchmarkPicture({2400, 1600}));
        PK_TRY(rate, copyRate > 0 ? copyRate : m_renderer.copyRate());
        copyRate = rate;
        double best = INFINITY;
        for (int round = 0; round < 3 && (round == 0 || best < 1000); ++round) {
            PK_TRY(rendering, m_renderer.render(request(picture), m_stop));
            best = std::min(best, totalMs(rendering.timings, Timing::Category::Kernel));
        }
        const double pixels = double(picture.width()) * picture.height();
        return Text::tr("%1 MP/s, %2× the time of a memory copy")
            .arg(pixels / best / 1e3, 0, 'f', 0)
            .arg(best / (8e3 * pixels / rate), 0, 'f', 1);
    }

    /// For a renderer that runs under Oclgrind.
    Outcome memory() const
    {
        static const QRegularExpression report(
            "^(Invalid|Unaligned|Read-write data race|Write-write data race|Work-group divergence|Index).*$",
            QRegularExpression::MultilineOption);
        RenderRequest small = request(trialPicture({9, 7}, true));
        small.assets = exampleAssets({9, 7});
        small.region = {0, 0, 12, 12};
        small.tuning.asDiscreteGpu = true;
        small.inspection = {.step = small.recipe.steps.first().id, .watch = Inspection::Watch::Values};
        const Result<Rendering> rendering = m_renderer.render(small, m_stop);
        const QString printed = rendering ? rendering->printed : rendering.error().details;
        if (const QRegularExpressionMatch match = report.match(printed); match.hasMatch()) {
            static const QRegularExpression place(R"(At line (\d+)(?: \(column \d+\))? of (.+):)");
            const QRegularExpressionMatch at = place.match(printed, match.capturedEnd());
            const QString where = at.hasMatch() ? at.captured(2) + ':' + at.captured(1) + ": " : QString();
            return fail({Error::Kind::Invalid, where + match.captured(), printed});
        }
        if (!rendering)
            return skipped(Text::tr("Oclgrind could not run it: %1").arg(rendering.error().message));
        return {};
    }

private:
    /// Checks that `request` renders, and that every value in the result is finite.
    Result<> isSound(RenderRequest request, const QString &when) const
    {
        // Settings that give too many pixels, or none, are rejected with an error that names the step. That is
        // acceptable.
        if (!geometryOf(request.recipe, request.filters, request.source.size(), request.assets)
            && m_filter->changesGeometry())
            return {};
        request.region = {0, 0, 300, 64};
        request.inspection = {.step = request.recipe.steps.first().id, .watch = Inspection::Watch::Values};
        const Result<Image> result = render(request);
        if (!result)
            return fail({result.error().kind, when + ": " + result.error().message, result.error().details});
        if (distanceBetween(*result, *result).most > 0)
            return failed(when + ": " + Text::tr("a value is NaN or infinite"));
        return {};
    }

    Renderer &m_renderer;
    FilterPtr m_filter;
    const std::stop_token &m_stop;
};

Outcome agreement(const QList<std::pair<QString, Image>> &results)
{
    if (results.size() < 2)
        return skipped(Text::tr("it ran on only one device"));
    for (const auto &[name, image] : results)
        if (const Distance gap = distanceBetween(results.first().second, image); gap.shareAboveOne > flipTolerance)
            return failed(Text::tr("%1 and %2 differ (%3)").arg(results.first().first, name, gapText(gap)));
    return {};
}

} // namespace

bool CheckReport::passed() const
{
    return std::ranges::count(results, Verdict::Failed, &CheckResult::verdict) == 0;
}

QJsonObject toJson(const CheckReport &report)
{
    QJsonArray results, warnings;
    for (const CheckResult &result : report.results) {
        results << QJsonObject{{"check", result.check},
                               {"device", result.device},
                               {"verdict", std::array{"passed", "failed", "skipped"}.at(int(result.verdict))},
                               {"note", result.note},
                               {"details", result.details}};
    }
    for (const Mistake &mistake : report.mistakes)
        warnings << mistake.message();
    return {{"plugin", report.plugin}, {"passed", report.passed()}, {"checks", results}, {"warnings", warnings}};
}

Result<std::unique_ptr<Checker>> Checker::start(const Options &options)
{
    Renderer lister(options.renderer);
    PK_TRY(best, lister.device());
    PK_TRY(devices, options.renderer.device.isEmpty() ? lister.devices() : QList{best});
    auto checker = std::make_unique<Checker>();
    checker->m_options = options;
    for (const DeviceInfo &device : devices) {
        RendererOptions own = options.renderer;
        own.device = QString::number(device.index);
        if (device.rejection.isEmpty())
            checker->m_devices.push_back({device.name, std::make_unique<Renderer>(own)});
    }
    if (const QString program = QStandardPaths::findExecutable("oclgrind"); options.oclgrind && !program.isEmpty())
        checker->m_oclgrind = std::make_unique<Renderer>(RendererOptions{
            "0", options.renderer.timeLimit, false, {program, "--data-races", "--max-errors", "8"}, false});
    return checker;
}

Result<CheckReport> Checker::check(const FilterPtr &filter, const Result<QList<Expectation>> &expectations,
                                   const std::stop_token &stop, const Listener &listener)
{
    CheckReport report{filter->id};
    const auto note = [&](const QString &check, const QString &device, const Outcome &outcome) {
        CheckResult result{check, device, Verdict::Passed, outcome.value_or(QString())};
        if (!outcome)
            result = {check, device, outcome.error().kind == Error::Kind::Canceled ? Verdict::Skipped : Verdict::Failed,
                      outcome.error().message, outcome.error().details};
        report.results << result;
        if (listener && !stop.stop_requested())
            listener(result);
        return outcome.has_value();
    };

    // The filter was parsed, so its manifest has already passed the schema check.
    note("schema", {}, {});
    report.mistakes = mistakesInSource(*filter);
    QList<std::pair<QString, Image>> results;
    for (Device &device : m_devices) {
        const Trial trial(*device.renderer, filter, stop);
        if (!note("build", device.name, trial.build()))
            continue;
        if (results.isEmpty()) {
            const RenderRequest request = trial.request(trialPicture(oddSize, true));
            report.mistakes << mistakesInResult(*device.renderer, request, request.recipe.steps.first().id, stop);
        }
        if (const Result<Image> result = trial.usual())
            results.emplace_back(device.name, *result);
        for (const auto &[name, run] : {std::pair("extremes", &Trial::extremes),
                                        {"sizes", &Trial::sizes},
                                        {"transparency", &Trial::transparency},
                                        {"tiles", &Trial::tiles},
                                        {"repeatability", &Trial::repeatability},
                                        {"preview", &Trial::preview}})
            note(name, device.name, (trial.*run)());
        note("expected", device.name, trial.expected(expectations));
        if (m_options.speed)
            note("speed", device.name, trial.speed(device.copyRate));
    }
    if (!results.isEmpty())
        note("agreement", {}, agreement(results));
    note("memory", {},
         m_oclgrind ? Trial(*m_oclgrind, filter, stop).memory()
                    : skipped(Text::tr("install Oclgrind to find out-of-bounds access and races")));
    if (stop.stop_requested())
        return fail(Error::Kind::Canceled, Text::tr("canceled"));
    return report;
}

} // namespace pixkiln
