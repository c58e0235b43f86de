#pragma once

#include "ui/commands/commands.h"

class QMenu;
class QMimeData;

namespace pixkiln {

struct ExportSummary;

/// Getting pictures in and out.
class FileCommands : public Commands
{
    Q_OBJECT

public:
    explicit FileCommands(const CommandContext &context);

    QAction *const create = make("new", tr("&New…"), "Ctrl+N");
    QAction *const open = make("open", tr("&Open…"), "Ctrl+O", "open");
    QAction *const openFolder = make("openFolder", tr("Open &folder…"), "Ctrl+Shift+O", "folder");
    QAction *const openSample = make("openSample", tr("Try the sa&mple"));
    QAction *const openOriginal = make("openOriginal", tr("Open a replaced ori&ginal…"));
    QAction *const previous = make("previous", tr("Pre&vious picture"), "Alt+Left; Ctrl+PgUp", "previous");
    QAction *const next = make("next", tr("Nex&t picture"), "Alt+Right; Ctrl+PgDown", "next");
    QAction *const save = make("save", tr("&Save the edit"), "Ctrl+S");
    QAction *const sidecars = make("sidecars", tr("&Keep edits beside the pictures"));
    QAction *const exportPictures = make("export", tr("&Export…"), "Ctrl+E; Ctrl+Shift+S", "export");
    QAction *const copyPicture = make("copyPicture", tr("&Copy picture"), "Ctrl+C");
    QAction *const pastePicture = make("pastePicture", tr("&Paste as a new picture"), "Ctrl+V");
    QAction *const selectAll = make("selectAll", tr("Select &all pictures"), "Ctrl+A");
    QAction *const close = make("close", tr("&Close picture"), "Ctrl+W");
    QAction *const quit = make("quit", tr("&Quit"), "Ctrl+Q");

    QMenu *recentMenu() const { return m_recent; }

    static bool canOpen(const QMimeData &data);
    /// Opens what was dropped or pasted.
    void openData(const QMimeData &data);

Q_SIGNALS:
    void recipeDropped(const QString &path);
    void filesChosen(const QStringList &paths);
    /// Paste found OpenCL on the clipboard, rather than a picture.
    void kernelPasted();

private:
    void chooseDrawingSize(const QString &path);
    QString startFolder() const;
    void listRecentFiles();
    void followFilmstrip();
    void saveNow();
    void reportExport(const ExportSummary &summary);

    QMenu *m_recent;
};

} // namespace pixkiln
