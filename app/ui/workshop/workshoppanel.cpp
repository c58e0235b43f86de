#include "ui/workshop/workshoppanel.h"

#include "editor/preview/previewer.h"
#include "editor/workshop/workshop.h"
#include "ui/canvas/canvas.h"
#include "ui/theme/widgets.h"
#include "ui/workshop/findings.h"
#include "ui/workshop/passlist.h"
#include "ui/workshop/sourcetabs.h"
#include "ui/workshop/workshopcommands.h"

#include <QBoxLayout>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

namespace pixkiln {

WorkshopPanel::WorkshopPanel(Workspace *workspace, Canvas *canvas, WorkshopCommands *commands)
    : m_workshop(commands->workshop()), m_canvas(canvas), m_sources(new SourceTabs(m_workshop)),
      m_reports(makeTabBar("workshop.reports", tr("Reports"))),
      m_status(named(quietLabel(), "workshop.status", tr("State of the plugin"))), m_problems(new ProblemList),
      m_passes(new PassList(workspace, canvas)),
      m_output(named(new QPlainTextEdit, "workshop.output", tr("Printed text and buffers"))), m_checks(new CheckList)
{
    m_output->setReadOnly(true);
    m_output->setFrameShape(QFrame::NoFrame);
    m_output->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_output->setPlaceholderText(tr("What printf writes appears here, and so do buffers that the manifest shows."));
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_status->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    auto *pages = new QStackedWidget;
    for (const auto &[page, title] : QList<std::pair<QWidget *, QString>>{{m_problems, tr("Problems")},
                                                                          {m_passes, tr("Passes")},
                                                                          {m_output, tr("Output")},
                                                                          {m_checks, tr("Checks")}}) {
        pages->addWidget(page);
        m_reports->addTab(title);
    }
    QBoxLayout *head = row(nullptr, {0, 0, 10, 0}, 8);
    head->addWidget(m_reports);
    head->addWidget(m_status, 1);
    auto *below = new QWidget;
    QBoxLayout *reports = column(below);
    reports->addLayout(head);
    reports->addWidget(pages);

    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_sources);
    splitter->addWidget(below);
    splitter->setSizes({640, 360});
    column(this)->addWidget(splitter);
    setFocusProxy(m_sources);

    connect(m_reports, &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);
    connect(m_sources, &SourceTabs::saveRequested, commands, &WorkshopCommands::saveFiles);
    connect(m_problems, &ProblemList::chosen, m_sources, &SourceTabs::goTo);
    connect(m_workshop, &Workshop::changed, this, &WorkshopPanel::follow);
    connect(m_workshop->files(), &PluginFiles::changed, this, &WorkshopPanel::follow);
    connect(m_workshop->files(), &PluginFiles::saved, m_checks, &CheckList::clear);
    connect(canvas->previewer(), &Previewer::outputChanged, this, &WorkshopPanel::showOutput);
    connect(commands, &WorkshopCommands::opened, m_checks, &CheckList::clear);
    connect(commands, &WorkshopCommands::settingsWanted, m_sources, &SourceTabs::showSettings);
    connect(commands, &WorkshopCommands::checkWanted, this, [this] {
        m_reports->setCurrentIndex(Checks);
        m_checks->start(m_workshop->files()->path());
    });
}

void WorkshopPanel::follow()
{
    using enum Workshop::State;
    const Workshop::State state = m_workshop->state();
    m_status->setText(state == Building                   ? tr("Building…")
                      : m_workshop->files()->isModified() ? tr("Ctrl+S saves and runs")
                      : state == Running                  ? tr("Running")
                      : state == Stale                    ? tr("Showing the last good version")
                      : state == Failed                   ? tr("Not running")
                                                          : QString());
    if (state == Closed)
        m_checks->clear();

    const QList<Diagnostic> diagnostics = m_workshop->diagnostics();
    m_problems->setDiagnostics(diagnostics);
    m_reports->setTabText(Problems,
                          diagnostics.isEmpty() ? tr("Problems") : tr("Problems (%1)").arg(diagnostics.size()));
    const bool hasErrors = state == Stale || state == Failed;
    if (!std::exchange(m_hadErrors, hasErrors) && hasErrors)
        m_reports->setCurrentIndex(Problems);
    m_passes->setStep(m_workshop->step());
    showOutput();
}

void WorkshopPanel::showOutput()
{
    if (m_workshop->state() == Workshop::State::Closed)
        return;
    constexpr int mostNumbers = 4096;
    const KernelOutput &output = m_canvas->previewer()->output();
    QString text;
    for (const Readback &readback : output.readbacks) {
        if (readback.step == m_workshop->step())
            text += readbackText(readback, mostNumbers) + u'\n';
    }
    text += output.printed;
    if (text != m_output->toPlainText())
        m_output->setPlainText(text);
    m_reports->setTabText(Output, text.isEmpty() ? tr("Output") : tr("Output •"));
}

} // namespace pixkiln
