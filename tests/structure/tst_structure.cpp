// The rules of the source tree that neither the compiler nor the linker enforces.

#include "support/support.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>

using namespace pixkiln::test;

namespace {

/// Text by path.
using Sources = QMap<QString, QString>;

Sources sourcesBelow(const QString &folder)
{
    Sources sources;
    const QDir root(sourcePath(folder));
    for (QDirIterator file(root.path(), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
        const QString path = file.next();
        sources[root.relativeFilePath(path)] = QString::fromUtf8(readFile(path));
    }
    return sources;
}

/// The full names of the types that a file defines outside any unnamed namespace. It relies on clang-format, which
/// starts those definitions in the first column and ends each namespace with a comment.
QStringList typesDefinedIn(const QString &source)
{
    static const QRegularExpression opening(R"(^namespace ?([\w:]*) \{)"), closing(R"(^\} // namespace)");
    static const QRegularExpression type(
        R"(^(?:class|struct|union|enum(?: class)?) (?:[A-Z_]+ )?([\w:]+)(?: final)?(?: : .*| \{.*)?$)");
    QStringList scopes, types;
    for (const QString &line : source.split('\n')) {
        if (const QRegularExpressionMatch scope = opening.match(line); scope.hasMatch())
            scopes << scope.captured(1);
        else if (line.contains(closing))
            scopes.removeLast();
        else if (const QRegularExpressionMatch found = type.match(line); found.hasMatch() && !scopes.contains(""))
            types << (scopes + QStringList(found.captured(1))).join("::");
    }
    return types;
}

QStringList typesDefinedTwice(const Sources &sources)
{
    QStringList complaints;
    QHash<QString, QString> homes;
    for (const auto &[path, text] : sources.asKeyValueRange()) {
        for (const QString &type : typesDefinedIn(text)) {
            if (homes.contains(type))
                complaints << QString("%1 is defined in %2 and in %3").arg(type, homes[type], path);
            homes[type] = path;
        }
    }
    return complaints;
}

QStringList includesOf(const QString &source)
{
    static const QRegularExpression include(R"(^#include ["<](.*)[">])", QRegularExpression::MultilineOption);
    QStringList paths;
    for (const QRegularExpressionMatch &match : include.globalMatch(source))
        paths << match.captured(1);
    return paths;
}

/// The targets of app/, as CMake has them.
class Targets
{
public:
    Targets()
    {
        for (const QString &line : QString(readFile(PIXKILN_TARGETS_FILE)).split('\n', Qt::SkipEmptyParts)) {
            const QStringList fields = line.split('|');
            m_folders[fields[0]] = fields[1];
            m_links[fields[0]] = fields[2].split(' ');
        }
    }

    QStringList in(const QString &folder) const { return m_folders.keys(folder); }

    /// The nearest folder above `path` that has a target.
    QString folderOf(QString path) const
    {
        while (!path.isEmpty() && in(path).isEmpty())
            path.truncate(std::max<qsizetype>(path.lastIndexOf('/'), 0));
        return path;
    }

    /// The folders of `targets` and of all that they link.
    QSet<QString> reachedFrom(const QStringList &targets) const
    {
        QSet<QString> folders;
        QStringList found = targets;
        for (qsizetype next = 0; next < found.size(); ++next) {
            folders << m_folders.value(found[next]);
            found += m_links.value(found[next]);
            found.removeDuplicates();
        }
        return folders;
    }

private:
    QHash<QString, QString> m_folders;
    QHash<QString, QStringList> m_links;
};

} // namespace

class StructureTest : public QObject
{
    Q_OBJECT

    const Sources m_app = sourcesBelow("app");

    QStringList includersOutside(const QString &folder, const QString &pattern) const
    {
        QStringList found;
        for (const auto &[path, text] : m_app.asKeyValueRange()) {
            if (!path.startsWith(folder) && !includesOf(text).filter(QRegularExpression(pattern)).isEmpty())
                found << path;
        }
        return found;
    }

private Q_SLOTS:
    void initTestCase() { QVERIFY(m_app.contains("core/base/result.h")); }

    // Two types of one name share their inline members, such as the destructor, and the linker says nothing.
    void noTypeIsDefinedTwice()
    {
        Sources linked = m_app;
        const Sources tests = sourcesBelow("tests");
        for (const auto &[path, text] : tests.asKeyValueRange()) {
            // Each test is a program of its own.
            if (!path.contains("/tst_"))
                linked["../tests/" + path] = text;
        }
        QCOMPARE(typesDefinedTwice(linked).join('\n'), "");
    }

    void secondDefinitionIsNoticed()
    {
        Sources sources = m_app;
        sources["zz.cpp"] = "namespace pixkiln {\nnamespace {\nstruct Step {\n};\n} // namespace\nclass Image;\n"
                            "struct Error {\n};\nclass Document\n{\n};\n} // namespace pixkiln\n";
        QCOMPARE(typesDefinedTwice(sources),
                 QStringList({"pixkiln::Error is defined in core/base/result.h and in zz.cpp",
                              "pixkiln::Document is defined in editor/document/document.h and in zz.cpp"}));
    }

    void folderIncludesOnlyWhatItLinks()
    {
        const Targets targets;
        QStringList complaints;
        for (const auto &[path, text] : m_app.asKeyValueRange()) {
            const QSet<QString> allowed = targets.reachedFrom(targets.in(targets.folderOf(path)));
            for (const QString &header : includesOf(text)) {
                if (m_app.contains(header) && !allowed.contains(targets.folderOf(header)))
                    complaints << path + " includes " + header;
            }
        }
        QCOMPARE(complaints.join('\n'), "");
    }

    void folderIsOneTarget()
    {
        const Targets targets;
        for (const QString &path : m_app.keys()) {
            // The test kit's objects are a target beside its shared library, so that the benchmark can link them.
            if (const QString folder = targets.folderOf(path); folder != "testkit")
                QVERIFY2(targets.in(folder).size() == 1, qPrintable(folder + ": " + targets.in(folder).join(' ')));
        }
    }

    void onlyPlatformCallsTheSystem()
    {
        QCOMPARE(includersOutside("platform/", R"(^(sys/|linux/|(unistd|fcntl|dlfcn|poll|signal|spawn|windows)\.h))"),
                 QStringList());
    }

    void onlyDeviceCallsOpenCl() { QCOMPARE(includersOutside("device/", "^CL/"), QStringList()); }
};

QTEST_GUILESS_MAIN(StructureTest)
#include "tst_structure.moc"
