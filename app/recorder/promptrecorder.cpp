#include "recorder/promptrecorder.h"

#include <QAction>
#include <QScopedValueRollback>

namespace pixkiln::testkit {

QList<File> copyInputs(const QStringList &paths, TestFiles &files, Script &script)
{
    QList<File> copies;
    for (const QString &path : paths) {
        if (const Result<File> copy = files.input(path))
            copies << *copy;
        else
            script.addGap("a file that could not be copied, and so was not opened: " + copy.error().message);
    }
    return copies;
}

void PromptRecorder::answer(const Line &line)
{
    if (!m_isPaused)
        m_script.addBeforeTurn(line);
}

QStringList PromptRecorder::answerInputs(const QStringList &paths)
{
    // A dialog that was canceled gives one empty path, or none.
    const QList<File> copies = copyInputs(paths.value(0).isEmpty() ? QStringList() : paths, m_files, m_script);
    answer(PK_CALL(answerFiles, copies));
    QStringList chosen;
    for (const File &copy : copies)
        chosen << m_files.pathOf(copy);
    return chosen;
}

QString PromptRecorder::answerOutput(const QString &path)
{
    const QList<File> files = path.isEmpty() ? QList<File>() : QList{m_files.output(path)};
    answer(PK_CALL(answerFiles, files));
    return files.isEmpty() ? QString() : m_files.pathOf(files.first());
}

QStringList PromptRecorder::openFiles(QWidget *parent, const QString &title, const QString &folder,
                                      const QString &filter)
{
    const QScopedValueRollback asking(m_isAsking, true);
    return answerInputs(m_dialogs.openFiles(parent, title, folder, filter));
}

QString PromptRecorder::openFile(QWidget *parent, const QString &title, const QString &folder, const QString &filter)
{
    const QScopedValueRollback asking(m_isAsking, true);
    return answerInputs({m_dialogs.openFile(parent, title, folder, filter)}).value(0);
}

QString PromptRecorder::saveFile(QWidget *parent, const QString &title, const QString &suggestion,
                                 const QString &filter)
{
    const QScopedValueRollback asking(m_isAsking, true);
    return answerOutput(m_dialogs.saveFile(parent, title, suggestion, filter));
}

QString PromptRecorder::folder(QWidget *parent, const QString &title, const QString &start)
{
    const QScopedValueRollback asking(m_isAsking, true);
    const QString chosen = m_dialogs.folder(parent, title, start);
    // Only one command asks for a folder to read, and its dialog has its name. The others ask where to write.
    const auto *open = parent->window()->findChild<QAction *>("openFolder");
    return open && open->iconText() == title ? answerInputs({chosen}).value(0) : answerOutput(chosen);
}

QString PromptRecorder::text(QWidget *parent, const QString &title, const QString &label, const QString &suggestion)
{
    const QScopedValueRollback asking(m_isAsking, true);
    const QString typed = m_dialogs.text(parent, title, label, suggestion);
    answer(PK_CALL(answerText, typed));
    return typed;
}

std::optional<QColor> PromptRecorder::color(QWidget *parent, const QString &title, const QColor &start)
{
    const QScopedValueRollback asking(m_isAsking, true);
    const std::optional<QColor> chosen = m_dialogs.color(parent, title, start);
    answer(PK_CALL(answerText, chosen ? chosen->name() : QString()));
    return chosen;
}

bool PromptRecorder::confirm(QWidget *parent, const QString &question, const QString &explanation, const QString &verb)
{
    const QScopedValueRollback asking(m_isAsking, true);
    const bool yes = m_dialogs.confirm(parent, question, explanation, verb);
    Line line = PK_CALL(answerConfirmation, yes);
    line.comment = question;
    answer(line);
    return yes;
}

} // namespace pixkiln::testkit
