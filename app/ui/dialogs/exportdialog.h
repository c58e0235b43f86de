#pragma once

#include "formats/outputnames.h"
#include "ui/prompts/dialog.h"

#include <QTimer>

class QComboBox;
class QLabel;
class QLineEdit;

namespace pixkiln {

class ExportOptionsForm;
class Prompts;
class Workspace;

/// Asks what to export and how, and then hands the work to the workspace's Exporter.
class ExportDialog : public Dialog
{
    Q_OBJECT

public:
    /// `selected` holds the filmstrip's selected pictures. If there are several, exporting them is the default.
    ExportDialog(Workspace *workspace, const QStringList &selected, bool hasTransparency, Prompts *prompts,
                 QWidget *parent);

    void accept() override;

private:
    QStringList sources() const;
    /// Empty unless all versions of the open picture are to be exported.
    QStringList versions() const;
    Result<QList<BatchOutput>> outputs() const;
    void takeFormatFromName();
    void dropOtherEnding();
    void follow();
    void estimate();
    void showEstimate(qint64 bytes);
    bool confirmReplacing(const QStringList &sources, const QList<BatchOutput> &outputs);

    Workspace *m_workspace;
    Prompts *m_prompts;
    bool m_hasTransparency; ///< Of the open picture's result.
    QString m_usualFolder;
    QComboBox *m_scope;
    ExportOptionsForm *m_options;
    QLineEdit *m_folder;
    QLineEdit *m_name;
    QLabel *m_outcome;
    QLabel *m_expected;
    QTimer m_estimateTimer;
};

} // namespace pixkiln
