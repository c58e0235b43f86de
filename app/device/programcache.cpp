#include "device/programcache.h"

#include "core/base/text.h"
#include "device/opencl.h"
#include "platform/drivercache.h"
#include "source/compilerlog.h"

#include <QCryptographicHash>
#include <QDir>
#include <QSaveFile>
#include <QScopeGuard>
#include <QVersionNumber>

namespace pixkiln {
namespace {

constexpr int mostInMemory = 512;
constexpr int mostOnDisk = 4096;

/// The extra options of each form of a program, from the fastest form to the plainest. PK_PLAIN turns off inlining and
/// the other hints in the engine's kernels.
constexpr std::array forms{"", " -DPK_PLAIN", " -DPK_PLAIN -cl-opt-disable"};

bool isPocl(const DeviceInfo &device)
{
    return device.platform == "Portable Computing Language";
}

/// Kernels are written in OpenCL C 1.2. But PoCL 7 declares its image functions only for OpenCL C 3.0, of which 1.2 is
/// a subset.
std::string languageOf(const DeviceInfo &device)
{
    const bool isPocl7 = isPocl(device) && QVersionNumber::fromString(device.driver) >= QVersionNumber(7)
                         && device.version.startsWith("OpenCL 3");
    return isPocl7 ? "CL3.0" : "CL1.2";
}

/// Mesa's rusticl skips Clang's optimizer unless it is asked, and its own then leaves every struct in memory, which is
/// slow. Version 22.3 crashes on optimized code.
bool asksForOptimizer(const DeviceInfo &device, size_t form)
{
    return form == 0 && device.platform == "rusticl" && QVersionNumber::fromString(device.driver) >= QVersionNumber(25);
}

std::string optionsFor(const DeviceContext &context, size_t form = 0)
{
    // Without -cl-single-precision-constant, `pow(x, 2.2)` is an ambiguous call on a device that has doubles.
    std::string options =
        "-cl-std=" + languageOf(context.info) + " -cl-single-precision-constant -cl-denorms-are-zero" + forms.at(form);
    if (asksForOptimizer(context.info, form))
        options += " -O1";
    if (context.info.extensions.contains("cl_nv_device_attribute_query"))
        options += " -DPK_NVIDIA="
                   + std::to_string(10 * context.device.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>()
                                    + context.device.getInfo<CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV>());
    return options;
}

QByteArray digestOf(const QByteArray &bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha1);
}

/// A cache file starts with the binary's digest, which is verified because a driver may crash on a damaged binary.
/// The binary's last byte is ours, and gives its form.
std::optional<cl::Program> load(const DeviceContext &context, const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return std::nullopt;
    const QByteArray digest = file.read(QCryptographicHash::hashLength(QCryptographicHash::Sha1)),
                     binary = file.readAll();
    if (binary.isEmpty() || digest != digestOf(binary) || size_t(binary.back()) >= forms.size())
        return std::nullopt;
    try {
        cl::Program program(context.context, {context.device},
                            cl::Program::Binaries{{binary.begin(), binary.end() - 1}});
        program.build(optionsFor(context, size_t(binary.back())).c_str());
        return program;
    } catch (const cl::Error &) {
        return std::nullopt;
    }
}

/// A cache that cannot be written only costs time, so this reports nothing.
void store(const cl::Program &program, size_t form, const QString &path)
{
    const std::vector<uchar> bytes = program.getInfo<CL_PROGRAM_BINARIES>().front();
    const QByteArray binary =
        QByteArray(reinterpret_cast<const char *>(bytes.data()), qsizetype(bytes.size())) + char(form);
    const QDir folder = QFileInfo(path).dir();
    folder.mkpath(".");
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly) && file.write(digestOf(binary) + binary) > 0)
        file.commit();
    if (folder.count() <= mostOnDisk)
        return;
    for (const QString &name : folder.entryList(QDir::Files, QDir::Time).mid(mostOnDisk / 2))
        QFile::remove(folder.filePath(name));
    renewDriverCache(folder);
}

/// PoCL reads a megabyte of declarations for each program, which is a third of a usual compile. This builds `text`
/// without them, if it is prepared for that (see PK_LEAN in kernels/header/math.cl) and turns out to need none.
std::optional<cl::Program> compileLean(const DeviceContext &context, const QString &text)
{
    if (!isPocl(context.info) || !text.startsWith("#define PK_CPU 1"))
        return std::nullopt;
    cl::Program program(context.context, text.toStdString());
    try {
        // _OPENCL_H_ is the include guard of Clang's opencl-c.h.
        program.build((optionsFor(context) + " -DPK_LEAN -D_OPENCL_H_").c_str());
    } catch (const cl::BuildError &) {
        return std::nullopt;
    }
    return program;
}

