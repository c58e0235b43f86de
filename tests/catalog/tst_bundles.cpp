#include "bundles/installedplugins.h"
#include "bundles/templates.h"
#include "core/base/limits.h"
#include "formats/peers.h"
#include "support/support.h"

#include <QDirIterator>
#include <QTemporaryDir>
#include <QTest>

#include <csignal>
#include <future>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

QByteArray manifest(const QByteArray &version = "1.0.0")
{
    return "{\"format\": 1, \"id\": \"ann.keep\", \"version\": \"" + version
           + "\", \"name\": \"Keep\", \"author\": \"Ann\",\n"
             "\"passes\": [{\"kind\": \"point\", \"source\": \"filter.cl\", \"function\": \"keep\"}]}";
}

const QByteArray source = "Pixel keep(Pixel p, Place at, Params k) { return p; }";

FolderFiles pluginFiles(const QByteArray &version = "1.0.0")
{
    return {{"plugin.json", manifest(version)},
            {"filter.cl", source},
            {"LICENSE", ""},
            {"expected/größe " + QString(version) + ".png", QByteArray("\x89PNG\0\1", 6)}};
}

/// An entry of an archive, which may lie.
struct Entry {
    QByteArray name;
    QByteArray content;
    quint32 mode = 0100644;
    quint16 flags = 0;
    quint16 method = 0;
    std::optional<quint32> size;
    quint32 checksumError = 0;
};

/// An archive made without QuaZip, which would not write most of these.
QByteArray zipOf(const QList<Entry> &entries)
{
    const auto le = [](qint64 value, int bytes) {
        QByteArray text;
        for (int index = 0; index < bytes; ++index)
            text += char(value >> 8 * index);
        return text;
    };
    QByteArray body, directory;
    for (const Entry &entry : entries) {
        const auto &[name, content, mode, flags, method, size, checksumError] = entry;
        const uLong checksum = crc32(0, reinterpret_cast<const Bytef *>(content.constData()), uInt(content.size()));
        const QByteArray shared = le(20, 2) + le(flags, 2) + le(method, 2) + le(0x210000, 4)
                                  + le(qint64(checksum ^ checksumError), 4) + le(content.size(), 4)
                                  + le(size.value_or(content.size()), 4) + le(name.size(), 2) + le(0, 2);
        directory +=
            "PK\1\2" + le(0x314, 2) + shared + le(0, 6) + le(qint64(mode) << 16, 4) + le(body.size(), 4) + name;
        body += "PK\3\4" + shared + name + content;
    }
    return body + directory + "PK\5\6" + le(0, 4) + le(entries.size(), 2) + le(entries.size(), 2)
           + le(directory.size(), 4) + le(body.size(), 4) + le(0, 2);
}

QByteArray pluginZipWith(const QList<Entry> &more)
{
    return zipOf(QList<Entry>{{"plugin.json", manifest("2.0.0")}, {"filter.cl", source}} + more);
}

Bundle bundleOf(const FolderFiles &files)
{
    return parseBundle(packBundle({nullptr, files}), "a.pkf").value();
}

/// Every file in and below `folder`, hidden ones too.
FolderFiles filesIn(const QString &folder)
{
    FolderFiles files;
    for (QDirIterator found(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); found.hasNext();) {
        const QString path = found.next();
        files[QDir(folder).relativeFilePath(path)] = readFile(path);
    }
    return files;
}

} // namespace

class BundlesTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    InstalledPlugins m_plugins;

    QString path(const QString &name) const { return m_folder->filePath(name); }
    QStringList installedNames() const
    {
        return QDir(path("plugins")).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    }

