#include "peer.h"

#include <vips/vips8>

#include <string_view>
#include <vector>

using vips::VImage;

namespace {

VImage over(PeerPicture picture)
{
    return VImage::new_from_memory(picture.pixels, size_t(picture.width) * picture.height * 4, picture.width,
                                   picture.height, 4, VIPS_FORMAT_UCHAR);
}

} // namespace

bool runPeerJob(const char *job, PeerPicture in, PeerPicture out, double *)
{
    static const bool started = VIPS_INIT("pixkiln-bench") == 0;
    if (!started)
        return false;
    // Its cache would answer a repeated job without doing it.
    vips_cache_set_max(0);
    const std::string_view name = job;
    VImage result;
    if (name == "saturation" || name == "channel mixer") {
        const float *entries = name == "saturation" ? saturationMatrix : mixerMatrix;
        std::vector<double> matrix(entries, entries + 16);
        result = over(in).recomb(VImage::new_matrix(4, 4, matrix.data(), 16)).cast(VIPS_FORMAT_UCHAR);
    } else if (name == "gamma") {
        result = over(in).gamma(VImage::option()->set("exponent", 2.2));
    } else if (name == "Gaussian, sigma 5") {
        result = over(in).gaussblur(5, VImage::option()->set("min_ampl", 0.011));
    } else if (name == "resize to a third") {
        result = over(in).resize(double(out.width) / in.width,
                                 VImage::option()->set("vscale", double(out.height) / in.height)->set("gap", 0.));
    } else {
        return false;
    }
    result.write(over(out));
    return true;
}
