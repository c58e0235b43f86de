#pragma once

#include "ui/commands/browsecommands.h"
#include "ui/commands/editcommands.h"
#include "ui/commands/filecommands.h"
#include "ui/commands/helpcommands.h"
#include "ui/commands/layercommands.h"
#include "ui/commands/plugincommands.h"
#include "ui/commands/problemreporter.h"
#include "ui/commands/ratingcommands.h"
#include "ui/commands/retouchcommands.h"
#include "ui/commands/stepcommands.h"
#include "ui/commands/versioncommands.h"
#include "ui/commands/viewcommands.h"
#include "ui/workshop/workshopcommands.h"

namespace pixkiln {

class BrowsePage;

/// All the families of commands of one window, which owns them.
struct WindowCommands : CommandContext {
    explicit WindowCommands(const CommandContext &context);

    FileCommands *const file;
    EditCommands *const edit;
    StepCommands *const step;
    VersionCommands *const versions;
    ViewCommands *const view;
    RetouchCommands *const retouch;
    LayerCommands *const layers;
    RatingCommands *const rating;
    BrowsePage *const browsePage; ///< What `browse` works on. The window must give it a place.
    BrowseCommands *const browse;
    WorkshopCommands *const workshop;
    PluginCommands *const plugins;
    HelpCommands *const help;
    ProblemReporter *const problems;
};

} // namespace pixkiln
