#pragma once

#include <QScrollArea>

class QGridLayout;
class QLineEdit;

namespace pixkiln {

class PluginFiles;

/// The parts of a manifest that every author changes: what the plugin is called, who made it, and its parameters. Each
/// change is written into the manifest's text, and saved.
class ManifestForm : public QScrollArea
{
    Q_OBJECT

public:
    explicit ManifestForm(PluginFiles *files);

Q_SIGNALS:
    void saveRequested();

protected:
    void showEvent(QShowEvent *event) override;

private:
    void refresh();
    void build(const QJsonObject &manifest);
    void addParameter(QGridLayout *grid, int index, const QJsonObject &parameter);
    void addNumbers(QGridLayout *grid, int line, int index, const QString &id);
    void change(const std::function<QString(const QString &manifest)> &edit);
    QLineEdit *addField(const QString &name, const QString &label, std::function<QString(const QJsonObject &)> read,
                        std::function<QString(QString manifest, const QString &typed)> write);

    PluginFiles *m_files;
    std::optional<QStringList> m_shape; ///< The structure of the manifest that the fields were built for.
    QList<std::function<void(const QJsonObject &)>> m_fillers;
};

} // namespace pixkiln
