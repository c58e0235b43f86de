#pragma once

#include "plan/operations.h"

// A block is an operation of the engine that a manifest can name, such as the Gaussian blur. To add one, write its
// kernel in kernels/schedules, and a file NAME.cpp in plan/blocks that defines `QList<Block> blocks::NAME()`. The build
// finds both. plan/blocks/reduce.cpp is a short example.

namespace pixkiln {

/// One use of a block in a plan.
struct BlockCall {
    const Operations &operations;
    NodeId input;
    QSize size; ///< Of the output.
    const Pass &pass;
    /// Returns the x and y lengths of a pair setting. The plan fails unless both are from 0 to `most`.
    std::function<QSizeF(const QString &key, int most)> pair;

    QString word(const QString &key) const { return pass.block.words.value(key); }
};

struct Block {
    BlockSignature signature;
    /// Adds the block's nodes, and returns the last.
    NodeId (*build)(const BlockCall &);
};

/// For parsePlugin().
const BlockSignatures &builtInBlocks();
/// The block with `signature`, which must come from builtInBlocks().
const Block &blockOf(const BlockSignature &signature);

} // namespace pixkiln
