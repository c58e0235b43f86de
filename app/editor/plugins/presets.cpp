#include "editor/plugins/presets.h"

#include "editor/base/settings.h"
#include "formats/recipefile.h"
#include "platform/files.h"

#include <QDir>

namespace pixkiln {

namespace {

/// An unused path, with as much of `name` as is safe on every file system.
QString freePath(const QString &name)
{
    QString stem = name.toLower().left(48);
    for (QChar &character : stem) {
        if (!character.isLetterOrNumber())
            character = u'-';
    }
    QString path = QStringLiteral("%1/%2.json").arg(Presets::userFolder(), stem);
    for (int number = 2; QFileInfo::exists(path); ++number)
        path = QStringLiteral("%1/%2-%3.json").arg(Presets::userFolder(), stem, QString::number(number));
    return path;
}

} // namespace

QList<Step> stepsOf(const Preset &preset)
{
    QList<Step> steps = preset.recipe.steps;
    if (preset.builtIn) {
        Step group;
        group.steps = std::exchange(steps, {});
        steps << group;
    }
    if (steps.size() == 1 && steps.first().isGroup())
        steps.first().name = preset.recipe.name;
    return steps;
}

Presets::Presets(Filters filters, QObject *parent) : QObject(parent), m_filters(std::move(filters))
{
    reload();
}

QString Presets::userFolder()
{
    return userDataPath("presets");
}

const Preset *Presets::find(const QString &name) const
{
    for (const Preset &preset : m_presets) {
        if (!preset.builtIn && preset.recipe.name == name)
            return &preset;
    }
    return nullptr;
}

Result<> Presets::save(const QString &name, QList<Step> steps)
{
    const Preset *existing = find(name);
    // A newer version of Pixkiln may have rewritten the file since it was listed. Overwrite it only if it is still
    // readable.
    const bool replaces = existing && readRecipe(existing->path, {});
    QDir().mkpath(userFolder());
    PK_CHECK(
        writeRecipe(replaces ? existing->path : freePath(name), {.name = name, .steps = std::move(steps)}, m_filters));
    reload();
    return {};
}

Result<> Presets::remove(const QString &name)
{
    if (const Preset *preset = find(name)) {
        if (QFile file(preset->path); !file.remove())
            return fail(Error::Kind::File, tr("cannot delete %1: %2").arg(preset->path, file.errorString()));
    }
    reload();
    return {};
}

void Presets::reload()
{
    m_presets.clear();
    m_problems.clear();
    for (const bool builtIn : {true, false}) {
        const QDir folder(builtIn ? dataPath(QStringLiteral("looks")) : userFolder());
        for (const QFileInfo &file : folder.entryInfoList({QStringLiteral("*.json")}, QDir::Files)) {
            Result<Recipe> recipe = readRecipe(file.filePath(), m_filters);
            if (!recipe) {
                m_problems.append(recipe.error());
                continue;
            }
            if (recipe->name.isEmpty())
                recipe->name = file.completeBaseName();
            m_presets.append({file.filePath(), std::move(*recipe), builtIn});
        }
    }
    std::sort(m_presets.begin(), m_presets.end(), [](const Preset &a, const Preset &b) {
        return a.builtIn != b.builtIn ? a.builtIn : a.recipe.name.compare(b.recipe.name, Qt::CaseInsensitive) < 0;
    });
    Q_EMIT changed();
}

} // namespace pixkiln
