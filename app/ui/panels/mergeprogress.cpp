#include "ui/panels/mergeprogress.h"

#include "core/base/text.h"
#include "editor/photomerger.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QToolButton>

namespace pixkiln {

QWidget *mergeProgress(PhotoMerger *merger)
{
    auto *widget = new QWidget;
    QProgressBar *bar = named(new QProgressBar, "status.mergeProgress", Text::tr("Progress of the merge"));
    bar->setRange(0, 1000);
    bar->setTextVisible(false);
    bar->setFixedSize(140, 6);
    QToolButton *cancel = iconButton("close", "status.cancelMerge", Text::tr("Cancel the merge"));
    cancel->setIconSize({14, 14});
    QBoxLayout *layout = row(widget, {}, 8);
    layout->addWidget(plainLabel(Text::tr("Merging")));
    layout->addWidget(bar);
    layout->addWidget(cancel);
    widget->hide();

    QObject::connect(merger, &PhotoMerger::busyChanged, widget, [=] { widget->setVisible(merger->isBusy()); });
    QObject::connect(merger, &PhotoMerger::progressed, bar,
                     [=](double fraction) { bar->setValue(qRound(fraction * bar->maximum())); });
    QObject::connect(cancel, &QToolButton::clicked, merger, &PhotoMerger::cancel);
    return widget;
}

} // namespace pixkiln
