// The Interactive Shader Format: a fragment shader whose first comment is JSON that lists its inputs and passes.

#include "core/base/text.h"
#include "source/shaders/fragmentshader.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace pixkiln::shaders {
namespace {

/// Old files spell numbers and switches as strings.
std::optional<double> numberOf(const QJsonValue &json)
{
    return json.isDouble() || json.isBool() || json.isString() ? std::optional(json.toVariant().toDouble())
                                                               : std::nullopt;
}

QList<double> numbersOf(const QJsonValue &json)
{
    QList<double> numbers;
    for (const auto &entry : json.toArray())
        numbers << numberOf(entry).value_or(0);
    return numbers;
}

QJsonObject headerOf(const QString &path, const QString &text)
{
    const qsizetype start = text.indexOf("/*") + 2;
    const QByteArray json = text.mid(start, text.indexOf("*/", start) - start).toUtf8();
    QJsonParseError error;
    const QJsonDocument header = QJsonDocument::fromJson(json, &error);
    if (!header.isObject())
        throw Refusal{QString("%1:%2: %3")
                          .arg(path,
                               QString::number(text.left(start).count(u'\n') + json.left(error.offset).count('\n') + 1),
                               Text::tr("the JSON at its top is not valid: %1").arg(error.errorString())),
                      Error::Kind::Compile};
    return header.object();
}

class IsfTranslator
{
public:
    IsfTranslator(const QString &path, const Files &files)
        : m_path(path), m_files(files), m_header(headerOf(path, files[path]))
    {
        for (const auto &input : m_header["INPUTS"].toArray())
            m_inputs << input.toObject();
        const QJsonValue imported = m_header["IMPORTED"];
        for (const QString &name : imported.toObject().keys())
            m_inputs << QJsonObject{{"NAME", name}, {"TYPE", "image"}, {"PATH", imported[name]["PATH"]}};
        for (const auto &entry : imported.toArray())
            m_inputs << QJsonObject{
                {"NAME", entry.toObject()["NAME"]}, {"TYPE", "image"}, {"PATH", entry.toObject()["PATH"]}};
        for (const auto &pass : m_header["PASSES"].toArray())
            m_passes << pass.toObject();
        // The result is what the last pass draws, at the picture's size.
        if (m_passes.isEmpty())
            m_passes << QJsonObject();
    }

    Translation translate()
    {
        refuseWhatMoves();
        const QString before = builtInText("shaders/isf.glsl") + declarations();
        const QStringList versions{"150 compatibility", "130", "460 compatibility"};
        const Module fragment = compileGlsl({m_path, before, {}, versions}, m_files);
        std::optional<Module> vertex;
        if (const QString other = m_path.section(u'.', 0, -2) + ".vs"; m_files.contains(other))
            vertex.emplace(compileGlsl({other, before, {}, versions, true}, m_files));
        for (const Variable &variable : fragment.variables + (vertex ? vertex->variables : QList<Variable>()))
            m_used << variable.name;
        if (m_used.contains("gl_Position") || (vertex && m_used.contains(QString())))
            throw Refusal{Text::tr("its vertex shader moves the picture's corners, through gl_Position")};
        addParameters();

        QList<FragmentPass> passes;
        for (qsizetype index = 0; index < m_passes.size(); ++index)
            passes << addPass(index);
        if (!writeFragmentPasses(fragment, vertex, passes, m_values.value(m_photo).value(0, "-"), m_made)) {
            QJsonObject only = m_made.passes.last().toObject();
            only["pictures"] = QJsonArray::fromStringList(m_pictures.mid(1));
            m_made.passes.last() = only;
        }
        for (const auto &[key, name] : {std::pair("DESCRIPTION", "description"), {"CREDIT", "author"}}) {
            if (m_header[key].isString())
                m_made.about[name] = m_header[key];
        }
        return m_made;
    }

private:
    void refuseWhatMoves() const
    {
        for (const QJsonObject &input : m_inputs) {
            if (input["TYPE"].toString().startsWith("audio"))
                throw Refusal{Text::tr("its input \"%1\" is audio, which a still picture does not have")
                                  .arg(input["NAME"].toString())};
        }
        QStringList kept = m_header["PERSISTENT_BUFFERS"].toObject().keys()
                           + m_header["PERSISTENT_BUFFERS"].toVariant().toStringList();
        for (const QJsonObject &pass : m_passes) {
            if (pass["PERSISTENT"].toVariant().toBool() || pass["persistent"].toVariant().toBool())
                kept << pass["TARGET"].toString();
        }
        if (!kept.isEmpty())
            throw Refusal{
                Text::tr("its persistent buffer \"%1\" holds earlier frames, which a still picture does not have")
                    .arg(kept.first())};
    }

