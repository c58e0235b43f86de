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

/// Tells which picture an edit was made for, since cameras and people reuse names. A member is empty if it is not
/// known.
struct PictureIdentity {
    QString file;   ///< A digest of the file's bytes, which a change of metadata also changes.
    QString pixels; ///< The size and a few dozen average grays, which only a change of the picture changes.
    /// Only what is kept away from its picture records these two: where the file was, and when it was last written, in
    /// milliseconds since 1970. Moving a file keeps that time, which tells it from another file with the same bytes.
    QString path;
    qint64 modified = 0;

    bool operator==(const PictureIdentity &) const = default;
};

/// What a sidecar holds. Any recipe file reads as one, with a single version and no identity.
struct SavedEdit {
    Version shown; ///< The version in use.
    QList<Version> others;
    PictureIdentity picture;
    /// For an edit that is kept away from its picture: a digest of the sidecar that it takes the place of.
    QString supersedes;

    QList<Version> versions() const { return QList{shown} + others; }
    bool isEmpty() const { return shown.recipe.steps.isEmpty() && shown.name.isEmpty() && others.isEmpty(); }
    bool operator==(const SavedEdit &) const = default;
};

} // namespace pixkiln
