// The list of filters: its search, favorites and thumbnails.

#include "editor/plugins/filterlistmodel.h"
#include "editor/workspacerig.h"

#include <QAbstractItemModelTester>

using namespace pixkiln;
using namespace pixkiln::test;

class FilterListTest : public WorkspaceRig
{
    Q_OBJECT

private Q_SLOTS:
    void init() { enterNewHome(); }

    void searchPutsNamesBeforeSynonymsBeforeDescriptions()
    {
        const FilterListEntry entry{.name = "Café blur", .description = "Hides details.", .keywords = {"soften"}};
        QVERIFY(searchScore(entry, "CAFE") > searchScore(entry, "soft"));
        QVERIFY(searchScore(entry, "soft") > searchScore(entry, "hides"));
        QVERIFY(searchScore(entry, "blur hides") > 0);
        QCOMPARE(searchScore(entry, "blur sharpen"), 0);
    }

    void favoritesAndPresetsAreListedAndRemembered()
    {
        PK_VERIFY(m_workspace->presets()->save("../Night / day", {{"invert"}}));
        m_workspace->settings()->setFavorite("filter/gamma", true);
        restart();
        FilterListModel model(m_workspace->plugins()->sorted(), m_workspace->presets(), m_workspace->settings(),
                              m_workspace->thumbnailer());
        const QAbstractItemModelTester tester(&model);
        QCOMPARE(model.index(0).data().toString(), "Favorites");
        QCOMPARE(model.index(1).data(FilterListModel::KeyRole).toString(), "filter/gamma");

        model.setQuery("night day");
        QCOMPARE(model.index(0).data().toString(), "../Night / day");
        QCOMPARE(model.entry(model.index(0))->steps.first().filter, "invert");
        PK_VERIFY(m_workspace->presets()->remove("../Night / day"));
        QVERIFY(model.index(0).data().toString() != "../Night / day");
    }

    void theThumbnailsOnScreenAreMadeFirst()
    {
        QVERIFY(open(photo(1)));
        const auto entryOf = [this](const QString &id) {
            return FilterListEntry{.key = "filter/" + id, .filter = document().filters().value(id)};
        };
        FilterThumbnails thumbnails(m_workspace->thumbnailer());
        thumbnails.reset(document().request());
        m_workspace->thumbnailer()->setPaused(true);
        for (const char *scrolledPast : {"sepia", "grayscale"})
            thumbnails.thumbnail(entryOf(scrolledPast));
        QCoreApplication::processEvents();
        thumbnails.thumbnail(entryOf("invert"));

        std::optional<bool> cameFirst;
        connect(&thumbnails, &FilterThumbnails::changed, this,
                [&] { cameFirst = cameFirst.value_or(!thumbnails.thumbnail(entryOf("invert")).isNull()); });
        m_workspace->thumbnailer()->setPaused(false);
        QTRY_VERIFY_WITH_TIMEOUT(cameFirst.has_value(), patienceMs);
        QCOMPARE(cameFirst, true);
    }

    void thumbnailsShowTheUsersPhotoUnderEachFilterAndEdit()
    {
        FilterListModel library(m_workspace->plugins()->sorted(), m_workspace->presets(), m_workspace->settings(),
                                m_workspace->thumbnailer());
        FolderModel &folder = *m_workspace->folder();
        const QAbstractItemModelTester tester(&folder);
        const auto color = [](const QModelIndex &index) {
            const auto picture = index.data(Qt::DecorationRole).value<QImage>();
            return picture.isNull() ? 0 : picture.pixel(1, 1);
        };
        QVERIFY(open(photo(1)));
        library.thumbnails()->reset(document().request());
        library.setQuery("invert");
        QTRY_COMPARE_WITH_TIMEOUT(color(library.index(0)), qRgb(245, 155, 55), patienceMs);

        QTRY_COMPARE_WITH_TIMEOUT(color(folder.index(1)), qRgb(20, 100, 200), patienceMs);
        m_workspace->pastedEdits()->paste({photo(2)}, {{"invert"}}, PasteMode::Append);
        QTRY_COMPARE_WITH_TIMEOUT(color(folder.index(1)), qRgb(235, 155, 55), patienceMs);
        QVERIFY(folder.photos()->find(photo(2))->isEdited);
    }
};

QTEST_GUILESS_MAIN(FilterListTest)
#include "tst_filterlist.moc"
