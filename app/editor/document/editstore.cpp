#include "editor/document/editstore.h"

#include "editor/base/settings.h"
#include "formats/recipefile.h"

#include <QCryptographicHash>
#include <QDir>

namespace pixkiln {

namespace {

/// A plugin may have lost a parameter since the edit was saved. That is a problem of its step, not of the whole edit.
Result<Recipe> readLeniently(const QString &path, Filters filters)
{
    PK_TRY(unchecked, readRecipe(path, {}));
    for (const Step &step : std::as_const(unchecked.steps)) {
        if (const FilterPtr filter = filters.value(step.filter);
            filter && !filter->builtIn && !completeStep(step, *filter))
            filters.remove(step.filter);
    }
    return readRecipe(path, filters);
}

Result<Recipe> readEdit(const QString &picture, const Filters &filters)
{
    // A fallback exists only while the sidecar cannot be brought up to date, so it is the newer of the two.
    for (const QString &path : {EditStore::fallbackPath(picture), EditStore::sidecarPath(picture)}) {
        if (QFileInfo(path).isFile())
            return readLeniently(path, filters);
    }
    return Recipe();
}

Result<> replaceEdit(const QString &path, const Recipe &recipe, const Filters &filters, bool keepIfEmpty)
{
    if (QFileInfo::exists(path))
        PK_CHECK(readLeniently(path, filters));
    if (recipe.steps.isEmpty() && !keepIfEmpty && (!QFileInfo::exists(path) || QFile::remove(path)))
        return {};
    return writeRecipe(path, recipe, filters);
}

Result<> writeEdit(const QString &picture, const Recipe &recipe, const Filters &filters, bool beside)
{
    const QString sidecar = EditStore::sidecarPath(picture);
    const QString fallback = EditStore::fallbackPath(picture);
    if (QFileInfo(fallback).isFile() && !readLeniently(fallback, filters))
        QFile::rename(fallback, fallback + u'.' + QString::number(QDateTime::currentMSecsSinceEpoch()));

    if (beside && replaceEdit(sidecar, recipe, filters, false)) {
        QFile::remove(fallback);
        return {};
    }
    QDir().mkpath(QFileInfo(fallback).path());
    return replaceEdit(fallback, recipe, filters, QFileInfo(sidecar).isFile());
}

} // namespace

EditStore::EditStore(Filters filters, QObject *parent) : QObject(parent), m_filters(std::move(filters)) {}

QString EditStore::sidecarPath(const QString &picture)
{
    return picture + QLatin1String(".pixkiln.json");
}

QString EditStore::fallbackPath(const QString &picture)
{
    const QFileInfo file(picture);
    const QString folder = QFileInfo(file.absolutePath()).canonicalFilePath();
    const QString place = (folder.isEmpty() ? file.absolutePath() : folder) + u'/' + file.fileName();
    const QByteArray digest = QCryptographicHash::hash(place.toUtf8(), QCryptographicHash::Sha256).toHex().left(32);
    return userDataPath("edits/") + QString::fromLatin1(digest) + QLatin1String(".json");
}

EditStore::Pending EditStore::load(const QString &picture)
{
    const auto promise = std::make_shared<std::promise<Result<Recipe>>>();
    Pending pending = promise->get_future().share();
    m_tasks.run(
        [promise, picture, filters = m_filters](const std::stop_token &) {
            promise->set_value(readEdit(picture, filters));
            return true;
        },
        [](bool) {});
    return pending;
}

void EditStore::save(const QString &picture, const Recipe &recipe)
{
    m_tasks.run([picture, recipe, filters = m_filters, beside = m_writesSidecars](
                    const std::stop_token &) { return writeEdit(picture, recipe, filters, beside); },
                [this, picture](const Result<> &result) {
                    if (result)
                        Q_EMIT saved(picture);
                    else
                        Q_EMIT saveFailed(picture, result.error());
                });
}

} // namespace pixkiln
