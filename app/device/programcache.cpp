#include "device/programcache.h"

#include "core/base/text.h"
#include "device/opencl.h"
#include "platform/drivercache.h"
#include "source/compilerlog.h"

#include <QCryptographicHash>
#include <QDir>
#include <QSaveFile>

namespace pixkiln {
namespace {

constexpr int mostInMemory = 512;
constexpr int mostOnDisk = 4096;

std::string optionsFor(const DeviceContext &context)
{
    // Without -cl-single-precision-constant, `pow(x, 2.2)` is an ambiguous call on a device that has doubles.
    std::string options = "-cl-std=CL1.2 -cl-single-precision-constant -cl-denorms-are-zero";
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
std::optional<cl::Program> load(const DeviceContext &context, const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return std::nullopt;
    const QByteArray digest = file.read(QCryptographicHash::hashLength(QCryptographicHash::Sha1)),
                     binary = file.readAll();
    if (binary.isEmpty() || digest != digestOf(binary))
        return std::nullopt;
    try {
        cl::Program program(context.context, {context.device}, cl::Program::Binaries{{binary.begin(), binary.end()}});
        program.build(optionsFor(context).c_str());
        return program;
    } catch (const cl::Error &) {
        return std::nullopt;
    }
}

/// A cache that cannot be written only costs time, so this reports nothing.
void store(const cl::Program &program, const QString &path)
{
    const std::vector<uchar> bytes = program.getInfo<CL_PROGRAM_BINARIES>().front();
    const QByteArray binary(reinterpret_cast<const char *>(bytes.data()), qsizetype(bytes.size()));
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

QString ProgramCache::pathOf(const QString &source) const
{
    const DeviceInfo &device = m_context->info;
    const QStringList parts{device.platform, device.name, device.version, device.driver, optionsFor(*m_context).c_str(),
                            source};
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
    if (compiles) {
        program = cl::Program(m_context->context, text.toStdString());
        try {
            program->build(optionsFor(*m_context).c_str());
        } catch (const cl::BuildError &) {
            const QString log = program->getBuildInfo<CL_PROGRAM_BUILD_LOG>(m_context->device).c_str();
            return fail({Error::Kind::Compile, {}, applyLineDirectives(log, text)});
        }
        store(*program, path);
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
