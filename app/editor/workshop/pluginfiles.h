#pragma once

#include "core/base/result.h"
#include "editor/base/filewatch.h"

#include <QMap>

namespace pixkiln {

/// The text files of one plugin or bare kernel: as they are on disk, and as they are being edited.
class PluginFiles : public QObject
{
    Q_OBJECT

public:
    static constexpr QLatin1String manifest{"plugin.json"};

    explicit PluginFiles(QObject *parent = nullptr);

    /// Opens a plugin's folder or a bare kernel, even one that fails to load. An empty path closes the open one.
    Result<> open(const QString &path);
    const QString &path() const { return m_path; }
    /// A bare kernel's manifest is a guess, and cannot be edited.
    bool isBare() const { return m_isBare; }

    /// The sources, then the manifest.
    QStringList names() const;
    QString text(const QString &name) const { return m_edited.value(name, m_saved.value(name)); }
    void setText(const QString &name, const QString &text);
    bool isModified(const QString &name) const { return m_edited.contains(name); }
    bool isModified() const { return !m_edited.isEmpty(); }
    /// Drops what was typed in a file since it was saved.
    void revert(const QString &name) { setText(name, m_saved.value(name)); }
    Result<> save();

Q_SIGNALS:
    /// The last chance to call setText() with text that is still being typed.
    void aboutToSave();
    /// names(), or some text() or isModified(), changed.
    void changed();
    /// What is on disk changed, through save() or another program.
    void saved();
    /// Another program changed a file that is being edited. The edited text stays.
    void conflicted(const QString &name);

private:
    using Texts = QMap<QString, QString>;

    QString pathOf(const QString &name) const;
    void reread();
    void watch();

    QString m_path;
    bool m_isBare = false;
    Texts m_saved, m_edited;
    FileWatch m_watch;
};

} // namespace pixkiln
