#include "ui/panels/devicepanel.h"

#include "core/base/text.h"
#include "editor/preview/previewer.h"
#include "editor/preview/profiler.h"
#include "editor/workspace.h"
#include "ui/dialogs/textdialog.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QTreeWidget>

namespace pixkiln {

namespace {

using Panel = DevicePanel;

QString memoryText(qint64 bytes)
{
    return QLocale().formattedDataSize(bytes, 1);
}

QList<QStringList> stateOf(const DeviceInfo &device, const Profiler &profiler)
{
    const DeviceUse &use = profiler.use();
    const auto hits = [](qint64 found, qint64 made) { return Panel::tr("%1 hits, %2 misses").arg(found).arg(made); };
    const QString rate = Panel::tr("%1 GB/s").arg(QLocale().toString(profiler.copyRate() / 1e9, 'f', 1));
    return {
        {Panel::tr("Memory in use"), Panel::tr("%1 of %2").arg(memoryText(use.bytes), memoryText(device.memoryBytes))},
        {Panel::tr("Program cache"), hits(use.programsFound, use.programsCompiled)},
        {Panel::tr("Pass cache"), hits(use.passesFound, use.passesRun)},
        {Panel::tr("Copy rate"), profiler.copyRate() > 0 ? rate : QStringLiteral("…")},
        {Panel::tr("Confinement"),
         device.confinement.isEmpty() ? Panel::tr("Off") : Panel::tr("On: %1").arg(device.confinement.join(", "))},
    };
}

QList<QStringList> limitsOf(const DeviceInfo &device)
{
    return {
        {Panel::tr("Kind"),
         Panel::tr("%1, %2 units at %3 MHz").arg(device.type.toUpper()).arg(device.computeUnits).arg(device.clockMhz)},
        {Panel::tr("Host memory"), device.sharesHostMemory ? Panel::tr("Shared") : Panel::tr("Separate")},
        {Panel::tr("Largest buffer"), memoryText(device.allocationBytes)},
        {Panel::tr("Largest image"), device.imageSize.isEmpty() ? Panel::tr("No images") : sizeText(device.imageSize)},
        {Panel::tr("Local memory"), memoryText(device.localBytes)},
        {Panel::tr("Work-group"), QString::number(device.workGroupSize)},
        {Panel::tr("Vendor"), device.vendor},
        {Panel::tr("Platform"), device.platform},
        {Panel::tr("Version"), device.version},
        {Panel::tr("Driver"), device.driver},
        {Panel::tr("Image formats"), device.imageFormats.join(", ")},
        {Panel::tr("Extensions"), device.extensions.join(", ")},
    };
}

} // namespace

DevicePanel::DevicePanel(Workspace *workspace, Previewer *previewer, Profiler *profiler)
    : m_workspace(workspace), m_previewer(previewer), m_profiler(profiler),
      m_choice(named(new QComboBox, "device.choice", tr("Device"))),
      m_facts(makeTable("device.limits", tr("State and limits of the device"), {QString(), QString()}))
{
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_facts->setHeaderHidden(true);
    m_facts->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    QBoxLayout *layout = column(this, {}, 4);
    layout->addWidget(m_choice);
    layout->addWidget(m_facts);

    m_refresh.setSingleShot(true);
    m_refresh.setInterval(300);
    m_refresh.callOnTimeout(this, &DevicePanel::listFacts);
    connect(m_choice, &QComboBox::activated, this,
            [this] { m_workspace->setDevice(m_choice->currentData().toString()); });
    connect(m_facts, &QTreeWidget::itemActivated, this,
            [this](const QTreeWidgetItem *item) { showText(this, item->text(0), item->text(1).replace(", ", "\n")); });
    connect(previewer, &Previewer::devicesChanged, this, &DevicePanel::listDevices);
    connect(profiler, &Profiler::changed, this, [this] {
        if (isVisible() && !m_refresh.isActive())
            m_refresh.start();
    });
    listDevices();
}

void DevicePanel::setFactsShown(bool shown)
{
    m_facts->setVisible(shown);
}

void DevicePanel::showEvent(QShowEvent *)
{
    listFacts();
}

void DevicePanel::listDevices()
{
    const std::optional<DeviceInfo> &open = m_previewer->device();
    const QList<DeviceInfo> &devices = m_previewer->devices();
    const Result<DeviceInfo> best = chooseDevice(devices, {});
    m_choice->clear();
    m_choice->addItem(best ? tr("Best: %1").arg(best->name) : tr("No usable device"));
    for (const DeviceInfo &device : devices) {
        if (!device.rejection.isEmpty())
            continue;
        // Store the name, which stays valid when a driver is added. Use the index only if the name is ambiguous.
        const bool unique =
            std::ranges::count_if(devices, [&](const DeviceInfo &other) { return other.name.contains(device.name); })
            == 1;
        m_choice->addItem(tr("%1: %2").arg(device.index).arg(device.name),
                          unique ? device.name : QString::number(device.index));
        if (open && open->index == device.index && !m_workspace->device().isEmpty())
            m_choice->setCurrentIndex(m_choice->count() - 1);
    }
    listFacts();
}

void DevicePanel::listFacts()
{
    if (!isVisible())
        return;
    m_profiler->measureCopyRate();
    const std::optional<DeviceInfo> &open = m_previewer->device();
    QList<QStringList> rows = open ? stateOf(*open, *m_profiler) + limitsOf(*open) : QList<QStringList>();
    for (const DeviceInfo &device : m_previewer->devices()) {
        if (!device.rejection.isEmpty())
            rows.append({tr("Rejected"), tr("%1: %2").arg(device.name, device.rejection)});
        for (const QString &avoided : device.selfTest.value_or(SelfTestResult()).avoidedText())
            rows.append({tr("Avoids"), tr("%1: %2").arg(device.name, avoided)});
    }
    setRowCount(m_facts, int(rows.size()));
    for (int i = 0; i < rows.size(); ++i) {
        QTreeWidgetItem *item = m_facts->topLevelItem(i);
        item->setText(0, rows.at(i).first());
        item->setText(1, rows.at(i).last());
        item->setToolTip(1, plainToolTip(rows.at(i).last()));
    }
}

} // namespace pixkiln
