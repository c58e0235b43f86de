// The way from a request to an OpenGL texture, with a context that needs no window.

#include "bench.h"
#include "jobs.h"
#include "ui/textures/frametextures.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>

#include <csignal>
#include <cstdio>
#include <cstring>

namespace pixkiln::bench {
namespace {

bool makeContext()
{
    EGLDeviceEXT device = nullptr;
    EGLint found = 0;
    const auto queryDevices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    if (!queryDevices || !queryDevices(1, &device, &found) || found == 0)
        return false;
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    return eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API)
           && eglMakeCurrent(display, nullptr, nullptr, eglCreateContext(display, nullptr, nullptr, nullptr));
}

bool boundTextureHolds(const Image &expected)
{
    QByteArray pixels(expected.stride() * expected.height(), 0);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    return std::memcmp(pixels.constData(), expected.row(0), pixels.size()) == 0;
}

} // namespace

void timeFrames(Bench &bench)
{
    if (!makeContext())
        return void(std::puts("There is no OpenGL without a window here."));
    FrameTextures textures(eglGetProcAddress);
    RenderRequest request = bench.rig.request(bench.source, fiveAdjustments());
    request.scale = 0.64;
    request.region = {0, 0, 3840, 2160};
    orExit(bench.rig.render(request));
    request.interactive = true;
    quint64 frames = 0;
    bool wasShared = false;
    const auto toTexture = [&](const QByteArray &gpu) {
        return byTheClock([&, gpu] {
            request.screenGpu = gpu;
            request.recipe.steps[0].values["gamma"] = 1.2 + 1e-4 * double(++frames);
            const Rendering rendering = orExit(bench.rig.renderer.render(request));
            if (!textures.bind(frames, rendering, Depth::Bits8))
                exitWith({Error::Kind::Device, "OpenGL refused a frame"});
            textures.notePainted();
            glFinish();
            wasShared = rendering.onGpu != nullptr;
        });
    };
    const Timed shared = toTexture(textures.gpu()), copied = toTexture({});
    const auto check = [&] {
        shared();
        request.screenGpu.clear();
        if (!boundTextureHolds(orExit(bench.rig.render(request))))
            exitWith({Error::Kind::Device, "the texture differs from the same frame on the host"});
    };
    // Programs for other values build in the background at first.
    for (const qint64 start = nowNs(); nowNs() - start < 5'000'000'000;)
        shared();
    const double copiedMs = race({copied}, 5 * bench.rounds).front(),
                 sharedMs = race({shared}, 5 * bench.rounds).front();
    check();
    // The frames belong to this process, so a new worker must be able to take over.
    if (const auto worker = pid_t(bench.rig.renderer.workerProcessId()); worker > 0)
        kill(worker, SIGKILL);
    check();
    printRow(
        {QString("a 4K preview of the five adjustments, to a texture, %1").arg(wasShared ? "shared" : "not shared"),
         figure(sharedMs), "through the host", figure(copiedMs), figure(sharedMs / copiedMs)});
}

} // namespace pixkiln::bench
