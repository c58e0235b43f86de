// The text is parsed by the rules of its own version of GLSL, not by Vulkan's, so gl_FragColor, varying and loose
// uniforms all work. The SPIR-V that comes of that would not validate, but only our emitter reads it.

#include "source/shaders/glslcompiler.h"

#include "core/base/text.h"
#include "source/shaders/shaderparts.h"

#include <QDir>
#include <QRegularExpression>

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

namespace pixkiln::shaders {
namespace {

class Includes : public glslang::TShader::Includer
{
public:
    explicit Includes(const Files &files) : m_files(files) {}

    IncludeResult *includeLocal(const char *name, const char *from, size_t depth) override
    {
        constexpr size_t deepest = 32;
        const QString path =
            QDir::cleanPath(QString(from).section(u'/', 0, -2, QString::SectionIncludeTrailingSep) + name);
        if (!m_files.contains(path) || depth > deepest)
            return nullptr;
        const QByteArray &text = m_texts.emplace_back(m_files[path].toUtf8());
        return new IncludeResult(path.toStdString(), text.constData(), text.size(), nullptr);
    }
    void releaseInclude(IncludeResult *result) override { delete result; }

private:
    const Files &m_files;
    QList<QByteArray> m_texts;
};

struct Attempt {
    std::vector<unsigned> words;
    QString error;
    int progress = 0; ///< The line of the error.
};

Attempt failed(const QString &log, const QString &path)
{
    static const QRegularExpression form(R"(ERROR: (?:([^\n]*?):(\d+): )?(?:'' *: *)?([^\n]*))");
    const QRegularExpressionMatch first = form.match(log);
    const QString file = first.captured(1), text = first.captured(3).simplified().replace("' : ", "': ");
    if (file == u"@")
        return {{}, file + text, INT_MAX};
    return {{},
            (file.isEmpty() ? path : file + u':' + first.captured(2)) + ": " + text,
            file.isEmpty() ? INT_MAX : first.captured(2).toInt()};
}

Attempt attempt(const GlslSource &source, const QString &text, const QString &version, const Files &files)
{
    const bool isEs = version == u"100" || version.endsWith(u"es");
    const QString start = "#version " + version + "\n#extension GL_GOOGLE_include_directive : enable\n"
                          + (isEs                            ? "precision highp float;\n"
                             : version.left(3).toInt() < 130 ? "#define lowp\n#define mediump\n#define highp\n"
                                                             : "");
    const QByteArrayList texts{(start + source.before + u'\n').toUtf8(), (text + u'\n').toUtf8(),
                               source.after.toUtf8()};
    const QByteArray name = source.path.toUtf8();
    const std::array strings{texts[0].constData(), texts[1].constData(), texts[2].constData()};
    const std::array names{"Pixkiln's declarations", name.constData(), "@"};

    const EShLanguage stage = source.isVertex ? EShLangVertex : EShLangFragment;
    glslang::TShader shader(stage);
    glslang::TProgram program;
    Includes includes(files);
    shader.setStringsWithLengthsAndNames(strings.data(), nullptr, names.data(), int(strings.size()));
    if (!shader.parse(GetDefaultResources(), 100, false, EShMsgRelaxedErrors, includes))
        return failed(shader.getInfoLog(), source.path);
    program.addShader(&shader);
    if (!program.link(EShMsgRelaxedErrors))
        return failed(program.getInfoLog(), source.path);
    Attempt made;
    glslang::GlslangToSpv(*program.getIntermediate(stage), made.words);
    return made;
}

} // namespace

Module compileGlsl(const GlslSource &source, const Files &files)
{
    [[maybe_unused]] static const bool started = glslang::InitializeProcess();
    static const QRegularExpression directive(R"(^[ \t]*#[ \t]*version[ \t]+(\d+(?:[ \t]+[a-z]+)?))",
                                              QRegularExpression::MultilineOption);
    QString text = files.value(source.path);
    QStringList versions = source.versions;
    if (const QRegularExpressionMatch stated = directive.match(withoutComments(text)); stated.hasMatch()) {
        versions = {stated.captured(1).simplified()};
        text.remove(stated.capturedStart(), stated.capturedLength());
    }
    Attempt best;
    for (const QString &version : std::as_const(versions)) {
        const Attempt made = attempt(source, text, version, files);
        if (made.error.isEmpty())
            return Module(made.words);
        if (best.error.isEmpty() || made.progress > best.progress)
            best = made;
    }
    throw Refusal{best.error, Error::Kind::Compile};
}

} // namespace pixkiln::shaders
