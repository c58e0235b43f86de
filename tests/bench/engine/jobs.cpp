#include "jobs.h"

#include "peer.h"

namespace pixkiln::bench {

QStringList fiveAdjustments(int curvePoints)
{
    QStringList points;
    for (int i = 0; i < curvePoints; ++i)
        points << QString("[%1,%2]").arg(i / (curvePoints - 1.)).arg(gentleCurve(i / (curvePoints - 1.)));
    return {"gamma:gamma=1.2", "brightness-contrast:contrast=0.1", "saturation:amount=1.5",
            "curves:master=[" + points.join(',') + ']', "vignette"};
}

const QList<Job> &jobs()
{
    const QMap<QString, int> exact{{"OpenCV", 0}, {"NPP", 0}};
    static const QList<Job> all{
        {"saturation", {"saturation:amount=1.5"}},
        {"channel mixer", {"channel-mixer:matrix=[[0.9,0.05,0.05],[0.05,0.9,0.05],[0.05,0.05,0.9]]"}},
        {"gamma", {"gamma:gamma=2.2"}},
        // OpenCV rounds and clips after each.
        {"five adjustments", fiveAdjustments(), {{"OpenCV", 3}}, 0.05},
        {"five adjustments, with a curve of 17 points", fiveAdjustments(17), {{"OpenCV", 3}}, 0.05},
        // libvips has weights of a few bits, and NPP cuts at 3 sigma and truncates between its passes.
        {"Gaussian, sigma 5", {"gaussian-blur:sigma=5"}, {{"OpenCV", 2}, {"libvips", 5}, {"NPP", 3}}},
        // Three boxes repeat the edge three times over.
        {"Gaussian, sigma 50", {"gaussian-blur:sigma=50"}, {{"OpenCV", 5}, {"NPP", 3}}, 0.01},
        {"unsharp mask, sigma 2", {"unsharp-mask:amount=0.75,sigma=2"}},
        // Halide runs the textbook's filter at full size. Adjust runs it small, and fits the result to the picture.
        {"local Laplacian", {"adjust:clarity=0.5"}, {{"Halide", -1}}},
        {"median 3 x 3", {"median:radius=1"}, exact},
        {"median 5 x 5", {"median:radius=2"}, exact},
        {"median 21 x 21", {"median:radius=10"}, exact},
        {"dilate 15 x 15", {"dilate:radius=7"}, exact},
        // OpenCV places its samples to a thirty-second of a pixel, and NPP leaves out the rim.
        {"rotate 7 degrees", {"rotate:angle=7"}, {{"OpenCV", 4}, {"NPP", 2}}, 0.0001},
        // libvips clips between its passes.
        {"resize to a third", {"resize:width=2000"}, {{"libvips", 3}, {"NPP", -1}}, 0.001},
        {"Gaussian, sigma 200", {"gaussian-blur:sigma=200"}},
        {"box, radius 200", {"box-blur:radius=200"}},
        {"dilate, radius 200", {"dilate:radius=200"}},
        {"erode, radius 200", {"erode:radius=200"}},
    };
    return all;
}

} // namespace pixkiln::bench
