#include "editor/storage/drafts.h"

#include "editor/base/settings.h"
#include "editor/storage/historyfile.h"
#include "formats/reader.h"
#include "formats/recipefile.h"
#include "formats/writer.h"

#include <QDir>
#include <QLockFile>
#include <QUuid>

namespace pixkiln {

namespace {

QString draftsFolder()
{
    return userDataPath("unsaved");
}

QString picturePath(const QString &folder)
{
    return folder + QLatin1String("/picture.tif");
}

QString recipePath(const QString &folder)
{
    return folder + QLatin1String("/recipe.json");
}

QString historyPath(const QString &folder)
{
    return folder + QLatin1String("/history.json");
}

/// Null if a running editor holds the draft.
std::shared_ptr<QLockFile> lockDraft(const QString &folder)
{
    auto lock = std::make_shared<QLockFile>(folder + QLatin1String("/lock"));
    lock->setStaleLockTime(0); // The lock is stale only if its owner has died, however old it is.
    return lock->tryLock() ? lock : nullptr;
}

} // namespace

Drafts::Drafts(Filters filters, QObject *parent) : QObject(parent), m_filters(std::move(filters)) {}

Drafts::~Drafts() = default;

QList<Drafts::Draft> Drafts::abandoned()
{
    QList<Draft> drafts;
    for (const QFileInfo &entry : QDir(draftsFolder()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        const QString folder = entry.filePath();
        const QFileInfo picture(picturePath(folder));
        if (picture.exists() && lockDraft(folder))
            drafts.append({folder, std::max(picture.lastModified(), QFileInfo(recipePath(folder)).lastModified())});
    }
    std::sort(drafts.begin(), drafts.end(), [](const Draft &a, const Draft &b) { return a.changed > b.changed; });
    return drafts;
}

Result<Drafts::Content> Drafts::read(const QString &folder, const Filters &filters)
{
    PK_TRY(picture, readPicture(picturePath(folder)));
    if (!QFileInfo::exists(recipePath(folder)))
        return Content{picture.image, History()};
    PK_TRY(edit, readEditFile(recipePath(folder), filters));
    // A draft in the legacy format has no history file.
    History history =
        readHistoryFile(historyPath(folder)).map(&SavedHistory::history).value_or(History(edit.shown.recipe));
    history.catchUpWith(edit, tr("As restored"));
    return Content{picture.image, history};
}

void Drafts::keep(const Image &image, const History &history)
{
    if (!m_lock) {
        m_folder = draftsFolder() + u'/' + QUuid::createUuid().toString(QUuid::Id128);
        QDir().mkpath(m_folder);
        m_lock = lockDraft(m_folder);
    }
    m_tasks.run(
        [folder = m_folder, image, history, filters = m_filters](const std::stop_token &) -> Result<> {
            if (!QFileInfo::exists(picturePath(folder)))
                PK_CHECK(writePicture(picturePath(folder), image, {}, {.format = FileFormat::Tiff}));
            PK_CHECK(writeEditFile(recipePath(folder), history.edit(), filters));
            return writeHistoryFile(historyPath(folder), {history});
        },
        [this](const Result<> &result) {
            if (result)
                Q_EMIT kept();
            else
                Q_EMIT failed(result.error());
        });
}

bool Drafts::adopt(const QString &folder)
{
    release();
    m_folder = folder;
    m_lock = lockDraft(folder);
    return hasOpenDraft();
}

void Drafts::release()
{
    if (m_lock)
        finish(std::exchange(m_lock, {}), {});
}

void Drafts::discard()
{
    if (m_lock)
        finish(std::exchange(m_lock, {}), m_folder);
}

void Drafts::remove(const QString &folder)
{
    if (std::shared_ptr<QLockFile> lock = lockDraft(folder))
        finish(std::move(lock), folder);
}

/// Unlocks the draft after all earlier writes have finished.
void Drafts::finish(std::shared_ptr<QLockFile> lock, const QString &folderToDelete)
{
    m_tasks.run(
        [lock = std::move(lock), folderToDelete](const std::stop_token &) {
            if (!folderToDelete.isEmpty())
                QFile::remove(picturePath(folderToDelete));
            lock->unlock();
            return folderToDelete.isEmpty() || QDir(folderToDelete).removeRecursively();
        },
        [this](bool) { Q_EMIT abandonedChanged(); });
}

} // namespace pixkiln
