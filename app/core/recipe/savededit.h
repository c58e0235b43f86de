#pragma once

#include "core/recipe/recipe.h"

namespace pixkiln {

/// One of a picture's edits. A picture starts with one version, which has no name.
struct Version {
    QString name;
    Recipe recipe;

    /// The name, or "Main" for the version that has none.
    QString title() const { return name.isEmpty() ? QStringLiteral("Main") : name; }
    bool operator==(const Version &) const = default;
};

/// Identifies the picture that an edit was made for. A file name is not enough, since cameras and people reuse names. A
/// member is empty if it is not known.
struct PictureIdentity {
    QString file;   ///< A hash of the file's bytes, so it changes when the metadata does.
    QString pixels; ///< The size and a few dozen average gray values, which metadata changes do not affect.
    /// The file's path and modification time, in milliseconds since 1970. They are recorded only for data that is not
    /// stored beside the picture. Moving a file keeps its time, which distinguishes it from a copy with the same bytes.
    QString path;
    qint64 modified = 0;

    bool operator==(const PictureIdentity &) const = default;
};

/// The contents of a sidecar. A plain recipe file is read as a SavedEdit with a single version and no identity.
struct SavedEdit {
    Version shown; ///< The version in use.
    QList<Version> others;
    PictureIdentity picture;
    /// For an edit that is not stored beside its picture: a hash of the sidecar that this edit replaces.
    QString supersedes;

    QList<Version> versions() const { return QList{shown} + others; }
    bool isEmpty() const { return shown.recipe.steps.isEmpty() && shown.name.isEmpty() && others.isEmpty(); }
    bool operator==(const SavedEdit &) const = default;
};

} // namespace pixkiln
