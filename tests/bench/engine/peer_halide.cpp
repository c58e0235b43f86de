// Pipelines that Halide compiles on first use, scheduled by hand for the processor.

#include "peer.h"

#include <Halide.h>

#include <map>
#include <string>

using namespace Halide;

namespace {

/// Channels stay interleaved, so a row is four bytes for each pixel, and a neighbor is four away.
class Pipelines
{
public:
    /// A Gaussian blur, of which `amount` is added to the picture. With -1 that is the blur itself.
    Func sharpened(double sigma, float amount)
    {
        const int reach = int(std::ceil(3 * sigma)) + 1;
        double total = 0;
        for (int i = -reach; i <= reach; ++i)
            total += std::exp(-i * i / (2 * sigma * sigma));
        const auto blur = [&](const auto &at) {
            Expr sum = at(0) * float(1 / total);
            for (int i = 1; i <= reach; ++i)
                sum += (at(i) + at(-i)) * float(std::exp(-i * i / (2 * sigma * sigma)) / total);
            return sum;
        };
        Func wide, down, out;
        const Expr lane = m_x & 3, last = input.width() - 4;
        wide(m_x, m_y) = cast<float>(input(clamp(likely(m_x), lane, last + lane), clamp(m_y, 0, input.height() - 1)));
        down(m_x, m_y) = blur([&](int i) { return wide(m_x, m_y + i); });
        const Expr blurred = blur([&](int i) { return down(m_x + 4 * i, m_y); });
        out(m_x, m_y) = toByte(amount == -1 ? blurred : wide(m_x, m_y) + amount * (wide(m_x, m_y) - blurred));
        Var column, row, x, y, tile;
        out.tile(m_x, m_y, column, row, x, y, 1200, 250).fuse(column, row, tile).parallel(tile).vectorize(x, 32);
        down.compute_at(out, y).vectorize(m_x, 32);
        wide.store_at(out, tile).compute_at(out, y).vectorize(m_x, 32);
        return out;
    }

    /// The fast local Laplacian filter of Aubry and others, with eight levels of size and of brightness.
    Func localLaplacian()
    {
        constexpr int levels = 8, tones = 8;
        const Func bytes = BoundaryConditions::repeat_edge(input);
        Var tone;
        Func remap;
        const Expr step = m_x / 256.f;
        remap(m_x) = step * exp(-step * step / 2) / (tones - 1);
        remap.compute_root();
        std::array<Func, levels> gray, remapped, out;
        gray[0](m_x, m_y) = (0.114f / 255) * bytes(4 * m_x, m_y) + (0.587f / 255) * bytes(4 * m_x + 1, m_y)
                            + (0.299f / 255) * bytes(4 * m_x + 2, m_y);
        remapped[0](m_x, m_y, tone) =
            gray[0](m_x, m_y)
            + remap(clamp(cast<int>(gray[0](m_x, m_y) * (256 * (tones - 1))), 0, 256 * (tones - 1)) - 256 * tone);
        gray[0].compute_root().parallel(m_y, 32).vectorize(m_x, 16);
        for (int i = 1; i < levels; ++i) {
            gray[i] = halved(gray[i - 1]), remapped[i] = halved(remapped[i - 1]);
            gray[i].compute_root().parallel(m_y, 8, TailStrategy::GuardWithIf).vectorize(m_x, 16);
            remapped[i].compute_root().parallel(m_y, 8, TailStrategy::GuardWithIf).vectorize(m_x, 16);
        }
        for (int i = levels - 1; i >= 0; --i) {
            const Expr place = gray[i](m_x, m_y) * (tones - 1), below = clamp(cast<int>(place), 0, tones - 2);
            const Func coarse = i + 1 < levels ? doubled(remapped[i + 1]) : Func();
            const auto detail = [&](const Expr &at) {
                return coarse.defined() ? remapped[i](m_x, m_y, at) - coarse(m_x, m_y, at)
                                        : Expr(remapped[i](m_x, m_y, at));
            };
            const Expr own = lerp(detail(below), detail(below + 1), place - below);
            out[i](m_x, m_y) = coarse.defined() ? own + doubled(out[i + 1])(m_x, m_y) : own;
            if (i > 0)
                out[i].compute_root().parallel(m_y, 8, TailStrategy::GuardWithIf).vectorize(m_x, 16);
        }
        Func gain, result;
        gain(m_x, m_y) = (out[0](m_x, m_y) + 0.01f) / (gray[0](m_x, m_y) + 0.01f);
        result(m_x, m_y) = toByte(input(m_x, m_y) * gain(m_x / 4, m_y));
        Var band, y;
        result.split(m_y, band, y, 32).parallel(band).vectorize(m_x, 64);
        result.output_buffer().dim(0).set_min(0);
        gain.compute_at(result, y).vectorize(m_x, 16);
        return result;
    }

    ImageParam input{UInt(8), 2};

private:
    static Expr toByte(const Expr &value) { return cast<uint8_t>(clamp(value + 0.5f, 0.f, 255.f)); }

    Func halved(const Func &f) const
    {
        Func down, across;
        down(m_x, m_y, _) =
            f(m_x, 2 * m_y - 1, _) + 3 * (f(m_x, 2 * m_y, _) + f(m_x, 2 * m_y + 1, _)) + f(m_x, 2 * m_y + 2, _);
        across(m_x, m_y, _) = (down(2 * m_x - 1, m_y, _) + 3 * (down(2 * m_x, m_y, _) + down(2 * m_x + 1, m_y, _))
                               + down(2 * m_x + 2, m_y, _))
                              / 64;
        down.compute_at(across, m_y).vectorize(m_x, 16);
        return across;
    }

    Func doubled(const Func &f) const
    {
        Func across, down;
        across(m_x, m_y, _) = lerp(f((m_x + 1) / 2, m_y, _), f((m_x - 1) / 2, m_y, _), (m_x % 2 * 2 + 1) / 4.f);
        down(m_x, m_y, _) = lerp(across(m_x, (m_y + 1) / 2, _), across(m_x, (m_y - 1) / 2, _), (m_y % 2 * 2 + 1) / 4.f);
        return down;
    }

    Var m_x, m_y;
};

} // namespace

bool runPeerJob(const char *job, PeerPicture in, PeerPicture out, double *)
{
    static Pipelines pipelines;
    static std::map<std::string, Func> all{{"Gaussian, sigma 5", pipelines.sharpened(5, -1)},
                                           {"unsharp mask, sigma 2", pipelines.sharpened(2, 0.75f)},
                                           {"local Laplacian", pipelines.localLaplacian()}};
    const auto found = all.find(job);
    if (found == all.end())
        return false;
    pipelines.input.set(Buffer<uint8_t>(in.pixels, 4 * in.width, in.height));
    Buffer<uint8_t> result(out.pixels, 4 * out.width, out.height);
    found->second.realize(result);
    return true;
}
