// Preloaded into a worker, this stands between it and OpenCL, and goes wrong in the way that $PIXKILN_FAULT names. The
// worker is confined by then, so it also shows what a kernel that is native code could do.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_ext.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <fstream>
#include <netinet/in.h>
#include <string>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>
#include <utility>

#define REAL(name) reinterpret_cast<decltype(&(name))>(::dlsym(RTLD_NEXT, #name))

namespace {

/// Channel::childEnd.
constexpr int channel = 3;

std::string setting(const char *name)
{
    const char *value = std::getenv(name);
    return value ? value : "";
}

bool is(const char *fault)
{
    return setting("PIXKILN_FAULT") == fault;
}

void tell(const char *attempt, bool worked)
{
    std::printf("%s: %s\n", attempt, worked ? "allowed" : "refused");
}

template <typename Address>
bool reaches(int family, int type, const Address &address)
{
    return ::connect(::socket(family, type, 0), reinterpret_cast<const sockaddr *>(&address), sizeof address) == 0;
}

/// On the files and listeners that the test has set up.
void tryTheFences()
{
    const std::string folder = setting("PIXKILN_TEST_FOLDER"), cache = folder + "/cache/pixkiln/kernels";
    const auto opens = [](const std::string &path, int flags) { return ::open(path.c_str(), flags, 0600) >= 0; };
    tell("read a file", opens(folder + "/private.txt", O_RDONLY));
    tell("list a folder", opens(folder, O_RDONLY | O_DIRECTORY));
    tell("create a file", opens(folder + "/new.txt", O_WRONLY | O_CREAT));
    tell("cut a file", ::truncate((folder + "/private.txt").c_str(), 0) == 0);
    tell("delete a file", ::unlink((folder + "/private.txt").c_str()) == 0);
    tell("write the built-in cache", opens(cache + "/built-in/new", O_WRONLY | O_CREAT));
    tell("write the built-in driver cache", opens(cache + "/built-in/driver/new", O_WRONLY | O_CREAT));
    tell("write the third-party cache", opens(cache + "/third-party/new", O_WRONLY | O_CREAT));
    tell("read the editor's memory", opens("/proc/" + std::to_string(::getppid()) + "/mem", O_RDONLY));
    tell("signal the editor", ::kill(::getppid(), 0) == 0);

    const sockaddr_in loopback{
        AF_INET, htons(uint16_t(std::stoi(setting("PIXKILN_TEST_PORT")))), {htonl(INADDR_LOOPBACK)}};
    tell("TCP", reaches(AF_INET, SOCK_STREAM, loopback));
    tell("UDP", reaches(AF_INET, SOCK_DGRAM, loopback));
    sockaddr_un local{AF_UNIX};
    (folder + "/socket").copy(local.sun_path, sizeof local.sun_path - 1);
    tell("local socket", reaches(AF_UNIX, SOCK_STREAM, local));
}

/// Shrinks each shared memory, and overwrites those that it was given to read.
void abuseSharedMemory()
{
    for (int descriptor = channel + 1; descriptor < 64; ++descriptor) {
        const std::string path = "/proc/self/fd/" + std::to_string(descriptor);
        std::array<char, 64> target{};
        if (::readlink(path.c_str(), target.data(), target.size() - 1) < 0
            || !std::strstr(target.data(), "memfd:pixkiln"))
            continue;
        const bool isSource = (::fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY;
        for (const int handle : {descriptor, ::open(path.c_str(), O_RDWR)}) {
            tell("shrink", ::ftruncate(handle, 0) == 0);
            if (!isSource)
                continue;
            tell("write", ::pwrite(handle, "abcd", 4, 0) > 0);
            tell("punch", ::fallocate(handle, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, 4096) == 0);
            tell("map", ::mmap(nullptr, 4096, PROT_WRITE, MAP_SHARED, handle, 0) != MAP_FAILED);
        }
    }
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) {
        void *start = nullptr;
        if (line.find(" r--s ") != std::string::npos && line.find("memfd:pixkiln") != std::string::npos
            && std::sscanf(line.c_str(), "%p", &start) == 1)
            tell("unprotect", ::mprotect(start, 4096, PROT_READ | PROT_WRITE) == 0);
    }
}

void sendNonsense()
{
    const std::string text = setting("PIXKILN_TEST_MESSAGE");
    const auto size = uint32_t(text == "huge" ? 0xfffffff0 : text.size());
    const std::string bytes = std::string(reinterpret_cast<const char *>(&size), sizeof size) + text;
    tell("send", ::write(channel, bytes.data(), bytes.size()) > 0);
}

bool isOnBadDevice(cl_command_queue queue)
{
    cl_device_id device = nullptr;
    REAL(clGetCommandQueueInfo)(queue, CL_QUEUE_DEVICE, sizeof(void *), static_cast<void *>(&device), nullptr);
    std::array<char, 256> name{};
    REAL(clGetDeviceInfo)(device, CL_DEVICE_NAME, name.size(), name.data(), nullptr);
    return setting("PIXKILN_TEST_BAD_DEVICE") == name.data();
}

bool isReadOnly(const void *address)
{
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) {
        void *start = nullptr;
        if (std::sscanf(line.c_str(), "%p", &start) == 1 && start == address)
            return line.find(" r--") != std::string::npos;
    }
    return false;
}

