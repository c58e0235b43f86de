#pragma once

#include "editor/base/message.h"
#include "editor/base/settings.h"
#include "editor/browse/annotator.h"
#include "editor/browse/foldermodel.h"
#include "editor/document/document.h"
#include "editor/export/exporter.h"
#include "editor/photomerger.h"
#include "editor/plugins/advisor.h"
#include "editor/plugins/plugins.h"
#include "editor/plugins/presets.h"
#include "editor/preview/thumbnailer.h"
#include "editor/storage/autosave.h"
#include "editor/storage/pastededits.h"
#include "formats/outputnames.h"
#include "formats/reader.h"

namespace pixkiln {

/// Everything behind one window: the open picture, the filmstrip, and the services that they use. It opens pictures
/// in the background, and saves each edit as it is made.
class Workspace : public QObject
{
    Q_OBJECT

public:
    /// `pluginFolders` are searched in addition to the usual places.
    explicit Workspace(QStringList pluginFolders = {}, QObject *parent = nullptr);
    ~Workspace() override;

    Settings *settings() { return &m_settings; }
    Plugins *plugins() { return &m_plugins; }
    const Plugins *plugins() const { return &m_plugins; }
    Advisor *advisor() { return &m_advisor; }
    Document *document() { return &m_document; }
    Presets *presets() { return &m_presets; }
    EditStore *edits() { return &m_edits; }
    Drafts *drafts() { return &m_drafts; }
    Thumbnailer *thumbnailer() { return &m_thumbnailer; }
    FolderModel *folder() { return &m_folder; }
    Annotator *annotator() { return &m_annotator; }
    Exporter *exporter() { return &m_exporter; }
    PhotoMerger *merger() { return &m_merger; }
    PastedEdits *pastedEdits() { return &m_pastedEdits; }

    // The open picture stays open until the next one is ready, and also if the next one fails to open.

    /// One file puts its folder in the filmstrip. Folders, or several files, put their pictures there.
    void open(const QStringList &paths);
    /// Opens a picture of the filmstrip.
    void show(const QString &path);
    /// Opens the filmstrip's picture that is `offset` positions from the open one, if there is one.
    void showNeighbor(int offset);
    void openPasted(const QImage &picture);
    /// For the bytes of a file, as other programs put them on the clipboard.
    void openPastedFile(const QByteArray &bytes);
    /// Draws an SVG file with that longer side. The result is a new picture, since an edit holds for one size only.
    void openDrawing(const QString &path, int side);
    void openBlank(QSize size, const Color &color);
    void openSample();
    void openDraft(const QString &folder);
    void close();
    /// Closes the picture, and leaves the filmstrip as it is.
    void closePicture();

    /// While browsing, the selection does not follow the open picture, and opening a folder opens no picture.
    bool isBrowsing() const { return m_isBrowsing; }
    /// Going back to editing opens the current photo.
    void setBrowsing(bool browsing);
    void setShowsSubfolders(bool shown);
    /// The current photo of Browse, or while editing the open one. For a pair, it is the raw file.
    QString currentPhoto() const;
    /// The photos that a command is for: the selected ones, or while editing the open one if it is not among them.
    QStringList chosenPhotos() const;

    /// Empty if the open picture has no file.
    const QString &path() const { return m_autosave.path(); }
    /// The file that is being opened, or else path().
    const QString &wantedPath() const { return isOpening() ? m_wantedPath : path(); }
    const QString &title() const { return m_title; }
    const Metadata &metadata() const { return m_metadata; }
    bool isOpening() const { return m_opening.isBusy(); }
    /// Whether work in the background is about to change the open picture, its edit or the filmstrip.
    bool isChanging() const
    {
        return isOpening() || m_listing.isBusy() || m_annotator.isBusy() || m_folder.isSettling();
    }
    /// Whether some change has yet to reach the disk.
    bool isSaving() const { return m_autosave.isBusy() || m_annotator.isBusy(); }
    /// Starts saving at once, without the usual delay.
    void save() { m_autosave.flush(); }
    /// Saves, and runs the event loop without user input until every save has succeeded or failed.
    void finishSaving();
    /// The file names of the pictures whose edits could not be saved, or the title of one that has no file.
    QStringList unsavedPictures() const;
    /// Whether edits are kept beside their pictures, rather than in the user's data folder.
    bool writesSidecars() const { return !m_settings.value(Settings::Key::NoSidecars).toBool(); }
    void setWritesSidecars(bool writes);
    /// If there are abandoned drafts, shows a message that offers to restore them.
    void offerDrafts();

