#include "bundles/bundle.h"

#include "catalog/shaderplugins.h"
#include "core/base/limits.h"
#include "core/base/naming.h"
#include "core/base/text.h"
#include "core/plugin/manifest.h"
#include "platform/files.h"

#include <QBuffer>
#include <QDir>
#include <QRegularExpression>
#include <QTimeZone>

#include <quazip/quazipfile.h>

namespace pixkiln {
namespace {

const QRegularExpression &unprintable()
{
    static const QRegularExpression pattern(R"([\p{Cc}\x{202a}-\x{202e}\x{2066}-\x{2069}])");
    return pattern;
}

/// An error whose message is `reason`, with %1 replaced by the untrusted `path`, shortened and made printable.
tl::unexpected<Error> refuse(const QString &reason, const QString &path, Error::Kind kind = Error::Kind::Invalid)
{
    return fail(kind, reason.arg('"' + path.left(100).replace(unprintable(), "?") + '"'));
}

tl::unexpected<Error> refuseLink(const QString &path)
{
    return refuse(Text::tr("%1 is a link or a device, and a bundle holds only files"), path);
}

tl::unexpected<Error> tooManyFiles()
{
    return fail(Error::Kind::Limit, Text::tr("more files than the limit of %1").arg(limits::bundleFiles));
}

/// Whether `path` is junk that operating systems, editors and builds leave in folders.
bool isJunkFile(const QString &path)
{
    static const QRegularExpression pattern(R"((^|/)(\.|__MACOSX(/|$))|(^|/)(Thumbs\.db|desktop\.ini)$|(~|\.pkf)$)",
                                            QRegularExpression::CaseInsensitiveOption);
    return path.contains(pattern);
}

/// Normalizes `name` to a relative path that stays inside the folder. Some Windows programs use backslashes as
/// separators.
Result<QString> pathWithin(const QString &name)
{
    static const QRegularExpression rooted(R"(^([/\\]|[A-Za-z]:))"), separator(R"([/\\])");
    QStringList parts = name.split(separator, Qt::SkipEmptyParts);
    if (name.contains(rooted) || parts.contains(".."))
        return refuse(Text::tr("the path %1 leaves the plugin's folder"), name);
    if (name.contains(unprintable()))
        return refuse(Text::tr("the name %1 has a control character"), name);
    if (name.toUtf8().size() > limits::bundlePathBytes)
        return refuse(Text::tr("the path %2 is longer than the limit of %1 bytes").arg(limits::bundlePathBytes), name,
                      Error::Kind::Limit);
    parts.removeAll(".");
    return parts.join('/');
}

/// Checks each file against the count and size limits, and for name clashes, before the file is read.
class FileBudget
{
public:
    Result<> admit(const QString &path, quint64 bytes)
    {
        if (m_files.size() == limits::bundleFiles)
            return tooManyFiles();
        if (bytes > quint64(m_room))
            return refuse(
                Text::tr("with %2, the files are larger than the limit of %1 MB").arg(limits::bundleBytes >> 20), path,
                Error::Kind::Limit);
        m_room -= qint64(bytes);

        // Many file systems treat names as equal if they differ only in case or in Unicode normalization.
        const QString key = path.normalized(QString::NormalizationForm_C).toCaseFolded();
        bool taken = m_files.contains(key) || m_folders.contains(key);
        for (QString folder = key; !(folder = folder.section('/', 0, -2)).isEmpty(); m_folders << folder)
            taken = taken || m_files.contains(folder);
        if (taken)
            return refuse(Text::tr("%1 repeats the name of another file or folder, letter case aside"), path);
        m_files << key;
        return {};
    }

private:
    QSet<QString> m_files, m_folders;
    qint64 m_room = limits::bundleBytes;
};

/// A damaged archive can have offsets past its end. A plain QBuffer would print a warning when seeking there.
class QuietBuffer : public QBuffer
{
public:
    using QBuffer::QBuffer;
    bool seek(qint64 place) override { return place >= 0 && place <= size() && QBuffer::seek(place); }
};

/// The archive's current entry.
Result<QByteArray> readEntry(QuaZip &zip, const QuaZipFileInfo64 &entry)
{
    if (entry.isEncrypted())
        return refuse(Text::tr("%1 needs a password; make the archive without one"), entry.name,
                      Error::Kind::Unsupported);
    if (entry.method != 0 && entry.method != Z_DEFLATED)
        return refuse(
            Text::tr("%1 is compressed in another way than Deflate; make the archive with the usual settings"),
            entry.name, Error::Kind::Unsupported);
    QuaZipFile file(&zip);
    QByteArray bytes;
    if (file.open(QIODevice::ReadOnly)) {
        bytes = file.read(qint64(entry.uncompressedSize));
        file.close(); // Verifies the checksum, but only if the entry was read to its full size.
    }
    if (file.getZipError() == UNZ_CRCERROR)
        return refuse(Text::tr("%1 is damaged: its checksum is wrong"), entry.name, Error::Kind::Damaged);
    if (file.getZipError() != UNZ_OK || quint64(bytes.size()) != entry.uncompressedSize)
        return refuse(Text::tr("%1 is damaged: it cannot be unpacked"), entry.name, Error::Kind::Damaged);
    return bytes;
}

Result<FolderFiles> unzip(QByteArray bytes)
{
    constexpr quint32 typeBits = 0170000, regularFile = 0100000, directory = 0040000; // Unix file mode bits.
    const auto damaged = fail(Error::Kind::Damaged, Text::tr("the archive is damaged, or was not copied in full"));
    QuietBuffer buffer(&bytes);
    QuaZip zip(&buffer);
    zip.setFileNameCodec("UTF-8");
    if (!zip.open(QuaZip::mdUnzip))
        return bytes.startsWith("PK") ? damaged : fail(Error::Kind::Damaged, Text::tr("this is not a zip archive"));

    FolderFiles files;
    FileBudget ledger;
    int count = 0;
    for (bool more = zip.getEntriesCount() != 0 && zip.goToFirstFile(); more; more = zip.goToNextFile()) {
        // Folders and junk files do not count toward the file limit, so a looser limit covers all entries.
        if (++count > 10 * limits::bundleFiles)
            return tooManyFiles();
        QuaZipFileInfo64 entry;
        if (!zip.getCurrentFileInfo(&entry))
            return damaged;
        PK_TRY(path, pathWithin(entry.name));
        const quint32 type = entry.externalAttr >> 16 & typeBits;
        if (isJunkFile(path))
            continue;
        if (type != 0 && type != regularFile && type != directory)
            return refuseLink(path);
        if (path.isEmpty() || type == directory || entry.name.endsWith('/') || entry.name.endsWith('\\'))
            continue;
        PK_CHECK(ledger.admit(path, entry.uncompressedSize));
        PK_TRY(content, readEntry(zip, entry));
        files[path] = content;
    }
    if (zip.getZipError() != UNZ_OK)
        return damaged;
    return files;
}

/// The files under the folder that holds the topmost plugin.json, with that folder's prefix removed. File managers
/// often put an extra folder around the files that they compress.
Result<FolderFiles> unwrapped(const FolderFiles &files)
{
    QStringList manifests = files.keys().filter(QRegularExpression(R"((^|/)plugin\.json$)"));
    const auto depthOf = [](const QString &path) { return path.count('/'); };
    std::ranges::stable_sort(manifests, {}, depthOf);
    if (manifests.isEmpty())
        return fail(Error::Kind::Invalid, Text::tr("this is not a plugin: it has no plugin.json"));
    if (manifests.size() > 1 && depthOf(manifests[0]) == depthOf(manifests[1]))
        return refuse(Text::tr("a bundle holds one plugin, and %1 is a second one"), manifests[1]);
    const QString prefix = manifests[0].left(manifests[0].lastIndexOf('/') + 1);
    FolderFiles inner;
    for (const auto &[path, bytes] : files.asKeyValueRange()) {
        if (path.startsWith(prefix))
            inner[path.mid(prefix.size())] = bytes;
    }
    return inner;
}

Result<> gather(const QDir &root, const QString &subfolder, FileBudget &ledger, FolderFiles &files)
{
    const QDir folder(root.filePath(subfolder));
    if (!folder.isReadable())
        return refuse(Text::tr("the folder %1 cannot be read"), subfolder, Error::Kind::File);
    for (const QFileInfo &entry : folder.entryInfoList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot)) {
        PK_TRY(path, pathWithin(subfolder + entry.fileName()));
        if (isJunkFile(path) || (path == "build" && entry.isDir()))
            continue;
        if (entry.isSymLink() || !(entry.isDir() || entry.isFile()))
            return refuseLink(path);
        if (entry.isDir()) {
            PK_CHECK(gather(root, path + '/', ledger, files));
            continue;
        }
        PK_CHECK(ledger.admit(path, entry.size()));
        PK_TRY(bytes, readSmallFile(entry.filePath(), limits::bundleBytes));
        files[path] = bytes;
    }
    return {};
}

/// Reads `files` as the catalog will once they are installed.
Result<Bundle> bundleOf(const FolderFiles &files, const QString &name)
{
    QMap<QString, QString> texts;
    for (const auto &[path, bytes] : files.asKeyValueRange()) {
        if (path != "plugin.json" && !isSourceFile(path))
            continue;
        if (bytes.size() > limits::pluginFileBytes)
            return fail(Error::Kind::Limit, Text::tr("%1/%2: larger than the limit of %3 MB")
                                                .arg(name, path, QString::number(limits::pluginFileBytes >> 20)));
        texts[path] = decodeText(bytes);
    }
    PK_TRY(filter, compilePlugin(name, texts));
    if (!filter->id.contains('.'))
        return fail(
            Error::Kind::Invalid,
            Text::tr("%1: the id \"%2\" is reserved for built-in filters; it needs a dot, as in \"yourname.%2\"")
                .arg(name, filter->id));
    return Bundle{filter, files};
}

} // namespace

