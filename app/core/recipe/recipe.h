#pragma once

#include "core/image/image.h"
#include "core/plugin/filter.h"
#include "core/recipe/mask.h"

namespace pixkiln {

/// The blend modes of W3C's Compositing and Blending Level 1. The numbers are shared with kernels/engine/blend.cl.
enum class Blend {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
};

/// The names that recipes use, such as "soft-light", in the order of Blend.
const QStringList &blendNames();

/// One use of a filter. It holds no pointer to it, so a step whose plugin is missing keeps its settings.
struct Step {
    QString filter;
    QString version;
    QString name; ///< What the user calls it; empty for the filter's name.
    bool enabled = true;
    QJsonObject values; ///< By parameter id. One that is left out has its default.
    double opacity = 1;
    Blend blend = Blend::Normal;
    Mask mask;
    ChannelOrder order = ChannelOrder::Usual;

    bool operator==(const Step &) const = default;
};

/// An edit.
struct Recipe {
    QString name; ///< Of a look or preset.
    QString description;
    QList<Step> steps;

    bool operator==(const Recipe &) const = default;
};

/// A step of `filter` with every value at its default.
Step makeStep(const Filter &filter);

/// `step` with its values checked against `filter`, and defaults for those left out.
Result<Step> completeStep(Step step, const Filter &filter);

/// `recipe` with every enabled step completed. An unknown filter or a bad value is an error that blames its step.
Result<Recipe> completeRecipe(Recipe recipe, const Filters &filters);

/// A line for each step that was saved with another version of its plugin.
QStringList versionNotices(const Recipe &recipe, const Filters &filters);

/// Whether a completed step leaves every picture as it is.
bool isNeutral(const Step &step, const Filter &filter);

/// A file that a recipe refers to.
struct FileUse {
    QString path;
    bool isLut = false;
    int step = -1;
};

/// The files that the enabled steps need.
QList<FileUse> filesUsed(const Recipe &recipe, const Filters &filters);

/// `recipe` with each path in a value or a mask replaced by `change(path)`.
Recipe withPaths(Recipe recipe, const Filters &filters, const std::function<QString(const QString &)> &change);

/// The content of the files that a recipe refers to, by path: pictures in the source's color space, and packed LUTs.
using Assets = QHash<QString, Image>;

} // namespace pixkiln
