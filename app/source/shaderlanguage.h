#pragma once

#include <QString>

namespace pixkiln {

enum class ShaderLanguage { OpenCl, Glsl, Isf, Dctl };

/// By the file's ending, and for GLSL by whether it starts with the JSON of ISF. With no `path`, by the text alone.
ShaderLanguage languageOf(const QString &path, const QString &text);

/// The usual ending of a file in that language, with its dot.
QString endingOf(ShaderLanguage language);

/// Whether pasted text is code that could become a filter.
bool looksLikeFilterCode(const QString &text);

} // namespace pixkiln