Result<Bundle> parseBundle(const QByteArray &bytes, const QString &name)
{
    PK_TRY(files, unzip(bytes).and_then(unwrapped).map_error(naming(name)));
    return bundleOf(files, name);
}

Result<Bundle> readBundle(const QString &path)
{
    // Files that do not compress make an archive a little larger than themselves.
    PK_TRY(bytes, readSmallFile(path, 2 * limits::bundleBytes));
    return parseBundle(bytes, path);
}

Result<Bundle> bundleOfFolder(const QString &folder)
{
    const QString name = QDir::cleanPath(folder);
    if (!QFileInfo(name + "/plugin.json").isFile())
        return fail(Error::Kind::File, Text::tr("%1: not a plugin's folder: it has no plugin.json").arg(name));
    FileBudget ledger;
    FolderFiles files;
    PK_CHECK(gather(QDir(name), {}, ledger, files).map_error(naming(name)));
    return bundleOf(files, name);
}

QByteArray packBundle(const Bundle &bundle)
{
    QBuffer buffer;
    QuaZip zip(&buffer);
    zip.setUtf8Enabled(true);
    zip.open(QuaZip::mdCreate);
    for (const auto &[path, bytes] : bundle.files.asKeyValueRange()) {
        QuaZipNewInfo entry(path);
        entry.dateTime = QDateTime({2000, 1, 1}, {0, 0}, QTimeZone::utc());
        entry.setPermissions(QFile::ReadOwner | QFile::WriteOwner | QFile::ReadGroup | QFile::ReadOther);
        QuaZipFile file(&zip);
        file.open(QIODevice::WriteOnly, entry);
        file.write(bytes);
        file.close();
        Q_ASSERT(file.getZipError() == ZIP_OK);
    }
    zip.close();
    return buffer.data();
}

} // namespace pixkiln
