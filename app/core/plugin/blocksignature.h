#pragma once

#include "core/plugin/expression.h"

#include <QHash>
#include <QSize>

#include <array>

namespace pixkiln {

/// The manifest keys that a block accepts, and the kind of output it produces. A block is an operation built into the
/// engine, such as the Gaussian blur. Each block declares its signature in its file in plan/blocks.
struct BlockSignature {
    /// A manifest key of the pass. Its value is one of `words` or, if `words` is empty, a pair of expressions for x and
    /// y.
    struct Setting {
        QString key;
        QStringList words;
        /// An optional setting defaults to the first of `words`, or to 1 if there are none. Other settings are
        /// required.
        bool isOptional = false;
    };
    enum class Output {
        SameSize, ///< A picture like the input. The pass may have an "edge".
        Resized,  ///< A picture of the pass's "size".
        Table,    ///< Statistics of the input. The pass may ask for "everyPixel".
    };
    /// Returns the x and y values of the pair setting `key`.
    using Pair = std::function<QSizeF(const QString &key)>;

    QString name;
    QList<Setting> settings;
    Output output = Output::SameSize;
    std::function<QSize(const Pair &)> tableSize; ///< For Output::Table.
    bool takesOneChannel = false;                 ///< Other blocks get a one-channel picture as an opaque gray.
};

/// The blocks that a manifest can name. They must outlive every filter that is parsed with them.
using BlockSignatures = QList<const BlockSignature *>;

/// One pass's use of a block.
struct BlockUse {
    const BlockSignature *signature = nullptr;
    QHash<QString, std::array<Expression, 2>> pairs; ///< This map and `words` are indexed by the setting's key.
    QHash<QString, QString> words;
    bool everyPixel = false; ///< A table is made from the full-size input, rather than from a reduced one.

    bool makes(BlockSignature::Output output) const { return signature && signature->output == output; }
};

} // namespace pixkiln
