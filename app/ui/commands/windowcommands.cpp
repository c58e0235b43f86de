#include "ui/commands/windowcommands.h"

#include "editor/workshop/workshop.h"
#include "ui/browse/browsepage.h"
#include "ui/browse/loupe.h"

namespace pixkiln {

WindowCommands::WindowCommands(const CommandContext &context)
    : CommandContext(context), file(new FileCommands(context)), edit(new EditCommands(context)),
      step(new StepCommands(context, edit)), versions(new VersionCommands(context)), view(new ViewCommands(context)),
      retouch(new RetouchCommands(context)), layers(new LayerCommands(context)), rating(new RatingCommands(context)),
      browsePage(new BrowsePage(workspace, rating)), browse(new BrowseCommands(context, browsePage, rating)),
      workshop(new WorkshopCommands(context)), plugins(new PluginCommands(context, workshop)),
      help(new HelpCommands(context)), problems(new ProblemReporter(context))
{
    QObject::connect(file, &FileCommands::recipeDropped, edit, &EditCommands::addRecipeFile);
    QObject::connect(file, &FileCommands::filesChosen, plugins, &PluginCommands::take);
    QObject::connect(file, &FileCommands::kernelPasted, workshop->paste, &QAction::trigger);
    QObject::connect(view, &ViewCommands::browseZoomed, browsePage, &BrowsePage::zoom);
    QObject::connect(view, &ViewCommands::browseZoomSet, browsePage->loupe(), &Loupe::setZoom);
    QObject::connect(problems, &ProblemReporter::codeWanted, workshop, &WorkshopCommands::editFilter);
    QObject::connect(problems, &ProblemReporter::pluginsWanted, plugins->manage, &QAction::trigger);
    QObject::connect(workshop->workshop(), &Workshop::changed, problems,
                     [reporter = problems, code = workshop->workshop()] {
                         reporter->setIgnoredFilter(code->filter() ? code->filter()->id : QString());
                     });
}

} // namespace pixkiln
