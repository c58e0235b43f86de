#include "jobs.h"

namespace pixkiln::bench {

const QList<Job> &jobs()
{
    static const QList<Job> all{
        {"saturation", {"saturation:amount=1.5"}},
        {"channel mixer", {"channel-mixer:matrix=[[0.9,0.05,0.05],[0.05,0.9,0.05],[0.05,0.05,0.9]]"}},
        {"gamma", {"gamma:gamma=2.2"}},
        {"Gaussian, sigma 5", {"gaussian-blur:sigma=5"}},
        {"Gaussian, sigma 50", {"gaussian-blur:sigma=50"}},
        {"median 3 x 3", {"median:radius=1"}},
        {"median 5 x 5", {"median:radius=2"}},
        {"dilate 15 x 15", {"dilate:radius=7"}},
        {"rotate 7 degrees", {"rotate:angle=7"}},
        {"resize to a third", {"resize:width=2000"}},
        {"Gaussian, sigma 200", {"gaussian-blur:sigma=200"}},
        {"box, radius 200", {"box-blur:radius=200"}},
        {"dilate, radius 200", {"dilate:radius=200"}},
        {"erode, radius 200", {"erode:radius=200"}},
    };
    return all;
}

} // namespace pixkiln::bench
