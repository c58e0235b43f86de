#include "ui/panels/profilepanel.h"

#include "core/base/text.h"
#include "editor/preview/previewer.h"
#include "editor/workspace.h"
#include "platform/atomicfile.h"
#include "ui/dialogs/racedialog.h"
#include "ui/panels/devicepanel.h"
#include "ui/panels/messagebar.h"
#include "ui/panels/profilechart.h"
#include "ui/prompts/prompts.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QDir>
#include <QHeaderView>
#include <QLabel>
#include <QToolButton>
#include <QTreeWidget>

namespace pixkiln {

namespace {

enum Column { Work, Steps, Time, PixelRate, ByteRate, OfCopy, Group, ColumnCount };

QStringList cellsOf(const ProfileRow &row, const Recipe &recipe)
{
    using Panel = ProfilePanel;
    const Timing &timing = row.timing;
    const auto rate = [](double value, int decimals) {
        return value > 0 ? QLocale().toString(value, 'f', decimals) : QString();
    };
    const bool isKernel = timing.category == Timing::Category::Kernel;
    return {timing.category == Timing::Category::Compile ? Panel::tr("Compile %1").arg(timing.name) : timing.name,
            stepNumbers(timing, recipe).join(u'+'),
            millisecondsText(row.ms),
            rate(row.megapixelsPerSecond, 0),
            rate(row.gigabytesPerSecond, 1),
            row.shareOfCopyRate > 0 ? Panel::tr("%1%").arg(qRound(100 * row.shareOfCopyRate)) : QString(),
            !timing.group.isEmpty() ? sizeText(timing.group)
            : isKernel              ? Panel::tr("driver’s")
                                    : QString()};
}

} // namespace

ProfilePanel::ProfilePanel(Workspace *workspace, Previewer *previewer, MessageBar *messages)
    : m_workspace(workspace), m_messages(messages), m_profiler(previewer),
      m_device(new DevicePanel(workspace, previewer, &m_profiler)), m_timeline(new Timeline), m_frames(new FramePlot),
      m_table(makeTable("device.timings", tr("Times"),
                        {tr("Work"), tr("Steps"), tr("Time"), tr("MP/s"), tr("GB/s"), tr("Of copy"), tr("Group")}))
{
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_table->header()->setSectionResizeMode(Work, QHeaderView::Stretch);
    for (int number = Time; number < ColumnCount; ++number)
        m_table->headerItem()->setTextAlignment(number, Qt::AlignRight | Qt::AlignVCenter);
    m_table->headerItem()->setToolTip(Steps, tr("Steps joined by + were fused into one kernel."));
    m_table->headerItem()->setToolTip(OfCopy,
                                      tr("Bytes read and written, against the rate at which the device copies."));
    m_table->headerItem()->setToolTip(Group, tr("The size of a work-group."));

    QBoxLayout *charts = row(nullptr, {}, 10);
    charts->addWidget(m_timeline, 5);
    charts->addWidget(m_frames, 2);
    QBoxLayout *profile = column(nullptr, {}, 0);
    profile->addLayout(charts);
    profile->addWidget(m_table, 1);
    QLabel *route = named(quietLabel({}), "device.frameRoute", tr("How frames reach the screen"));
    route->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(previewer, &Previewer::upToDate, route, [=] { route->setText(previewer->frameRoute()); });
    profile->addWidget(route);
    QBoxLayout *layout = row(this, {10, 0, 10, 4}, 14);
    layout->addWidget(m_device, 1);
    layout->addLayout(profile, 2);

    const auto addTool = [this](const char *icon, const char *name, const QString &text, const QString &tip, auto run) {
        QToolButton *button = iconButton(icon, name, tip);
        button->setText(text);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        connect(button, &QToolButton::clicked, this, run);
        const auto follow = [this, button] { button->setEnabled(!m_workspace->document()->isEmpty()); };
        connect(m_workspace, &Workspace::opened, button, follow);
        follow();
        m_tools.append(button);
    };
    addTool("run", "device.race", tr("Race"), tr("Time this edit on every device"), [this] { race(); });
    addTool("export", "device.trace", tr("Trace"), tr("Export as a Chrome trace"), [this] {
        save(tr("Export the trace"), "trace.json", tr("Chrome traces (*.json)"),
             chromeTrace(m_profiler.earlier() + m_profiler.frame(), m_profiler.recipe()));
    });
    addTool("export", "device.csv", tr("CSV"), tr("Export the table as CSV"), [this] {
        save(tr("Export the table"), "profile.csv", tr("CSV tables (*.csv)"),
             profileCsv(profileRows(m_profiler.earlier() + m_profiler.frame(), m_profiler.copyRate()),
                        m_profiler.recipe()));
    });

    // Throttle the updates: nobody can read the table faster, and refreshing it would slow down a drag.
    m_refresh.setSingleShot(true);
    m_refresh.setInterval(150);
    m_refresh.callOnTimeout(this, &ProfilePanel::listTimings);
    connect(&m_profiler, &Profiler::changed, this, [this] {
        if (isVisible() && !m_refresh.isActive())
            m_refresh.start();
    });
}

void ProfilePanel::resizeEvent(QResizeEvent *)
{
    // In a narrow panel, such as beside the workshop on a small screen, give the timings the full width.
    const bool narrow = width() < 660;
    auto *box = static_cast<QBoxLayout *>(layout());
    box->setDirection(narrow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    box->setSpacing(narrow ? 6 : 14);
    box->setStretch(0, narrow ? 0 : 1);
    m_device->setFactsShown(!narrow);
}

void ProfilePanel::showEvent(QShowEvent *)
{
    listTimings();
}

void ProfilePanel::listTimings()
{
    m_timeline->setTimings(m_profiler.frame());
    m_frames->setTimes(m_profiler.frameTimes());
    const QList<ProfileRow> latest = profileRows(m_profiler.frame(), m_profiler.copyRate());
    const QList<ProfileRow> rows = latest + profileRows(m_profiler.earlier(), m_profiler.copyRate());
    setRowCount(m_table, int(rows.size()));
    for (int i = 0; i < rows.size(); ++i) {
        QStringList cells = cellsOf(rows.at(i), m_profiler.recipe());
        if (i >= latest.size())
            cells[Work] = tr("%1 (earlier)").arg(cells.at(Work));
        QTreeWidgetItem *item = m_table->topLevelItem(i);
        for (int number = 0; number < ColumnCount; ++number) {
            item->setText(number, cells.at(number));
            item->setTextAlignment(number, (number < Time ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
        }
        QPixmap swatch(8, 8);
        swatch.fill(timingColor(rows.at(i).timing, m_profiler.frame()));
        item->setData(Work, Qt::DecorationRole, swatch);
        item->setToolTip(Work, plainToolTip(cells.at(Work)));
    }
}

void ProfilePanel::race()
{
    (new RaceDialog(m_workspace, &m_profiler, window()))->open();
}

void ProfilePanel::save(const QString &title, const QString &name, const QString &filter, const QByteArray &bytes)
{
    const QString path = Prompts::of(*this).saveFile(this, title, QDir::home().filePath(name), filter);
    if (path.isEmpty())
        return;
    const Result<> saved = writeFileAtomically(path, bytes);
    m_messages->post(
        saved ? Message{Message::Level::Success, "profile", tr("Saved %1.").arg(QDir::toNativeSeparators(path))}
              : Message::from("profile", saved.error()));
}

} // namespace pixkiln
