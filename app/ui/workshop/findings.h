#pragma once

#include "editor/workshop/checkrun.h"
#include "editor/workshop/diagnostic.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QPushButton;

namespace pixkiln {

/// The open plugin's errors and warnings, with the compiler's raw log a click away.
class ProblemList : public QWidget
{
    Q_OBJECT

public:
    ProblemList();

    void setDiagnostics(const QList<Diagnostic> &diagnostics);

Q_SIGNALS:
    void chosen(const pixkiln::Diagnostic &diagnostic);

private:
    QListWidget *m_list;
    QLabel *m_empty;
    QPushButton *m_log;
    QList<Diagnostic> m_diagnostics;
};

/// Runs the plugin checks, and lists their results as they come.
class CheckList : public QWidget
{
    Q_OBJECT

public:
    CheckList();

    void start(const QString &path);
    /// Cancels a check, and forgets its results.
    void clear();

private:
    void add(const CheckResult &result);
    void finish(const CheckReport &report);
    void setSummary(const QString &text);

    QListWidget *m_list;
    QLabel *m_summary;
    QPushButton *m_details;
    QPushButton *m_cancel;
    QString m_device; ///< The device of the latest result.
    QStringList m_logs;
    CheckRun m_run;
};

} // namespace pixkiln
