#include "catalog/catalog.h"

#include "catalog/barekernel.h"
#include "catalog/shaderplugins.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/plugin/manifest.h"
#include "core/recipe/steptext.h"
#include "platform/files.h"

#include <QDir>
#include <QDirIterator>
#include <QStandardPaths>

#include <algorithm>

namespace pixkiln {

namespace {

Error ofPlugin(Error error)
{
    if (error.kind == Error::Kind::Invalid)
        error.kind = Error::Kind::Damaged;
    return error;
}

} // namespace

Result<QString> ownFile(const QString &folder, const QString &name)
{
    const QString root = QDir(folder).canonicalPath() + '/', path = QFileInfo(root + name).canonicalFilePath();
    if (!path.startsWith(root))
        return fail(Error::Kind::File, Text::tr("%1: it needs the file \"%2\" in its folder").arg(folder, name));
    return path;
}

Result<FilterPtr> loadFromTexts(const QString &folder, const QMap<QString, QString> &files)
{
    PK_TRY(compiled, compilePlugin(QDir(folder).dirName(), files));
    Filter filter = *compiled;
    for (Parameter &parameter : filter.parameters) {
        if (parameter.isFile() && !parameter.defaultValue.toString().isEmpty()) {
            PK_TRY(path, ownFile(folder, parameter.defaultValue.toString()));
            parameter.defaultValue = path;
        }
    }
    return std::make_shared<const Filter>(std::move(filter));
}

Result<FilterPtr> loadPlugin(const QString &path)
{
    const QFileInfo file(path);
    if (!file.isDir() && file.fileName() != "plugin.json"
        && (file.exists() || path.endsWith(".cl") || isShaderFile(path)))
        return loadBareKernel(path);
    const QString folder = file.isFile() ? file.path() : path;
    PK_TRY(files, readPluginTexts(folder));
    return loadFromTexts(QDir::cleanPath(QDir(folder).absolutePath()), files);
}

Result<QMap<QString, QString>> readPluginTexts(const QString &folder)
{
    const QDir directory(QDir::cleanPath(QDir(folder).absolutePath()));
    if (!directory.exists("plugin.json"))
        return fail(Error::Kind::File, Text::tr("%1: not a plugin's folder: it has no plugin.json").arg(folder));
    QStringList paths{"plugin.json"};
    QDirIterator sources(directory.path(), QDir::Files | QDir::NoSymLinks, QDirIterator::Subdirectories);
    while (sources.hasNext()) {
        if (isSourceFile(sources.next()))
            paths << directory.relativeFilePath(sources.filePath());
    }

    QMap<QString, QString> files;
    qint64 allBytes = 0;
    for (const QString &name : paths) {
        PK_TRY(bytes, readSmallFile(directory.filePath(name), limits::pluginFileBytes));
        files[name] = decodeText(bytes);
        if (allBytes += bytes.size(); allBytes > limits::jsonBytes || files.size() > limits::bundleFiles)
            return fail(Error::Kind::Limit, Text::tr("%1: its sources are past the limit of %2 files or %3 MB")
                                                .arg(folder)
                                                .arg(limits::bundleFiles)
                                                .arg(limits::jsonBytes >> 20));
    }
    return files;
}

Catalog Catalog::load(const QStringList &extraFolders)
{
    // Deep enough for plugins/<category>/<id>.
    constexpr int depth = 2;
    Catalog catalog;
    catalog.addFolder(dataPath("plugins"), true, depth);
    // An author's working copy takes precedence over the installed plugin of the same id.
    for (const QString &folder : extraFolders) {
        if (QFileInfo(folder).isDir())
            catalog.addFolder(folder, false, depth);
        else
            catalog.m_problems << Problem{folder, {Error::Kind::File, Text::tr("%1: no such folder").arg(folder)}};
    }
    catalog.addFolder(userFolder(), false, depth);
    return catalog;
}

Catalog Catalog::loadFor(const QStringList &ids, const QStringList &extraFolders)
{
    const QFileInfoList categories = QDir(dataPath("plugins")).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot);
    Catalog catalog;
    for (const QString &id : ids) {
        for (const QFileInfo &category : categories)
            if (!catalog.m_filters.contains(id) && !isPluginPath(id))
                catalog.addFolder(category.filePath() + '/' + id, true, 0);
        if (!catalog.m_filters.contains(id))
            return load(extraFolders);
    }
    return catalog;
}

QString Catalog::userFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/pixkiln/plugins";
}

