#pragma once

#include "core/recipe/recipe.h"

#include <QObject>

namespace pixkiln {

/// A named step or list of steps.
struct Preset {
    QString path;
    Recipe recipe; ///< Its name is never empty.
    bool builtIn = false;
};

/// A user's preset adds its steps as they were saved, which may be as one group. A look always adds one group.
QList<Step> stepsOf(const Preset &preset);

/// The built-in looks and the user's own presets. Each is a recipe file.
class Presets : public QObject
{
    Q_OBJECT

public:
    explicit Presets(Filters filters, QObject *parent = nullptr);

    static QString userFolder();

    void setFilters(Filters filters) { m_filters = std::move(filters); }

    /// Looks first, then the user's presets, each sorted by name.
    const QList<Preset> &all() const { return m_presets; }
    /// The files that could not be read.
    const QList<Error> &problems() const { return m_problems; }
    /// The user's preset of that name, or null.
    const Preset *find(const QString &name) const;

    /// Replaces the user's preset of that name, if there is one.
    Result<> save(const QString &name, QList<Step> steps);
    Result<> remove(const QString &name);

Q_SIGNALS:
    void changed();

private:
    void reload();

    Filters m_filters;
    QList<Preset> m_presets;
    QList<Error> m_problems;
};

} // namespace pixkiln
