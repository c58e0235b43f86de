#include "ui/window/commandsearch.h"

#include "core/base/text.h"

#include <QMenuBar>

namespace pixkiln {

namespace {

/// What people may call a command, besides its name.
QStringList keywordsOf(const QString &actionName)
{
    static const QHash<QString, QString> words{
        {"addText", Text::tr("caption, title, type, write, label, watermark")},
        {"addPicture", Text::tr("logo, layer, collage, image")},
        {"removeObject", Text::tr("erase, delete, person, inpaint")},
        {"blurBackground", Text::tr("portrait, bokeh, depth of field")},
        {"cutOut", Text::tr("remove background, transparent")},
        {"mask.object", Text::tr("select, subject")},
        {"mask.sky", Text::tr("select")},
        {"mask.polygon", Text::tr("select, polygon")},
        {"mask.brush", Text::tr("paint, dodge, burn")},
        {"shape.cover", Text::tr("redact, censor, hide")},
        {"shape.pen", Text::tr("draw")},
        {"straighten", Text::tr("horizon, level, tilt")},
        {"export", Text::tr("save as, share, jpeg, png")},
        {"viewSplit", Text::tr("compare, before")},
        {"viewSideBySide", Text::tr("compare, before")},
        {"revert", Text::tr("reset, revert, start over")},
        {"lightTheme", Text::tr("dark")},
        {"manual", Text::tr("documentation, guide")},
    };
    return words.value(actionName).split(", ", Qt::SkipEmptyParts);
}

using Visit = std::function<void(QAction *, const QStringList &menus)>;

void forEachCommand(const QWidget &menu, const QStringList &path, const Visit &visit)
{
    for (QAction *action : menu.actions()) {
        // Names with a slash are those of filters and looks, which the search has anyway.
        const QString name = action->menu() ? action->menu()->objectName() : action->objectName();
        if (!action->isEnabled() || !action->isVisible() || name.isEmpty() || name.contains(u'/'))
            continue;
        if (QMenu *submenu = action->menu()) {
            // Some menus list their entries only when they open, such as the versions of the open picture.
            Q_EMIT submenu->aboutToShow();
            forEachCommand(*submenu, path + QStringList(action->iconText()), visit);
        } else if (name != u"findFilter") {
            visit(action, path);
        }
    }
}

QString keyOf(const QAction &action)
{
    return "command/" + action.objectName();
}

} // namespace

QList<FilterListEntry> commandsIn(const QMenuBar &menus)
{
    QList<FilterListEntry> commands;
    forEachCommand(menus, {}, [&](const QAction *action, const QStringList &path) {
        commands.append({.key = keyOf(*action),
                         .name = action->iconText(),
                         .category = path.join(QStringLiteral(" › ")),
                         .keywords = keywordsOf(action->objectName()),
                         .shortcut = action->shortcut().toString(QKeySequence::NativeText)});
    });
    return commands;
}

void runCommand(const QMenuBar &menus, const FilterListEntry &command)
{
    QAction *found = nullptr;
    forEachCommand(menus, {}, [&](QAction *action, const QStringList &) {
        if (keyOf(*action) == command.key)
            found = action;
    });
    if (found)
        found->trigger();
}

} // namespace pixkiln
