#include "bench.h"
#include "devicecopy.h"
#include "jobs.h"

#include <QCoreApplication>
#include <QFile>

#include <thread>

namespace pixkiln::bench {
namespace {

void printRatio(const QString &what, double ms, const QString &against, double otherMs)
{
    printRow({what, figure(ms), against, figure(otherMs), figure(ms / otherMs)});
}

void plainArea(Bench &bench, int rows)
{
    const QByteArray start = "Pixel f(Area in, Place at, Params k) { Pixel sum = rgba(0, 0, 0, 0);\n";
    const QByteArray weight = ", 1.f / " + QByteArray::number(15 * rows) + ");\n", end = "return sum; }";
    const QByteArray loops =
        QByteArray(rows > 1 ? "for (int dy = -k.radius; dy <= k.radius; ++dy)" : "const int dy = 0;")
        + "for (int dx = -k.radius; dx <= k.radius; ++dx) sum = add_pixel(sum, sample(in, dx, dy)" + weight;
    QByteArray taps;
    for (int i = 0; i < 15 * rows; ++i)
        taps += "sum = add_pixel(sum, sample(in, " + QByteArray::number(i % 15 - 7) + ", "
                + QByteArray::number(i / 15 - rows / 2) + ')' + weight;
    const auto timed = [&](const QString &name, const QByteArray &reach, const QByteArray &body) {
        const QByteArray members =
            R"("parameters": [{"id": "radius", "type": "int", "min": 0, "max": 30, "default": 7}],)"
            R"("passes": [{"kind": "area", "source": "filter.cl", "function": "f", "reach": )"
            + reach + "}]";
        return bench.engine(bench.rig.request(bench.source, {bench.rig.plugin(name, members, start + body + end)}));
    };
    const std::vector<double> ms =
        race({timed("plain", "\"radius\"", loops), timed("unrolled", "7", taps)}, bench.rounds);
    printRatio(QString("area function, %1 taps in loops to a parameter").arg(15 * rows), ms[0], "unrolled by hand",
               ms[1]);
}

/// The same functions with GLSL's vectors and matrices, and in scalars.
void glslFunctions(Bench &bench)
{
    struct Case {
        QByteArray kind, keys, glsl, scalars;
    };
    const QList<Case> cases{
        {"point", "",
         "Pixel f(Pixel p, Place at, Params k) { vec3 c = mat3(.8, .1, .1, .2, .7, .1, 0, .2, .8) * p.rgb;"
         "return vec4(mix(c, pow(c, vec3(.8)), at.u), p.a); }",
         "Pixel f(Pixel p, Place at, Params k) { Pixel c = rgba(.8f * p.r + .2f * p.g, .1f * p.r + .7f * p.g + .2f * "
         "p.b,"
         ".1f * p.r + .1f * p.g + .8f * p.b, p.a);"
         "return mix_rgb(c, rgba(pow(c.r, .8f), pow(c.g, .8f), pow(c.b, .8f), 1), at.u); }"},
        {"area", R"(, "reach": 2)",
         "Pixel f(Area a, Place at, Params k) { vec4 sum = vec4(0); for (int y = -2; y <= 2; ++y)"
         "for (int x = -2; x <= 2; ++x) sum += sample(a, x, y) * .04; return sum; }",
         "Pixel f(Area a, Place at, Params k) { Pixel sum = rgba(0, 0, 0, 0); for (int y = -2; y <= 2; ++y)"
         "for (int x = -2; x <= 2; ++x) sum = add_pixel(sum, sample(a, x, y), .04f); return sum; }"},
        {"warp", R"(, "reach": 8)",
         "Point f(Place at, Params k) { vec2 p = vec2(at.x, at.y); return p + 6. * sin(p.yx / 40.); }",
         "Point f(Place at, Params k) { return xy(at.x + 6 * sin(at.y / 40), at.y + 6 * sin(at.x / 40)); }"},
        {"generate", "",
         "Pixel f(Place at, Params k) { return vec4(.5 + .5 * cos(9. * length(vec2(at.u, at.v)) + vec3(0, 2, 4)), 1); "
         "}",
         "Pixel f(Place at, Params k) { float t = 9 * hypot(at.u, at.v);"
         "return rgba(.5f + .5f * cos(t), .5f + .5f * cos(t + 2), .5f + .5f * cos(t + 4), 1); }"}};
    for (const Case &one : cases) {
        const auto timed = [&](const QByteArray &ending, const QByteArray &source) {
            const QByteArray members = R"("passes": [{"function": "f", "source": "f.)" + ending + R"(", "kind": ")"
                                       + one.kind + '"' + one.keys + "}]";
            const QString id = bench.rig.plugin(one.kind + ending, members, {}, {{"f." + ending, source}});
            return bench.engine(bench.rig.request(bench.source, {id}));
        };
        const std::vector<double> ms = race({timed("glsl", one.glsl), timed("cl", one.scalars)}, bench.rounds);
        printRatio(one.kind + " function in GLSL", ms[0], "in scalars", ms[1]);
    }
}

void imageKernel(Bench &bench)
{
    const QString id = bench.rig.plugin(
        "mixer",
        R"("passes": [{"kind": "kernel", "source": "filter.cl", "function": "f", "arguments": [{"image": "input"}, {"image": "output"}]}])",
        "kernel void f(read_only image2d_t in, write_only image2d_t out) { int2 at = {get_global_id(0), "
        "get_global_id(1)};"
        "const sampler_t nearest = CLK_FILTER_NEAREST; float4 p = read_imagef(in, nearest, at);"
        "write_imagef(out, at, (float4)(0.9f * p.xyz + 0.05f * p.yzx + 0.05f * p.zxy, p.w)); }");
    const std::vector<double> ms = race({bench.engine(bench.rig.request(bench.source, {id})),
                                         bench.engine(bench.rig.request(bench.source, {"sharpen"})), bench.copy},
                                        bench.rounds);
    printRatio("the channel mixer as an `image2d_t` kernel, conversions included", ms[0], "a copy", ms[2]);
    printRatio("`sharpen`, which reads five pixels of an image", ms[1], "a copy", ms[2]);
}

void wideBrush(Bench &bench)
{
    const auto masked = [&](const MaskShape &shape) {
        RenderRequest request = bench.rig.request(bench.source, {"exposure:stops=-1"});
        request.recipe.steps[0].mask = {{shape}};
        return bench.engine(request);
    };
    const auto scribble = [](int strokes, double radius, double flow) {
        BrushMask mask;
        for (int i = 0; i < 1000; ++i) {
            if (i % (1000 / strokes) == 0)
                mask.strokes.append({.radius = radius, .softness = 0.5, .flow = flow});
            mask.strokes.last().points << QPointF(0.5 + 0.4 * std::sin(i / 31.), 0.5 + 0.3 * std::sin(i / 97.));
        }
        return MaskShape{mask};
    };
    const std::vector<double> ms = race({masked({GradientMask{{0, 0}, {1, 1}}}), masked(scribble(1, 0.25, 1)),
                                         masked(scribble(1, 0.04, 1)), masked(scribble(50, 0.25, 0.3))},
                                        bench.rounds);
    printRatio("a brush mask of 1,000 points, half the picture wide", ms[1], "a gradient mask", ms[0]);
    printRatio("the same with a narrow brush", ms[2], "a gradient mask", ms[0]);
    printRatio("the wide one as 50 strokes with a flow of 30%", ms[3], "a gradient mask", ms[0]);
}

void transfers(Bench &bench)
{
    const auto roundTrip = [&](const QStringList &steps) -> Timed {
        // A new picture each time, or it would stay on the device.
        return [&, steps] {
            const RenderRequest request = bench.rig.request(repeated(bench.source, bench.source.size()), steps);
            // The worker frees the last picture with its next job, which must not be the one that is timed.
            orExit(bench.rig.apply(repeated(bench.source, {8, 8}), {}));
            return bench.wholeCall(request)();
        };
    };
    const std::vector<double> ms = race({roundTrip(jobs()[0].steps), bench.hostCopy,
                                         pinnedRoundTrip(bench.device, bench.source.stride() * bench.source.height())},
                                        bench.rounds);
    printRatio("a new picture up, through saturation, and down", ms[0], "two host copies and two pinned transfers",
               2 * ms[1] + ms[2]);
    for (const QString step :
         {"gaussian-blur:sigma=5", "gaussian-blur:sigma=50", "lens-blur:radius=24", "local-contrast"}) {
        const std::vector<double> both =
            race({roundTrip({step}), bench.engine(bench.rig.request(bench.source, {step})), roundTrip(jobs()[0].steps)},
                 bench.rounds);
        printRatio(QString("the same for `%1`, less its kernels").arg(step), both[0] - both[1], "for saturation",
                   both[2]);
    }
}

void preview(Bench &bench)
{
    for (const double scale : {0.32, 1.}) {
        RenderRequest request = bench.rig.request(bench.source, fiveAdjustments());
        request.scale = scale;
        request.region = {0, 0, 1920, 1080};
        orExit(bench.rig.render(request));
        request.interactive = true;
        double gamma = 1.2;
        const Timed drag = byTheClock([&] {
            request.recipe.steps[0].values["gamma"] = gamma += 1e-4;
            orExit(bench.rig.render(request));
        });
        // Programs for other values build in the background at first.
        for (const qint64 start = nowNs(); nowNs() - start < 5'000'000'000;)
            drag();
        const std::vector<double> ms{race({drag}, 10 * bench.rounds).front(),
                                     race({bench.hostCopy}, bench.rounds).front()};
        printRatio(QString("1920 × 1080 preview of the five adjustments at %1%").arg(100 * scale), ms[0],
                   "a host copy of 24 MP", ms[1]);
    }
}

void longEdits(Bench &bench)
{
    const Image source = repeated(bench.source, {1920, 1080});
    const auto stack = [&](int count) {
        QStringList steps;
        while (steps.size() < count)
            steps << "saturation:amount=1.01"
                  << "unsharp-mask:amount=0.01";
        return bench.wholeCall(bench.rig.request(source, steps));
    };
    const auto brush = [&](int count) {
        BrushStroke stroke{{}, 0.01};
        for (int i = 0; i < count; ++i)
            stroke.points << QPointF(0.5 + 0.45 * std::sin(i / 61.), 0.5 + 0.45 * std::sin(i / 97.));
        RenderRequest request = bench.rig.request(source, {"invert"});
        request.recipe.steps[0].mask = {{{BrushMask{{stroke}}}}};
        return bench.wholeCall(request);
    };
    const std::vector<double> ms = race({stack(200), stack(20), brush(10'000), brush(1000)}, std::min(bench.rounds, 3));
    printRatio("200 steps on 2 MP", ms[0], "20 steps", ms[1]);
    printRatio("a mask of 10,000 brush points on 2 MP", ms[2], "1,000 points", ms[3]);
}

void retouching(Bench &bench)
{
    const auto spots = [](int count) {
        QStringList list;
        for (int i = 0; i < count; ++i)
            list << QString(R"({"at":[%1,%2],"radius":0.006})")
                        .arg((i * 37 % 199 + 1) / 201.)
                        .arg((i * 83 % 197 + 1) / 199.);
        return "retouch:spots=[" + list.join(',') + ']';
    };
    const auto exported = [&](const QStringList &first) {
        return bench.wholeCall(bench.rig.request(bench.source, first + fiveAdjustments()));
    };
    // The ellipse covers 2% of 6000 × 4000 pixels.
    const QString hole =
        R"(remove:mask={"type":"ellipse","center":[0.4,0.6],"radiusX":0.08,"radiusY":0.12,"softness":0})";
    std::vector<double> ms =
        race({exported({}), exported({spots(200)}), exported({hole}), bench.hostCopy}, bench.rounds);
    printRatio("what 200 healed spots add to an export", ms[1] - ms[0], "a host copy", ms[3]);
    printRatio("what removing 2% of the picture adds", ms[2] - ms[0], "a host copy", ms[3]);

    RenderRequest request = bench.rig.request(bench.source, QStringList(spots(20)) + fiveAdjustments());
    request.scale = 0.27;
    orExit(bench.rig.render(request));
    request.interactive = true;
    int count = 20;
    const Timed place = byTheClock([&] {
        request.recipe.steps[0].values = orExit(bench.rig.catalog.parseStep(spots(++count))).values;
        orExit(bench.rig.render(request));
    });
    ms = race({place, bench.hostCopy}, 5 * bench.rounds);
    printRatio("a fitted preview with one more spot", ms[0], "a host copy", ms[1]);
}

double proportionalMegabytes(qint64 process)
{
    const QByteArray text = test::readFile(QString("/proc/%1/smaps_rollup").arg(process));
    return text.mid(text.indexOf("Pss:") + 4).simplified().split(' ').first().toDouble() * 1024 / 1e6;
}

void growth(Bench &bench)
{
    const QList<std::pair<QString, QStringList>> edits{{"five adjustments", fiveAdjustments()},
                                                       {"Gaussian, sigma 5", {"gaussian-blur:sigma=5"}}};
    for (const QSize size : {QSize(1900, 1264), QSize(19'000, 12'632)}) {
        const double before = proportionalMegabytes(QCoreApplication::applicationPid());
        const Image source = repeated(bench.source, size);
        const double megapixels = double(size.width()) * size.height() / 1e6;
        for (const auto &[name, steps] : edits) {
            const Timed sized = bench.engine(bench.rig.request(source, steps));
            const Timed usual = bench.engine(bench.rig.request(bench.source, steps));
            // Two large results cannot take turns, since the renderer keeps the memory of only one.
            const std::vector<double> ms =
                megapixels < 100
                    ? race({[&] { return race({sized}, 9).front(); }, usual}, bench.rounds)
                    : std::vector{race({sized}, bench.rounds).front(), race({usual}, 5 * bench.rounds).front()};
            printRatio(QString("%1 at %2 MP, for each 24 MP").arg(name).arg(megapixels, 0, 'g', 3),
                       ms[0] * 24 / megapixels, "at 24 MP", ms[1]);
            if (megapixels < 100)
                continue;
            std::atomic<double> peak = 0;
            {
                const std::jthread sampler([&](const std::stop_token &stop) {
                    while (!stop.stop_requested())
                        peak = std::max(peak.load(), proportionalMegabytes(QCoreApplication::applicationPid())
                                                         + proportionalMegabytes(bench.rig.renderer.workerProcessId()));
                });
                sized();
                sized();
            }
            printRatio(name + " at 240 MP: peak MB, less the benchmark's own", peak - before, "input and output, MB",
                       8 * megapixels);
        }
    }
}

} // namespace

void probeEngine(Bench &bench, const QStringList &wanted)
{
    printHeader({"What", "ms", "Against", "ms", "Ratio"});
    if (isWanted("growth", wanted))
        growth(bench);
    if (isWanted("long", wanted))
        longEdits(bench);
    if (isWanted("area", wanted))
        for (const int rows : {1, 15})
            plainArea(bench, rows);
    if (isWanted("glsl", wanted))
        glslFunctions(bench);
    if (isWanted("image", wanted))
        imageKernel(bench);
    if (isWanted("transfers", wanted) && !bench.device.sharesHostMemory)
        transfers(bench);
    if (isWanted("preview", wanted))
        preview(bench);
    if (isWanted("frames", wanted))
        timeFrames(bench);
    if (isWanted("brush", wanted))
        wideBrush(bench);
    if (isWanted("retouching", wanted))
        retouching(bench);
}

} // namespace pixkiln::bench
