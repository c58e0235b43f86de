// Opening a picture in the workspace: it is read or made in the background, and then replaces the open one.

#include "editor/workspace.h"

#include "color/qimagebridge.h"
#include "formats/picturefiles.h"
#include "formats/recipefile.h"
#include "formats/textfields.h"
#include "lenses/lenses.h"
#include "platform/files.h"

#include <QFileInfo>

#include <cstring>

namespace pixkiln {

namespace {

constexpr QSize sampleSize(2400, 1600);
constexpr int previewSide = 1600;

Result<Image> blankPicture(QSize size, const Color &color)
{
    PK_TRY(image, Image::create(size, Depth::Bits8));
    for (int x = 0; x < size.width(); ++x)
        image.setPixel(x, 0, color);
    for (int y = 1; y < size.height(); ++y)
        std::memcpy(image.row(y), image.row(0), image.stride());
    image.setKnownOpaque(color.a == 1);
    return image;
}

Result<Image> samplePicture(const Filters &filters, const QString &device, const std::stop_token &stop)
{
    PK_TRY(recipe, readRecipe(dataPath(QStringLiteral("sample/sample.json")), filters));
    PK_TRY(blank, Image::create(sampleSize, Depth::Bits8));
    PK_TRY(drawn, Renderer({.device = device}).render({.source = blank, .recipe = recipe, .filters = filters}, stop));
    drawn.image.setKnownOpaque(!drawn.image.hasTransparency());
    return drawn.image;
}

} // namespace

void Workspace::show(const QString &path)
{
    if (!isOpening() || path != m_wantedPath)
        openFile(path, {});
}

void Workspace::openFile(const QString &path, const ReadOptions &options)
{
    save();
    const bool isReload = path == this->path();
    startOpening(
        path,
        [this, path, options, isReload, shown = m_document.recipe(),
         edit = m_edits.open(path)](const std::stop_token &stop) -> Result<Opened> {
            if (hasRawSuffix(path) && !isReload) {
                warmUpLenses();
                if (const QImage preview = readEmbeddedPreview(path, previewSide).value_or(QImage()); !preview.isNull())
                    m_opening.post(stop, [this, preview] { Q_EMIT previewRead(preview); });
            }
            const FoundEdit &found = edit.found.get();
            PK_TRY(picture,
                   readPicture(path, forRendering(options, isReload ? shown : found.history.present().recipe), stop));
            return Opened{picture, found, path, QFileInfo(path).fileName(), {}, edit.handle, false, textFieldsOf(path)};
        });
}

void Workspace::openPasted(const QImage &picture)
{
    startOpening({}, [picture](const std::stop_token &) -> Result<Opened> {
        PK_TRY(image, fromQImage(picture));
        return Opened{.picture = {image}, .title = tr("Pasted picture"), .unique = true};
    });
}

void Workspace::openPastedFile(const QByteArray &bytes)
{
    startOpening({}, [bytes](const std::stop_token &stop) -> Result<Opened> {
        PK_TRY(picture, readPictureFrom(bytes, tr("Pasted picture"), stop));
        return Opened{.picture = picture, .title = tr("Pasted picture"), .unique = true};
    });
}

void Workspace::openDrawing(const QString &path, int side)
{
    startOpening({}, [path, side](const std::stop_token &stop) -> Result<Opened> {
        PK_TRY(picture, readPicture(path, {.drawingSide = side}, stop));
        return Opened{.picture = picture, .title = QFileInfo(path).completeBaseName()};
    });
}

void Workspace::openBlank(QSize size, const Color &color)
{
    startOpening({}, [size, color](const std::stop_token &) -> Result<Opened> {
        PK_TRY(image, blankPicture(size, color));
        return Opened{.picture = {image}, .title = tr("New picture")};
    });
}

void Workspace::openSample()
{
    startOpening({}, [filters = m_plugins.filters(), device = device()](const std::stop_token &stop) -> Result<Opened> {
        PK_TRY(image, samplePicture(filters, device, stop));
        return Opened{.picture = {image}, .title = tr("Sample picture")};
    });
}

void Workspace::openDraft(const QString &folder)
{
    startOpening({}, [folder, filters = m_plugins.filters()](const std::stop_token &) -> Result<Opened> {
        PK_TRY(content, Drafts::read(folder, filters));
        return Opened{{content.image}, {content.history}, {}, tr("Restored picture"), folder, {}, true};
    });
}

void Workspace::close()
{
    m_listing.cancel();
    m_nextListed.reset();
    m_folder.setPlaces({}, {});
    closePicture();
}

void Workspace::closePicture()
{
    m_opening.cancel();
    adopt({});
    Q_EMIT openingChanged();
}

void Workspace::startOpening(const QString &path, Load load)
{
    m_opening.cancel();
    m_wantedPath = path;
    m_opening.run(
        [load = std::move(load)](const std::stop_token &stop) -> Result<Opened> {
            if (stop.stop_requested())
                return fail(Error::Kind::Canceled, {});
            return load(stop);
        },
        [this, path](Result<Opened> opened) {
            if (opened)
                adopt(std::move(*opened));
            else
                reportFailure(path, opened.error());
            Q_EMIT openingChanged();
        });
    Q_EMIT openingChanged();
}

void Workspace::adopt(Opened opened)
{
    save();
    m_drafts.release();
    // The open picture may have been edited while it was being reloaded, so the edit that was loaded with it is stale.
    const bool isReload = !opened.path.isEmpty() && opened.path == path();
    const bool hasWork = m_document.history().hasWork();
    const std::optional<Replacement> replacement = std::exchange(m_replacement, std::nullopt);
    if (replacement)
        settle(*replacement);
    if (isReload) {
        opened.edit = {replacement ? replacement->carryOver(m_document.recipe()) : m_document.history()};
        m_edits.reread(opened.handle);
    }

    m_title = opened.title;
    m_metadata = opened.picture.metadata;
    m_document.setFields(opened.path.isEmpty() ? textFieldsOf(QString()) : opened.fields);
    m_document.reset(opened.picture.image, opened.edit.history);
    m_autosave.start(opened.path, opened.handle);
    m_folder.pictures()->setOpenPicture(opened.path, opened.picture.image);
    if (m_nextListed && m_nextListed->first == opened.path)
        showListed(std::exchange(m_nextListed, {}).value_or(Listed()));
    if (opened.path.isEmpty() && !opened.picture.image.isNull() && std::exchange(m_isBrowsing, false))
        Q_EMIT browsingChanged();
    if ((isReload && hasWork) || (opened.unique && (opened.draft.isEmpty() || !m_drafts.adopt(opened.draft))))
        m_autosave.saveNow();

    Q_EMIT withdrawn("open");
    Q_EMIT withdrawn("drawing");
    Q_EMIT this->opened();
    if (!opened.draft.isEmpty())
        offerDrafts();
    m_autosave.report(opened.edit);
    offerNewDevelopment();
    const QStringList notices =
        opened.picture.notices + opened.edit.notices + versionNotices(m_document.recipe(), m_plugins.filters());
    if (const std::optional<Error> &error = opened.edit.unreadable) {
        Q_EMIT message({Message::Level::Warning, "open",
                        tr("The saved edit cannot be read, and is left as it is: %1").arg(error->message)});
    } else if (!notices.isEmpty()) {
        Q_EMIT message({Message::Level::Notice, "open", notices.join(u'\n')});
    }
    if (opened.picture.isDrawing && !opened.path.isEmpty()) {
        const QSize size = opened.picture.image.size();
        Q_EMIT message({Message::Level::Notice,
                        "drawing",
                        tr("This drawing is shown at %1 × %2 pixels.").arg(size.width()).arg(size.height()),
                        {},
                        {{"drawingSize", tr("Draw it at another size…"),
                          [this, path = opened.path] { Q_EMIT drawingSizeWanted(path); }}}});
    }
}

void Workspace::offerNewDevelopment()
{
    if (!m_metadata.isRaw || !m_document.recipe().usesOldDevelopment) {
        Q_EMIT withdrawn("development");
        return;
    }
    const auto useNew = [this] {
        Recipe recipe = m_document.recipe();
        recipe.usesOldDevelopment = false;
        m_document.setRecipe(recipe, m_document.currentStep(), tr("Use the new development"));
    };
    Q_EMIT message({Message::Level::Notice,
                    "development",
                    tr("This edit was made with the earlier raw development, and looks as it did. The new one is "
                       "brighter, and keeps the highlights."),
                    {},
                    {{"develop", tr("Use the new development"), useNew}}});
}

/// The two developments start from different pixels, so the file is read again if the edit has changed to the other.
void Workspace::followDevelopment()
{
    if (m_metadata.isRaw && !path().isEmpty() && !isOpening()
        && !suitsDevelopment(m_document.source(), m_document.recipe()))
        openFile(path(), {});
}

void Workspace::reportFailure(const QString &path, const Error &error)
{
    Message failure = Message::from("open", error);
    if (error.kind == Error::Kind::Truncated && !path.isEmpty()) {
        failure.actions.append(
            {"openPart", tr("Open the readable part"), [this, path] { openFile(path, {.acceptTruncated = true}); }});
    }
    Q_EMIT message(failure);
}

void Workspace::offerDrafts()
{
    const QList<Drafts::Draft> drafts = Drafts::abandoned();
    if (drafts.isEmpty()) {
        Q_EMIT withdrawn("drafts");
        return;
    }
    const QString folder = drafts.first().folder;
    const QString time = QLocale().toString(drafts.first().changed, QLocale::ShortFormat);
    const QString text = drafts.size() == 1
                             ? tr("A picture from %1 was never saved, so it was kept for you.").arg(time)
                             : tr("%1 pictures were never saved, so they were kept for you. The latest is from %2.")
                                   .arg(QString::number(drafts.size()), time);
    Q_EMIT message({Message::Level::Notice,
                    "drafts",
                    text,
                    {},
                    {{"restore", tr("Restore"), [this, folder] { openDraft(folder); }},
                     {"discard", tr("Discard"), [this, folder] { m_drafts.remove(folder); }}}});
}

} // namespace pixkiln
