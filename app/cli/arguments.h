#pragma once

#include "core/base/text.h"

#include <QHash>
#include <QSize>

namespace pixkiln::cli {

struct Option {
    QString name;
    QString valueName; ///< Empty for a switch.
    QString help;
    char letter = 0;
    bool repeats = false;
};

/// The arguments of a subcommand. Options go by their long names, and every error is Kind::Invalid.
class Arguments
{
public:
    static Result<Arguments> parse(const QStringList &words, const QList<Option> &options);

    const QStringList &positional() const { return m_positional; }
    bool has(const QString &name) const { return m_values.contains(name); }
    QString value(const QString &name) const { return m_values.value(name).value(0); }
    QStringList values(const QString &name) const { return m_values.value(name); }

    /// These three give `fallback` for an option that is absent.
    Result<int> wholeNumber(const QString &name, int min, int max, int fallback) const;
    Result<double> number(const QString &name, double min, double max, double fallback) const;
    /// The index of its value among `choices`.
    Result<int> choice(const QString &name, const QStringList &choices, int fallback) const;

private:
    QStringList m_positional;
    QHash<QString, QStringList> m_values;
};

/// Reads `1920x1080`.
Result<QSize> parsePictureSize(const QString &text);

} // namespace pixkiln::cli
