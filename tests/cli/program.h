#pragma once

#include "formats/peers.h"
#include "support/support.h"

#include <QImage>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

namespace pixkiln::test {

struct Outcome {
    int status = -1; ///< -1 if a signal ended it.
    QByteArray out;
    QString messages;

    QJsonDocument json() const { return QJsonDocument::fromJson(out); }
};

/// The greatest difference in 8-bit levels, with colors weighted by their alpha. It is 255 if a picture is missing, or
/// the sizes differ.
int levelsApart(const QImage &first, const QImage &second);

/// Runs the real program without a display, each test in an empty folder of its own.
class ProgramTest : public QObject
{
protected:
    void enterNewFolder() { m_folder = std::make_unique<QTemporaryDir>(); }
    QString path(const QString &name) const { return m_folder->filePath(name); }
    /// All files in and below `folder`, hidden ones too, sorted.
    QStringList files(const QString &folder = {}) const;
    QImage read(const QString &name) const { return QImage(path(name)).convertToFormat(QImage::Format_ARGB32); }
    void savePicture(const QString &name, QSize size = {40, 30}) const;
    void saveFlat(const QString &name, QRgb color) const;

    /// Starts a shell command in which `pixkiln` is the program under test.
    void start(QProcess &process, const QString &command) const;
    Outcome shell(const QString &command) const;
    Outcome pixkiln(const QString &arguments) const { return shell("exec pixkiln " + arguments); }

private:
    std::unique_ptr<QTemporaryDir> m_folder;
};

} // namespace pixkiln::test

/// Fails the test, showing the program's messages, unless it exits with 0.
#define PK_SUCCEEDS(outcome)                                                                                           \
    do {                                                                                                               \
        const ::pixkiln::test::Outcome &pkOutcome = (outcome);                                                         \
        QVERIFY2(pkOutcome.status == 0, qPrintable(pkOutcome.messages));                                               \
    } while (false)

#define PK_MENTIONS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(text))