    /// A job for the picture at `path` with its edit. For the open picture, the edit is that of `version` if given, and
    /// otherwise the one that the canvas shows.
    ExportJob exportJob(const QString &path, const std::optional<QString> &version = {});
    /// Exports each of `paths` to its output. After that, a picture without a file no longer counts as unsaved.
    /// `versions`, if given, has a version name for each path, and every path must then be the open picture's.
    void exportPictures(const QStringList &paths, const QList<BatchOutput> &outputs, const ExportOptions &options,
                        const QStringList &versions = {});

    QString device() const { return m_settings.text(Settings::Key::Device); }
    void setDevice(const QString &choice);
    /// Shows the text of missingDriverAdvice(), unless it is empty or was already shown in this or an earlier run.
    void adviseOfDriver(const QString &advice);
    /// Holds back thumbnails and the advisor while the canvas needs the processor.
    void setCanvasBusy(bool busy);

Q_SIGNALS:
    /// isOpening() or wantedPath() changed.
    void openingChanged();
    void browsingChanged();
    /// Another picture is open, or none.
    void opened();
    /// The camera's own JPEG of the raw file that is being opened.
    void previewRead(const QImage &preview);
    /// The open picture's file has another name, so path() and title() changed.
    void renamed();
    /// The user wants to choose the size for openDrawing().
    void drawingSizeWanted(const QString &path);
    void deviceChanged(const QString &choice);
    void message(const pixkiln::Message &message);
    /// The messages on `topic` no longer apply.
    void withdrawn(const QString &topic);

private:
    struct Opened {
        Picture picture;
        FoundEdit edit;
        QString path;
        QString title;
        QString draft; ///< The draft folder that it was restored from, if any.
        EditStore::Handle handle;
        bool unique = false; ///< Its pixels exist nowhere else.
        QMap<QString, QString> fields;
    };
    struct Listed {
        QString first; ///< What the user has asked to open.
        PhotoPlaces places;
        FolderListing listing;
    };
    using Load = std::function<Result<Opened>(const std::stop_token &)>;

    void list(const QStringList &paths, bool waitsForFirst, const std::function<void()> &then = {});
    void showListed(const Listed &listed);
    void selectOpenPicture();
    void openFile(const QString &path, const ReadOptions &options);
    void startOpening(const QString &path, Load load);
    void adopt(Opened opened);
    void offerNewDevelopment();
    void followDevelopment();
    void reportFailure(const QString &path, const Error &error);
    void changeHistory(const QString &path, const History::Change &change);
    void connectAutosave();
    void noteReplacement(const Replacement &replacement);
    void settle(const Replacement &replacement);
    void pauseThumbnails();

    Settings m_settings;
    Plugins m_plugins;
    Document m_document;
    Advisor m_advisor{&m_document};
    Presets m_presets;
    EditStore m_edits;
    Drafts m_drafts;
    Autosave m_autosave{&m_document, &m_edits, &m_drafts};
    PastedEdits m_pastedEdits;
    Thumbnailer m_thumbnailer;
    FolderModel m_folder;
    Annotator m_annotator{m_folder.photos()};
    Exporter m_exporter;
    PhotoMerger m_merger{this};

    QString m_title;
    Metadata m_metadata;
    QString m_wantedPath;
    QString m_selectedPicture; ///< The picture that the selection last followed.
    /// The open picture's file has been replaced by its export, and the document still holds the original.
    std::optional<Replacement> m_replacement;
    QString m_draftExport; ///< The export path of the open draft. Cleared when the edit changes.
    bool m_canvasBusy = false;
    bool m_isBrowsing = false, m_showsSubfolders = false;
    std::optional<Listed> m_nextListed; ///< It is shown once its first picture has opened.
    TaskQueue m_listing;
    TaskQueue m_opening;
};

} // namespace pixkiln
