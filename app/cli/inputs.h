#pragma once

#include "cli/command.h"
#include "formats/outputnames.h"

// The pictures that a command's arguments name.

namespace pixkiln::cli {

struct Inputs {
    QList<BatchInput> pictures;
    QStringList unreachable; ///< These two are as in FolderListing.
    qsizetype passedOver = 0;
    QStringList notChosen; ///< Left out by --min-stars or --picked, or as the JPEG of a raw file.
};

/// For `apply`. If the output folder is inside an input folder, its files are skipped, since they are the results of
/// earlier runs.
Result<Inputs> gatherInputs(const Arguments &arguments, const std::stop_token &stop);

/// Calls `visit` for each of `paths`, and for the pictures of those that are folders. A failure is reported, and the
/// rest go on.
Status forEachPicture(const QStringList &paths, const std::stop_token &stop,
                      const std::function<Result<>(const QString &)> &visit);

} // namespace pixkiln::cli
