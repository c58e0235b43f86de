#pragma once

#include "recorder/script.h"
#include "ui/prompts/prompts.h"

namespace pixkiln::testkit {

/// Lets `dialogs` ask the user, and records each answer. The editor gets the copies of the files that were chosen.
class PromptRecorder : public Prompts
{
public:
    PromptRecorder(Prompts &dialogs, Script &script, TestFiles &files)
        : m_dialogs(dialogs), m_script(script), m_files(files)
    {
    }

    /// Whether a dialog is open. What the user does in it is summed up by its answer.
    bool isAsking() const { return m_isAsking; }
    /// For the questions that closing the window asks, which no test meets.
    void setPaused(bool paused) { m_isPaused = paused; }

    QStringList openFiles(QWidget *parent, const QString &title, const QString &folder, const QString &filter) override;
    QString openFile(QWidget *parent, const QString &title, const QString &folder, const QString &filter) override;
    QString saveFile(QWidget *parent, const QString &title, const QString &suggestion, const QString &filter) override;
    QString folder(QWidget *parent, const QString &title, const QString &start) override;
    QString text(QWidget *parent, const QString &title, const QString &label, const QString &suggestion) override;
    std::optional<QColor> color(QWidget *parent, const QString &title, const QColor &start) override;
    bool confirm(QWidget *parent, const QString &question, const QString &explanation, const QString &verb) override;

private:
    QStringList answerInputs(const QStringList &paths);
    QString answerOutput(const QString &path);
    void answer(const Line &line);

    Prompts &m_dialogs;
    Script &m_script;
    TestFiles &m_files;
    bool m_isAsking = false, m_isPaused = false;
};

/// The copies of `paths`. A gap is recorded for each that cannot be copied.
QList<File> copyInputs(const QStringList &paths, TestFiles &files, Script &script);

} // namespace pixkiln::testkit
