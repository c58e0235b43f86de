// Exporting the workspace's pictures, and what becomes of an edit when its export replaces the original.

#include "editor/workspace.h"

#include <QFileInfo>

namespace pixkiln {

ExportJob Workspace::exportJob(const QString &path, const std::optional<QString> &version)
{
    if (path != this->path())
        return {.sourcePath = path, .recipe = m_edits.loadLatest(path)};
    Recipe recipe = m_document.recipe();
    forEachStep(recipe.steps, [&](Step &step) { step.enabled = m_document.isOn(step.id); });
    for (const Version &other : m_document.history().edit().others) {
        if (other.name == version)
            recipe = other.recipe;
    }
    if (m_metadata.isRaw && !path.isEmpty() && !suitsDevelopment(m_document.source(), recipe))
        return {.sourcePath = path, .recipe = recipe};
    return {.sourcePath = path, .image = m_document.source(), .metadata = m_metadata, .recipe = recipe};
}

void Workspace::exportPictures(const QStringList &paths, const QList<BatchOutput> &outputs,
                               const ExportOptions &options, const QStringList &versions)
{
    save();
    QList<ExportJob> jobs;
    for (qsizetype i = 0; i < paths.size(); ++i) {
        jobs.append(exportJob(paths.at(i), versions.isEmpty() ? std::nullopt : std::optional(versions.at(i))));
        jobs.last().outputPath = outputs.at(i).path;
        jobs.last().options = options;
        if (paths.at(i).isEmpty())
            m_draftExport = outputs.at(i).path;
    }
    m_exporter.add(jobs);
}

void Workspace::noteReplacement(const Replacement &replacement)
{
    m_folder.photos()->reread({replacement.path});
    // The user can keep editing the open picture until its new file has been read.
    if (replacement.path == path() && !m_replacement)
        m_replacement = replacement;
    else if (replacement.path != path())
        settle(replacement);
    if (replacement.path == wantedPath())
        openFile(replacement.path, {});
}

/// Moves the saved edit to the backup of the original. The picture's pixels now include the edit, which must not be
/// applied a second time.
void Workspace::settle(const Replacement &replacement)
{
    m_edits.replace(replacement.path, replacement.original,
                    [replacement](const Recipe &present) { return replacement.carryOver(present); });
    QString text = tr("The edit is now part of the pixels of %1. The original is kept for %2 days, with its steps, "
                      "versions and history.")
                       .arg(QFileInfo(replacement.path).fileName(), QString::number(originalsKeptDays));
    if (replacement.path == path() && replacement.leavesChanges(m_document.recipe()))
        text += u' ' + tr("Your changes to the exported steps during the export are kept only with the original.");
    Q_EMIT message(
        {Message::Level::Notice,
         "original",
         text,
         {},
         {{"open", tr("Open the original"), [this, original = replacement.original] { open({original}); }}}});
}

} // namespace pixkiln
