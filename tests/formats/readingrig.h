#pragma once

#include "formats/reader.h"
#include "support/support.h"

#include <QTemporaryDir>

namespace pixkiln::test {

/// Gives a test a folder, and reads pictures from bytes that the test has put together.
class ReadingRig : public QObject
{
protected:
    QString path(const QString &name) const { return m_folder.filePath(name); }
    Result<Picture> read(const QByteArray &bytes, const ReadOptions &options = {}) const
    {
        return readPicture(writeFile(path("file"), bytes), options);
    }

private:
    QTemporaryDir m_folder;
};

} // namespace pixkiln::test
