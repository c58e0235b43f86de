#pragma once

#include <QHash>
#include <QStringList>

// Which files belong together, going by their names.

namespace pixkiln {

/// The picture's size and time of change, as a text that changes with either. Empty if there is no such file.
QString stampOf(const QString &path);

/// The XMP sidecars that exist: first photo.xmp, which all pictures of that name share, and then photo.jpg.xmp.
QStringList xmpSidecarsOf(const QString &picture);
bool isSharedSidecar(const QString &sidecar, const QString &picture);
/// The pictures whose names differ from this one's only in the ending.
QStringList namesakesOf(const QString &picture);
QString withoutSuffix(const QString &path);

/// For each raw file among `pictures`, the JPEG or HEIF that the camera saved with it, if that is among them too.
QHash<QString, QString> pairsAmong(const QStringList &pictures);
/// `pictures` without the second file of each pair.
QStringList withoutCompanions(QStringList pictures, const QHash<QString, QString> &pairs);

} // namespace pixkiln
