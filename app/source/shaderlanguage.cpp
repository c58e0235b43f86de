#include "source/shaderlanguage.h"

#include "core/plugin/manifest.h"

#include <QRegularExpression>

namespace pixkiln {

ShaderLanguage languageOf(const QString &path, const QString &text)
{
    static const QRegularExpression isf(
        R"re(^[^{;#]*?/\*\s*\{(?s:.*?)"(INPUTS|ISFVSN|CATEGORIES|PASSES|DESCRIPTION|CREDIT)"\s*:)re"),
        glsl(R"(\bvoid\s+main(Image)?\s*\()"), dctl(R"(\b__DEVICE__\b)");
    if (path.isEmpty() ? text.contains(dctl) : path.endsWith(".dctl", Qt::CaseInsensitive))
        return ShaderLanguage::Dctl;
    if (path.isEmpty() ? !text.contains(glsl) : !isShaderFile(path))
        return ShaderLanguage::OpenCl;
    return text.contains(isf) ? ShaderLanguage::Isf : ShaderLanguage::Glsl;
}

QString endingOf(ShaderLanguage language)
{
    return QStringList{".cl", ".glsl", ".fs", ".dctl"}.at(int(language));
}

bool looksLikeFilterCode(const QString &text)
{
    return text.contains("get_global_id") || languageOf({}, text) != ShaderLanguage::OpenCl;
}

} // namespace pixkiln
