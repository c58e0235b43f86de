#include "cli/command.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "formats/reader.h"
#include "photos/storedannotations.h"

namespace pixkiln::cli {
namespace {

Result<Status> run(const Arguments &arguments, const std::stop_token &stop)
{
    if (arguments.positional().isEmpty())
        return wrongUsage(Text::tr("rate needs a picture or a folder: pixkiln rate FILE... --stars 3"));
    PK_TRY(stars, arguments.wholeNumber("stars", 0, 5, -1));
    PK_TRY(flag, arguments.choice("flag", flagNames(), -1));
    PK_TRY(label, arguments.choice("label", labelNames(), -1));
    const Annotations change{stars < 0 ? std::nullopt : std::optional(stars),
                             flag < 0 ? std::nullopt : std::optional(Annotations::Flag(flag)),
                             label < 0 ? std::nullopt : std::optional(Annotations::Label(label))};
    if (change.isEmpty())
        return wrongUsage(Text::tr("rate needs --stars, --flag or --label"));
    return forEachPicture(arguments.positional(), stop, [&](const QString &path) -> Result<> {
        PK_TRY(info, readPictureInfo(path, {}, stop));
        PK_TRY(notices, storeAnnotations(path, change, info.annotations));
        if (!notices.isEmpty())
            tell(Text::tr("warning: %1").arg(notices.join("; ")));
        return {};
    });
}

} // namespace

Command rateCommand()
{
    return {"rate",
            "FILE... [--stars N] [--flag FLAG] [--label COLOR]",
            Text::tr("Gives pictures stars, a flag or a color label."),
            Text::tr(
                "The values go into XMP sidecars, and the pictures are not written. A folder stands for its pictures."),
            {{"stars", "N", Text::tr("From 0 to 5.")},
             {"flag", "FLAG", Text::tr("pick, reject or none.")},
             {"label", "COLOR", Text::tr("red, yellow, green, blue, purple or none.")}},
            run};
}

} // namespace pixkiln::cli
