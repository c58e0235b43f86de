#pragma once

#include "source/shaders/arithmetic.h"
#include "source/shaders/shaderparts.h"

namespace pixkiln::shaders {

/// One run of a fragment shader over a picture.
struct FragmentPass {
    QStringList size; ///< Expressions for the full width and height of what it makes.
    /// The value of a uniform or an input, as OpenCL. It may use `k`, `at` and the names of ownpixel.h. Scalars that
    /// are left out are 0.
    std::function<Scalars(const Variable &)> bind;
    QString finish = "clamp_pixel(color)"; ///< The result, from the shader's `color` and the input's pixel `p`.
    bool isTable = false;                  ///< Its function gets no `p`.
};

/// A Texture for a picture of Params.
QString textureOf(const QString &picture, const QStringList &size, const QString &repeats = "0");

/// Writes the functions "pass0" and so on into `translation`. The vertex shader, if there is one, is run for the
/// corners of the picture, and what it gives is interpolated. `input` is the Texture of the step's input. Returns
/// whether that must be among the passes' pictures, rather than only giving `p`.
bool writeFragmentPasses(const Module &fragment, const std::optional<Module> &vertex, const QList<FragmentPass> &passes,
                         const QString &input, Translation &translation);

} // namespace pixkiln::shaders
