#include "ui/dialogs/exportoptionsform.h"

#include "color/qimagebridge.h"
#include "core/base/limits.h"
#include "editor/base/settings.h"
#include "ui/prompts/prompts.h"
#include "ui/theme/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QToolButton>

namespace pixkiln {

namespace {

constexpr int usualLongSide = 2048;

/// Adds a row whose first widget takes the spare width.
void addRow(QFormLayout *form, const QString &title, std::initializer_list<QWidget *> widgets)
{
    QBoxLayout *line = row(nullptr, {}, 6);
    for (QWidget *widget : widgets)
        line->addWidget(widget, line->isEmpty() ? 1 : 0);
    QLabel *label = plainLabel(title);
    label->setBuddy(*widgets.begin());
    form->addRow(label, line);
}

} // namespace

ExportOptionsForm::ExportOptionsForm(QFormLayout *form, Settings *settings, Prompts *prompts, QWidget *dialog)
    : QObject(dialog), m_form(form), m_settings(settings), m_prompts(prompts), m_dialog(dialog),
      m_preset(named(new QComboBox, "export.preset", tr("Preset"))),
      m_deletePreset(iconButton("delete", "export.deletePreset", tr("Delete this preset"))),
      m_format(named(new QComboBox, "export.format", tr("Format"))),
      m_depth(named(new QComboBox, "export.depth", tr("Depth"))),
      m_quality(named(new QSlider(Qt::Horizontal), "export.quality.slider", tr("Quality"))),
      m_qualityValue(named(new QSpinBox, "export.quality", tr("Quality"))),
      m_size(named(new QComboBox, "export.size", tr("Size"))),
      m_longSide(named(new QSpinBox, "export.longSide", tr("Long side in pixels"))),
      m_metadata(named(new QComboBox, "export.metadata", tr("Metadata"))),
      m_srgb(named(new QCheckBox(tr("Convert to sRGB")), "export.srgb", tr("Convert to sRGB"))),
      m_backgroundButton(named(new QPushButton(tr("Background…")), "export.background", tr("Background color"))),
      m_sharpening(named(new QComboBox, "export.sharpening", tr("Sharpening"))),
      m_hdr(named(new QCheckBox(tr("Keep HDR")), "export.hdr", tr("Keep HDR"))),
      m_wideGamut(named(new QCheckBox(tr("Wide gamut")), "export.wideGamut", tr("Wide gamut")))
{
    // Each is half a unit of ExportOptions::sharpening more than the one before.
    m_sharpening->addItems({tr("No sharpening"), tr("Sharpen lightly"), tr("Sharpen for screens"),
                            tr("Sharpen strongly"), tr("Sharpen for paper")});
    m_sharpening->setToolTip(tr("Gives back the crispness that a picture loses when it is made smaller."));
    m_hdr->setToolTip(tr("For raw files and HDR photos: keeps the light above white, for screens that can show it."));
    m_wideGamut->setToolTip(tr("Raw files and HDR pictures are exported in sRGB, unless this is on."));
    for (const FormatInfo &format : writableFormats())
        m_format->addItem(format.name);
    m_quality->setRange(1, 100);
    m_qualityValue->setRange(1, 100);
    m_size->addItems({tr("Full size"), tr("Long side at most")});
    m_longSide->setRange(1, limits::pictureSide);
    m_longSide->setSuffix(tr(" px"));
    m_metadata->addItems({tr("Keep all"), tr("Keep all but the location"), tr("Remove all")});
    m_backgroundButton->setToolTip(tr("This format has no transparency, so transparent parts take this color."));
    m_backgroundButton->setAutoDefault(false);
    for (QWidget *second : std::array<QWidget *, 4>{m_depth, m_qualityValue, m_longSide, m_backgroundButton})
        second->setMinimumWidth(m_backgroundButton->sizeHint().width() + 34);

    addPresetRow();
    addRow(form, tr("&Format"), {m_format, m_depth, m_backgroundButton});
    addRow(form, tr("&Quality"), {m_quality, m_qualityValue});
    addRow(form, tr("&Size"), {m_size, m_longSide, m_sharpening});
    addRow(form, tr("&Color"), {m_srgb, m_wideGamut, m_hdr});
    addRow(form, tr("&Metadata"), {m_metadata});
    addWatermarkRow();

    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportOptionsForm::chooseFormat);
    connect(m_quality, &QSlider::valueChanged, m_qualityValue, &QSpinBox::setValue);
    connect(m_qualityValue, &QSpinBox::valueChanged, m_quality, &QSlider::setValue);
    for (QComboBox *box : {m_depth, m_size, m_sharpening, m_metadata})
        connect(box, &QComboBox::currentIndexChanged, this, &ExportOptionsForm::follow);
    for (QSpinBox *box : {m_qualityValue, m_longSide})
        connect(box, &QSpinBox::valueChanged, this, &ExportOptionsForm::follow);
    for (QCheckBox *box : {m_srgb, m_hdr, m_wideGamut})
        connect(box, &QCheckBox::toggled, this, &ExportOptionsForm::follow);
    connect(m_backgroundButton, &QPushButton::clicked, this, [this] {
        if (const std::optional<QColor> color = m_prompts->color(m_dialog, tr("Background"), toQColor(m_background))) {
            m_background = {color->redF(), color->greenF(), color->blueF(), 1};
            follow();
        }
    });
    listPresets();
    setOptions(settings->lastExport());
}