void Catalog::addFolder(const QString &folder, bool builtIn, int depth)
{
    const QDir directory(folder);
    if (!directory.exists("plugin.json")) {
        if (depth > 0)
            for (const QString &name : directory.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name))
                addFolder(directory.filePath(name), builtIn, depth - 1);
        return;
    }
    if (directory.exists(".disabled")) {
        m_disabled << directory.dirName();
        return;
    }
    const Result<FilterPtr> loaded = loadPlugin(folder);
    if (!loaded) {
        m_problems << Problem{folder, loaded.error()};
        return;
    }
    const Filter &filter = **loaded;
    const auto refuse = [&](const QString &reason) {
        const QString manifest = filter.files.value("plugin.json");
        const qsizetype line = manifest.left(manifest.indexOf('"' + filter.id + '"')).count('\n') + 1;
        const QString place = filter.folderName + "/plugin.json:" + QString::number(line) + ": ";
        m_problems << Problem{folder, {Error::Kind::Invalid, place + reason}};
    };
    if (!builtIn && !filter.id.contains('.')) {
        refuse(Text::tr("ids without a dot are reserved for built-in filters; use one like \"yourname.%1\"")
                   .arg(filter.id));
    } else if (!m_filters.contains(filter.id)) {
        Filter marked = filter;
        marked.builtIn = builtIn;
        m_filters[filter.id] = std::make_shared<const Filter>(std::move(marked));
        m_folders[filter.id] = directory.canonicalPath();
    } else if (m_folders[filter.id] != directory.canonicalPath()) {
        refuse(Text::tr("the id \"%1\" is taken by the plugin in %2").arg(filter.id, m_folders[filter.id]));
    }
}

QList<FilterPtr> Catalog::sorted() const
{
    static const QStringList order{"Geometry", "Tone",     "Color",   "Detail",  "Blur",
                                   "Effects",  "Artistic", "Distort", "Generate"};
    QList<FilterPtr> list = m_filters.values();
    std::ranges::sort(list, {}, [](const FilterPtr &filter) {
        return std::tuple(size_t(order.indexOf(filter->category)), filter->category, filter->name.toLower(),
                          filter->id);
    });
    return list;
}

Result<FilterPtr> Catalog::find(const QString &id) const
{
    if (const FilterPtr filter = m_filters.value(id))
        return filter;
    for (const Problem &problem : m_problems) {
        const QString name = QDir(problem.folder).dirName();
        if (name == id || name == id.section('.', -1))
            return fail(ofPlugin(problem.error));
    }
    if (m_disabled.contains(id))
        return fail(Error::Kind::Unsupported,
                    Text::tr("%1 is disabled; \"pixkiln plugin enable %1\" loads it again").arg(id));
    const QString unknown = unknownName(Text::tr("filter"), id, m_filters.keys());
    return fail(Error::Kind::Invalid,
                id.contains('.') ? Text::tr("%1 (a plugin that is not installed needs --plugins DIR)").arg(unknown)
                                 : unknown);
}

Result<Step> Catalog::parseStep(const QString &text)
{
    const QString id = stepTextId(text);
    // An installed plugin may have an id that ends like a shader's file.
    if (!isPluginPath(id) || (isShaderFile(id) && m_filters.contains(id) && !QFileInfo::exists(id))) {
        if (const FilterPtr meant = m_filters.value(id.section(':', 0, 0)); meant && id.contains(':')) {
            return fail(Error::Kind::Invalid,
                        Text::tr("%1: expected name=value, not \"%2\"; its parameters are %3")
                            .arg(meant->id, id.section(':', 1), meant->parameterIds().join(", ")));
        }
        if (!m_filters.contains(id) && id.endsWith(".pkf"))
            return fail(Error::Kind::Invalid, Text::tr("%1 is a bundle; \"pixkiln plugin install\" it first").arg(id));
        PK_TRY(filter, find(id));
        return parseStepText(text, *filter);
    }
    PK_TRY(added, addPath(id));
    PK_TRY(step, parseStepText(text, *m_filters[added]));
    step.filter = added;
    return step;
}

Result<QString> Catalog::addPath(const QString &path)
{
    PK_TRY(filter, loadPlugin(path).map_error(ofPlugin));
    const QFileInfo file(path);
    const QString place = file.fileName() == "plugin.json" ? file.canonicalPath() : file.canonicalFilePath();
    // A modified copy uses its path as its id, so that other steps keep using the original.
    const FilterPtr known = m_filters.value(filter->id);
    const bool isCopy = known && (known->builtIn || m_folders[filter->id] != place);
    const QString id = !QFileInfo(place).isDir() || (isCopy && known->files != filter->files) ? path : filter->id;
    if (id == path || !isCopy) {
        m_filters[id] = filter;
        m_folders[id] = place;
    }
    return id;
}

} // namespace pixkiln
