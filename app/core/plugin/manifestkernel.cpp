#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/plugin/kernelpass.h"
#include "core/plugin/manifestparts.h"

#include <QRegularExpression>

namespace pixkiln::manifest {
namespace {

using Kind = KernelArgument::Kind;
using Channel = PixelForm::Channel;
using Type = Parameter::Type;

class KernelReader
{
public:
    KernelReader(const Filter &filter, const QStringList &pictures, const QStringList &known)
        : m_filter(filter), m_pictures(pictures), m_known(known + QStringList{"output.width", "output.height"})
    {
    }

    KernelPass read(const JsonReader &json, bool hasReach)
    {
        m_kernel.clampOutput = json["clamp"].boolean(true);
        m_kernel.order = json["order"].oneOf(channelOrderNames(), ChannelOrder::Usual);
        for (const JsonReader &entry : json["include"].items(limits::passes))
            m_kernel.includes << readSourceName(entry, m_filter);
        m_kernel.defines = readReplacements(json["defines"], true);
        m_kernel.substitutions = readReplacements(json["substitute"], false);
        for (const QString &name : json["buffers"].keys())
            m_kernel.buffers << readBuffer(name, json["buffers"][name].about(Text::tr("buffer \"%1\"").arg(name)));

        m_known << "iteration"
                << "output.left"
                << "output.top";
        m_kernel.launch = readLaunch(json, 0);
        m_kernel.functions.removeDuplicates();

        using Show = ScratchBuffer::Show;
        const auto shownAs = [&](Show show) {
            return std::ranges::count(m_kernel.buffers, show, &ScratchBuffer::show);
        };
        const bool shows = shownAs(Show::No) < m_kernel.buffers.size();
        if (shownAs(Show::Gray) + m_bindsOutput > 1)
            json["buffers"].complain(Text::tr("a pass has one result: its output, or one buffer shown as gray"));
        if (!m_bindsOutput && !shows)
            json.complain(Text::tr("no argument is the output, as in {\"image\": \"output\"}, and no buffer is shown"));
        if (hasReach && (shows || json["size"].exists()))
            json["reach"].complain(Text::tr("a kernel with a reach sees tiles, so it has no size and shows no buffer"));
        m_kernel.startsAsCopy =
            json["start"].oneOf({"transparent", "copy"}, !m_bindsOutput && shownAs(Show::Gray) == 0);
        m_kernel.hasExplicitStart = json["start"].exists();
        return m_kernel;
    }

private:
    /// Reads a list of expressions. A single value counts as a list of one.
    QList<Expression> readExpressions(const JsonReader &json, qsizetype most) const
    {
        QList<Expression> expressions;
        for (const JsonReader &entry : json.exists() && !json.value().isArray() ? QList{json} : json.items(most))
            expressions << readExpression(entry, m_known);
        return expressions;
    }

    static NumberType readType(const JsonReader &json)
    {
        const std::optional<NumberType> type = NumberType::named(json.string("float"));
        if (!type)
            json.complain(unknownName(Text::tr("type"), json.string(), NumberType::names()));
        return type.value_or(NumberType());
    }

    static int readIndex(const JsonReader &json, const QString &what, const QStringList &names)
    {
        if (!names.contains(json.string()))
            json.complain(unknownName(what, json.string(), names));
        return int(names.indexOf(json.string()));
    }

    QStringList parametersOf(std::initializer_list<Type> types) const
    {
        QStringList ids;
        for (const Parameter &parameter : m_filter.parameters)
            if (std::ranges::count(types, parameter.type) > 0)
                ids << parameter.id;
        return ids;
    }

    QList<KernelPass::Replacement> readReplacements(const JsonReader &json, bool areMacros) const
    {
        static const QRegularExpression macro(QRegularExpression::anchoredPattern(R"([A-Za-z_]\w*)"));
        QList<KernelPass::Replacement> replacements;
        for (const QString &name : json.keys()) {
            const JsonReader entry = json[name];
            if (name.isEmpty() || name.contains('\n') || (areMacros && !macro.match(name).hasMatch()))
                entry.complain(Text::tr("\"%1\" cannot be replaced in a source").arg(name));
            if (!entry.value().isObject()) {
                replacements << KernelPass::Replacement{name, readExpression(entry, m_known)};
                continue;
            }
            entry.allowOnly({"text"});
            replacements << KernelPass::Replacement{name, {}, entry.required("text").string()};
            if (replacements.last().text.contains('\n'))
                entry.complain(Text::tr("the text must be one line, so that line numbers stay right"));
        }
        return replacements;
    }

    ScratchBuffer readBuffer(const QString &name, const JsonReader &json) const
    {
        json.allowOnly({"type", "count", "show", "white"});
        return {name, readType(json.required("type")), readExpression(json.required("count"), m_known),
                json["show"].oneOf({"no", "numbers", "json", "gray"}, ScratchBuffer::Show::No),
                readExpression(json["white"], m_known)};
    }

    int bindPicture(const JsonReader &json, PixelForm form)
    {
        const QString name = json.string();
        readIndex(json, Text::tr("picture"), m_pictures + QStringList{"output"});
        if (name == "output") {
            if (std::exchange(m_bindsOutput, true) && m_kernel.output != form)
                json.complain(Text::tr("the output must have one type and one order of channels in all launches"));
            m_kernel.output = form;
            return KernelArgument::output;
        }
        if (!m_kernel.inputs.contains({name, form}))
            m_kernel.inputs << KernelPass::Input{name, form};
        return int(m_kernel.inputs.indexOf({name, form}));
    }

