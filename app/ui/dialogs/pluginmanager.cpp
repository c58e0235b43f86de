#include "ui/dialogs/pluginmanager.h"

#include "ui/dialogs/sourcesdialog.h"
#include "ui/prompts/prompts.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDir>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>

namespace pixkiln {

using Origin = PluginEntry::Origin;

PluginManager::PluginManager(Plugins *plugins, Prompts *prompts, QWidget *parent)
    : Dialog("plugins", tr("Plugins"), parent), m_plugins(plugins), m_prompts(prompts),
      m_table(makeTable("plugins.list", tr("Plugins"),
                        {tr("Name"), tr("Version"), tr("Author"), tr("License"), tr("State")})),
      m_details(named(plainLabel(), "plugins.details", tr("About the plugin"))),
      m_builtIn(
          named(new QCheckBox(tr("Show the built-in filters")), "plugins.builtIn", tr("Show the built-in filters")))
{
    m_table->setSelectionMode(QTreeWidget::SingleSelection);
    m_table->setFrameShape(QFrame::StyledPanel);
    m_table->viewport()->setBackgroundRole(QPalette::Base);
    for (const auto &[section, width] : {std::pair(0, 200), {1, 70}, {2, 150}, {3, 100}})
        m_table->header()->resizeSection(section, width);
    m_details->setWordWrap(true);
    m_details->setAlignment(Qt::AlignTop);
    m_details->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_details->setFixedHeight(4 * fontMetrics().lineSpacing());
    m_details->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    QBoxLayout *buttons = row(nullptr, {}, 6);
    const auto addButton = [&](const char *name, const QString &text,
                               const std::function<void(const PluginEntry &)> &run) {
        auto *button = named(new QPushButton(text), QStringLiteral("plugins.") + name, text);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, [this, run] { run(current().value_or(PluginEntry())); });
        buttons->addWidget(button);
        return button;
    };
    addButton("install", tr("Install…"), [this](auto &) { Q_EMIT installRequested(); });
    addButton("get", tr("Get plugins…"), [this](auto &) { (new SourcesDialog(this))->open(); });
    buttons->addStretch();
    m_edit = addButton("edit", tr("Open in the workshop"), [this](const PluginEntry &plugin) {
        Q_EMIT editRequested(plugin);
        close();
    });
    m_update = addButton("update", tr("Update…"), [this](const PluginEntry &plugin) {
        if (const Result<InstalledPlugin> found = InstalledPlugins().find(plugin.id); found && !found->source.isEmpty())
            (new SourcesDialog(this))->open();
        else
            Q_EMIT installRequested();
    });
    m_enable = addButton("enable", tr("Disable"), [this](const PluginEntry &plugin) {
        report(m_plugins->setEnabled(plugin.id, !plugin.enabled));
    });
    m_remove = addButton("remove", tr("Remove"), [this](const PluginEntry &plugin) { remove(plugin); });

    body()->addLayout(buttons);
    body()->addWidget(m_table, 1);
    body()->addWidget(m_details);
    addButtons({}, m_builtIn);
    resize(820, 500);

    connect(plugins, &Plugins::changed, this, &PluginManager::list);
    connect(m_builtIn, &QCheckBox::toggled, this, &PluginManager::list);
    connect(m_table, &QTreeWidget::currentItemChanged, this, &PluginManager::describe);
    list();
    m_table->setFocus();
}

std::optional<PluginEntry> PluginManager::current() const
{
    const int index = m_table->currentIndex().row();
    return index >= 0 && index < m_entries.size() ? std::optional(m_entries.at(index)) : std::nullopt;
}

void PluginManager::list()
{
    const QString selected = current().value_or(PluginEntry()).path;
    m_table->clear();
    m_entries = m_plugins->entries();
    m_entries.removeIf(
        [this](const PluginEntry &plugin) { return plugin.origin == Origin::BuiltIn && !m_builtIn->isChecked(); });
    const QStringList origins{tr("Working copy"), tr("Installed"), tr("From a folder"), tr("Built in")};
    for (const PluginEntry &plugin : std::as_const(m_entries)) {
        auto *item = new QTreeWidgetItem(m_table);
        item->setSizeHint(0, {0, 26});
        if (plugin.filter) {
            const Filter &filter = **plugin.filter;
            const QStringList cells{filter.name, filter.version, filter.author, filter.license,
                                    plugin.enabled ? origins.at(int(plugin.origin)) : tr("Disabled")};
            for (int i = 0; i < cells.size(); ++i) {
                item->setText(i, cells.at(i).simplified());
                if (!plugin.enabled)
                    item->setForeground(i, palette().placeholderText());
            }
        } else {
            item->setText(0, plugin.id);
            item->setText(4, plugin.filter.error().message);
            item->setIcon(4, lineIcon("error", errorColor(palette())));
        }
        if (plugin.path == selected || !m_table->currentItem())
            m_table->setCurrentItem(item);
    }
    describe();
}

void PluginManager::describe()
{
    const std::optional<PluginEntry> plugin = current();
    const Origin origin = plugin ? plugin->origin : Origin::BuiltIn;
    m_edit->setEnabled(plugin.has_value());
    m_edit->setText(plugin && plugin->filter && (origin == Origin::BuiltIn || origin == Origin::Installed)
                        ? tr("Copy to the workshop")
                        : tr("Open in the workshop"));
    m_update->setEnabled(origin == Origin::Installed);
    m_enable->setEnabled(origin == Origin::Installed);
    m_enable->setText(!plugin || plugin->enabled ? tr("Disable") : tr("Enable"));
    m_remove->setEnabled(origin == Origin::Installed || origin == Origin::Linked);
    for (QPushButton *button : {m_edit, m_enable})
        button->setAccessibleName(button->text());
    if (!plugin)
        return m_details->setText(tr("No plugins are installed. Click Install, or drop a .pkf file on the window."));
    const QString what = plugin->filter ? (*plugin->filter)->description : plugin->filter.error().message;
    const QString where = QDir::toNativeSeparators(plugin->path);
    m_details->setText(QStringList{what, plugin->id == plugin->path ? where : tr("%1, in %2").arg(plugin->id, where)}
                           .join(u'\n')
                           .trimmed());
}

void PluginManager::remove(const PluginEntry &plugin)
{
    const bool linked = plugin.origin == Origin::Linked;
    const QString steps = tr("Steps that use it keep their settings, and do nothing until it is back.");
    if (!m_prompts->confirm(this, tr("Remove “%1”?").arg(plugin.filter ? (*plugin.filter)->name : plugin.id),
                            (linked ? tr("Its files stay where they are.") : tr("Its files will be deleted.")) + u' '
                                + steps,
                            tr("Remove")))
        return;
    if (linked)
        m_plugins->unlink(plugin.path);
    else
        report(m_plugins->remove(plugin.id));
}

void PluginManager::report(const Result<> &result)
{
    if (!result)
        m_details->setText(asSentence(result.error().message));
}

} // namespace pixkiln
