#include "recorder/testfiles.h"

#include "core/base/text.h"
#include "testkit/copying.h"

#include <QDir>
#include <QRegularExpression>

namespace pixkiln::testkit {

namespace {

/// More than this is no fixture, and was probably chosen by mistake.
constexpr qint64 mostInputBytes = 500 << 20;

QString absolute(const QString &path)
{
    return QDir::cleanPath(QDir(path).absolutePath());
}

} // namespace

Result<TestFiles> TestFiles::create(const QString &source, const QString &home)
{
    static const QRegularExpression name("^tst_[A-Za-z][A-Za-z0-9_]*\\.cpp$");
    if (!nameOfFile(source).contains(name)) {
        return fail(Error::Kind::Invalid,
                    Text::tr("%1: name the test tst_NAME.cpp, with a NAME of letters, digits and underscores that "
                             "starts with a letter")
                        .arg(source));
    }
    TestFiles files;
    files.m_source = absolute(source);
    files.m_home = home;
    for (const QString &path : {files.source(), files.path()}) {
        if (QFileInfo::exists(path))
            return fail(Error::Kind::File,
                        Text::tr("%1: is there already; remove it, or choose another name").arg(path));
    }
    if (!QDir().mkpath(files.path()))
        return fail(Error::Kind::File, Text::tr("%1: cannot make this folder").arg(files.path()));
    return files;
}

QString TestFiles::path(const QString &name) const
{
    return QDir::cleanPath(m_source.chopped(qstrlen(".cpp")) + u'/' + name);
}

QString TestFiles::fromTest(const QString &path) const
{
    return QFileInfo(m_source).dir().relativeFilePath(absolute(path));
}

Result<File> TestFiles::input(const QString &path)
{
    const QString whole = absolute(path);
    if (isThrowaway(whole))
        return output(whole);
    // A file of a folder that was copied has been copied too.
    for (const auto &[copied, name] : m_copies.asKeyValueRange()) {
        if (whole == copied || whole.startsWith(copied + u'/'))
            return File{name + whole.sliced(copied.size())};
    }

    QString name = "files/" + nameOfFile(whole);
    for (int number = 2; QFileInfo::exists(pathOf({name})) || QFileInfo::exists(this->path(name)); ++number)
        name = QStringLiteral("files/%1-%2").arg(number).arg(nameOfFile(whole));
    const File file{name, this->path(name), fromTest(this->path(name))};
    PK_CHECK(copyFiles(whole, file.original, mostInputBytes));
    PK_CHECK(copyFiles(file.original, pathOf(file)));
    m_copies[whole] = name;
    return file;
}

File TestFiles::output(const QString &path) const
{
    const QString whole = absolute(path);
    return {isThrowaway(whole) ? whole.mid(m_home.size() + 1) : "written-" + nameOfFile(whole)};
}

} // namespace pixkiln::testkit
