#include "editor/photomover.h"

#include "editor/workspace.h"
#include "formats/textfields.h"
#include "photos/photofiles.h"

#include <QDir>
#include <QPointer>

namespace pixkiln {

void PhotoMover::rename(const QStringList &photos, const QString &pattern)
{
    QList<QStringList> groups;
    for (const QString &photo : photos)
        groups << m_workspace->folder()->withCompanions({photo});
    run(m_workspace->folder()->withCompanions(photos), [groups, pattern]() -> Result<QList<PhotoMove>> {
        QList<PhotoMove> moves;
        for (qsizetype number = 1; const QStringList &files : groups) {
            PK_TRY(path, renamedPath(files.first(), pattern, number++, textFieldsOf(files.first())));
            for (const QString &file : files)
                moves.append({file, withoutSuffix(path) + file.mid(withoutSuffix(file).size())});
        }
        return orderMoves(moves);
    });
}

void PhotoMover::move(const QStringList &photos, const QString &folder)
{
    const QStringList files = m_workspace->folder()->withCompanions(photos);
    QList<PhotoMove> moves;
    for (const QString &file : files)
        moves.append({file, QDir::cleanPath(QDir(folder).absoluteFilePath(QFileInfo(file).fileName()))});
    run(files, [moves] { return orderMoves(moves); });
}

void PhotoMover::trash(const QStringList &photos)
{
    const QStringList files = m_workspace->folder()->withCompanions(photos);
    QList<PhotoMove> moves;
    for (const QString &file : files)
        moves.append({file, {}});
    run(files, [moves] { return moves; });
}

void PhotoMover::run(const QStringList &files, const Plan &plan)
{
    if (m_workspace->exporter()->isBusy()) {
        Q_EMIT m_workspace->message(
            {Message::Level::Notice, "files", tr("Wait until the export is done, since it reads the photos.")});
        return;
    }
    if (m_workspace->merger()->isBusy()) {
        Q_EMIT m_workspace->message(
            {Message::Level::Notice, "files", tr("Wait until the merge is done, since it reads the photos.")});
        return;
    }
    if (files.contains(m_workspace->wantedPath()) || files.contains(m_workspace->path()))
        m_workspace->closePicture();
    // The store answers in order, so once it has answered this, all edits are on disk.
    const EditStore::Pending saved = m_workspace->edits()->load(files.value(0));
    // The work ignores a stop, so that quitting does not leave half of the files behind.
    m_workspace->annotator()->tasks().run(
        [plan, saved, filters = m_workspace->plugins()->filters()](const std::stop_token &) {
            saved.wait();
            const Result<QList<PhotoMove>> moves = plan();
            if (!moves)
                return Outcome{{}, {moves.error().message}};
            Outcome outcome;
            for (const PhotoMove &move : *moves) {
                if (const Result<> moved = move.to.isEmpty() ? trashPhoto(move.from) : movePhoto(move, filters); !moved)
                    outcome.failures << moved.error().message;
                if (!QFileInfo::exists(move.from))
                    outcome.done << move;
            }
            return outcome;
        },
        [self = QPointer(this)](const Outcome &outcome) {
            if (self)
                self->report(outcome);
        });
}

void PhotoMover::report(const Outcome &outcome)
{
    FolderModel *folder = m_workspace->folder();
    QHash<QString, QString> newPaths;
    QList<PhotoMove> back;
    QStringList moved;
    for (const PhotoMove &move : outcome.done) {
        const bool staysInFolder = QFileInfo(move.from).path() == QFileInfo(move.to).path();
        newPaths[move.from] = staysInFolder ? move.to : QString();
        m_workspace->pastedEdits()->rename(move.from, move.to);
        back.prepend({move.to, move.from});
        moved << move.to;
    }
    m_workspace->annotator()->clearHistory();
    folder->rename(newPaths);
    if (!m_workspace->isBrowsing() && m_workspace->document()->isEmpty() && !folder->currentPath().isEmpty())
        m_workspace->show(folder->currentPath());

    const qsizetype count = outcome.done.size();
    const bool isTrash = moved.contains(QString());
    const QString what = count == 1 ? QFileInfo(outcome.done.first().from).fileName() : tr("%1 files").arg(count);
    Message news{outcome.failures.isEmpty() ? Message::Level::Success : Message::Level::Error, "files",
                 count == 0   ? tr("No file was changed.")
                 : isTrash    ? tr("Moved %1 to the trash.").arg(what)
                 : count == 1 ? tr("%1 is now %2.").arg(what, moved.first())
                              : tr("%1 have their new names or places.").arg(what)};
    if (!outcome.failures.isEmpty())
        news.text += u' ' + outcome.failures.first();
    if (outcome.failures.size() > 1)
        news.details = outcome.failures.join(u'\n');
    if (count > 0 && !isTrash)
        news.actions.append({"undo", tr("Undo"), [=, this] { run(moved, [back] { return orderMoves(back); }); }});
    Q_EMIT m_workspace->message(news);
}

} // namespace pixkiln