private Q_SLOTS:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        m_plugins = InstalledPlugins(path("plugins"));
    }

    void packDependsOnlyOnNamesAndContent()
    {
        PK_VERIFY(writeFolder(path("one"), pluginFiles()));
        PK_VERIFY(writeFolder(path("two"), pluginFiles()));
        for (const char *litter :
             {".git/HEAD", ".disabled", "filter.cl~", "old.pkf", "build/test", "expected/Thumbs.db"})
            writeFile(path("two/") + litter, "litter");
        QFile file(path("two/filter.cl"));
        QVERIFY(file.open(QIODevice::Append) && file.setPermissions(QFile::ReadOwner | QFile::ExeOwner)
                && file.setFileTime(QDateTime::fromSecsSinceEpoch(1'000'000'000), QFile::FileModificationTime));

        const QByteArray bytes = packBundle(bundleOfFolder(path("one")).value());
        QCOMPARE(packBundle(bundleOfFolder(path("two/")).value()), bytes);
        QCOMPARE(output("unzip", {"-ZT", writeFile(path("a.pkf"), bytes)}).count(" 20000101.000000 "), 4);
        output("env", {"LC_ALL=C.UTF-8", "unzip", path("a.pkf"), "-d", path("out")});
        QCOMPARE(filesIn(path("out")), pluginFiles());
    }

    void packRefusesWhatCouldNotBeInstalled()
    {
        PK_VERIFY(writeFolder(path("p"), pluginFiles()));
        const auto message = [&] { return bundleOfFolder(path("p")).error().message; };
        QVERIFY(QFile::link(writeFile(path("secret"), "secret"), path("p/notes")));
        QVERIFY(message().contains("\"notes\" is a link"));
        QFile::remove(path("p/notes"));
        writeFile(path("p/plugin.json"), manifest().replace("ann.keep", "keep"));
        QVERIFY(message().contains("reserved"));
        QFile::remove(path("p/plugin.json"));
        QVERIFY(message().contains("no plugin.json"));
    }

    void zipOfAFileManagerIsRead()
    {
        PK_VERIFY(writeFolder(path("My plugin"), pluginFiles()));
        for (const char *litter : {"My plugin/.DS_Store", "My plugin/.disabled", "__MACOSX/My plugin/._plugin.json"})
            writeFile(path(litter), "litter");
        output("env", {"-C", path({}), "zip", "-r", "a.zip", "My plugin", "__MACOSX"});
        const Result<Bundle> bundle = readBundle(path("a.zip"));
        PK_VERIFY(bundle);
        QCOMPARE(bundle->files, pluginFiles());
        QCOMPARE(bundle->filter->author, "Ann");

        for (const QByteArray prefix : {"./", "outer/inner/", "Windows\\"}) {
            const QByteArray zip =
                zipOf({{prefix, {}, 0}, {prefix + "plugin.json", manifest(), 0}, {prefix + "filter.cl", source, 0}});
            QCOMPARE(parseBundle(zip, "a.zip").value().files.keys(), (QStringList{"filter.cl", "plugin.json"}));
        }
    }

    void badArchiveIsRefusedWithItsReason_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char *name, const QByteArray &bytes, const char *reason) {
            QTest::newRow(name) << bytes << reason;
        };
        for (const char *name :
             {"../out", "a/../../out", "/out", "..\\out", "\\out", "C:out", "__MACOSX/../../out", "../"})
            row(name, pluginZipWith({{name, "x"}}), "leaves the plugin's folder");
        row("link", pluginZipWith({{"a", "..", 0120777}, {"a/out", "x"}}), "\"a\" is a link");
        row("pipe", pluginZipWith({{"a", {}, 0010644}}), "\"a\" is a link or a device");
        row("control character", pluginZipWith({{"a\x1b[2J"}}), "\"a?[2J\" has a control character");
        row("zero byte", pluginZipWith({{QByteArray("filter.cl\0a", 11)}}), "has a control character");
        row("same name", pluginZipWith({{"filter.cl"}}), "\"filter.cl\" repeats");
        row("same path", pluginZipWith({{".//filter.cl"}}), "\"filter.cl\" repeats");
        row("same but for case", pluginZipWith({{"Plugin.JSON"}}), "\"Plugin.JSON\" repeats");
        row("same but for accents", pluginZipWith({{"\xc3\xa9"}, {"e\xcc\x81"}}), "repeats");
        row("file, then folder", pluginZipWith({{"filter.cl/a/b"}}), "repeats");
        row("folder, then file", pluginZipWith({{"a/b/c"}, {"a"}}), "repeats");
        row("checksum", pluginZipWith({{.name = "a", .content = "x", .checksumError = 1}}), "checksum is wrong");
        row("longer than it says", pluginZipWith({{.name = "a", .content = "xy", .size = 1}}), "\"a\" is damaged");
        row("shorter than it says", pluginZipWith({{.name = "a", .content = "x", .size = 9}}), "\"a\" is damaged");
        row("not Deflate's data", pluginZipWith({{.name = "a", .content = "\xff\xff", .method = 8}}),
            "\"a\" is damaged");
        row("other method", pluginZipWith({{.name = "a", .method = 14}}), "Deflate");
        row("password", pluginZipWith({{.name = "a", .flags = 1}}), "needs a password");
        row("huge file", pluginZipWith({{.name = "a", .size = 4'000'000'000}}), "limit of 64 MB");
        const QByteArray half(limits::bundleBytes / 2, '\0');
        FolderFiles bomb = pluginFiles();
        bomb["a"] = bomb["b"] = half;
        row("bomb", packBundle({nullptr, bomb}), "the files are larger than the limit of 64 MB");
        row("huge source", pluginZipWith({{"a.h", half.first(limits::pluginFileBytes + 1)}}),
            "a.h: larger than the limit of 4 MB");
        row("long path", pluginZipWith({{QByteArray(256, 'a')}}), "limit of 255 bytes");
        QList<Entry> many;
        while (many.size() < limits::bundleFiles - 1)
            many.append({QByteArray::number(many.size())});
        row("many files", pluginZipWith(many), "more files than the limit of 1000");
        row("much litter", pluginZipWith(QList<Entry>(10 * limits::bundleFiles, {".a"})), "more files than the limit");
        const auto withManifest = [](const char *from, const char *to) {
            return zipOf({{"plugin.json", manifest().replace(from, to)}, {"filter.cl", source}});
        };
        row("newer format", withManifest("1,", "2, \"novel\": 1,"), "plugin.json:1: format 2 is newer");
        row("reserved id", withManifest("ann.keep", "invert"), "\"invert\" is reserved");
        row("id that is a path", withManifest("ann.keep", "../ann.keep"), "is not an id");
        row("missing source", withManifest("filter.cl", "../filter.cl"), "plugin.json:2: ");
        row("two plugins", zipOf({{"a/plugin.json"}, {"b/plugin.json"}}), "holds one plugin");
        row("no plugin", zipOf({{"photo.jpg"}}), "no plugin.json");
        row("no entries", zipOf({}), "a.pkf: ");
        row("truncated", pluginZipWith({}).chopped(30), "not copied in full");
        row("no archive", "<!DOCTYPE html>", "not a zip archive");
        row("empty", {}, "not a zip archive");
    }

    void badArchiveIsRefusedWithItsReason()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, reason);
        const Result<Bundle> bundle = parseBundle(bytes, "a.pkf");
        QVERIFY(!bundle);
        const QString &message = bundle.error().message;
        QVERIFY2(message.startsWith("a.pkf") && message.contains(reason), qPrintable(message));
    }

    void changedByteNeverChangesAFilesContent()
    {
        FolderFiles files = pluginFiles();
        files["LICENSE"] = "MIT"; // No file is empty, so that one which has lost its content is noticed.
        const QByteArray whole = packBundle({nullptr, files});
        const QList<QByteArray> contents = files.values();
        for (qsizetype index = 0; index < whole.size(); ++index) {
            QByteArray bytes = whole;
            bytes[index] = char(bytes[index] ^ 0x41);
            for (const QByteArray &content : parseBundle(bytes, "a.pkf").value_or(Bundle()).files)
                QVERIFY2(contents.contains(content), qPrintable(QString::number(index)));
        }
    }

    void updateReplacesEveryFileAndStaysDisabled()
    {
        PK_VERIFY(m_plugins.install(bundleOf(pluginFiles())));
        QCOMPARE(filesIn(path("plugins/ann.keep")), pluginFiles());
        QVERIFY(m_plugins.find("ann.keep")->enabled);
        PK_VERIFY(m_plugins.setEnabled("ann.keep", false));
        PK_VERIFY(m_plugins.setEnabled("ann.keep", false));

        PK_VERIFY(m_plugins.install(bundleOf(pluginFiles("2.0.0"))));
        const InstalledPlugin plugin = m_plugins.list().at(0);
        QCOMPARE(plugin.filter.value()->version, "2.0.0");
        QVERIFY(!plugin.enabled && QFile::exists(path("plugins/ann.keep/.disabled")));
        PK_VERIFY(m_plugins.setEnabled("ann.keep", true));
        QCOMPARE(filesIn(path("plugins/ann.keep")), pluginFiles("2.0.0"));
        QCOMPARE(installedNames(), QStringList("ann.keep"));

        PK_VERIFY(m_plugins.remove("ann.keep"));
        QCOMPARE(installedNames(), QStringList());
    }

    void brokenPluginIsListedAndCanBeRemoved()
    {
        writeFile(path("plugins/ann.broken/plugin.json"), "{\n oops");
        QVERIFY(m_plugins.list().at(0).filter.error().message.startsWith("ann.broken/plugin.json:2: "));
        PK_VERIFY(m_plugins.remove("ann.broken"));
        QCOMPARE(installedNames(), QStringList());
    }

    void nothingButAnInstalledPluginIsRemovedOrReplaced()
    {
        PK_VERIFY(writeFolder(path("work"), pluginFiles()));
        writeFile(path("plugins/ann.keep/notes.txt"), "mine");
        for (const char *id : {"", ".", "..", "../work", "ann.keep"})
            QVERIFY(!m_plugins.remove(id) && !m_plugins.setEnabled(id, false));
        const Bundle update = bundleOf(pluginFiles("2.0.0"));
        QVERIFY(m_plugins.install(update).error().message.contains("in the way"));
        QVERIFY(QFile::remove(path("plugins/ann.keep/notes.txt")) && QDir().rmdir(path("plugins/ann.keep")));

        QVERIFY(QFile::link(path("work"), path("plugins/mine")));
        QVERIFY(m_plugins.install(update).error().message.contains("by hand"));
        PK_VERIFY(m_plugins.remove("ann.keep"));
        QVERIFY(QFile::link(path("work"), path("plugins/ann.keep")));
        PK_VERIFY(m_plugins.install(update));
        QCOMPARE(filesIn(path("plugins/ann.keep")), update.files);
        QCOMPARE(filesIn(path("work")), pluginFiles());
    }

    void fullDiskLeavesTheOldVersion()
    {
        PK_VERIFY(m_plugins.install(bundleOf(pluginFiles())));
        Bundle update = bundleOf(pluginFiles("2.0.0"));
        update.files["large"] = QByteArray(1 << 16, 'x');
        // A limit on file sizes stands in for the disk.
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit small{4096, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const Result<> installed = m_plugins.install(update);
        setrlimit(RLIMIT_FSIZE, &usual);
        QVERIFY(installed.error().message.endsWith("cannot be written: File too large"));
        QCOMPARE(filesIn(path("plugins/ann.keep")), pluginFiles());
        QCOMPARE(installedNames(), QStringList("ann.keep"));
    }

    void killLeavesOneVersionWhole()
    {
        const std::array versions{bundleOf(pluginFiles()), bundleOf(pluginFiles("2.0.0"))};
        PK_VERIFY(m_plugins.install(versions[0]));
        for (int round = 0; round < 40; ++round) {
            std::array<int, 2> started{};
            QCOMPARE(pipe(started.data()), 0);
            const pid_t child = fork();
            QVERIFY(child >= 0);
            if (child == 0) {
                for (size_t turn = round; m_plugins.install(versions[turn % 2]); ++turn) {
                    if (turn == size_t(round))
                        close(started[1]);
                }
                _exit(1);
            }
            // The pipe ends when the child has done its first install.
            close(started[1]);
            char nothing = 0;
            QCOMPARE(read(started[0], &nothing, 1), 0);
            close(started[0]);
            usleep(round * 700); // Any moment will do; this spreads them.
            kill(child, SIGKILL);
            int status = 0;
            waitpid(child, &status, 0);
            QVERIFY(WIFSIGNALED(status));
            const FolderFiles found = filesIn(path("plugins/ann.keep"));
            QVERIFY(found == versions[0].files || found == versions[1].files);
            QCOMPARE(m_plugins.list().size(), 1);
        }
        PK_VERIFY(m_plugins.install(versions[0]));
        QCOMPARE(installedNames(), QStringList("ann.keep"));
    }

    void versionSetAsideByAKilledUpdateComesBack()
    {
        // As it is left on a file system that cannot swap two folders at once.
        PK_VERIFY(writeFolder(path("plugins/.spare-ann.keep"), pluginFiles()));
        PK_VERIFY(writeFolder(path("plugins/.scratch"), pluginFiles("2.0.0")));
        PK_VERIFY(m_plugins.setEnabled("ann.keep", true));
        QCOMPARE(filesIn(path("plugins/ann.keep")), pluginFiles());
        QCOMPARE(installedNames(), QStringList("ann.keep"));
    }

    void installsAtTheSameTimeTakeTurns()
    {
        const auto installOften = [&](const Bundle &bundle) {
            return std::ranges::all_of(std::array<int, 10>(),
                                       [&](int) { return m_plugins.install(bundle).has_value(); });
        };
        auto other = std::async(std::launch::async, installOften, bundleOf(pluginFiles("2.0.0")));
        QVERIFY(installOften(bundleOf(pluginFiles())) && other.get());
        const FolderFiles found = filesIn(path("plugins/ann.keep"));
        QVERIFY(found == pluginFiles() || found == pluginFiles("2.0.0"));
    }

    void newPluginIsNamedAfterItsFolder_data()
    {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QString>("name");
        QTest::newRow("soft-glow/") << "me.soft-glow"
                                    << "Soft glow";
        QTest::newRow("deep/Ann.glow") << "ann.glow"
                                       << "Glow";
        QTest::newRow("café \"2\"") << "me.cafe-2"
                                    << "Café 2";
        QTest::newRow("写真") << "me.filter"
                              << "写真";
        QTest::newRow("blur.cl") << "blur.cl.filter"
                                 << "Cl";
    }

    void newPluginIsNamedAfterItsFolder()
    {
        const QString folder = path(QTest::currentDataTag());
        PK_VERIFY(createPlugin(folder, "point"));
        const Result<FilterPtr> filter = loadPlugin(folder);
        PK_VERIFY(filter);
        QTEST((*filter)->id, "id");
        QTEST((*filter)->name, "name");
        const FolderFiles before = filesIn(folder);
        QVERIFY(createPlugin(folder, "area").error().message.contains("there already"));
        QCOMPARE(filesIn(folder), before);
    }
};

QTEST_GUILESS_MAIN(BundlesTest)
#include "tst_bundles.moc"
