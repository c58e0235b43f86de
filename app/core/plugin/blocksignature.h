#pragma once

#include "core/plugin/expression.h"

#include <QHash>
#include <QSize>

#include <array>

namespace pixkiln {

/// What a manifest says when it uses a block, one of the engine's own operations such as the Gaussian blur. Each block
/// declares its signature in its file in plan/blocks.
struct BlockSignature {
    /// A key of the pass. Its value is one of `words`, or if there are none, a pair of expressions: across and down.
    struct Setting {
        QString key;
        QStringList words;
        /// Without this, the manifest must give the setting. With it, the default is the first word, or else 1.
        bool isOptional = false;
    };
    enum class Output {
        SameSize, ///< A picture like the input. The pass may have an "edge".
        Resized,  ///< A picture of the pass's "size".
        Table,    ///< Numbers about the input. The pass may ask for "everyPixel".
    };
    /// The values of a setting that is a pair.
    using Pair = std::function<QSizeF(const QString &key)>;

    QString name;
    QList<Setting> settings;
    Output output = Output::SameSize;
    std::function<QSize(const Pair &)> tableSize; ///< For Output::Table.
};

/// The blocks that a manifest can name. They must outlive every filter that is parsed with them.
using BlockSignatures = QList<const BlockSignature *>;

/// One pass's use of a block.
struct BlockUse {
    const BlockSignature *signature = nullptr;
    QHash<QString, std::array<Expression, 2>> pairs; ///< These two are by the setting's key.
    QHash<QString, QString> words;
    bool everyPixel = false; ///< A table is made from the full-size input, rather than from a reduced one.

    bool makes(BlockSignature::Output output) const { return signature && signature->output == output; }
};

} // namespace pixkiln
