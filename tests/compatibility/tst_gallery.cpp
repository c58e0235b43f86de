// Each recipe in format1/gallery must go on giving the picture beside it, which release 0.1.0 rendered from it. There
// is one for every filter of that release at its example settings, for each look, and for each shape of mask.

#include "cli/program.h"

#include <QDir>

using namespace pixkiln::test;

namespace {

QString fixture(const QString &name)
{
    return sourcePath("tests/compatibility/format1/" + name);
}

QString sourceOf(const QString &name)
{
    return fixture(name.startsWith("raw-") ? "photo.dng" : name.startsWith("float-") ? "photo.tif" : "photo.png");
}

/// The greatest difference in 8-bit levels, with colors weighted by their alpha.
int levelsApart(const QImage &first, const QImage &second)
{
    const QImage a = first.convertToFormat(QImage::Format_ARGB32_Premultiplied),
                 b = second.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    int most = 0;
    for (qsizetype i = 0; i < a.sizeInBytes(); ++i)
        most = std::max(most, std::abs(a.constBits()[i] - b.constBits()[i]));
    return most;
}

} // namespace

class GalleryTest : public ProgramTest
{
    Q_OBJECT

private Q_SLOTS:
    void init() { enterNewFolder(); }

    void recipeRendersAsReleased_data()
    {
        QTest::addColumn<QString>("name");
        for (const QFileInfo &file : QDir(fixture("gallery")).entryInfoList({"*.json"}))
            QTest::newRow(qPrintable(file.baseName())) << file.baseName();
    }

    void recipeRendersAsReleased()
    {
        QFETCH(QString, name);
        PK_SUCCEEDS(pixkiln(QString("apply '%1' -o out.png --depth 8 --recipe '%2'")
                                .arg(sourceOf(name), fixture("gallery/" + name + ".json"))));
        const QImage expected(fixture("gallery/" + name + ".png")), actual = read("out.png");
        QCOMPARE(actual.size(), expected.size());
        QCOMPARE_LE(levelsApart(actual, expected), 1);
    }

    void shippedLookRendersAsReleased_data()
    {
        QTest::addColumn<QString>("name");
        for (const QFileInfo &file : QDir(fixture("gallery")).entryInfoList({"look-*.json"}))
            QTest::newRow(qPrintable(file.baseName())) << file.baseName();
    }

    void shippedLookRendersAsReleased()
    {
        QFETCH(QString, name);
        const QString look = sourcePath("resources/looks/" + name.section('-', 1) + ".json");
        PK_SUCCEEDS(pixkiln(QString("apply '%1' -o out.png --recipe '%2'").arg(sourceOf(name), look)));
        const QImage expected(fixture("gallery/" + name + ".png")), actual = read("out.png");
        QCOMPARE(actual.size(), expected.size());
        QCOMPARE_LE(levelsApart(actual, expected), 1);
    }
};

QTEST_GUILESS_MAIN(GalleryTest)
#include "tst_gallery.moc"