Result<cl::Program> compile(const DeviceContext &context, const QString &text, size_t form, const QString &path)
{
    if (const std::optional<cl::Program> lean = form == 0 ? compileLean(context, text) : std::nullopt) {
        store(*lean, form, path);
        return *lean;
    }
    cl::Program program(context.context, text.toStdString());
    try {
        program.build(optionsFor(context, form).c_str());
    } catch (const cl::BuildError &) {
        // The rest of the driver may not understand all that the optimizer makes.
        if (asksForOptimizer(context.info, form))
            return compile(context, text, form + 1, path);
        const QString log = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(context.device).c_str();
        return fail({Error::Kind::Compile, {}, applyLineDirectives(log, text)});
    }
    store(program, form, path);
    return program;
}

Result<KernelPtr> kernelOf(const DeviceContext &context, const cl::Program &program, const QStringList &entries)
{
    const QStringList names =
        QString(program.getInfo<CL_PROGRAM_KERNEL_NAMES>().c_str()).split(';', Qt::SkipEmptyParts);
    const auto made = std::make_shared<Kernel>();
    for (const QString &entry : entries) {
        if (!names.contains(entry))
            return fail(Error::Kind::Compile, unknownName(Text::tr("kernel"), entry, names));
        const cl::Kernel kernel(program, entry.toUtf8().constData());
        made->entries.push_back({kernel, kernel.getInfo<CL_KERNEL_NUM_ARGS>(),
                                 int(kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(context.device))});
    }
    return made;
}

} // namespace

ProgramCache::ProgramCache(std::shared_ptr<const DeviceContext> context, QString folder)
    : m_context(std::move(context)), m_folder(std::move(folder))
{
}

void ProgramCache::watchCompiler(Watcher watcher, QMap<QString, int> crashes)
{
    m_watcher = std::move(watcher);
    m_crashes = std::move(crashes);
}

QString ProgramCache::pathOf(const QString &source) const
{
    const DeviceInfo &device = m_context->info;
    const QStringList parts{device.identity(), optionsFor(*m_context).c_str(), source};
    return m_folder + '/' + digestOf(parts.join('\n').toUtf8()).toHex();
}

bool ProgramCache::isBuilt(const QString &key, const Source &source)
{
    {
        const std::lock_guard lock(m_mutex);
        if (const auto found = m_entries.constFind(key); found != m_entries.cend())
            return found->result.has_value();
    }
    const Result<QString> text = source();
    return text && QFile::exists(pathOf(*text));
}

Result<ProgramCache::Built> ProgramCache::get(const QString &key, const QStringList &entries, const Source &source)
{
    std::unique_lock lock(m_mutex);
    m_built.wait(lock, [&] { return !m_entries.contains(key) || m_entries[key].result; });
    Entry &known = m_entries[key];
    known.lastUse = ++m_uses;
    if (known.result)
        return known.result->map([](const KernelPtr &kernel) { return Built{kernel}; });

    lock.unlock();
    Result<Built> built = guarded([&] { return build(entries, source); });
    lock.lock();
    m_entries[key].result = built.map([](const Built &made) { return made.kernel; });
    m_compiles += built && built->compiled;
    // Do not cache other failures, such as running out of memory, since a retry may succeed.
    if (!built && built.error().kind != Error::Kind::Compile)
        m_entries.remove(key);
    forgetOldest();
    m_built.notify_all();
    return built;
}

Result<ProgramCache::Built> ProgramCache::build(const QStringList &entries, const Source &source)
{
    PK_TRY(text, source());
    const QString path = pathOf(text), identity = path + entries.join(' ');
    if (const std::lock_guard lock(m_mutex); const KernelPtr loaded = m_loaded.value(identity).lock())
        return Built{loaded};
    std::optional<cl::Program> program = load(*m_context, path);
    const bool compiles = !program;
    const QString id = QFileInfo(path).fileName();
    const auto tellWhenDone = qScopeGuard([&] {
        if (compiles)
            m_watcher(id, false);
    });
    if (compiles) {
        // The first crash may have been a fluke, or another thread's.
        const size_t form = std::max(m_crashes.value(id) - 1, 0);
        if (form >= forms.size())
            return fail(
                Error::Kind::Compile,
                Text::tr("the compiler of %1 crashes on it, even without optimization").arg(m_context->info.name));
        m_watcher(id, true);
        PK_TRY(compiled, compile(*m_context, text, form, path));
        program = compiled;
    }
    PK_TRY(kernel, kernelOf(*m_context, *program, entries));
    const std::lock_guard lock(m_mutex);
    m_loaded.removeIf([](const auto &entry) { return entry.value().expired(); });
    m_loaded[identity] = kernel;
    return Built{kernel, compiles};
}

ProgramCache::Counts ProgramCache::counts()
{
    const std::lock_guard lock(m_mutex);
    return {m_loaded.size(), m_compiles, qint64(m_uses) - m_compiles};
}

void ProgramCache::forgetOldest()
{
    if (m_entries.size() <= mostInMemory)
        return;
    // Entries that are still being built sort last, so that they are not evicted.
    const auto age = [](const Entry &entry) { return std::pair(!entry.result, entry.lastUse); };
    const auto oldest = std::min_element(m_entries.cbegin(), m_entries.cend(),
                                         [&](const Entry &a, const Entry &b) { return age(a) < age(b); });
    m_entries.erase(oldest);
}

} // namespace pixkiln
