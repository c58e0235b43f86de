#pragma once

#include "formats/writer.h"

#include <QMap>

namespace pixkiln {

/// One picture of a batch.
struct BatchInput {
    QString path;
    QString subfolder; ///< The output's subfolder in the output folder; empty for none.
    QString version;   ///< The name of the exported version, if any. It is appended to {name}.
};

struct OutputNaming {
    QString folder;
    /// The output's name without its extension. {name} is the input's name without its extension, {ext} is that
    /// extension, {folder} is the name of the input's folder, and {n} is the input's number, starting at 1. {n:4} pads
    /// the number to four digits. {{ and }} are literal braces.
    QString pattern = QStringLiteral("{name}");
    /// If unset, each output has the format of its input's extension. If that format cannot be written, camera raw
    /// files and HEIC become JPEG, and the rest PNG.
    std::optional<FileFormat> format;
};

struct BatchOutput {
    QString path;
    FileFormat format = FileFormat::Jpeg;
};

/// The output of each of `inputs`, in the same order. It is an error if the pattern is bad, if two inputs have the same
/// output (ignoring case), or if an output would overwrite another input of the batch. The caller decides whether an
/// input may overwrite itself: see isSameFile().
Result<QList<BatchOutput>> nameOutputs(const QList<BatchInput> &inputs, const OutputNaming &naming);

/// `path` with the name that `pattern` gives, and its own extension. The pattern may have `fields` too.
Result<QString> renamedPath(const QString &path, QString pattern, qsizetype number,
                            const QMap<QString, QString> &fields);

} // namespace pixkiln
