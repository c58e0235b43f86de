#pragma once

#include "formats/writer.h"

namespace pixkiln {

/// One picture of a batch.
struct BatchInput {
    QString path;
    QString subfolder; ///< Where below the output folder it goes; empty for the folder itself.
    QString version;   ///< The name of the version that is exported, if it has one. {name} then ends in it.
};

struct OutputNaming {
    QString folder;
    /// The name without its ending. {name} is the input's name without its ending, {ext} that ending, {folder} the name
    /// of its folder, and {n} its number from 1, which {n:4} pads to four digits. {{ and }} are braces.
    QString pattern = QStringLiteral("{name}");
    /// Without it, each keeps the format that its ending stands for; where that cannot be written, camera raw files
    /// and HEIC become JPEG, and the rest PNG.
    std::optional<FileFormat> format;
};

struct BatchOutput {
    QString path;
    FileFormat format = FileFormat::Jpeg;
};

/// Where each of `inputs` goes, in their order. A bad pattern is an error; so are two inputs with one output, letter
/// case aside, and an output that is another input of the batch. Whether an input may replace itself is left to the
/// caller: see isSameFile().
Result<QList<BatchOutput>> nameOutputs(const QList<BatchInput> &inputs, const OutputNaming &naming);

} // namespace pixkiln
