#include "ui/dialogs/about.h"

#include "about/dependencies.h"
#include "core/base/text.h"
#include "editor/preview/previewer.h"
#include "editor/workspace.h"
#include "ui/dialogs/textdialog.h"
#include "ui/prompts/dialog.h"
#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QHeaderView>
#include <QPushButton>
#include <QThread>
#include <QTreeWidget>

namespace pixkiln {

namespace {

// The report is for the developer who fixes the bug, so it is not translated.

QStringList deviceLines(const Previewer &previewer)
{
    QStringList lines;
    for (const DeviceInfo &device : previewer.devices()) {
        lines << QString("%1: %2").arg(device.index).arg(device.name);
        if (!device.type.isEmpty())
            lines << QString("   %1, %2, driver %3, %4 MB")
                         .arg(device.platform, device.version, device.driver,
                              QString::number(device.memoryBytes >> 20));
        for (const QString &avoided : device.selfTest.value_or(SelfTestResult()).avoidedText())
            lines << "   avoids " + avoided;
        if (!device.rejection.isEmpty())
            lines << "   rejected: " + device.rejection;
        if (const auto &used = previewer.device(); used && used->index == device.index)
            lines << "   in use; confined from: "
                         + (used->confinement.isEmpty() ? "nothing" : used->confinement.join(", "));
    }
    return lines;
}

QStringList pluginLines(const Plugins &plugins)
{
    QStringList lines;
    for (const FilterPtr &filter : plugins.sorted())
        if (!filter->builtIn)
            lines << QFileInfo(filter->id).fileName() + ' ' + filter->version;
    if (!plugins.problems().isEmpty())
        lines << QString("not loaded: %1").arg(plugins.problems().size());
    return lines;
}

QStringList editLines(const Document &document)
{
    if (document.isEmpty())
        return {};
    const Image &source = document.source();
    QStringList lines{
        QString("%1 x %2, %3 bits").arg(source.width()).arg(source.height()).arg(bytesPerPixel(source.depth()) * 2)};
    // A step may name its plugin by a path, so print only the file name, for privacy.
    for (const Step *step : allSteps(document.recipe())) {
        lines << QString(2 * (pathTo(document.recipe(), step->id).size() - 1), ' ')
                     + (step->isGroup() ? "group" : QFileInfo(step->filter).fileName() + ' ' + step->version)
                     + (step->enabled ? "" : ", off");
    }
    return lines;
}

QString section(const QString &title, const QStringList &lines)
{
    return '\n' + title + "\n  " + (lines.isEmpty() ? "none" : lines.join("\n  ")) + '\n';
}

} // namespace

void showAbout(QWidget *parent)
{
    auto *dialog = new Dialog("about", Text::tr("About Pixkiln"), parent);
    auto *logo = new QLabel;
    logo->setPixmap(lineIcon("pixkiln").pixmap(QSize(64, 64), parent->devicePixelRatioF()));
    QLabel *title =
        named(plainLabel(Text::tr("Pixkiln %1").arg(PIXKILN_VERSION)), "about.version", Text::tr("Version"));
    title->setFont(scaledFont(title->font(), 1.5));
    for (QLabel *label : {logo, title, plainLabel(Text::tr("A photo editor whose every filter is an OpenCL plugin.")),
                          quietLabel(Text::tr("Free software under the MIT license. It uses these libraries:"))})
        dialog->body()->addWidget(label, 0, Qt::AlignHCenter);

    auto *table = named(new QTreeWidget, "about.libraries", Text::tr("Libraries"));
    table->setHeaderLabels({Text::tr("Library"), Text::tr("Version"), Text::tr("License")});
    table->setRootIsDecorated(false);
    table->setSelectionMode(QTreeWidget::NoSelection);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    for (const Dependency &library : dependencies())
        new QTreeWidgetItem(table, {library.name, library.version, library.license});
    dialog->body()->addWidget(table, 1);
    dialog->addButtons();
    dialog->cancelButton()->setFocus();
    dialog->resize(500, 600);
    dialog->show();
}

void copyDiagnostics(QWidget *parent, Workspace &workspace, const Previewer &previewer)
{
    const QStringList system{
        QString("%1, %2 %3").arg(QSysInfo::prettyProductName(), QSysInfo::kernelType(), QSysInfo::kernelVersion()),
        QString("%1, %2 threads").arg(QSysInfo::currentCpuArchitecture()).arg(QThread::idealThreadCount()),
        QString("display %1, scale %2").arg(QGuiApplication::platformName()).arg(parent->devicePixelRatioF())};
    QStringList versions;
    for (const Dependency &library : dependencies())
        versions << library.name + ' ' + library.version;
    const QString report =
        "Pixkiln " PIXKILN_VERSION "\n" + section("System", system) + section("Devices", deviceLines(previewer))
        + section("Added plugins", pluginLines(*workspace.plugins()))
        + section("Picture and steps", editLines(*workspace.document())) + section("Libraries", versions);
    QGuiApplication::clipboard()->setText(report);
    showText(parent, Text::tr("Diagnostics, copied to the clipboard"), report);
}

} // namespace pixkiln
