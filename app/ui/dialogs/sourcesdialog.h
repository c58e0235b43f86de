#pragma once

#include "bundles/pluginsources.h"
#include "editor/base/taskqueue.h"
#include "ui/prompts/dialog.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QTreeWidget;

namespace pixkiln {

/// Shows what the user's sources offer, and installs, updates and restores plugins from them.
class SourcesDialog : public Dialog
{
    Q_OBJECT

public:
    explicit SourcesDialog(QWidget *parent);
    ~SourcesDialog() override;

private:
    const Offer *current() const;
    void fetch();
    void list();
    void describe();
    void install();
    /// Returns whether it went well.
    bool report(const Result<> &result);

    QList<Offer> m_offers;
    QList<InstalledPlugin> m_installed;
    QComboBox *m_sources;
    QLineEdit *m_search;
    QTreeWidget *m_table;
    QLabel *m_preview, *m_details, *m_status;
    QPushButton *m_remove, *m_install, *m_restore;
    TaskQueue m_fetching, m_previewing, m_installing;
};

} // namespace pixkiln
