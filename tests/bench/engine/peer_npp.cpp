#include "peer.h"

#include <npp.h>

#include <functional>
#include <memory>
#include <numbers>
#include <numeric>
#include <string_view>
#include <vector>

namespace {

using Memory = std::unique_ptr<Npp8u, decltype(&cudaFree)>;

Memory onDevice(size_t bytes, const void *content = nullptr)
{
    void *memory = nullptr;
    cudaMalloc(&memory, bytes);
    if (content)
        cudaMemcpy(memory, content, bytes, cudaMemcpyHostToDevice);
    else
        cudaMemset(memory, 0, bytes);
    return {static_cast<Npp8u *>(memory), &cudaFree};
}

NppStreamContext streamContext()
{
    cudaDeviceProp gpu{};
    cudaGetDeviceProperties(&gpu, 0);
    return {nullptr,
            0,
            gpu.multiProcessorCount,
            gpu.maxThreadsPerMultiProcessor,
            gpu.maxThreadsPerBlock,
            gpu.sharedMemPerBlock,
            gpu.major,
            gpu.minor};
}

/// The mean time of `calls` calls of `work` that are queued behind whatever the card is doing; negative if one fails.
double queuedMs(const std::function<NppStatus()> &work, int calls)
{
    cudaEvent_t start = nullptr, end = nullptr;
    cudaEventCreate(&start);
    cudaEventCreate(&end);
    cudaEventRecord(start);
    bool failed = false;
    for (int call = 0; call < calls; ++call)
        failed |= work() < NPP_SUCCESS;
    cudaEventRecord(end);
    cudaEventSynchronize(end);
    float ms = 0;
    cudaEventElapsedTime(&ms, start, end);
    cudaEventDestroy(start);
    cudaEventDestroy(end);
    return failed ? -1 : ms / float(calls);
}

/// Short calls are timed back to back. That favors NPP, since each of the engine's renders starts on an idle card.
double eventMs(const std::function<NppStatus()> &work)
{
    constexpr double shortMs = 5;
    const double first = queuedMs(work, 1);
    if (first < 0 || first > shortMs)
        return first;
    work();
    return queuedMs(work, 4);
}

/// The picture with its edges repeated, for the calls that have no form with borders.
constexpr int margin = 16;

double run(std::string_view name, PeerPicture in, PeerPicture out, Npp8u *to)
{
    static const NppStreamContext context = streamContext();
    const int step = 4 * in.width, paddedStep = step + 8 * margin;
    const NppiSize size{in.width, in.height};
    static const Memory source = onDevice(size_t(step) * in.height, in.pixels),
                        between = onDevice(size_t(step) * in.height);
    static const Memory padded = onDevice(size_t(paddedStep) * (in.height + 2 * margin));
    const Npp8u *from = source.get(), *inside = padded.get() + margin * (paddedStep + 4);
    nppiCopyReplicateBorder_8u_C4R_Ctx(from, step, size, padded.get(), paddedStep,
                                       {in.width + 2 * margin, in.height + 2 * margin}, margin, margin, context);

    if (name == "saturation" || name == "channel mixer") {
        const auto *twist = reinterpret_cast<const Npp32f(*)[4]>(name == "saturation" ? saturationMatrix : mixerMatrix);
        return eventMs([&] { return nppiColorTwist32f_8u_C4R_Ctx(from, step, to, step, size, twist, context); });
    }
    if (name == "Gaussian, sigma 5" || name == "Gaussian, sigma 50") {
        const int sigma = name.ends_with('0') ? 50 : 5, radius = 3 * sigma, count = 2 * radius + 1;
        std::vector<float> weights;
        for (int i = -radius; i <= radius; ++i)
            weights.push_back(std::exp(-float(i * i) / float(2 * sigma * sigma)));
        const float sum = std::reduce(weights.begin(), weights.end());
        for (float &weight : weights)
            weight /= sum;
        const Memory memory = onDevice(weights.size() * sizeof(float), weights.data());
        const auto *taps = reinterpret_cast<const Npp32f *>(memory.get());
        const double together = eventMs([&] {
            return nppiFilterGaussAdvancedBorder_8u_C4R_Ctx(from, step, size, {0, 0}, to, step, size, count, taps,
                                                            NPP_BORDER_REPLICATE, context);
        });
        const double apart = eventMs([&] {
            nppiFilterRowBorder32f_8u_C4R_Ctx(from, step, size, {0, 0}, between.get(), step, size, taps, count, radius,
                                              NPP_BORDER_REPLICATE, context);
            return nppiFilterColumnBorder32f_8u_C4R_Ctx(between.get(), step, size, {0, 0}, to, step, size, taps, count,
                                                        radius, NPP_BORDER_REPLICATE, context);
        });
        return together < 0 ? apart : std::min(together, apart);
    }
    if (name.starts_with("median ")) {
        const int side = std::atoi(name.data() + name.find(' '));
        Npp32u bytes = 0;
        nppiFilterMedianGetBufferSize_8u_C4R_Ctx(size, {side, side}, &bytes, context);
        const Memory scratch = onDevice(std::max<size_t>(bytes, 1));
        return eventMs([&] {
            return nppiFilterMedian_8u_C4R_Ctx(inside, paddedStep, to, step, size, {side, side}, {side / 2, side / 2},
                                               scratch.get(), context);
        });
    }
    if (name == "dilate 15 x 15") {
        const double square = eventMs([&] {
            return nppiFilterMax_8u_C4R_Ctx(inside, paddedStep, to, step, size, {15, 15}, {7, 7}, context);
        });
        const double apart = eventMs([&] {
            nppiFilterMaxBorder_8u_C4R_Ctx(from, step, size, {0, 0}, between.get(), step, size, {15, 1}, {7, 0},
                                           NPP_BORDER_REPLICATE, context);
            return nppiFilterMaxBorder_8u_C4R_Ctx(between.get(), step, size, {0, 0}, to, step, size, {1, 15}, {0, 7},
                                                  NPP_BORDER_REPLICATE, context);
        });
        return std::min(square, apart);
    }
    const NppiRect all{0, 0, in.width, in.height}, result{0, 0, out.width, out.height};
    if (name == "rotate 7 degrees") {
        const double c = std::cos(7 * std::numbers::pi / 180), s = std::sin(7 * std::numbers::pi / 180);
        const double x = (in.width - 1) / 2., y = (in.height - 1) / 2.;
        const double turn[2][3] = {{c, -s, (out.width - 1) / 2. - c * x + s * y},
                                   {s, c, (out.height - 1) / 2. - s * x - c * y}};
        return eventMs([&] {
            return nppiWarpAffine_8u_C4R_Ctx(from, size, step, all, to, 4 * out.width, result, turn, NPPI_INTER_LINEAR,
                                             context);
        });
    }
    if (name == "resize to a third") {
        return eventMs([&] {
            return nppiResize_8u_C4R_Ctx(from, step, size, all, to, 4 * out.width, {out.width, out.height}, result,
                                         NPPI_INTER_LANCZOS, context);
        });
    }
    return -1;
}

} // namespace

bool runPeerJob(const char *job, PeerPicture in, PeerPicture out, double *deviceMs)
{
    const size_t bytes = size_t(4) * out.width * out.height;
    const Memory result = onDevice(bytes);
    const double ms = run(job, in, out, result.get());
    if (deviceMs)
        *deviceMs = ms;
    else
        cudaMemcpy(out.pixels, result.get(), bytes, cudaMemcpyDeviceToHost);
    return ms >= 0 && cudaGetLastError() == cudaSuccess;
}
