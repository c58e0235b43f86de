// The thumbnails of filters and of photos show what the user is going to get.

#include "formats/samples.h"
#include "gui/fixtures.h"

#include <QAbstractItemView>
#include <QPainter>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

bool hasColor(const QImage &picture, const QColor &color)
{
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            if (isNear(picture.pixelColor(x, y), color, 2))
                return true;
        }
    }
    return false;
}

} // namespace

class ThumbnailsTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<testkit::Driver> m_app;

    /// Only the tiles on screen are made, so a list that shows one keeps these tests from compiling many filters.
    void startWith(const QString &photo, const QString &name)
    {
        m_app->start({photo});
        search(name);
        m_app->trigger("thumbnails");
    }

    void search(const QString &name)
    {
        m_app->press("Ctrl+K");
        m_app->type(name);
    }

    /// The first tile of a list, as it is on screen.
    QImage tile(const QString &name = "library.list")
    {
        const auto *list = qobject_cast<QAbstractItemView *>(m_app->widget(name));
        return list ? list->viewport()->grab(list->visualRect(list->model()->index(0, 0))).toImage() : QImage();
    }

    QColor tileColor()
    {
        const QImage picture = tile();
        return picture.pixelColor(picture.width() / 2, picture.height() / 3);
    }

    void waitForTile(const QColor &color)
    {
        m_app->waitUntil([&] { return isNear(tileColor(), color, 2); });
    }

private Q_SLOTS:
    void init() { m_app = std::make_unique<testkit::Driver>(); }
    void cleanup() { m_app.reset(); }

    void aThumbnailFollowsTheEditAndStaysUntilItIsReplaced()
    {
        startWith(writePhoto(m_app->path("photo.png")), "invert negative reverse");
        waitForTile(invertedColor);
        m_app->trigger("filter/invert");
        m_app->waitUntil([&] { return !isNear(tileColor(), invertedColor, 2); });
        QVERIFY(isNear(tileColor(), photoColor, 2));
    }

    void aLooksThumbnailLeavesOutTheLookThatItWouldReplace()
    {
        startWith(writePhoto(m_app->path("photo.png")), "matte");
        m_app->trigger("filter/invert");
        m_app->trigger("look/matte");
        const QColor matte = shownColor(*m_app);
        m_app->trigger("look/silver");
        QVERIFY(!isNear(shownColor(*m_app), matte, 20));
        m_app->waitUntil([&] { return isNear(tileColor(), matte, 4); });
    }

    void aThumbnailShowsAllOfAnUprightPhoto()
    {
        QImage photo(400, 800, QImage::Format_RGB32);
        photo.fill(Qt::gray);
        QPainter(&photo).fillRect(0, 0, 400, 60, Qt::red);
        QPainter(&photo).fillRect(0, 740, 400, 60, Qt::blue);
        QVERIFY(photo.save(m_app->path("photo.png")));
        startWith(m_app->path("photo.png"), "invert negative reverse");
        waitForTile(QColor(~QColor(Qt::gray).rgb()));
        QVERIFY(hasColor(tile(), Qt::cyan) && hasColor(tile(), Qt::yellow));
    }

    void aThumbnailShowsWhatAClickGives()
    {
        // Its example corrects colors too, which would make this photo gray.
        QImage photo(600, 400, QImage::Format_RGB32);
        photo.fill(QColor(110, 130, 150));
        QPainter(&photo).fillRect(0, 0, 100, 400, QColor(40, 60, 80));
        QPainter(&photo).fillRect(500, 0, 100, 400, QColor(180, 200, 220));
        QVERIFY(photo.save(m_app->path("photo.png")));
        m_app->start({m_app->path("photo.png")});
        m_app->addFilter("auto-levels");
        const QColor result = shownColor(*m_app);
        QVERIFY(result.blue() > result.red() + 40);
        m_app->undo();
        search("auto levels normalize");
        m_app->trigger("thumbnails");
        waitForTile(result);
    }

    void aRawFilesTilesShowItAsSoonAsTheCanvasDoes()
    {
        startWith(writePhoto(m_app->path("a.png"), Qt::blue), "flip mirror");
        m_app->open(writeFile(m_app->path("shot.dng"),
                              dngFile({600, 400}, {0.3, 0.02, 0.02}, {0.3, 0.02, 0.02}, {0.5, 1, 0.7}, 1)));
        // Thumbnails start only a moment after the first frame, so this is the stand-in: a faint red.
        m_app->waitForPicture();
        QVERIFY(tileColor().red() > tileColor().blue() + 30);
    }

    void thumbnailsAndBrowseUseTheDisplayProfile()
    {
        const QColor red(255, 0, 0), redInP3(234, 51, 35), cyanInP3(117, 251, 253);
        startWith(writePhoto(m_app->path("photo.png"), red), "invert negative reverse");
        m_app->trigger("browse");
        m_app->waitUntil([&] { return hasColor(tile("browse.grid"), red); });
        m_app->answerFiles({writeFile(m_app->path("display.icc"), iccProfile(Profile::DisplayP3))});
        m_app->trigger("displayProfile");
        m_app->waitUntil([&] { return hasColor(tile("browse.grid"), redInP3); });
        m_app->trigger("loupe");
        m_app->waitForPhotos();
        QWidget *loupe = m_app->widget("browse.loupe");
        QVERIFY(loupe && hasColor(loupe->grab().toImage(), redInP3));
        m_app->trigger("edit");
        waitForTile(cyanInP3);
    }
};

QTEST_MAIN(ThumbnailsTest)
#include "tst_thumbnails.moc"
