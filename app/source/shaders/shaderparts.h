#pragma once

#include "source/shaders/glslcompiler.h"

#include <QJsonArray>
#include <QJsonObject>

// What the translators of all the languages share. They throw a Refusal for what cannot become a filter.

namespace pixkiln::shaders {

/// A shader as the parts of a plugin.
struct Translation {
    QJsonObject about; ///< The keys of a manifest that the shader says something on, such as its author.
    QJsonArray parameters, passes;
    QJsonObject lets;
    QString source; ///< OpenCL C.

    /// Adds a parameter with `name` as its id, or else a free id like it. Returns how a function reads it, as in
    /// "k.amount".
    QString add(const QString &name, QJsonObject parameter);
    /// Adds a number whose slider spans `low` to `high`. Without those, a range is made up around its default.
    QString addNumber(const QString &name, const QString &type, double usual, std::optional<double> low = {},
                      std::optional<double> high = {}, QJsonObject more = {});
    /// Adds a choice among numbers. Returns an expression for the chosen number.
    QString addChoice(const QString &name, const QList<int> &values, const QStringList &labels, int usual,
                      QJsonObject more = {});
    /// The slider that stands in for the clock.
    QString addTime();
    /// Adds lets for the full size of a picture, and returns how a function reads them.
    QStringList sizeOf(const QString &picture);

private:
    QString m_time;
};

Translation translateIsf(const QString &path, const Files &files);
/// In the style of Shadertoy, or a plain fragment shader.
Translation translateWebShader(const QString &path, const Files &files);
/// `folder` is what the driver's errors put before each path.
Translation translateDctl(const QString &path, const Files &files, const QString &folder);

struct GlslFunction {
    QString name, kind;
    int inputs = 1;
};
/// The OpenCL for functions of a plugin that are written in GLSL. `params` is the plugin's declaration of Params.
QString translateFunctions(const QString &path, const Files &files, const QList<GlslFunction> &functions,
                           const QString &params);

/// A file of kernels/, such as "shaders/dctl.cl".
QString builtInText(const QString &path);
/// Each character of a comment becomes a space, so places in the text stay the same.
QString withoutComments(QString text);
QString colorText(const QList<double> &channels);

} // namespace pixkiln::shaders