    KernelArgument readValue(const JsonReader &json) const
    {
        const QString key = json.keys().value(0);
        if (key == "struct" && json.keys().size() == 1) {
            KernelArgument whole{Kind::Struct};
            for (const JsonReader &member : json[key].items(limits::kernelArguments))
                whole.members << readValue(member);
            if (whole.members.isEmpty())
                json.complain(Text::tr("a struct needs members"));
            return whole;
        }
        const std::optional<NumberType> type = NumberType::named(key);
        if (!type || json.keys().size() != 1) {
            json.complain(Text::tr("expected one key: a type such as int or float4, or struct, image, pixels, volume, "
                                   "buffer, local, array or sampler"));
            return {};
        }
        const KernelArgument value{.type = *type, .values = readExpressions(json[key], 16)};
        if (value.values.size() != type->lanes)
            json.complain(Text::tr("%1 takes %2 values").arg(key).arg(type->lanes));
        return value;
    }

    KernelArgument readArray(const JsonReader &json) const
    {
        KernelArgument array{.kind = Kind::Array, .type = readType(json["type"])};
        if (json["array"].value().isString()) {
            readIndex(json["array"], Text::tr("matrix or array"),
                      parametersOf({Type::Matrix}) + m_filter.arrays.keys());
            array.name = json["array"].string();
        } else if (array.values = readExpressions(json["array"], limits::shownNumbers); array.values.isEmpty()) {
            json.complain(Text::tr("an array needs values"));
        }
        return array;
    }

    KernelArgument readArgument(const JsonReader &json)
    {
        const auto is = [&](const QString &key, const QStringList &more = {}) {
            if (json[key].exists())
                json.allowOnly(more + QStringList{key});
            return json[key].exists();
        };
        if (is("image", {"type"})) {
            const Channel channel = json["type"].oneOf({"uint", "int", "float"}, Channel::Float);
            return {Kind::Image, bindPicture(json["image"], {channel})};
        }
        if (is("pixels", {"type"})) {
            const bool bytes = json.required("type").oneOf({"float4", "uchar4", "uchar", "uint"}, 0) > 0;
            return {Kind::Pixels, bindPicture(json["pixels"], {bytes ? Channel::Byte : Channel::Float, bytes})};
        }
        if (is("volume")) {
            readIndex(json["volume"], Text::tr("LUT or image list"), parametersOf({Type::Lut, Type::ImageList}));
            m_kernel.volumes << json["volume"].string();
            return {Kind::Volume, int(m_kernel.volumes.size()) - 1};
        }
        if (is("buffer")) {
            QStringList names;
            std::ranges::transform(m_kernel.buffers, std::back_inserter(names), &ScratchBuffer::name);
            return {Kind::Buffer, readIndex(json["buffer"], Text::tr("buffer"), names)};
        }
        if (is("local", {"type"}))
            return {Kind::Local, 0, readType(json.required("type")), {readExpression(json["local"], m_known)}};
        if (is("array", {"type"}))
            return readArray(json);
        if (is("sampler", {"edge", "normalized"})) {
            const KernelArgument sampler{
                .kind = Kind::Sampler,
                .smooth = json["sampler"].oneOf({"nearest", "linear"}, false),
                .normalized = json["normalized"].boolean(false),
                .edge = json["edge"].oneOf({"clamp", "wrap", "mirror", "transparent"}, Edge::Clamp)};
            if (!sampler.normalized && (sampler.edge == Edge::Wrap || sampler.edge == Edge::Mirror))
                json.complain(Text::tr("OpenCL wraps and mirrors only with \"normalized\": true"));
            return sampler;
        }
        return readValue(json);
    }

    KernelLaunch readLaunch(const JsonReader &json, int depth)
    {
        KernelLaunch launch{.repeat = readExpression(json["repeat"], m_known)};
        if (!json["launches"].exists()) {
            m_kernel.functions << (launch.function = readFunctionName(json.required("function")));
            for (const JsonReader &argument : json.required("arguments").items(limits::kernelArguments))
                launch.arguments << readArgument(argument);
            launch.global = readExpressions(json["global"], 3);
            launch.local = readExpressions(json["local"], 3);
            if (!launch.local.isEmpty() && launch.local.size() != (launch.global.isEmpty() ? 2 : launch.global.size()))
                json["local"].complain(Text::tr("local and global need the same number of dimensions"));
        } else {
            for (const char *key : {"function", "arguments", "global", "local"})
                if (json[key].exists())
                    json[key].complain(Text::tr("\"%1\" belongs in one of the launches").arg(key));
            for (const JsonReader &entry : json["launches"].items(limits::passes)) {
                entry.allowOnly(launchKeys());
                if (depth < 4)
                    launch.launches << readLaunch(entry, depth + 1);
            }
            if (launch.launches.isEmpty())
                json["launches"].complain(Text::tr("expected launches, nested at most four deep"));
        }
        if (json["feed"].exists()) {
            launch.feed = int(m_kernel.inputs.indexOf({json["feed"].string(), m_kernel.output}));
            if (launch.feed < 0)
                json["feed"].complain(Text::tr("\"feed\" names a picture that is bound in the same way as the output"));
        }
        return launch;
    }

    const Filter &m_filter;
    QStringList m_pictures;
    QStringList m_known;
    KernelPass m_kernel;
    bool m_bindsOutput = false;
};

} // namespace

QStringList launchKeys()
{
    return {"function", "arguments", "global", "local", "launches", "repeat", "feed"};
}

void readKernel(const JsonReader &json, const Filter &filter, const QStringList &pictures, const QStringList &known,
                Pass &pass)
{
    pass.source = readSourceName(json.required("source"), filter);
    pass.kernel =
        std::make_shared<KernelPass>(KernelReader(filter, pictures, known).read(json, !pass.reach[0].isNull()));
    for (const KernelPass::Input &input : pass.kernel->inputs)
        pass.pictures << input.name;
}

} // namespace pixkiln::manifest
