#pragma once

#include <QWidget>

class QStackedWidget;
class QTabBar;

namespace pixkiln {

class CodeEditor;
class FindField;
class ManifestForm;
class Workshop;
struct Diagnostic;

/// A tab for each file of the open plugin, one for its settings, and one for the OpenCL that the engine wrote for it.
class SourceTabs : public QWidget
{
    Q_OBJECT

public:
    explicit SourceTabs(Workshop *workshop);

    /// Shows the line, if the problem has one.
    void goTo(const Diagnostic &diagnostic);
    void showSettings();

Q_SIGNALS:
    void saveRequested();

protected:
    bool event(QEvent *event) override;

private:
    void followFiles();
    void makeEditors();
    void followBuild();

    Workshop *m_workshop;
    QTabBar *m_tabs;
    QStackedWidget *m_pages;
    FindField *m_find;
    ManifestForm *m_form;
    CodeEditor *m_generated;
    QString m_path;
    QStringList m_names;
    QList<CodeEditor *> m_editors; ///< For each of m_names.
};

} // namespace pixkiln
