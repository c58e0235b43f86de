// The recipes that ship as looks.

#include "core/base/limits.h"
#include "core/recipe/recipejson.h"
#include "platform/files.h"
#include "support/rig.h"

#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

class TestLooks : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void everyLook_data()
    {
        QTest::addColumn<QString>("path");
        const QFileInfoList files = QDir(dataPath("looks")).entryInfoList({"*.json"});
        QVERIFY(files.size() >= 12);
        for (const QFileInfo &file : files)
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
    }

    void everyLook()
    {
        QFETCH(QString, path);
        const Filters &filters = m_rig.catalog.filters();
        PK_GET(text, readSmallFile(path, limits::jsonBytes));
        PK_GET(look, parseRecipe(QString::fromUtf8(text), path, filters));
        QVERIFY(!look.name.isEmpty() && look.description.endsWith('.'));
        QCOMPARE(versionNotices(look, filters), QStringList());
        // With every value written out, a changed default cannot change the look.
        QCOMPARE(text, recipeText(look));
        QVERIFY(filesUsed(look, filters).isEmpty());

        const Image source = testPicture({131, 97});
        RenderRequest request = m_rig.request(source, {});
        request.recipe = look;
        PK_GET(result, m_rig.render(request));
        QCOMPARE(result.size(), source.size());
        QVERIFY(!result.hasTransparency());
        QVERIFY2(difference(result, source).mean > 5, difference(result, source).text());
        for (const auto &[name, earlier] : m_results)
            QVERIFY2(difference(result, earlier).mean > 5, qPrintable("too much like " + name));
        m_results[look.name] = result;

        // A length in pixels would suit pictures of one size only.
        for (const Step &step : look.steps)
            for (const Parameter &parameter : filters[step.filter]->parameters)
                QVERIFY2(parameter.type != Parameter::Type::Length, qPrintable(step.filter + ':' + parameter.id));
    }

private:
    Rig m_rig;
    std::map<QString, Image> m_results;
};

QTEST_GUILESS_MAIN(TestLooks)
#include "tst_looks.moc"
