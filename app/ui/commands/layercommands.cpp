#include "ui/commands/layercommands.h"

#include "color/qimagebridge.h"
#include "core/recipe/layerjson.h"
#include "editor/storage/layerfiles.h"
#include "editor/workspace.h"
#include "formats/picturefiles.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/canvas/tools/pointermath.h"
#include "ui/commands/mimedata.h"
#include "ui/panels/messagebar.h"
#include "ui/prompts/prompts.h"
#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>

namespace pixkiln {

namespace {

/// Empty unless `data` names just one picture file.
QString pictureFileOf(const QMimeData &data)
{
    const QString path = data.urls().size() == 1 ? data.urls().first().toLocalFile() : QString();
    return readableSuffixes().contains(QFileInfo(path).suffix(), Qt::CaseInsensitive) ? path : QString();
}

} // namespace

LayerCommands::LayerCommands(const CommandContext &context)
    : Commands(context), m_menu(named(new QMenu(tr("&Add"), window), "layerMenu", tr("Add a layer")))
{
    Document *document = workspace->document();
    on(text, [this, document] {
        canvas->tools()->finish();
        document->addSteps(
            {Step{.layer = Layer{TextSource{.text = tr("Text"), .size = 0.06, .shadow = 0.6}, {0.5, 0.88}}}},
            tr("Add a text"));
        canvas->tools()->editContent();
    });
    on(picture, [this] {
        const QString path =
            prompts->openFile(window, tr("Add a picture"), QFileInfo(workspace->path()).path(), pictureFilter());
        if (!path.isEmpty())
            addPicture([path](auto &) { return path; });
    });
    on(paste, [this] {
        if (const QMimeData *data = QGuiApplication::clipboard()->mimeData(); data && canAdd(*data))
            addData(*data);
        else
            messages->post({Message::Level::Notice, "open", tr("There is no picture on the clipboard.")});
    });
    m_menu->addActions({text, picture, paste});
    m_menu->addSeparator();
    for (int index = 0; index < shapeNames().size(); ++index) {
        const auto kind = ShapeSource::Kind(index);
        QAction *action = make(qPrintable("shape." + shapeNames()[index]), nameOf(kind));
        on(action, [this, kind] { canvas->tools()->annotate(kind); });
        m_menu->addAction(action);
    }
    m_menu->setIcon(lineIcon("text"));
    needPicture(m_menu->actions() << m_menu->menuAction());
    connect(document, &Document::sourceChanged, this, [this] { m_tasks.cancel(); });
}

bool LayerCommands::canAdd(const QMimeData &data) const
{
    return !workspace->document()->isEmpty() && (data.hasImage() || !pictureFileOf(data).isEmpty());
}

void LayerCommands::addData(const QMimeData &data)
{
    if (const QString path = pictureFileOf(data); !path.isEmpty())
        return addPicture([path](auto &) { return path; });
    const std::optional<QByteArray> bytes = encodedPicture(data);
    const QImage own = bytes ? QImage() : data.imageData().value<QImage>();
    const QString name = tr("Pasted picture"), beside = workspace->writesSidecars() ? workspace->path() : QString();
    addPicture(
        [=](const std::stop_token &stop) {
            const Result<Image> pixels =
                bytes ? readPictureFrom(*bytes, name, stop).map(&Picture::image) : fromQImage(own);
            return pixels.and_then([&](const Image &image) { return storeLayer(image, beside, stop); });
        },
        name);
}

void LayerCommands::addPicture(const std::function<Result<QString>(const std::stop_token &)> &find, const QString &name)
{
    using Found = std::pair<QString, QSizeF>;
    m_tasks.run(
        [find](const std::stop_token &stop) -> Result<Found> {
            PK_TRY(path, find(stop));
            PK_TRY(info, readPictureInfo(path, {}, stop));
            return Found(QFileInfo(path).absoluteFilePath(), info.size);
        },
        [this, name](const Result<Found> &found) {
            if (!found)
                return messages->post(Message::from("open", found.error()));
            // It keeps its own size, if that leaves room for its handles and is not tiny.
            Document *document = workspace->document();
            const QSizeF under = document->geometry().size;
            const double most = found->second.scaled(under * 0.7, Qt::KeepAspectRatio).width();
            const double width = roundedTo(std::clamp(found->second.width(), most / 5, most) / under.width(), 6);
            const Step step{.name = name, .layer = Layer{.source = PictureSource{found->first}, .width = width}};
            canvas->tools()->finish();
            document->addSteps({step}, tr("Add %1").arg(nameOf(step, {})));
        });
}

} // namespace pixkiln
