#pragma once

#include "core/plugin/filter.h"

#include <QUrl>

// The index.json that lists published plugins. docs/publishing.md describes the format.

namespace pixkiln {

/// A file in or below the index's folder.
struct IndexedFile {
    QString path; ///< Empty for none.
    qint64 size = 0;
    QString sha256;

    static IndexedFile of(const QString &path, const QByteArray &bytes);
    bool operator==(const IndexedFile &) const = default;
};

/// A plugin as an index lists it.
struct Offer {
    QString id, version, name, description, author, license;
    IndexedFile bundle, preview;
    QUrl source; ///< The address of the index.

    static Offer of(const Filter &filter);
};

/// Reads an index, which may be untrusted.
Result<QList<Offer>> parseIndex(const QByteArray &bytes, const QUrl &source);
QByteArray indexText(const QList<Offer> &offers);

/// Compares versions by their numbers. One with a suffix, as in "2.0-beta", comes before the same one without.
bool isNewer(const QString &version, const QString &than);

} // namespace pixkiln
