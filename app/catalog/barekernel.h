#pragma once

#include "core/plugin/filter.h"

namespace pixkiln {

/// A lone .cl file turned into a plugin: the file itself, the neighboring files that it includes, and a guessed
/// plugin.json.
struct BareKernel {
    QMap<QString, QString> files;
    QStringList doubts; ///< See KernelGuess.
    QString folder;     ///< Where the pictures and LUTs that are its defaults lie.
};

/// The name of the file at `path` among BareKernel::files. It ends as its language asks, so blur.txt may be blur.glsl.
QString bareKernelName(const QString &path);

Result<BareKernel> readBareKernel(const QString &path);

/// The filter that runs the file at `path`. An argument that cannot be guessed is an error.
Result<FilterPtr> loadBareKernel(const QString &path);

/// Writes the kernel's files into `folder`, which must be new or empty.
Result<> writeBareKernel(const BareKernel &kernel, const QString &folder);

} // namespace pixkiln
