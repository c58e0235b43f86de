#include "plan/block.h"

namespace pixkiln {

// The build writes blockfiles.inc, with a line PK_BLOCK_FILE(NAME) for each file of plan/blocks.
namespace blocks {
#define PK_BLOCK_FILE(name) QList<Block> name();
#include "blockfiles.inc"
#undef PK_BLOCK_FILE
} // namespace blocks

namespace {

const QList<Block> &allBlocks()
{
    static const QList<Block> all = [] {
        QList<Block> found;
#define PK_BLOCK_FILE(name) found += blocks::name();
#include "blockfiles.inc"
#undef PK_BLOCK_FILE
        return found;
    }();
    return all;
}

} // namespace

const BlockSignatures &builtInBlocks()
{
    static const BlockSignatures signatures = [] {
        BlockSignatures found;
        for (const Block &block : allBlocks())
            found << &block.signature;
        return found;
    }();
    return signatures;
}

const Block &blockOf(const BlockSignature &signature)
{
    return allBlocks().at(builtInBlocks().indexOf(&signature));
}

} // namespace pixkiln
