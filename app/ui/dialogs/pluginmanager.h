#pragma once

#include "editor/plugins/plugins.h"
#include "ui/prompts/dialog.h"

class QCheckBox;
class QLabel;
class QTreeWidget;

namespace pixkiln {

class Prompts;

/// Lists the plugins with their authors, licenses and load errors, and enables, updates and removes them.
class PluginManager : public Dialog
{
    Q_OBJECT

public:
    PluginManager(Plugins *plugins, Prompts *prompts, QWidget *parent);

Q_SIGNALS:
    /// Installing a bundle of an installed plugin updates that plugin.
    void installRequested();
    void editRequested(const pixkiln::PluginEntry &plugin);

private:
    std::optional<PluginEntry> current() const;
    void list();
    void describe();
    void remove(const PluginEntry &plugin);
    void report(const Result<> &result);

    Plugins *m_plugins;
    Prompts *m_prompts;
    QList<PluginEntry> m_entries;
    QTreeWidget *m_table;
    QLabel *m_details;
    QCheckBox *m_builtIn;
    QPushButton *m_enable, *m_update, *m_remove, *m_edit;
};

} // namespace pixkiln
