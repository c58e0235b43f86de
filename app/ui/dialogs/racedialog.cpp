#include "ui/dialogs/racedialog.h"

#include "core/base/text.h"
#include "editor/preview/profiler.h"
#include "editor/workspace.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>

namespace pixkiln {

namespace {

QStringList cellsOf(const RaceEntry &entry, QSize size)
{
    if (!entry.measurement)
        return {RaceDialog::tr("%1: %2").arg(entry.device.name, entry.measurement.error().message)};
    const Measurement &made = *entry.measurement;
    const double megapixels = double(size.width()) * size.height() / 1e6;
    return {entry.device.name, millisecondsText(made.medianMs),
            millisecondsText(totalMs(made.timings, Timing::Category::Kernel)),
            QLocale().toString(megapixels / made.medianMs * 1e3, 'f', 0), millisecondsText(made.firstMs)};
}

} // namespace

RaceDialog::RaceDialog(Workspace *workspace, Profiler *profiler, QWidget *parent)
    : Dialog("race", tr("Race the devices"), parent)
{
    const QSize size = workspace->document()->geometry().size;
    QLabel *status = named(plainLabel(tr("Rendering the edit at %1 on each device…").arg(sizeText(size))),
                           "race.status", tr("State of the race"));
    status->setWordWrap(true);
    QTreeWidget *table = makeTable("race.results", tr("Results"),
                                   {tr("Device"), tr("Render"), tr("Kernels"), tr("MP/s"), tr("First render")});
    table->header()->setStretchLastSection(false);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    body()->addWidget(status);
    body()->addWidget(table, 1);
    addButtons(tr("Use the fastest"));
    acceptButton()->setEnabled(false);
    resize(680, 240);

    connect(this, &QDialog::finished, profiler, &Profiler::cancelRace);
    connect(profiler, &Profiler::raceFailed, this,
            [status](const Error &error) { status->setText(asSentence(error.message)); });
    connect(profiler, &Profiler::raced, this, [=, this](const QList<RaceEntry> &entries) {
        status->setText(
            tr("The edit at %1, fastest first. A first render also compiles and uploads.").arg(sizeText(size)));
        for (const RaceEntry &entry : entries) {
            auto *item = new QTreeWidgetItem(table, cellsOf(entry, size));
            item->setFirstColumnSpanned(!entry.measurement);
            item->setToolTip(0, plainToolTip(item->text(0)));
        }
        acceptButton()->setEnabled(entries.first().measurement.has_value());
        connect(this, &QDialog::accepted, workspace,
                [workspace, index = entries.first().device.index] { workspace->setDevice(QString::number(index)); });
    });
    profiler->race(workspace->document()->request());
}

} // namespace pixkiln
