#include "ui/panels/statusbar.h"

#include "core/base/text.h"
#include "editor/preview/previewer.h"
#include "editor/workspace.h"
#include "ui/browse/phototext.h"
#include "ui/canvas/canvas.h"
#include "ui/panels/mergeprogress.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QProgressBar>
#include <QToolButton>

namespace pixkiln {

namespace {

/// In the picture's own units: levels, or plain numbers for float.
QString valuesText(const Color &color, Depth depth)
{
    QList<double> values{color.r, color.g, color.b};
    if (color.a < 1)
        values.append(color.a);
    QStringList texts;
    for (const double value : std::as_const(values)) {
        texts.append(depth == Depth::Float ? QLocale().toString(value, 'f', 3)
                                           : QString::number(qRound(std::clamp(value, 0.0, 1.0)
                                                                    * (depth == Depth::Bits8 ? 255 : 65535))));
    }
    return texts.join(u' ');
}

} // namespace

StatusBar::StatusBar(Workspace *workspace, Canvas *canvas, QWidget *parent)
    : QWidget(parent), m_workspace(workspace), m_canvas(canvas),
      m_picture(named(quietLabel(), "status.picture", tr("Size and color space"))),
      m_pixel(named(plainLabel(), "status.pixel", tr("Pixel under the pointer"))), m_export(new QWidget),
      m_exportText(named(plainLabel(), "status.export", tr("Export"))),
      m_progress(named(new QProgressBar, "status.progress", tr("Progress of the export"))),
      m_device(iconButton("device", "status.device", tr("Device and profile"))),
      m_zoom(named(quietLabel(), "status.zoom", tr("Zoom")))
{
    m_picture->setMinimumWidth(1);
    m_pixel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_progress->setRange(0, 1000);
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(140, 6);
    m_device->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_device->setIconSize({14, 14});
    m_zoom->setMinimumWidth(fontMetrics().horizontalAdvance(tr("%1%").arg(8888)));
    m_zoom->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    QToolButton *cancel = iconButton("close", "status.cancelExport", tr("Cancel the export"));
    cancel->setIconSize({14, 14});
    QBoxLayout *exporting = row(m_export, {}, 8);
    exporting->addWidget(m_exportText);
    exporting->addWidget(m_progress);
    exporting->addWidget(cancel);
    m_export->hide();

    QBoxLayout *layout = row(this, {8, 0, 8, 0}, 16);
    layout->addWidget(m_picture);
    QLabel *rating = named(quietLabel(), "status.rating", tr("Rating"));
    rating->setMinimumWidth(1);
    layout->addWidget(rating);
    const auto describeRating = [=] {
        const PhotoDetails *photo = workspace->folder()->photos()->details(workspace->currentPhoto());
        rating->setText(photo ? ratingText(photo->annotations) : QString());
    };
    connect(workspace->folder()->photos(), &PhotoIndex::changed, rating, describeRating);
    connect(workspace->folder(), &FolderModel::currentPathChanged, rating, describeRating);
    connect(workspace, &Workspace::opened, rating, describeRating);
    layout->addWidget(m_pixel, 1);
    layout->addWidget(mergeProgress(workspace->merger()));
    layout->addWidget(m_export);
    layout->addWidget(m_device);
    layout->addWidget(m_zoom);

    Previewer *previewer = canvas->previewer();
    connect(workspace->document(), &Document::renderableChanged, this, &StatusBar::describePicture);
    connect(workspace, &Workspace::openingChanged, this, &StatusBar::describePicture);
    connect(workspace, &Workspace::browsingChanged, this, &StatusBar::describePicture);
    connect(canvas, &Canvas::pixelHovered, this, &StatusBar::describePixel);
    connect(canvas, &Canvas::pixelLeft, m_pixel, &QLabel::clear);
    connect(canvas, &Canvas::zoomChanged, this,
            [this](double zoom) { m_zoom->setText(tr("%1%").arg(qRound(100 * zoom))); });
    const auto noteFrame = [this](double ms) {
        m_frameMs = ms;
        describeDevice();
    };
    connect(previewer, &Previewer::devicesChanged, this, [noteFrame] { noteFrame(0); });
    connect(previewer, &Previewer::timed, this, [noteFrame](const Timings &, double ms) { noteFrame(ms); });
    connect(m_device, &QToolButton::clicked, this, &StatusBar::deviceClicked);
    connect(workspace->exporter(), &Exporter::progressed, this, &StatusBar::showProgress);
    connect(workspace->exporter(), &Exporter::finished, m_export, &QWidget::hide);
    connect(cancel, &QToolButton::clicked, workspace->exporter(), &Exporter::cancel);
    describePicture();
}

void StatusBar::describePicture()
{
    const Document &document = *m_workspace->document();
    m_zoom->setVisible(!document.isEmpty() && !m_workspace->isBrowsing());
    m_picture->setVisible(!m_workspace->isBrowsing());
    m_device->setEnabled(!m_workspace->isBrowsing());
    if (m_workspace->isOpening())
        return m_picture->setText(tr("Opening %1…").arg(QFileInfo(m_workspace->wantedPath()).fileName()));
    if (document.isEmpty())
        return m_picture->clear();
    const Image &source = document.source();
    const QString depth = QStringList{tr("8-bit"), tr("16-bit"), tr("32-bit float")}.at(int(source.depth()));
    const Metadata &metadata = m_workspace->metadata();
    const QString kind = metadata.isRaw                                             ? tr("raw")
                         : metadata.hasGainMap || source.capture().needsRendering() ? tr("HDR")
                                                                                    : depth;
    m_picture->setText(tr("%1 · %2 · %3").arg(sizeText(document.geometry().size), source.colorSpace().name, kind));
}

void StatusBar::describePixel(const PixelReadout &readout)
{
    const Depth depth = m_workspace->document()->source().depth();
    const QString after = valuesText(readout.after, depth);
    const QString values = readout.before ? tr("%1  →  %2").arg(valuesText(*readout.before, depth), after) : after;
    m_pixel->setText(tr("x %1  y %2    RGB %3").arg(readout.place.x()).arg(readout.place.y()).arg(values));
}

void StatusBar::setShowsTimes(bool shown)
{
    m_showsTimes = shown;
    m_device->setMinimumWidth(0);
    describeDevice();
}

void StatusBar::describeDevice()
{
    const std::optional<DeviceInfo> &device = m_canvas->previewer()->device();
    const QString kind = device ? device->type.toUpper() : tr("No device");
    m_device->setText(m_showsTimes && m_frameMs > 0 ? tr("%1 · %2").arg(kind, millisecondsText(m_frameMs)) : kind);
    // The button only grows, so that its neighbors do not move during a drag.
    m_device->setMinimumWidth(std::max(m_device->minimumWidth(), m_device->sizeHint().width()));
}

void StatusBar::showProgress(int done, int total, double fraction)
{
    m_exportText->setText(total == 1 ? tr("Exporting") : tr("Exporting %1 of %2").arg(done + 1).arg(total));
    m_progress->setValue(qRound(fraction * m_progress->maximum()));
    m_export->show();
}

} // namespace pixkiln
