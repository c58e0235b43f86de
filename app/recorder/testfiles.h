#pragma once

#include "core/base/result.h"

#include <QHash>

namespace pixkiln::testkit {

/// A file or folder in the driver's throwaway folder.
struct File {
    QString name; ///< Relative to that folder.
    /// Where Driver::copyIn() gets it, as a whole path and relative to the test's source. Both are empty if it is there
    /// already, or is still to be written.
    QString original, originalFromTest;
};

/// The files of a recorded test: its source, such as tst_job.cpp, and the folder tst_job beside that, which holds
/// copies of what the test opens and what it expects.
///
/// A recording works on copies in the throwaway folder, so neither it nor a run of the test changes the user's files.
class TestFiles
{
public:
    /// Makes the folder. `home` is the driver's throwaway folder. Nothing that exists is replaced.
    static Result<TestFiles> create(const QString &source, const QString &home);

    const QString &source() const { return m_source; }
    /// The path of `name` in the test's folder.
    QString path(const QString &name = {}) const;
    /// `path`, relative to the folder of the source.
    QString fromTest(const QString &path) const;

    /// Copies a file or folder that is to be read into the test's folder and the throwaway folder.
    Result<File> input(const QString &path);
    /// The place in the throwaway folder for what the user wants to write to `path`.
    File output(const QString &path) const;
    /// Where `file` is during the recording.
    QString pathOf(const File &file) const { return m_home + u'/' + file.name; }
    bool isThrowaway(const QString &path) const { return path == m_home || path.startsWith(m_home + u'/'); }

private:
    QString m_source, m_home;
    QHash<QString, QString> m_copies; ///< File::name by the user's path.
};

} // namespace pixkiln::testkit
