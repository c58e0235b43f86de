#include "ui/workshop/sourcetabs.h"

#include "editor/workshop/workshop.h"
#include "ui/theme/widgets.h"
#include "ui/workshop/codeeditor.h"
#include "ui/workshop/codehelpers.h"
#include "ui/workshop/manifestform.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QStackedWidget>
#include <QTabBar>

namespace pixkiln {

SourceTabs::SourceTabs(Workshop *workshop)
    : m_workshop(workshop), m_tabs(makeTabBar("workshop.files", tr("Files"))), m_pages(new QStackedWidget),
      m_find(new FindField), m_form(new ManifestForm(workshop->files())),
      m_generated(named(new CodeEditor(Language::OpenCl), "workshop.generated", tr("Generated OpenCL")))
{
    m_generated->setReadOnly(true);
    m_generated->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_tabs->addTab(tr("Settings"));
    m_tabs->addTab(tr("Generated"));
    m_pages->addWidget(m_form);
    m_pages->addWidget(m_generated);
    QBoxLayout *layout = column(this);
    layout->addWidget(m_tabs);
    layout->addWidget(m_pages);
    layout->addWidget(m_find);

    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        m_pages->setCurrentIndex(index);
        followBuild();
    });
    connect(m_generated, &CodeEditor::findRequested, m_find, [this] { m_find->start(m_generated); });
    connect(m_form, &ManifestForm::saveRequested, this, &SourceTabs::saveRequested);
    connect(workshop->files(), &PluginFiles::changed, this, &SourceTabs::followFiles);
    connect(workshop, &Workshop::changed, this, &SourceTabs::followBuild);
}

void SourceTabs::goTo(const Diagnostic &diagnostic)
{
    if (const qsizetype index = m_names.indexOf(diagnostic.file); index >= 0) {
        m_tabs->setCurrentIndex(int(index));
        m_editors.at(index)->goTo(diagnostic.line, diagnostic.column);
    }
}

void SourceTabs::showSettings()
{
    m_tabs->setCurrentIndex(m_pages->indexOf(m_form));
}

bool SourceTabs::event(QEvent *event)
{
    // Here the Save shortcut saves the plugin, not the picture's edit.
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || !static_cast<QKeyEvent *>(event)->matches(QKeySequence::Save))
        return QWidget::event(event);
    if (event->type() == QEvent::KeyPress)
        Q_EMIT saveRequested();
    event->accept();
    return true;
}

void SourceTabs::followFiles()
{
    const PluginFiles &files = *m_workshop->files();
    if (files.path() != m_path || files.names() != m_names)
        makeEditors();
    for (int i = 0; i < m_names.size(); ++i) {
        const QString &name = m_names.at(i);
        m_editors.at(i)->setCode(files.text(name));
        const QString title = m_editors.at(i)->isReadOnly() ? tr("%1 (guessed)").arg(name) : name;
        m_tabs->setTabText(i, plainMenuText(title) + (files.isModified(name) ? " •" : ""));
    }
}

void SourceTabs::makeEditors()
{
    PluginFiles *files = m_workshop->files();
    const QString current =
        std::exchange(m_path, files->path()) == files->path() ? m_names.value(m_tabs->currentIndex()) : QString();
    const QSignalBlocker blocker(m_tabs);
    for (CodeEditor *old : std::exchange(m_editors, {})) {
        m_tabs->removeTab(0);
        m_pages->removeWidget(old);
        old->disconnect(files);
        old->deleteLater();
    }
    m_names = files->names();
    for (const QString &name : std::as_const(m_names)) {
        const bool isManifest = name == PluginFiles::manifest;
        auto *editor = named(new CodeEditor(isManifest ? Language::Json : Language::OpenCl), "workshop.code", name);
        editor->setReadOnly(isManifest && files->isBare());
        editor->setCode(files->text(name));
        m_pages->insertWidget(int(m_editors.size()), editor);
        m_tabs->insertTab(int(m_editors.size()), name);
        m_editors.append(editor);
        if (!editor->isReadOnly())
            connect(editor, &CodeEditor::textChanged, files, [=] { files->setText(name, editor->code()); });
        connect(editor, &CodeEditor::findRequested, m_find, [this, editor] { m_find->start(editor); });
        if (!isManifest)
            new CompletionList(editor, [this] { return m_workshop->filter(); });
    }
    m_tabs->setCurrentIndex(std::max(int(m_names.indexOf(current)), 0));
    m_pages->setCurrentIndex(m_tabs->currentIndex());
    setFocusProxy(m_pages->currentWidget());
}

void SourceTabs::followBuild()
{
    setFocusProxy(m_pages->currentWidget());
    const QList<Diagnostic> all = m_workshop->diagnostics();
    for (int i = 0; i < m_names.size(); ++i) {
        QList<Diagnostic> own = all;
        own.removeIf([&](const Diagnostic &diagnostic) { return diagnostic.file != m_names.at(i); });
        m_editors.at(i)->setDiagnostics(own);
    }
    // The generated code is long, so it is laid out and highlighted only while its tab is shown.
    if (m_pages->currentWidget() == m_generated)
        m_generated->setCode(m_workshop->generated());
}

} // namespace pixkiln
