#pragma once

#include "core/base/result.h"
#include "ui/commands/commands.h"

namespace pixkiln {

class Workshop;
struct PluginEntry;

/// Starting, opening, checking and sharing a plugin of one's own.
class WorkshopCommands : public Commands
{
    Q_OBJECT

public:
    explicit WorkshopCommands(const CommandContext &context);

    QAction *const create = make("newPlugin", tr("&New plugin…"), "Ctrl+Shift+N");
    QAction *const paste = make("pasteKernel", tr("&Paste code"), "Ctrl+Shift+K");
    QAction *const open = make("openPlugin", tr("&Open a plugin, kernel or shader…"));
    QAction *const editStep = make("editPlugin", tr("&Edit the current step’s code"), "F4");
    QAction *const run = make("runPlugin", tr("Save and &run"), "F5", "run");
    QAction *const makePlugin = make("makePlugin", tr("&Make it a plugin"), {}, "plus");
    QAction *const check = make("checkPlugin", tr("&Check"), "Shift+F5", "success");
    QAction *const share = make("sharePlugin", tr("&Share…"), {}, "export");
    QAction *const showFolder = make("showPluginFiles", tr("Show its f&iles"), {}, "folder");

    Workshop *workshop() const { return m_workshop; }
    /// `replaced` is as for Workshop::open().
    void openPath(const QString &path, const QString &replaced = {});
    /// Opens a working copy in place. A built-in or installed plugin is copied first.
    void edit(const PluginEntry &plugin, bool replacesSteps);
    void editFilter(const QString &id);
    /// Each returns false on failure, after reporting the error to the user.
    bool saveFiles();
    bool close();

Q_SIGNALS:
    void opened();
    void checkWanted();
    void settingsWanted();

private:
    bool succeeded(const Result<> &result);
    void openNew(const Result<QString> &folder, const QString &replaced = {});
    void shareBundle();
    void follow();

    Workshop *m_workshop;
};

} // namespace pixkiln
