// Each recipe in a gallery must go on giving the picture beside it, which a release rendered from it: 0.1.0 those in
// format1/gallery, and 0.2.0 those in format2/gallery. There is one for each filter that was new in that release, for
// each shape of mask, and for each other kind of step.

#include "cli/program.h"

#include <QDir>

using namespace pixkiln::test;

namespace {

QString fixture(const QString &name)
{
    return sourcePath("tests/compatibility/" + name);
}

QString sourceOf(const QFileInfo &recipe)
{
    if (recipe.baseName().startsWith("raw-"))
        return fixture("format1/photo.dng");
    if (recipe.baseName().startsWith("float-"))
        return fixture("format1/photo.tif");
    return recipe.dir().filePath("../photo.png");
}

/// Gives the running test a row for each recipe of the galleries that matches `pattern`.
void addRecipes(const QString &pattern)
{
    QTest::addColumn<QFileInfo>("recipe");
    for (const QString folder : {"format1", "format2"}) {
        const QDir gallery(fixture(folder + "/gallery"));
        QVERIFY2(!gallery.entryList({"*.json"}).isEmpty(), qPrintable(folder + " has no gallery"));
        for (const QFileInfo &file : gallery.entryInfoList({pattern}))
            QTest::newRow(qPrintable(folder + '/' + file.baseName())) << file;
    }
}

} // namespace

class GalleryTest : public ProgramTest
{
    Q_OBJECT

    /// Renders `recipe`, which must give the picture that lies beside `released`.
    void compareWithRelease(const QString &recipe, const QFileInfo &released)
    {
        PK_SUCCEEDS(pixkiln(QString("apply '%1' -o out.png --depth 8 --recipe '%2'").arg(sourceOf(released), recipe)));
        const QImage expected(released.dir().filePath(released.baseName() + ".png")), actual = read("out.png");
        QCOMPARE(actual.size(), expected.size());
        QCOMPARE_LE(levelsApart(actual, expected), 1);
    }

private Q_SLOTS:
    void init() { enterNewFolder(); }

    void recipeRendersAsReleased_data() { addRecipes("*.json"); }

    void recipeRendersAsReleased()
    {
        QFETCH(QFileInfo, recipe);
        compareWithRelease(recipe.filePath(), recipe);
    }

    void shippedLookRendersAsReleased_data() { addRecipes("look-*.json"); }

    void shippedLookRendersAsReleased()
    {
        QFETCH(QFileInfo, recipe);
        compareWithRelease(sourcePath("resources/looks/" + recipe.fileName().section('-', 1)), recipe);
    }
};

QTEST_GUILESS_MAIN(GalleryTest)
#include "tst_gallery.moc"
