#pragma once

#include "ui/commands/commands.h"

namespace pixkiln {

/// Merges the selected photos into a new one.
class MergeCommands : public Commands
{
    Q_OBJECT

public:
    explicit MergeCommands(const CommandContext &context);

    QAction *const hdr = make("mergeHdr", tr("Merge to H&DR"), "Ctrl+H");
    QAction *const focus = make("mergeFocus", tr("Merge a focus stack"), "Ctrl+Shift+H");
};

} // namespace pixkiln
