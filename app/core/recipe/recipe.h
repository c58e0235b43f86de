#pragma once

#include "core/image/image.h"
#include "core/plugin/filter.h"
#include "core/recipe/layer.h"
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

/// One use of a filter, or a group of steps. Both kinds make a picture from their input, and blend that picture over
/// the input using the opacity, blend mode and mask.
/// A step holds its filter's id rather than a pointer, so it keeps its settings when the plugin is missing.
struct Step {
    QString filter; ///< Empty for a group.
    QString version;
    QString name; ///< The user's name for the step. If empty, the filter's name is used.
    bool enabled = true;
    QJsonObject values; ///< By parameter id. A missing parameter has its default value.
    double opacity = 1;
    Blend blend = Blend::Normal;
    Mask mask;
    ChannelOrder order = ChannelOrder::Usual;
    StepId id;         ///< Null until withIds() assigns an id.
    QList<Step> steps; ///< The children of a group, in the order in which they run.
    /// If set, the group's steps run on this source instead of on its input, and their result is laid over that input.
    std::optional<Layer> layer;

    bool isGroup() const { return filter.isEmpty(); }
    /// Whether its opacity, blend mode or mask lets some of its input through.
    bool isBlended() const { return opacity != 1 || blend != Blend::Normal || !mask.isEmpty(); }
    bool operator==(const Step &) const;
};

/// An edit: a tree of steps. core/recipe/steptree.h has the functions that walk and change it.
struct Recipe {
    QString name; ///< The name of a look or preset.
    QString description;
    QList<Step> steps;
    /// The edit was made in format 1, when LibRaw developed raw files. Those are still read that way for it.
    bool usesOldDevelopment = false;

    bool operator==(const Recipe &) const = default;
};

/// A step of `filter` with every value at its default.
Step makeStep(const Filter &filter);

/// `step` with its values checked against `filter`, and defaults for those left out.
Result<Step> completeStep(Step step, const Filter &filter);

/// `recipe` with ids assigned and completeStep() applied to every enabled step. An unknown filter or a bad value is an
/// error that blames its step.
Result<Recipe> completeRecipe(Recipe recipe, const Filters &filters);

/// `recipe` with ids assigned and completeStep() applied wherever it succeeds. The other steps are left unchanged.
Recipe completeLeniently(Recipe recipe, const Filters &filters);

/// A line for each step that was saved with another version of its plugin.
QStringList versionNotices(const Recipe &recipe, const Filters &filters);

/// `error` attributed to `step`, with the id of the step's filter prefixed to the message.
Error blame(Error error, const Step &step);

/// `error` with its message prefixed by the names of the groups that contain the blamed step, as in `group "Noir": `.
Error withGroupNames(Error error, const Recipe &recipe);

/// The ids of the file parameters for which `step` names no file. A step does nothing until it has them all.
QStringList unchosenFiles(const Step &step, const Filter &filter);

/// Whether a completed step leaves every picture as it is.
bool isNeutral(const Step &step, const Filter &filter);

/// A file that a recipe refers to.
struct FileUse {
    QString path;
    bool isLut = false;
    StepId step;
};

/// The files that the enabled steps need.
QList<FileUse> filesUsed(const Recipe &recipe, const Filters &filters);

/// `recipe` with each path in a value, a mask or a layer replaced by `change(path)`.
Recipe withPaths(Recipe recipe, const Filters &filters, const std::function<QString(const QString &)> &change);

/// The content of the files that a recipe refers to, by path: pictures in the source's color space, and packed LUTs.
using Assets = QHash<QString, Image>;

} // namespace pixkiln
