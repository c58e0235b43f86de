#include "core/base/limits.h"
#include "fuzz/targets.h"
#include "platform/files.h"
#include "support/support.h"

#include <QDir>
#include <QTest>

using namespace pixkiln;

class FuzzTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void everySeedIsAccepted_data()
    {
        QTest::addColumn<int>("target");
        for (int i = 0; i < fuzz::targets().size(); ++i)
            QTest::newRow(fuzz::targets()[i].name) << i;
    }

    void everySeedIsAccepted()
    {
        QFETCH(int, target);
        const QByteArrayList seeds = fuzz::targets()[target].seeds();
        QVERIFY(!seeds.isEmpty());
        for (const QByteArray &seed : seeds)
            QVERIFY2(fuzz::targets()[target].run(seed), seed.constData());
    }

    // Hard cases, and what fuzzing finds, are kept as kept/TARGET/accepted-WHAT or refused-WHAT.
    void keptInputsDoNoHarm_data()
    {
        QTest::addColumn<int>("target");
        QTest::addColumn<QString>("path");
        for (int i = 0; i < fuzz::targets().size(); ++i) {
            const QString name = fuzz::targets()[i].name;
            for (const QFileInfo &file : QDir(test::sourcePath("tests/fuzz/kept/" + name)).entryInfoList(QDir::Files))
                QTest::newRow(qPrintable(name + '/' + file.fileName())) << i << file.filePath();
        }
    }

    void keptInputsDoNoHarm()
    {
        QFETCH(int, target);
        QFETCH(QString, path);
        const Result<QByteArray> input = readSmallFile(path, limits::jsonBytes);
        PK_VERIFY(input);
        QCOMPARE(fuzz::targets()[target].run(*input), QFileInfo(path).fileName().startsWith("accepted-"));
    }
};

QTEST_GUILESS_MAIN(FuzzTest)
#include "tst_fuzz.moc"