    QString declarations() const
    {
        static const QHash<QString, QString> types{{"float", "float"},    {"long", "int"},   {"bool", "bool"},
                                                   {"event", "bool"},     {"color", "vec4"}, {"point2D", "vec2"},
                                                   {"image", "sampler2D"}};
        static const QRegularExpression word(R"(^[A-Za-z_]\w*$)");
        QList<QJsonObject> all = m_inputs;
        for (const QJsonObject &pass : m_passes)
            all += pass.contains("TARGET") ? QList{QJsonObject{{"NAME", pass["TARGET"]}, {"TYPE", "image"}}}
                                           : QList<QJsonObject>();
        QStringList lines;
        for (const QJsonObject &input : std::as_const(all)) {
            const QString name = input["NAME"].toString(), type = input["TYPE"].toString();
            if (!name.contains(word) || !types.contains(type))
                throw Refusal{Text::tr("its input \"%1\" of the type \"%2\" is not one that ISF has for pictures")
                                  .arg(name, type)};
            lines << QString("uniform %1 %2;").arg(types[type], name);
            // Some shaders use these inner names of the first host.
            if (type == u"image")
                lines << QString("#define _%1_imgRect vec4(0, 0, IMG_SIZE(%1))\n#define _%1_imgSize "
                                 "IMG_SIZE(%1)\n#define _%1_flip false")
                             .arg(name);
        }
        lines.removeDuplicates();
        return lines.join(u'\n');
    }

    /// With a range, a point has that range's units. Without one, it is in pixels.
    Scalars addPoint(const QJsonObject &input, QJsonObject parameter)
    {
        const QList<double> low = numbersOf(input["MIN"]), high = numbersOf(input["MAX"]),
                            usual = numbersOf(input["DEFAULT"]);
        const bool hasRange = high.size() == 2 && high[0] != low.value(0) && high[1] != low.value(1);
        const auto fraction = [&](int axis, double screen) {
            const double value = usual.value(axis, hasRange ? (low.value(axis) + high[axis]) / 2 : 0.5);
            return qBound(-1.,
                          hasRange              ? (value - low.value(axis)) / (high[axis] - low.value(axis))
                          : std::abs(value) > 1 ? value / screen
                                                : value,
                          2.);
        };
        parameter["type"] = "point";
        parameter["default"] = QJsonArray{fraction(0, 1920), 1 - fraction(1, 1080)};
        const QString point = m_made.add(input["NAME"].toString(), parameter);
        Scalars values{point + ".x", "(1 - " + point + ".y)"};
        for (int axis = 0; axis < 2; ++axis)
            values[axis] =
                hasRange
                    ? QString("mix((float)%1, (float)%2, %3)").arg(low.value(axis)).arg(high[axis]).arg(values[axis])
                    : values[axis] + " * " + m_made.sizeOf("input")[axis];
        return values;
    }

    Scalars addInput(const QJsonObject &input)
    {
        const QString name = input["NAME"].toString(), type = input["TYPE"].toString();
        QJsonObject parameter{{"label", input["LABEL"].toString()}};
        const std::optional<double> low = numberOf(input["MIN"]), high = numberOf(input["MAX"]);
        const double usual =
            numberOf(input["DEFAULT"]).value_or(low && high && type == u"float" ? (*low + *high) / 2 : low.value_or(0));
        if (type == u"point2D")
            return addPoint(input, parameter);
        if (type == u"long" && !input["VALUES"].toArray().isEmpty()) {
            QList<int> values;
            for (const double value : numbersOf(input["VALUES"]))
                values << int(qBound(-1e6, value, 1e6));
            return {m_made.addChoice(name, values, input["LABELS"].toVariant().toStringList(),
                                     int(qBound(-1e6, usual, 1e6)), parameter)};
        }
        if (type == u"float" || type == u"long")
            return {m_made.addNumber(name, type == u"long" ? "int" : "float", usual, low, high, parameter)};
        parameter["type"] = type == u"event" ? "bool" : type;
        if (type != u"image" || input.contains("PATH"))
            parameter["default"] = type == u"color"   ? colorText(numbersOf(input["DEFAULT"]))
                                   : type == u"image" ? input["PATH"]
                                                      : QJsonValue(input["DEFAULT"].toVariant().toBool());
        const QString read = m_made.add(name, parameter);
        if (type == u"image")
            m_pictures << read.mid(2);
        return type == u"color"   ? Scalars{read + ".r", read + ".g", read + ".b", read + ".a"}
               : type == u"image" ? Scalars{textureOf(read, m_made.sizeOf(read.mid(2)))}
                                  : Scalars{read};
    }

