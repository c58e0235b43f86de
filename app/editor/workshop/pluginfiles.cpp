#include "editor/workshop/pluginfiles.h"

#include "catalog/barekernel.h"
#include "catalog/catalog.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "platform/atomicfile.h"
#include "platform/files.h"

#include <QFileInfo>

namespace pixkiln {

namespace {

Result<QMap<QString, QString>> readTexts(const QString &path)
{
    const QFileInfo place(path);
    if (place.isDir())
        return readPluginTexts(path);
    if (const Result<BareKernel> kernel = readBareKernel(path))
        return kernel->files;
    PK_TRY(bytes, readSmallFile(path, limits::pluginFileBytes));
    return QMap<QString, QString>{{place.fileName(), decodeText(bytes)}};
}

} // namespace

PluginFiles::PluginFiles(QObject *parent) : QObject(parent)
{
    connect(&m_watch, &FileWatch::changed, this, &PluginFiles::reread);
}

Result<> PluginFiles::open(const QString &path)
{
    PK_TRY(texts, path.isEmpty() ? Texts() : readTexts(path));
    m_path = path;
    m_isBare = QFileInfo(path).isFile();
    m_saved = texts;
    m_edited.clear();
    watch();
    Q_EMIT changed();
    return {};
}

QStringList PluginFiles::names() const
{
    QStringList all = m_saved.keys() + m_edited.keys();
    all.removeDuplicates();
    std::ranges::sort(all, {},
                      [](const QString &name) { return std::tuple(name == manifest, name.endsWith(".h"), name); });
    return all;
}

void PluginFiles::setText(const QString &name, const QString &text)
{
    if (text == this->text(name))
        return;
    if (text == m_saved.value(name))
        m_edited.remove(name);
    else
        m_edited.insert(name, text);
    Q_EMIT changed();
}

Result<> PluginFiles::save()
{
    Q_EMIT aboutToSave();
    if (m_edited.isEmpty())
        return {};
    Result<> written;
    for (const QString &name : m_edited.keys()) {
        if (written = writeFileAtomically(pathOf(name), m_edited.value(name).toUtf8()); !written)
            break;
        m_saved.insert(name, m_edited.take(name));
    }
    m_saved = readTexts(m_path).value_or(m_saved);
    watch();
    Q_EMIT changed();
    Q_EMIT saved();
    return written;
}

QString PluginFiles::pathOf(const QString &name) const
{
    if (m_isBare && name == bareKernelName(m_path))
        return m_path;
    return (m_isBare ? QFileInfo(m_path).path() : m_path) + u'/' + name;
}

void PluginFiles::reread()
{
    // A missing file is most likely being replaced, so ignore it. If it was really deleted, the editor still has its
    // text.
    const Result<Texts> texts = m_path.isEmpty() ? Texts() : readTexts(m_path);
    if (!texts || *texts == m_saved)
        return;
    const Texts earlier = std::exchange(m_saved, *texts);
    m_edited.removeIf([&](Texts::iterator edited) { return edited.value() == m_saved.value(edited.key()); });
    watch();
    Q_EMIT changed();
    for (const QString &name : m_edited.keys()) {
        if (earlier.value(name) != m_saved.value(name))
            Q_EMIT conflicted(name);
    }
    Q_EMIT saved();
}

void PluginFiles::watch()
{
    QStringList paths;
    for (const QString &name : m_saved.keys())
        paths.append(pathOf(name));
    m_watch.setPaths(paths);
}

} // namespace pixkiln
