#pragma once

#include "core/recipe/recipe.h"
#include "editor/base/taskqueue.h"
#include "ui/commands/commands.h"

class QMenu;
class QMimeData;

namespace pixkiln {

/// Putting pictures, texts and shapes on top.
class LayerCommands : public Commands
{
    Q_OBJECT

public:
    explicit LayerCommands(const CommandContext &context);

    QAction *const text = make("addText", tr("&Text"), "T");
    QAction *const picture = make("addPicture", tr("&Picture…"));
    QAction *const paste = make("pasteLayer", tr("Paste as a la&yer"), "Ctrl+Alt+L");

    QMenu *menu() const { return m_menu; }

    /// Whether `data` is one picture, and there is a picture to lay it on.
    bool canAdd(const QMimeData &data) const;
    void addData(const QMimeData &data);
    /// Whether a layer's picture is being read or stored.
    bool isBusy() const { return m_tasks.isBusy(); }

private:
    /// `find` runs in the background, and gives the picture's path.
    void addPicture(const std::function<Result<QString>(const std::stop_token &)> &find, const QString &name = {});

    QMenu *m_menu;
    TaskQueue m_tasks;
};

} // namespace pixkiln
