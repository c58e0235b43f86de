#pragma once

#include "recorder/testwriter.h"
#include "support/support.h"

#include <QPainter>

namespace pixkiln::test {

/// A recorder whose user is a driver. The tests work the window in other ways than the recorded calls do.
struct RecordingRig {
    testkit::Driver user;
    std::unique_ptr<testkit::Recorder> recorder;
    QStringList problems;

    Result<> start(const testkit::Recorder::Options &options)
    {
        PK_TRY(started, testkit::Recorder::start(user, testkit::Driver::Private::of(user).answers, options));
        recorder = std::move(started);
        user.setAutoWait(true);
        return {};
    }

    /// Writes the test, and returns its source.
    Result<QString> finish()
    {
        user.isShown("window"); // It waits.
        const testkit::Recording recording = recorder->finish();
        recorder.reset();
        PK_TRY(found, testkit::writeTest(recording));
        problems = found;
        return QString::fromUtf8(readFile(recording.files.source()));
    }
};

/// A sky with a speck of dust at 0.3, 0.3, over a lawn.
inline QString writeScene(const QString &path)
{
    QImage picture(300, 200, QImage::Format_RGB32);
    picture.fill(QColor(110, 160, 230));
    QPainter painter(&picture);
    painter.fillRect(0, 120, 300, 80, QColor(60, 130, 45));
    painter.fillRect(89, 59, 3, 3, Qt::darkGray);
    return picture.save(path) ? path : QString();
}

} // namespace pixkiln::test
