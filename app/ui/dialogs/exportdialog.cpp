#include "ui/dialogs/exportdialog.h"

#include "core/base/text.h"
#include "editor/workspace.h"
#include "platform/atomicfile.h"
#include "ui/dialogs/exportoptionsform.h"
#include "ui/prompts/prompts.h"
#include "ui/theme/widgets.h"

#include <QComboBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QStandardPaths>
#include <QToolButton>

namespace pixkiln {

namespace {

/// For a scope item that exports versions, this role holds their names.
constexpr int versionsRole = Qt::UserRole + 1;

} // namespace

ExportDialog::ExportDialog(Workspace *workspace, const QStringList &selected, bool hasTransparency, Prompts *prompts,
                           QWidget *parent)
    : Dialog("export", tr("Export"), parent), m_workspace(workspace), m_prompts(prompts),
      m_hasTransparency(hasTransparency), m_scope(named(new QComboBox, "export.scope", tr("Pictures to export"))),
      m_folder(named(new QLineEdit, "export.folder", tr("Folder"))),
      m_name(named(new QLineEdit, "export.name", tr("File name"))),
      m_outcome(named(quietLabel(), "export.outcome", tr("What will be written"))),
      m_expected(named(plainLabel(), "export.expected", tr("Expected size")))
{
    const QString path = workspace->isBrowsing() ? selected.value(0) : workspace->path();
    const QStringList &all = workspace->folder()->paths();
    m_scope->addItem(tr("This picture"), QStringList(path));
    if (selected.size() > 1) {
        m_scope->addItem(tr("The %1 selected pictures").arg(selected.size()), selected);
        m_scope->setCurrentIndex(1);
    }
    if (all.size() > std::max<qsizetype>(selected.size(), 1))
        m_scope->addItem(
            (workspace->isBrowsing() ? tr("All %1 pictures that show") : tr("All %1 pictures in the filmstrip"))
                .arg(all.size()),
            all);
    if (const QStringList names = workspace->document()->history().versionNames();
        names.size() > 1 && path == workspace->path()) {
        m_scope->addItem(tr("All %1 versions of this picture").arg(names.size()), QStringList(names.size(), path));
        m_scope->setItemData(m_scope->count() - 1, names, versionsRole);
    }

    const Settings &settings = *workspace->settings();
    m_usualFolder = path.isEmpty() ? QStandardPaths::writableLocation(QStandardPaths::PicturesLocation)
                                   : QFileInfo(path).dir().filePath(tr("Exported"));
    const QString lastFolder = settings.text(Settings::Key::ExportFolder);
    m_folder->setText(QDir::toNativeSeparators(lastFolder.isEmpty() ? m_usualFolder : lastFolder));
    const QString lastPattern = settings.text(Settings::Key::ExportPattern);
    m_name->setText(lastPattern.isEmpty() ? OutputNaming().pattern : lastPattern);
    m_name->setToolTip(tr("{name} stands for the picture's name, {folder} for its folder, and {n} for its number."));
    m_outcome->setWordWrap(true);
    m_outcome->setAlignment(Qt::AlignTop);
    m_outcome->setMinimumSize(100, 2 * fontMetrics().lineSpacing());

    QFormLayout *form = addForm();
    form->addRow(tr("&Export"), m_scope);
    m_options = new ExportOptionsForm(form, workspace->settings(), prompts, this);
    form->addItem(new QSpacerItem(0, 6));
    QToolButton *browse = iconButton("folder", "export.browse", tr("Choose the folder"));
    QBoxLayout *folderLine = row(nullptr, {}, 6);
    folderLine->addWidget(m_folder);
    folderLine->addWidget(browse);
    form->addRow(tr("Folder"), folderLine);
    form->addRow(tr("&Name"), m_name);
    form->addRow(QString(), m_outcome);
    addButtons(tr("Export"), m_expected);
    setMinimumWidth(500);

    m_estimateTimer.setSingleShot(true);
    m_estimateTimer.setInterval(150);
    m_estimateTimer.callOnTimeout(this, &ExportDialog::estimate);
    connect(browse, &QToolButton::clicked, this, [this] {
        if (const QString folder = m_prompts->folder(this, tr("Export to"), m_folder->text()); !folder.isEmpty())
            m_folder->setText(QDir::toNativeSeparators(folder));
    });
    const auto followOptions = [this] {
        dropOtherEnding();
        follow();
        m_workspace->exporter()->cancelEstimate();
        // In Browse, the open picture may be quite another.
        if (m_workspace->isBrowsing())
            return;
        m_expected->setText(tr("Estimating the size…"));
        m_estimateTimer.start();
    };
    connect(m_options, &ExportOptionsForm::changed, this, followOptions);
    connect(m_scope, &QComboBox::currentIndexChanged, this, followOptions);
    connect(m_folder, &QLineEdit::textChanged, this, &ExportDialog::follow);
    connect(m_name, &QLineEdit::textChanged, this, &ExportDialog::follow);
    connect(m_name, &QLineEdit::editingFinished, this, &ExportDialog::takeFormatFromName);
    connect(workspace->exporter(), &Exporter::estimated, this, &ExportDialog::showEstimate);
    connect(this, &QDialog::finished, workspace->exporter(), &Exporter::endEstimates);
    followOptions();
}

QStringList ExportDialog::sources() const
{
    return m_scope->currentData().toStringList();
}

QStringList ExportDialog::versions() const
{
    return m_scope->currentData(versionsRole).toStringList();
}

Result<QList<BatchOutput>> ExportDialog::outputs() const
{
    QString folder = QDir::fromNativeSeparators(m_folder->text().trimmed());
    if (folder == u'~' || folder.startsWith("~/"))
        folder.replace(0, 1, QDir::homePath());
    if (!QDir::isAbsolutePath(folder))
        return fail(Error::Kind::Invalid, tr("Choose a folder, or type its whole path."));
    QList<BatchInput> inputs;
    for (const QString &path : sources()) {
        const QString shown =
            path == m_workspace->path() ? m_workspace->document()->history().versionName() : QString();
        inputs.append({path.isEmpty() ? m_workspace->title() : path, {}, versions().value(inputs.size(), shown)});
    }
    return nameOutputs(inputs, {folder, m_name->text().trimmed(), m_options->options().format});
}

/// Someone who types "beach.png" wants a PNG, not "beach.png.jpg".
void ExportDialog::takeFormatFromName()
{
    const QString name = m_name->text().trimmed();
    const Result<FileFormat> format = formatForSuffix(QFileInfo(name).suffix());
    if (!format)
        return;
    // A non-default extension, such as "jpeg", stays in the name until the format changes.
    if (QFileInfo(name).suffix() == formatInfo(*format).suffixes.first())
        m_name->setText(name.left(name.lastIndexOf(u'.')));
    if (ExportOptions options = m_options->options(); options.format != *format) {
        options.format = *format;
        options.quality = 0;
        m_options->setOptions(options);
    }
}

void ExportDialog::dropOtherEnding()
{
    const QString name = m_name->text().trimmed();
    if (const Result<FileFormat> format = formatForSuffix(QFileInfo(name).suffix());
        format && *format != m_options->options().format)
        m_name->setText(name.left(name.lastIndexOf(u'.')));
}

void ExportDialog::follow()
{
    const Result<QList<BatchOutput>> files = outputs();
    acceptButton()->setEnabled(files.has_value());
    if (!files)
        return m_outcome->setText(files.error().message);
    const QString first = QFileInfo(files->first().path).fileName();
    m_outcome->setText(files->size() == 1 ? tr("Writes %1").arg(first)
                                          : tr("Writes %1 and %2 more").arg(first, QString::number(files->size() - 1)));
    if (m_hasTransparency && !formatInfo(m_options->options().format).hasAlpha)
        m_outcome->setText(tr("%1. To keep its transparency, choose PNG or WebP.").arg(m_outcome->text()));
}

void ExportDialog::estimate()
{
    m_workspace->exporter()->estimate(m_workspace->document()->request(), m_workspace->metadata(),
                                      m_options->options());
}

void ExportDialog::showEstimate(qint64 bytes)
{
    const QString size = sizeText(exportedSize(m_workspace->document()->geometry().size, m_options->options()));
    if (bytes == 0)
        m_expected->setText(size);
    else if (sources().size() == 1)
        m_expected->setText(tr("%1, about %2").arg(size, bytesText(bytes)));
    else
        m_expected->setText(tr("This one: %1, about %2").arg(size, bytesText(bytes)));
}

bool ExportDialog::confirmReplacing(const QStringList &sources, const QList<BatchOutput> &outputs)
{
    QStringList existing;
    bool originals = false;
    for (qsizetype i = 0; i < outputs.size(); ++i) {
        if (QFileInfo::exists(outputs.at(i).path)) {
            existing.append(QFileInfo(outputs.at(i).path).fileName());
            originals |= isSameFile(outputs.at(i).path, sources.at(i));
        }
    }
    if (existing.isEmpty())
        return true;
    const QString question =
        existing.size() == 1 ? tr("Replace “%1”?").arg(existing.first()) : tr("Replace %1 files?").arg(existing.size());
    return originals
               ? m_prompts->confirm(
                   this, question,
                   tr("This overwrites an original, and the edit becomes part of its pixels. A copy of the original is "
                      "kept on this computer for %1 days, under File > Open a replaced original.")
                       .arg(originalsKeptDays),
                   tr("Replace the original"))
               : m_prompts->confirm(this, question, tr("The name is already taken in that folder."), tr("Replace"));
}

void ExportDialog::accept()
{
    takeFormatFromName();
    const QStringList paths = sources();
    const Result<QList<BatchOutput>> files = outputs();
    if (!files || !confirmReplacing(paths, *files))
        return;

    // Remember the folder only if it is not the default, which depends on the picture. Remember the name only if it has
    // a placeholder, since a fixed name is meant for one picture.
    Settings &settings = *m_workspace->settings();
    const QString folder = QDir::fromNativeSeparators(m_folder->text());
    settings.setValue(Settings::Key::ExportFolder, folder == m_usualFolder ? QString() : folder);
    if (m_name->text().contains(u'{'))
        settings.setValue(Settings::Key::ExportPattern, m_name->text());
    settings.setLastExport(m_options->options());

    m_workspace->exportPictures(paths, *files, m_options->options(), versions());
    Dialog::accept();
}

} // namespace pixkiln
