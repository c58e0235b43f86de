#include "ui/panels/devicepanel.h"

#include "editor/preview/previewer.h"
#include "editor/workspace.h"
#include "ui/panels/profilechart.h"
#include "ui/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QTreeWidget>

namespace pixkiln {

namespace {

QTreeWidget *makeTable(const QString &name, const QString &title, const QStringList &columns)
{
    auto *table = named(new QTreeWidget, name, title);
    table->setHeaderLabels(columns);
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->setFrameShape(QFrame::NoFrame);
    table->setSelectionMode(QTreeWidget::NoSelection);
    table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table->setMinimumSize(140, 44);
    table->viewport()->setBackgroundRole(QPalette::Window);
    return table;
}

QString memoryText(qint64 bytes)
{
    return QLocale().formattedDataSize(bytes, 1);
}

QList<QStringList> limitsOf(const DeviceInfo &device)
{
    using Panel = DevicePanel;
    return {
        {Panel::tr("Kind"),
         Panel::tr("%1, %2 units at %3 MHz").arg(device.type.toUpper()).arg(device.computeUnits).arg(device.clockMhz)},
        {Panel::tr("Memory"), device.sharesHostMemory ? Panel::tr("%1, shared").arg(memoryText(device.memoryBytes))
                                                      : memoryText(device.memoryBytes)},
        {Panel::tr("Largest buffer"), memoryText(device.allocationBytes)},
        {Panel::tr("Largest image"), device.imageSize.isEmpty() ? Panel::tr("No images") : sizeText(device.imageSize)},
        {Panel::tr("Local memory"), memoryText(device.localBytes)},
        {Panel::tr("Work-group"), QString::number(device.workGroupSize)},
        {Panel::tr("Vendor"), device.vendor},
        {Panel::tr("Platform"), device.platform},
        {Panel::tr("Version"), device.version},
        {Panel::tr("Driver"), device.driver},
        {Panel::tr("Extensions"), device.extensions.join(u' ')},
    };
}

} // namespace

DevicePanel::DevicePanel(Workspace *workspace, Previewer *previewer, QWidget *parent)
    : QWidget(parent), m_workspace(workspace), m_previewer(previewer),
      m_choice(named(new QComboBox, "device.choice", tr("Device"))),
      m_limits(makeTable("device.limits", tr("Limits of the device"), {QString(), QString()})),
      m_chart(new ProfileChart),
      m_table(makeTable("device.timings", tr("Times"), {tr("Kind"), tr("Work"), tr("Time"), tr("MP/s")}))
{
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_limits->setHeaderHidden(true);
    m_limits->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setDefaultSectionSize(fontMetrics().horizontalAdvance(u'0') * 10);
    m_table->header()->resizeSection(0, fontMetrics().horizontalAdvance(u'0') * 13);
    m_table->header()->setSectionResizeMode(1, QHeaderView::Stretch);
    for (const int number : {2, 3})
        m_table->headerItem()->setTextAlignment(number, Qt::AlignRight | Qt::AlignVCenter);

    QBoxLayout *device = column(nullptr, {}, 4);
    device->addWidget(m_choice);
    device->addWidget(m_limits);
    QBoxLayout *profile = column(nullptr, {}, 2);
    profile->addWidget(m_chart);
    profile->addWidget(m_table);
    QBoxLayout *layout = row(this, {10, 0, 10, 4}, 16);
    layout->addLayout(device, 5);
    layout->addLayout(profile, 9);

    // Faster than this nobody can read the table, and a drag has better uses for the time.
    m_refresh.setSingleShot(true);
    m_refresh.setInterval(150);
    m_refresh.callOnTimeout(this, &DevicePanel::listTimings);
    connect(m_choice, &QComboBox::activated, this,
            [this] { m_workspace->setDevice(m_choice->currentData().toString()); });
    connect(workspace, &Workspace::deviceChanged, this, [this] { m_timings.clear(); });
    connect(previewer, &Previewer::devicesChanged, this, &DevicePanel::listDevices);
    connect(previewer, &Previewer::timed, this, &DevicePanel::noteFrame);
    listDevices();
}

void DevicePanel::listDevices()
{
    const std::optional<DeviceInfo> &open = m_previewer->device();
    const QList<DeviceInfo> &devices = m_previewer->devices();
    const Result<DeviceInfo> best = chooseDevice(devices, {});
    m_choice->clear();
    m_choice->addItem(best ? tr("Best: %1").arg(best->name) : tr("No usable device"));
    QList<QStringList> rows;
    for (const DeviceInfo &device : devices) {
        if (!device.rejection.isEmpty()) {
            rows.append({tr("Rejected"), tr("%1: %2").arg(device.name, device.rejection)});
            continue;
        }
        // A name still means the same device after a driver is added; only twins need their index.
        const bool unique =
            std::ranges::count_if(devices, [&](const DeviceInfo &other) { return other.name.contains(device.name); })
            == 1;
        m_choice->addItem(tr("%1: %2").arg(device.index).arg(device.name),
                          unique ? device.name : QString::number(device.index));
        if (open && open->index == device.index && !m_workspace->device().isEmpty())
            m_choice->setCurrentIndex(m_choice->count() - 1);
    }

    m_limits->clear();
    for (const QStringList &texts : open ? limitsOf(*open) + rows : rows) {
        auto *item = new QTreeWidgetItem(m_limits, texts);
        item->setToolTip(1, plainToolTip(texts.last()));
    }
}

void DevicePanel::noteFrame(const Timings &timings)
{
    const Timings frame = summarized(timings);
    m_timings.removeIf([&](const Timing &earlier) {
        const bool lasts =
            earlier.category == Timing::Category::Compile || earlier.category == Timing::Category::Upload;
        return !lasts
               || std::ranges::any_of(frame, [&](const Timing &now) { return now.category == earlier.category; });
    });
    m_earlier = m_timings.size();
    m_timings += frame;
    if (isVisible() && !m_refresh.isActive())
        m_refresh.start();
}

void DevicePanel::showEvent(QShowEvent *)
{
    listTimings();
}

void DevicePanel::listTimings()
{
    const qsizetype earlier = std::min(m_earlier, m_timings.size());
    const Timings frame = m_timings.mid(earlier);
    m_chart->setTimings(frame);

    // Rows are reused, which keeps the scroll position.
    const Timings listed = frame + m_timings.first(earlier);
    while (m_table->topLevelItemCount() > listed.size())
        delete m_table->topLevelItem(int(listed.size()));
    for (int i = 0; i < listed.size(); ++i) {
        const Timing &timing = listed.at(i);
        const double ms = double(timing.durationNs) / 1e6;
        QTreeWidgetItem *item =
            i < m_table->topLevelItemCount() ? m_table->topLevelItem(i) : new QTreeWidgetItem(m_table);
        item->setText(0, categoryLabel(timing.category));
        item->setText(1, i < frame.size() ? timing.name : tr("%1 (earlier)").arg(timing.name));
        item->setText(2, millisecondsText(ms));
        // Memory that is shared is not moved, and has no rate.
        item->setText(3, timing.pixels > 0 && ms >= 0.01 ? QLocale().toString(double(timing.pixels) / ms / 1e3, 'f', 0)
                                                         : QString());
        QPixmap swatch(8, 8);
        swatch.fill(categoryColor(timing.category));
        item->setData(0, Qt::DecorationRole, swatch);
        for (const int number : {2, 3})
            item->setTextAlignment(number, Qt::AlignRight | Qt::AlignVCenter);
    }
}

} // namespace pixkiln
