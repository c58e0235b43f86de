#pragma once

#include "formats/exportoptions.h"
#include "formats/reader.h"
#include "render/renderer.h"

// Merges a series of photos of one scene into a new picture. The photos are read one at a time, and several times over,
// so the memory that this takes does not grow with their number. docs/merging.md describes the methods.

namespace pixkiln {

enum class MergeKind {
    Hdr,   ///< From an exposure bracket.
    Focus, ///< From a focus stack.
};

struct MergeRequest {
    MergeKind kind = MergeKind::Hdr;
    QStringList paths;
    /// One of `paths`: the photo that the others are aligned to. If it is empty, the merge chooses.
    QString reference;
    Filters filters; ///< The built-in filters, which develop raw files.
    ReadOptions reading;
};

/// What was found out about one of the photos.
struct MergedPhoto {
    QString path;
    Matrix3 motion;   ///< From a position in the reference photo to the same point of the scene in this one.
    double stops = 0; ///< In a bracket, how much brighter it is than the reference.
};

struct Merged {
    /// From a bracket or from raw files, this is an HDR picture of floats. Otherwise it has 16 bits.
    Image image;
    Metadata metadata; ///< That of the reference photo.
    /// The edit to start with. It brings the highlights and shadows of a bracket within a screen's range.
    Recipe edit;
    QString reference;
    QRect area; ///< The part of the reference photo that all the photos cover. The image shows that part.
    QList<MergedPhoto> photos; ///< Those of a bracket are in order from dark to bright.
    QStringList notices;
};

/// Only raw files need the renderer's device.
Result<Merged> mergePhotos(const MergeRequest &request, Renderer &renderer, const std::stop_token &stop = {},
                           const Renderer::Progress &progress = {});

/// Whether a file of this format keeps all the light of an HDR merge.
bool holdsFloats(FileFormat format);

/// Writes the picture, replacing any file at `path`, and returns notices. If it is an HDR picture and the format does
/// not hold floats, it is rendered with its edit first.
Result<QStringList> writeMerged(const Merged &merged, const QString &path, FileFormat format, const Filters &filters,
                                Renderer &renderer, const std::stop_token &stop = {});

} // namespace pixkiln
