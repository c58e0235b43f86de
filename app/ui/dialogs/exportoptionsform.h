#pragma once

#include "formats/writer.h"

#include <QObject>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QPushButton;
class QSlider;
class QSpinBox;
class QToolButton;

namespace pixkiln {

class Prompts;
class Settings;

/// The rows of the export dialog that say what kind of file to write, with their presets.
class ExportOptionsForm : public QObject
{
    Q_OBJECT

public:
    /// Adds its rows to `form`.
    ExportOptionsForm(QFormLayout *form, Settings *settings, Prompts *prompts, QWidget *dialog);

    ExportOptions options() const;
    void setOptions(const ExportOptions &options);

Q_SIGNALS:
    void changed();

private:
    void addPresetRow();
    void addWatermarkRow();
    void listPresets();
    void savePreset();
    void chooseFormat();
    void follow();

    QFormLayout *m_form;
    Settings *m_settings;
    Prompts *m_prompts;
    QWidget *m_dialog;
    QComboBox *m_preset;
    QToolButton *m_deletePreset;
    QComboBox *m_format;
    QComboBox *m_depth;
    QSlider *m_quality;
    QSpinBox *m_qualityValue;
    QComboBox *m_size;
    QSpinBox *m_longSide;
    QComboBox *m_metadata;
    QCheckBox *m_srgb;
    QPushButton *m_backgroundButton;
    QComboBox *m_sharpening;
    QCheckBox *m_hdr;
    QCheckBox *m_wideGamut;
    QLineEdit *m_watermark = nullptr;
    QToolButton *m_watermarkPicture = nullptr;
    QComboBox *m_watermarkPlace = nullptr;
    Color m_background;
    bool m_setting = false;
};

} // namespace pixkiln
