#include "ui/commands/filecommands.h"

#include "editor/preview/previewer.h"
#include "editor/workspace.h"
#include "formats/lightroom.h"
#include "source/shaderlanguage.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/commands/mimedata.h"
#include "ui/commands/plugincommands.h"
#include "ui/dialogs/exportdialog.h"
#include "ui/dialogs/newpicturedialog.h"
#include "ui/panels/messagebar.h"
#include "ui/prompts/prompts.h"
#include "ui/theme/widgets.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QDir>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QStandardPaths>

namespace pixkiln {

FileCommands::FileCommands(const CommandContext &context)
    : Commands(context), m_recent(named(new QMenu(tr("Open &recent"), window), "recentMenu", tr("Recent files")))
{
    needPicture({save, copyPicture, close});
    on(create, [this] {
        auto *dialog = new NewPictureDialog(window);
        connect(dialog, &QDialog::accepted, this,
                [this, dialog] { workspace->openBlank(dialog->pictureSize(), dialog->background()); });
        dialog->open();
    });
    on(open, [this] {
        const QStringList paths = prompts->openFiles(window, tr("Open"), startFolder(), pictureFilter());
        Q_EMIT filesChosen(paths);
        workspace->open(PluginCommands::others(paths));
    });
    on(openFolder, [this] {
        if (const QString folder = prompts->folder(window, tr("Open folder"), startFolder()); !folder.isEmpty())
            workspace->open({folder});
    });
    on(openOriginal, [this] {
        if (QDir(originalsFolder()).isEmpty()) {
            return messages->post(
                {Message::Level::Notice, "original",
                 tr("No export has replaced its original in the last %1 days.").arg(originalsKeptDays)});
        }
        workspace->open(prompts->openFiles(window, openOriginal->iconText(), originalsFolder(), pictureFilter()));
    });
    on(openSample, [this] { workspace->openSample(); });
    on(previous, [this] { workspace->showNeighbor(-1); });
    on(next, [this] { workspace->showNeighbor(1); });
    on(selectAll, [this] { workspace->folder()->selectAll(); });
    on(save, [this] { saveNow(); });
    sidecars->setCheckable(true);
    sidecars->setChecked(workspace->writesSidecars());
    on(sidecars, [this](bool writes) { workspace->setWritesSidecars(writes); });
    on(exportPictures, [this] {
        canvas->tools()->finish();
        const auto isTransparent = [this](PreviewSlot slot) {
            const Image &shown = canvas->previewer()->frame(slot).rendering.image;
            return !shown.isNull() && shown.hasTransparency();
        };
        const bool hasTransparency = !workspace->isBrowsing()
                                     && (isTransparent(PreviewSlot::After) || isTransparent(PreviewSlot::Overview)
                                         || isTransparent(PreviewSlot::Histogram));
        (new ExportDialog(workspace, workspace->folder()->selectedPaths(), hasTransparency, prompts, window))->open();
    });
    on(copyPicture, [this] { workspace->exporter()->add({workspace->exportJob(workspace->path())}); });
    on(pastePicture, [this] {
        if (const QMimeData *data = QGuiApplication::clipboard()->mimeData(); data && canOpen(*data))
            openData(*data);
        else if (data && looksLikeFilterCode(data->text()))
            Q_EMIT kernelPasted();
        else
            messages->post({Message::Level::Notice, "open", tr("There is no picture on the clipboard.")});
    });
    on(close, [this] { workspace->close(); });
    on(quit, [this] { window->close(); });

    connect(workspace, &Workspace::drawingSizeWanted, this, &FileCommands::chooseDrawingSize);
    connect(workspace->exporter(), &Exporter::finished, this, &FileCommands::reportExport);
    connect(workspace->exporter(), &Exporter::renderedForClipboard, this, [this](const QImage &picture) {
        QGuiApplication::clipboard()->setImage(picture);
        messages->post({Message::Level::Success, "clipboard", tr("The picture is on the clipboard.")});
    });
    connect(workspace->settings(), &Settings::recentFilesChanged, this, &FileCommands::listRecentFiles);
    connect(workspace->folder(), &FolderModel::selectionChanged, this, &FileCommands::followFilmstrip);
    connect(workspace, &Workspace::openingChanged, this, &FileCommands::followFilmstrip);
    connect(workspace, &Workspace::browsingChanged, this, &FileCommands::followFilmstrip);
    listRecentFiles();
    followFilmstrip();
}

bool FileCommands::canOpen(const QMimeData &data)
{
    return data.hasImage() || !localFiles(data).isEmpty();
}

void FileCommands::openData(const QMimeData &data)
{
    const QStringList paths = localFiles(data);
    if (paths.isEmpty()) {
        const std::optional<QByteArray> bytes = encodedPicture(data);
        return bytes ? workspace->openPastedFile(*bytes) : workspace->openPasted(data.imageData().value<QImage>());
    }
    Q_EMIT filesChosen(paths);
    const QStringList pictures = PluginCommands::others(paths);
    if (pictures.size() == 1
        && (pictures.first().endsWith(".json", Qt::CaseInsensitive) || isLightroomPreset(pictures.first())))
        Q_EMIT recipeDropped(pictures.first());
    else
        workspace->open(pictures);
}

void FileCommands::chooseDrawingSize(const QString &path)
{
    const QString typed = prompts->text(window, tr("Size of the drawing"), tr("Longer side, in pixels"), "2048");
    if (const int side = typed.toInt(); side > 0)
        workspace->openDrawing(path, side);
    else if (!typed.isEmpty())
        messages->post({Message::Level::Error, "open", tr("\"%1\" is not a number of pixels.").arg(typed)});
}

QString FileCommands::startFolder() const
{
    const QString known =
        workspace->path().isEmpty() ? workspace->settings()->recentFiles().value(0) : workspace->path();
    const QString folder =
        known.isEmpty() ? QStandardPaths::writableLocation(QStandardPaths::PicturesLocation) : QFileInfo(known).path();
    return QFileInfo(folder).isDir() ? folder : QDir::homePath();
}

void FileCommands::listRecentFiles()
{
    for (QAction *old : m_recent->actions()) {
        m_recent->removeAction(old);
        old->deleteLater();
    }
    const QStringList paths = workspace->settings()->recentFiles();
    for (const QString &path : paths) {
        const QString text = m_recent->fontMetrics().elidedText(QDir::toNativeSeparators(path), Qt::ElideLeft, 460);
        m_recent->addAction(plainMenuText(text), this, [this, path] { workspace->open({path}); })
            ->setObjectName(QStringLiteral("recent%1").arg(paths.indexOf(path)));
    }
    m_recent->addSeparator();
    m_recent->addAction(tr("Clear the list"), workspace->settings(), &Settings::clearRecentFiles)
        ->setObjectName("clearRecent");
    m_recent->menuAction()->setEnabled(!paths.isEmpty());
}

void FileCommands::followFilmstrip()
{
    const QStringList &paths = workspace->folder()->paths();
    const qsizetype index = workspace->folder()->rowOf(workspace->currentPhoto());
    exportPictures->setEnabled(workspace->isBrowsing() ? workspace->folder()->selection()->hasSelection()
                                                       : !workspace->document()->isEmpty());
    previous->setEnabled(index > 0);
    next->setEnabled(index + 1 < paths.size());
    selectAll->setEnabled(paths.size() > 1);
}

void FileCommands::saveNow()
{
    if (workspace->path().isEmpty())
        return exportPictures->trigger();
    workspace->save();
    messages->post({Message::Level::Success,
                    "save",
                    tr("Edits save themselves, and return when you open the picture. To get a new file, export it."),
                    {},
                    {{"export", tr("Export…"), [this] { exportPictures->trigger(); }}}});
}

void FileCommands::reportExport(const ExportSummary &summary)
{
    const qsizetype written = summary.written.size();
    const QString folder = QFileInfo(summary.written.value(0)).path();
    Message message{Message::Level::Success, "export"};
    QStringList sentences;
    if (written == 1)
        sentences << tr("Exported %1.").arg(QDir::toNativeSeparators(summary.written.first()));
    if (written > 1)
        sentences << tr("Exported %1 pictures to %2.").arg(QString::number(written), QDir::toNativeSeparators(folder));
    if (summary.canceled > 0)
        sentences << (written > 0 ? tr("The rest was canceled.") : tr("The export was canceled."));

    QStringList notices = summary.notices;
    notices.removeDuplicates();
    QStringList details;
    for (const Error &failure : summary.failures)
        details << (failure.message + u'\n' + failure.details).trimmed();
    if (summary.failures.size() == 1)
        sentences << tr("Not exported: %1").arg(summary.failures.first().message);
    else if (summary.failures.size() > 1)
        sentences << tr("%1 pictures could not be exported.").arg(summary.failures.size());
    else if (notices.size() == 1)
        sentences << asSentence(notices.takeFirst());
    if (sentences.isEmpty())
        return;

    if (!summary.failures.isEmpty())
        message.level = Message::Level::Error;
    else if (!summary.notices.isEmpty())
        message.level = Message::Level::Notice;
    message.text = sentences.join(u' ');
    message.details = (details + notices).join(u'\n');
    if (written > 0) {
        message.actions.append(
            {"show", tr("Show the folder"), [folder] { QDesktopServices::openUrl(QUrl::fromLocalFile(folder)); }});
    }
    messages->post(message);
}

} // namespace pixkiln