/// The field holds a text, or while the button is down, the path of a picture.
void ExportOptionsForm::addWatermarkRow()
{
    m_watermark = named(new QLineEdit, "export.watermark", tr("Watermark"));
    m_watermark->setPlaceholderText(tr("None; or a text such as © {year}"));
    m_watermarkPicture = iconButton("picture", "export.watermarkPicture", tr("Use a picture as the watermark"));
    m_watermarkPicture->setCheckable(true);
    m_watermarkPlace = named(new QComboBox, "export.watermarkPlace", tr("Place of the watermark"));
    m_watermarkPlace->addItems({tr("Bottom right"), tr("Bottom left"), tr("Top right"), tr("Top left"), tr("Center")});
    addRow(m_form, tr("&Watermark"), {m_watermark, m_watermarkPicture, m_watermarkPlace});
    connect(m_watermark, &QLineEdit::textChanged, this, &ExportOptionsForm::follow);
    connect(m_watermarkPlace, &QComboBox::currentIndexChanged, this, &ExportOptionsForm::follow);
    connect(m_watermarkPicture, &QToolButton::clicked, this, [this](bool on) {
        const QString path =
            on ? m_prompts->openFile(m_dialog, tr("Watermark"), QDir::homePath(), pictureFilter()) : QString();
        m_watermarkPicture->setChecked(!path.isEmpty());
        m_watermark->setText(path);
    });
}

void ExportOptionsForm::addPresetRow()
{
    QToolButton *save = iconButton("preset", "export.savePreset", tr("Save these settings as a preset"));
    m_preset->setPlaceholderText(tr("Custom"));
    addRow(m_form, tr("&Preset"), {m_preset, save, m_deletePreset});
    connect(m_preset, &QComboBox::activated, this,
            [this](int index) { setOptions(m_settings->exportPresets().at(index).options); });
    connect(save, &QToolButton::clicked, this, &ExportOptionsForm::savePreset);
    connect(m_deletePreset, &QToolButton::clicked, this, [this] {
        m_settings->removeExportPreset(m_preset->currentText());
        listPresets();
        follow();
    });
}

void ExportOptionsForm::listPresets()
{
    m_preset->clear();
    for (const ExportPreset &preset : m_settings->exportPresets())
        m_preset->addItem(preset.name);
}

void ExportOptionsForm::savePreset()
{
    const QString name = m_prompts->text(m_dialog, tr("Save preset"), tr("Name of the preset"), {});
    if (name.isEmpty())
        return;
    m_settings->saveExportPreset(name, options());
    listPresets();
    m_preset->setCurrentIndex(m_preset->findText(name));
    follow();
}

ExportOptions ExportOptionsForm::options() const
{
    const FormatInfo &format = writableFormats().at(m_format->currentIndex());
    const bool hdr = format.hasHdr && m_hdr->isChecked(), isPq = hdr && format.format != FileFormat::Jpeg;
    const QVariant depth = isPq ? QVariant() : m_depth->currentData();
    return {
        .format = format.format,
        .quality = format.defaultQuality > 0 ? m_qualityValue->value() : 0,
        .depth = depth.isValid() ? std::optional(Depth(depth.toInt())) : std::nullopt,
        .longestSide = m_size->currentIndex() == 0 ? 0 : m_longSide->value(),
        .convertToSrgb = m_srgb->isChecked() && !isPq,
        .metadata = KeepMetadata(m_metadata->currentIndex()),
        .background = m_background,
        .wideGamut = m_wideGamut->isChecked() && !m_srgb->isChecked(),
        .hdr = hdr,
        .sharpening = m_size->currentIndex() == 0 ? 0 : m_sharpening->currentIndex() / 2.,
        .watermark = {m_watermarkPicture->isChecked() ? QString() : m_watermark->text(),
                      m_watermarkPicture->isChecked() ? m_watermark->text() : QString(),
                      Watermark::Place(m_watermarkPlace->currentIndex())},
    };
}

