#include "bundles/templates.h"
#include "cli/console.h"
#include "cli/plugin/plugin.h"

#include <QDir>
#include <QRegularExpression>

namespace pixkiln::cli {
namespace {

QString shellWord(QString text)
{
    return text.contains(QRegularExpression(R"([^\w./-])")) ? '\'' + text.replace('\'', R"('\'')") + '\'' : text;
}

Result<Status> run(const Arguments &arguments, const std::stop_token &)
{
    PK_TRY(folder, onlyArgument(arguments, Text::tr("a folder to make")));
    PK_TRY(kind, arguments.choice("kind", templateKinds(), 0));
    PK_CHECK(createPlugin(folder, templateKinds()[kind], arguments.has("with-gui-test")));

    const QString path = shellWord(folder.contains('/') ? folder : "./" + folder);
    QList<QStringList> next{{"pixkiln apply photo.jpg -o out.jpg -f " + path, Text::tr("Try it.")}};
    if (QDir(folder).exists("Makefile"))
        next.append({"make -C " + path, Text::tr("Run its test, as plain C++.")});
    if (arguments.has("with-gui-test"))
        next.append({path + "/gui-test/ci.sh", Text::tr("Test it in the editor's window.")});
    next.append({"pixkiln plugin pack " + path + " -o " + idForFolder(folder) + ".pkf", Text::tr("Share it.")});
    print(Text::tr("Made %1 in %2.\n%3").arg(idForFolder(folder), folder, table(next, 2)));
    return Status::Done;
}

} // namespace

Command pluginNewCommand()
{
    return {"new",
            "DIR [--kind KIND] [--with-gui-test]",
            Text::tr("Starts a plugin from a template."),
            Text::tr("Its id comes from the folder's name: \"glow\" gives me.glow, and \"yourname.glow\" itself."),
            {{"kind", "KIND", Text::tr("%1. Default: point.").arg(templateKinds().join(", "))},
             {"with-gui-test", {}, Text::tr("Add a CMake project that tests it in the editor, and a script for CI.")}},
            run};
}

} // namespace pixkiln::cli
