#pragma once

#include "core/recipe/recipe.h"
#include "editor/base/taskqueue.h"
#include "formats/reader.h"

#include <QSet>

namespace pixkiln {

/// What is known about a photo without decoding it.
struct PhotoDetails {
    PictureInfo info;
    Annotations annotations; ///< Those that count: the sidecars' over the file's own.
    QString unreadable;      ///< Why the picture cannot be read; empty if it can.
    QString problem;         ///< Why a sidecar cannot be read.
    bool isEdited = false;
    qint64 seconds = 0; ///< When it was taken, or else when its file was changed.
    QString pixelsKey;  ///< Changes whenever the edited picture may.
    QString stamp;      ///< See stampOfPhoto().
    qint64 readAtNs = 0;
};

/// Changes with the picture's file and with any of its sidecars.
QString stampOfPhoto(const QString &path);
// These two block.
Result<Recipe> readSavedRecipe(const QString &path, const Filters &filters);
PhotoDetails readPhotoDetails(const QString &path, const Filters &filters);

/// The details of photos, which it reads in the background as they are asked for.
class PhotoIndex : public QObject
{
    Q_OBJECT

public:
    explicit PhotoIndex(Filters filters) : m_filters(std::move(filters)) {}

    const Filters &filters() const { return m_filters; }
    void setFilters(Filters filters);

    /// Null until they have been read. The pointer lasts until events are handled.
    const PhotoDetails *find(const QString &path) const;
    /// The same, and if they are missing they are read next.
    const PhotoDetails *details(const QString &path);
    /// Reads those of `paths` that are missing, when nothing else is wanted. It replaces the earlier such list.
    void readAhead(const QStringList &paths);
    /// Reads them again, if they are known.
    void reread(const QStringList &paths);
    void keepOnly(const QSet<QString> &paths);
    QHash<QString, QString> stamps() const;
    bool isBusy() const { return m_tasks.isBusy() || !m_wanted.isEmpty(); }

    /// Shows `change` at once. Until as many calls of confirm(), it is laid over whatever is read.
    void assume(const QString &path, const Annotations &change);
    /// `details` were read after the change had been stored.
    void confirm(const QString &path, const PhotoDetails &details);

Q_SIGNALS:
    void changed(const QStringList &paths);

private:
    struct Assumption {
        Annotations change;
        int unconfirmed = 0;
    };

    void readNext();
    void store(const QString &path, PhotoDetails details);

    Filters m_filters;
    QHash<QString, PhotoDetails> m_details;
    QHash<QString, Assumption> m_assumptions;
    QStringList m_wanted, m_reading, m_stale, m_ahead;
    TaskQueue m_tasks;
};

} // namespace pixkiln