void ExportOptionsForm::setOptions(const ExportOptions &options)
{
    m_setting = true;
    m_format->setCurrentIndex(int(options.format));
    chooseFormat();
    if (options.quality > 0)
        m_qualityValue->setValue(options.quality);
    if (options.depth)
        m_depth->setCurrentIndex(std::max(0, m_depth->findData(int(*options.depth))));
    m_size->setCurrentIndex(options.longestSide > 0 ? 1 : 0);
    m_longSide->setValue(options.longestSide > 0 ? options.longestSide : usualLongSide);
    m_srgb->setChecked(options.convertToSrgb);
    m_metadata->setCurrentIndex(int(options.metadata));
    m_background = options.background;
    m_wideGamut->setChecked(options.wideGamut);
    m_hdr->setChecked(options.hdr);
    m_sharpening->setCurrentIndex(qRound(2 * options.sharpening));
    m_watermarkPicture->setChecked(!options.watermark.picture.isEmpty());
    m_watermark->setText(m_watermarkPicture->isChecked() ? options.watermark.picture : options.watermark.text);
    m_watermarkPlace->setCurrentIndex(int(options.watermark.place));
    m_setting = false;
    follow();
}

void ExportOptionsForm::chooseFormat()
{
    const bool wasSetting = std::exchange(m_setting, true);
    const FormatInfo &format = writableFormats().at(m_format->currentIndex());
    const QStringList names{tr("8-bit"), tr("16-bit"), tr("32-bit float")};
    m_depth->clear();
    if (format.depths.size() == 1) {
        m_depth->addItem(names.at(int(format.depths.first())));
    } else {
        m_depth->addItem(tr("Same depth"));
        for (const Depth depth : format.depths)
            m_depth->addItem(names.at(int(depth)), int(depth));
    }
    m_qualityValue->setValue(format.defaultQuality > 0 ? format.defaultQuality : 100);
    m_setting = wasSetting;
    follow();
}

void ExportOptionsForm::follow()
{
    if (m_setting)
        return;
    const ExportOptions now = options();
    const FormatInfo &format = formatInfo(now.format);
    m_depth->setEnabled(m_depth->count() > 1 && !now.writesPq());
    m_srgb->setEnabled(!now.writesPq());
    m_wideGamut->setEnabled(!now.writesPq() && !now.convertToSrgb);
    m_hdr->setEnabled(format.hasHdr);
    m_sharpening->setEnabled(now.longestSide > 0);
    m_quality->setEnabled(format.defaultQuality > 0);
    m_qualityValue->setEnabled(format.defaultQuality > 0);
    const bool lossless = format.defaultQuality == 0 || (format.losslessAtBest && now.quality == 100);
    if (const QString suffix = lossless ? tr(" lossless") : QString(); suffix != m_qualityValue->suffix())
        m_qualityValue->setSuffix(suffix);
    m_longSide->setEnabled(now.longestSide > 0);
    m_backgroundButton->setEnabled(!format.hasAlpha);
    QPixmap swatch(30, 12); // Wide, so that white does not look like a check box.
    swatch.fill(Qt::transparent);
    QPainter(&swatch).fillRect(0, 0, 26, 12, Qt::gray);
    QPainter(&swatch).fillRect(1, 1, 24, 10, toQColor(m_background));
    m_backgroundButton->setIcon(swatch);
    m_backgroundButton->setIconSize(swatch.size());

    const QList<ExportPreset> presets = m_settings->exportPresets();
    const auto matches = [&](const ExportPreset &preset) { return sameExport(preset.options, now); };
    int index = m_preset->currentIndex();
    if (index < 0 || !matches(presets.at(index))) {
        const auto found = std::ranges::find_if(presets, matches);
        index = found == presets.end() ? -1 : int(found - presets.begin());
    }
    m_preset->setCurrentIndex(index);
    m_deletePreset->setEnabled(index >= 0 && !presets.at(index).builtIn);
    Q_EMIT changed();
}

} // namespace pixkiln
