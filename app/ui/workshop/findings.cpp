#include "ui/workshop/findings.h"

#include "ui/dialogs/textdialog.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPushButton>

namespace pixkiln {

namespace {

QListWidget *makeList(const QString &name, const QString &title)
{
    auto *list = named(new QListWidget, name, title);
    list->setFrameShape(QFrame::NoFrame);
    list->setIconSize({16, 16});
    list->setWordWrap(true);
    list->setResizeMode(QListView::Adjust);
    list->setTextElideMode(Qt::ElideNone);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setVerticalScrollMode(QListView::ScrollPerPixel);
    list->setMinimumHeight(30);
    list->viewport()->setBackgroundRole(QPalette::Window);
    return list;
}

QIcon problemIcon(bool isError, const QPalette &palette)
{
    return isError ? lineIcon("error", errorColor(palette)) : lineIcon("warning", warningColor(palette));
}

QString meaningOfPassing(const QString &check)
{
    return QHash<QString, QString>{
        {"schema", CheckList::tr("the manifest is valid")},
        {"build", CheckList::tr("it compiles")},
        {"extremes", CheckList::tr("each setting works at its limits")},
        {"sizes", CheckList::tr("tiny and odd sizes work")},
        {"transparency", CheckList::tr("transparent pictures work")},
        {"tiles", CheckList::tr("tiles equal the whole")},
        {"repeatability", CheckList::tr("two runs agree")},
        {"preview", CheckList::tr("the preview equals the export")},
        {"agreement", CheckList::tr("the devices agree")},
        {"memory", CheckList::tr("no access out of bounds, and no race")},
    }
        .value(check);
}

} // namespace

ProblemList::ProblemList()
    : m_list(makeList("workshop.problems", tr("Problems"))), m_empty(quietLabel(tr("No errors, and no warnings."))),
      m_log(named(new QPushButton(tr("Raw log…")), "workshop.log", tr("The compiler’s raw log")))
{
    m_empty->setMargin(4);
    QBoxLayout *layout = row(this, {6, 4, 8, 4}, 6);
    layout->addWidget(m_empty, 0, Qt::AlignTop);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_log, 0, Qt::AlignTop);
    m_log->hide();

    const auto choose = [this](const QModelIndex &index) { Q_EMIT chosen(m_diagnostics.at(index.row())); };
    connect(m_list, &QListWidget::clicked, this, choose);
    connect(m_list, &QListWidget::activated, this, choose);
    connect(m_log, &QPushButton::clicked, this,
            [this] { showText(this, tr("Raw log"), m_diagnostics.value(0).details); });
}

void ProblemList::setDiagnostics(const QList<Diagnostic> &diagnostics)
{
    if (std::exchange(m_diagnostics, diagnostics) == diagnostics)
        return;
    m_list->clear();
    for (const Diagnostic &one : diagnostics) {
        const QString text = one.file.isEmpty() ? asSentence(one.text)
                                                : tr("%1:%2: %3").arg(one.file, QString::number(one.line), one.text);
        new QListWidgetItem(problemIcon(one.isError, palette()), text, m_list);
    }
    m_empty->setVisible(diagnostics.isEmpty());
    m_log->setVisible(!diagnostics.value(0).details.isEmpty());
}

CheckList::CheckList()
    : m_list(makeList("workshop.checks", tr("Results of the check"))),
      m_summary(named(plainLabel(), "workshop.verdict", tr("Verdict"))),
      m_details(named(new QPushButton(tr("Details…")), "workshop.checkDetails", tr("Details of the failures"))),
      m_cancel(named(new QPushButton(tr("Cancel")), "workshop.cancelCheck", tr("Cancel the check")))
{
    m_summary->setWordWrap(true);
    QBoxLayout *head = row(nullptr, {4, 4, 0, 0}, 6);
    head->addWidget(m_summary, 1);
    head->addWidget(m_details);
    head->addWidget(m_cancel);
    QBoxLayout *layout = column(this, {6, 4, 8, 4}, 4);
    layout->addLayout(head);
    layout->addWidget(m_list, 1);

    connect(&m_run, &CheckRun::resultArrived, this, &CheckList::add);
    connect(&m_run, &CheckRun::finished, this, &CheckList::finish);
    connect(&m_run, &CheckRun::failed, this,
            [this](const Error &error) { setSummary(tr("Failed: %1").arg(error.message)); });
    connect(m_details, &QPushButton::clicked, this, [this] { showText(this, tr("Details"), m_logs.join("\n\n")); });
    connect(m_cancel, &QPushButton::clicked, this, [this] {
        m_run.cancel();
        setSummary(tr("The check was canceled."));
    });
    clear();
}

void CheckList::start(const QString &path)
{
    clear();
    m_run.start(path);
    setSummary(tr("Checking…"));
}

void CheckList::clear()
{
    m_run.cancel();
    m_list->clear();
    m_logs.clear();
    m_device.clear();
    setSummary(tr("Check tries the plugin on every device, with extreme settings, odd sizes, transparency and tiles."));
}

void CheckList::add(const CheckResult &result)
{
    using enum CheckResult::Verdict;
    if (!result.device.isEmpty() && std::exchange(m_device, result.device) != result.device)
        setSummary(tr("Checking on %1…").arg(result.device));
    const QString note = result.note.isEmpty() ? meaningOfPassing(result.check) : result.note;
    QString text = note.isEmpty() ? result.check : tr("%1: %2").arg(result.check, note);
    if (result.verdict == Failed && !result.device.isEmpty())
        text = tr("%1 (on %2)").arg(text, result.device);
    auto *item =
        new QListWidgetItem(result.verdict == Passed   ? lineIcon("success", successColor(palette()))
                            : result.verdict == Failed ? problemIcon(true, palette())
                                                       : lineIcon("notice", palette().placeholderText().color()),
                            text);
    item->setToolTip(result.device.isEmpty() ? QString() : plainToolTip(result.device));
    item->setData(Qt::AccessibleDescriptionRole,
                  QStringList{tr("Passed"), tr("Failed"), tr("Skipped")}.at(int(result.verdict)));
    // Failures go to the top, where they are seen.
    m_list->insertItem(result.verdict == Failed ? 0 : m_list->count(), item);
    if (result.verdict == Failed && !result.details.isEmpty())
        m_logs.append(text + u'\n' + result.details);
}

void CheckList::finish(const CheckReport &report)
{
    const auto count = [&](CheckResult::Verdict verdict) {
        return int(std::ranges::count(report.results, verdict, &CheckResult::verdict));
    };
    const int failed = count(CheckResult::Verdict::Failed), run = failed + count(CheckResult::Verdict::Passed);
    for (const Mistake &mistake : report.mistakes)
        m_list->insertItem(failed, new QListWidgetItem(problemIcon(false, palette()), mistake.message()));
    m_list->scrollToTop();
    setSummary(failed == 0 ? tr("Passed all %1 checks that could run.").arg(run)
                           : tr("Failed %1 of %2 checks.").arg(failed).arg(run));
}

void CheckList::setSummary(const QString &text)
{
    m_summary->setText(text);
    m_cancel->setVisible(m_run.isBusy());
    m_details->setVisible(!m_logs.isEmpty());
}

} // namespace pixkiln