    void addParameters()
    {
        QStringList pictures;
        for (const QJsonObject &input : std::as_const(m_inputs))
            pictures += input["TYPE"] == "image" && !input.contains("PATH") ? QStringList(input["NAME"].toString())
                                                                            : QStringList();
        m_photo = pictures.contains("inputImage")   ? "inputImage"
                  : pictures.contains("startImage") ? "startImage"
                                                    : pictures.value(0);
        for (const QJsonObject &input : std::as_const(m_inputs)) {
            const QString name = input["NAME"].toString();
            if (name == m_photo)
                m_values[name] = {textureOf("k.input", m_made.sizeOf("input"))};
            else if (!m_values.contains(name) && (input["TYPE"] != "image" || m_used.contains(name)))
                m_values[name] = addInput(input);
        }
        if (m_used.contains("TIME") || m_used.contains("FRAMEINDEX") || m_used.contains("DATE")) {
            const QString time = m_made.addTime();
            m_values.insert({{"TIME", {time}}, {"FRAMEINDEX", {"30 * " + time}}, {"DATE", {"2025", "1", "1", time}}});
        }
        m_values.insert(
            {{"TIMEDELTA", {"1.f / 30"}}, {"RENDERSIZE", {"width", "height"}}, {"isf_FragNormCoord", {"u", "v"}}});
        // A buffer that no pass has drawn yet is transparent.
        for (const QJsonObject &pass : std::as_const(m_passes))
            m_values[pass["TARGET"].toString()] = {textureOf("k.input", {"0", "0"})};
    }

    /// A pass's WIDTH or HEIGHT as an expression of a manifest.
    QString sideOf(const QJsonObject &pass, const QString &key) const
    {
        static const QRegularExpression variable(R"(\$(\w+))");
        QString text = pass.contains(key) ? pass[key].toVariant().toString() : u'$' + key;
        for (QRegularExpressionMatch match; text.indexOf(variable, 0, &match) >= 0;) {
            const QString name = match.captured(1);
            const bool isSide = name == u"WIDTH" || name == u"HEIGHT";
            text.replace(match.capturedStart(), match.capturedLength(),
                         isSide ? "input." + name.toLower() : m_values.value(name).value(0, "k." + name).mid(2));
        }
        return "max(floor(" + text + "), 1)";
    }

    FragmentPass addPass(qsizetype index)
    {
        const QJsonObject own = m_passes[index];
        const bool isLast = index == m_passes.size() - 1;
        const QString output = "shader_pass" + QString::number(index);
        const QJsonArray size{sideOf(own, "WIDTH"), sideOf(own, "HEIGHT")};
        const bool isSized = !isLast && (own.contains("WIDTH") || own.contains("HEIGHT"));
        // A buffer of a fixed size stays that size in a preview.
        const bool isTable = isSized && !(size[0].toString() + size[1].toString()).contains("input.");
        QJsonObject json{{"kind", isTable ? "generate" : "point"},
                         {"source", m_path},
                         {"function", "pass" + QString::number(index)},
                         {"pictures", QJsonArray::fromStringList(m_pictures)}};
        if (isTable)
            json["size"] = size;
        else
            json["inputs"] = QJsonArray{isSized ? output : "input"};
        // A point pass has the size of its input, so this makes a blank of the size that is wanted.
        if (isSized && !isTable)
            m_made.passes << QJsonObject{{"kind", "transform"},
                                         {"inputs", QJsonArray{"input"}},
                                         {"matrix", QJsonArray{QJsonArray{1, 0, 0}, QJsonArray{0, 1, 0}}},
                                         {"size", size},
                                         {"output", output}};
        if (!isLast)
            json["output"] = output, json["channels"] = 4;
        m_made.passes << json;

        QHash<QString, Scalars> values = m_values;
        values["PASSINDEX"] = {QString::number(index)};
        if (!isLast && own.contains("TARGET")) {
            const QString read = "k." + output, scale = isTable ? "" : " / at.scale";
            m_values[own["TARGET"].toString()] = {textureOf(
                read, {"round(" + read + ".width" + scale + u')', "round(" + read + ".height" + scale + u')'})};
            m_pictures << output;
        }
        return {isTable ? QStringList{"at.width", "at.height"}
                        : QStringList{"round(at.width / at.scale)", "round(at.height / at.scale)"},
                [values](const Variable &variable) { return values.value(variable.name); },
                !isLast && own["FLOAT"].toVariant().toBool() ? "color" : "clamp_pixel(color)", isTable};
    }

    QString m_path;
    const Files &m_files;
    QJsonObject m_header;
    QList<QJsonObject> m_inputs, m_passes;
    QSet<QString> m_used;
    QString m_photo; ///< The input that gets the step's picture.
    QHash<QString, Scalars> m_values;
    QStringList m_pictures{"input"};
    Translation m_made;
};

} // namespace

Translation translateIsf(const QString &path, const Files &files)
{
    return IsfTranslator(path, files).translate();
}

} // namespace pixkiln::shaders
