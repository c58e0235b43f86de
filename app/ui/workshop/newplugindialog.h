#pragma once

#include "core/base/result.h"
#include "ui/prompts/dialog.h"

class QLineEdit;
class QListWidget;

namespace pixkiln {

class Prompts;

/// Asks for the name, the kind and the place of a new plugin.
class NewPluginDialog : public Dialog
{
    Q_OBJECT

public:
    NewPluginDialog(Prompts *prompts, QWidget *parent);

    /// Writes the new plugin, and returns its folder.
    Result<QString> createPlugin() const;

private:
    QLineEdit *m_name;
    QListWidget *m_kinds;
    QLineEdit *m_folder;
};

} // namespace pixkiln