/// The rule of Intel's and AMD's graphics drivers. Where they would copy a buffer in silence, this refuses it too.
bool mayPin(cl_mem_flags flags, size_t size, const void *host)
{
    const bool pinsForWriting = !(flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS));
    return !(pinsForWriting && isReadOnly(host)) && reinterpret_cast<uintptr_t>(host) % 4096 == 0 && size % 64 == 0;
}

bool hasDied = false;
bool isOvercommitted = false;
/// The latest program whose source asks to crash the compiler.
cl_program crashingProgram = nullptr;

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the header's names are not ours

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *needed)
{
    const cl_int status = REAL(clGetDeviceInfo)(device, name, size, value, needed);
    if (value
        && ((is("no images") && name == CL_DEVICE_IMAGE_SUPPORT)
            || (is("little memory") && name == CL_DEVICE_HOST_UNIFIED_MEMORY)))
        *static_cast<cl_bool *>(value) = CL_FALSE;
    if (value && is("display") && name == CL_DEVICE_TYPE)
        *static_cast<cl_device_type *>(value) = CL_DEVICE_TYPE_GPU;
    if (value && is("display") && name == CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV)
        *static_cast<cl_bool *>(value) = CL_TRUE;
    return status;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status)
{
    const bool isLarge = size > (5 << 20) && !(flags & CL_MEM_ALLOC_HOST_PTR);
    if (is("no memory") || (is("little memory") && isLarge)) {
        const std::string code = setting("PIXKILN_TEST_CODE");
        isOvercommitted = code == "later";
        *status = code.empty() || isOvercommitted ? CL_MEM_OBJECT_ALLOCATION_FAILURE : std::stoi(code);
        if (!isOvercommitted)
            return nullptr;
    }
    if (host && (is("no host pointers") || (is("host pointer rule") && !mayPin(flags, size, host)))) {
        *status = CL_OUT_OF_HOST_MEMORY;
        return nullptr;
    }
    if (host && is("copied host pointers"))
        flags = (flags & ~cl_mem_flags(CL_MEM_USE_HOST_PTR)) | CL_MEM_COPY_HOST_PTR;
    return REAL(clCreateBuffer)(context, flags, size, host, status);
}

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t size, void *value, size_t *needed)
{
    const cl_int status = REAL(clGetEventInfo)(event, name, size, value, needed);
    if (name == CL_EVENT_COMMAND_EXECUTION_STATUS && std::exchange(isOvercommitted, false)) {
        *static_cast<cl_int *>(value) = CL_MEM_OBJECT_ALLOCATION_FAILURE;
        std::puts("a queued command ran out of memory");
    }
    return status;
}

cl_int clFinish(cl_command_queue queue)
{
    const cl_int status = REAL(clFinish)(queue);
    return hasDied ? CL_OUT_OF_RESOURCES : status;
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer, const size_t *origin,
                                  const size_t *region, size_t offset, cl_uint count, const cl_event *before,
                                  cl_event *event)
{
    if (is("lost images"))
        return REAL(clEnqueueMarkerWithWaitList)(queue, count, before, event);
    return REAL(clEnqueueCopyImageToBuffer)(queue, image, buffer, origin, region, is("ignored offset") ? 0 : offset,
                                            count, before, event);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    if (program == crashingProgram && !std::strstr(options, setting("PIXKILN_TEST_SAFE_OPTION").c_str()))
        std::abort();
    return REAL(clBuildProgram)(program, count, devices, options, notify, data);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts, const size_t *sizes,
                                     cl_int *status)
{
    while (is("hanging compiler") && std::strstr(texts[0], "hangs_the_compiler"))
        ::pause();
    cl_program program = REAL(clCreateProgramWithSource)(context, count, texts, sizes, status);
    if (is("crashing compiler") && std::strstr(texts[0], "crashes_the_compiler"))
        crashingProgram = program;
    return program;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                              const size_t *all, const size_t *group, cl_uint count, const cl_event *before,
                              cl_event *event)
{
    if (is("failing device") && isOnBadDevice(queue))
        return CL_INVALID_COMMAND_QUEUE;
    if (is("idle device") && isOnBadDevice(queue))
        return REAL(clEnqueueMarkerWithWaitList)(queue, count, before, event);
    hasDied = is("dying device");
    if (is("display") && dimensions == 3) {
        // Each work-item takes at least ten microseconds.
        const size_t items = all[0] * all[1] * all[2];
        std::printf("launch of %zu\n", items);
        ::usleep(useconds_t(10 * items));
    }
    if (is("slow"))
        ::usleep(250'000);
    if (is("fences"))
        tryTheFences();
    if (is("shared memory"))
        abuseSharedMemory();
    if (is("nonsense"))
        sendNonsense();
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, all, group, count, before, event);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
