#include "ui/commands/mergecommands.h"

#include "editor/workspace.h"
#include "merge/merge.h"

namespace pixkiln {

MergeCommands::MergeCommands(const CommandContext &context) : Commands(context)
{
    on(hdr, [this] { workspace->merger()->start(MergeKind::Hdr, workspace->chosenPhotos()); });
    on(focus, [this] { workspace->merger()->start(MergeKind::Focus, workspace->chosenPhotos()); });

    // With one photo selected they stay enabled, so that the message can say what is missing.
    const auto follow = [this] {
        for (QAction *action : {hdr, focus})
            action->setEnabled(workspace->folder()->selection()->hasSelection() && !workspace->merger()->isBusy());
    };
    connect(workspace->folder(), &FolderModel::selectionChanged, this, follow);
    connect(workspace->merger(), &PhotoMerger::busyChanged, this, follow);
    follow();
}

} // namespace pixkiln
