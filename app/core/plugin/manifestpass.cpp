#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/plugin/manifestparts.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace pixkiln::manifest {
namespace {

using Kind = Pass::Kind;
using Output = BlockSignature::Output;

QStringList keysOf(const Pass &pass)
{
    const QStringList code{"source", "function", "pictures", "specialize"};
    switch (pass.kind) {
    case Kind::Point: return code + QStringList{"inputs", "perChannel", "channels", "within", "reach"};
    case Kind::Generate: return code + QStringList{"size", "channels", "within"};
    case Kind::Area: return code + QStringList{"inputs", "reach", "edge", "channels", "fullSizeAbove"};
    case Kind::Warp: return code + QStringList{"inputs", "reach", "edge"};
    case Kind::Transform: return {"inputs", "matrix", "size", "edge"};
    case Kind::Kernel:
        return launchKeys() + QStringList{"inputs", "source", "include", "defines", "substitute", "buffers",
                                          "reach",  "size",   "start",   "order",   "clamp",      "channels"};
    case Kind::Block:
    case Kind::Repeat: break;
    }
    QStringList keys{"inputs", "block",
                     pass.block.makes(Output::Table)     ? "everyPixel"
                     : pass.block.makes(Output::Resized) ? "size"
                                                         : "edge"};
    for (const BlockSignature::Setting &setting : pass.block.signature->settings)
        keys << setting.key;
    return keys;
}

/// One expression for both directions, or a list of two.
std::array<Expression, 2> readPair(const JsonReader &json, const QStringList &known)
{
    if (!json.value().isArray())
        return {readExpression(json, known), readExpression(json, known)};
    const QList<JsonReader> both = json.items(16);
    if (both.size() == 2)
        return {readExpression(both[0], known), readExpression(both[1], known)};
    json.complain(Text::tr("expected two values, across and down"));
    return {};
}

/// If the name in `json` has a subscript, adds that to `pass` and returns true.
bool readSubscript(const JsonReader &json, const QStringList &known, Pass &pass)
{
    static const QRegularExpression form(QRegularExpression::anchoredPattern(R"([^\[]+\[(.+)\])"));
    const QRegularExpressionMatch match = form.match(json.string());
    if (!match.hasMatch())
        return false;
    const JsonReader subscript = JsonReader::of(match.captured(1));
    pass.subscripts[json.string()] = readExpression(subscript, known);
    json.adopt(subscript);
    return true;
}

QStringList readPictureNames(const JsonReader &json, const QStringList &pictures, const QStringList &known, Pass &pass)
{
    QStringList names;
    for (const JsonReader &entry : json.items(limits::passPictures)) {
        names << entry.string();
        const QString name = readSubscript(entry, known, pass) ? withoutSubscript(names.last()) + "[]" : names.last();
        if (!pictures.contains(name) || names.last().endsWith("[]"))
            entry.complain(unknownName(Text::tr("picture"), name, pictures));
    }
    return names;
}

QString readOutputName(const JsonReader &json, const Filter &filter, const QStringList &known, Pass &pass)
{
    if (!json.exists())
        return {};
    const JsonReader stem =
        JsonReader::of(readSubscript(json, known, pass) ? withoutSubscript(json.string()) : json.string());
    const QString name = readIdentifier(stem);
    json.adopt(stem);
    if (filter.parameter(name) || filter.lets.contains(name) || filter.arrays.contains(name)
        || filter.counters.contains(name))
        json.complain(Text::tr("the name \"%1\" is taken").arg(name));
    return json.string();
}

void readCode(const JsonReader &json, const Filter &filter, Pass &pass)
{
    pass.source = readSourceName(json.required("source"), filter);
    pass.function = readFunctionName(json.required("function"));
    pass.specialize = json["specialize"].strings();
    for (const QString &name : pass.specialize)
        if (!filter.lets.contains(name)
            && !(filter.parameter(name) && filter.parameter(name)->type <= Parameter::Type::Choice))
            json["specialize"].complain(Text::tr("\"%1\" is not a let, or an int, float, bool or choice").arg(name));
    // The parameters that set an area pass's reach usually bound its loops too, so by default specialize on them.
    static const QRegularExpression loop(R"(\bfor\s*\()"), pragma(R"(#\s*pragma\s+unroll)");
    const QString source = filter.files.value(pass.source);
    pass.specializesByDefault =
        pass.kind == Kind::Area && !json["specialize"].exists() && source.count(loop) > source.count(pragma);
    if (pass.specializesByDefault)
        pass.specialize = pass.reach[0].names() + pass.reach[1].names();
}

void readWithin(const JsonReader &json, const Filter &filter, Pass &pass)
{
    pass.within = json["within"].string();
    const Parameter *parameter = filter.parameter(pass.within);
    const bool ofSpots = parameter && parameter->type == Parameter::Type::Spots;
    const bool ofMask = pass.within == "mask" && filter.takesMask && pass.kind == Kind::Point;
    if (json["within"].exists() && !ofSpots && !ofMask)
        json["within"].complain(
            Text::tr("\"%1\" is not a spots parameter, nor the mask of a point pass with \"takesMask\"")
                .arg(pass.within));
    else if (json["within"].exists() && (pass.perChannel || (pass.kind == Kind::Generate && !pass.makesTable())))
        json["within"].complain(Text::tr("it is for a point pass that is not perChannel, or for a table"));
    else if (pass.kind == Kind::Point && json["reach"].exists() && !ofMask)
        json["reach"].complain(Text::tr("a point pass has a reach only \"within\" the mask"));
}

void readMatrix(const JsonReader &json, const QStringList &known, Pass &pass)
{
    std::ranges::transform(Matrix3().m, pass.matrix.begin(), Expression::constant);
    const QList<JsonReader> rows = json.items(16);
    const auto isRow = [](const JsonReader &row) { return row.value().toArray().size() == 3; };
    if (rows.size() < 2 || rows.size() > 3 || !std::ranges::all_of(rows, isRow))
        return json.complain(Text::tr("a matrix has two or three rows of three values"));
    auto *next = pass.matrix.begin();
    for (const JsonReader &row : rows)
        for (const JsonReader &entry : row.items(3))
            *next++ = readExpression(entry, known);
}

void readBlock(const JsonReader &json, const QStringList &known, Pass &pass)
{
    BlockUse &block = pass.block;
    block.everyPixel = json["everyPixel"].boolean(false);
    if (block.makes(Output::Resized))
        json.required("size");
    for (const auto &[key, words, isOptional] : block.signature->settings) {
        const JsonReader value = isOptional ? json[key] : json.required(key);
        if (!words.isEmpty())
            block.words[key] = words[value.oneOf(words, 0)];
        else
            block.pairs[key] =
                value.exists() ? readPair(value, known) : std::array{Expression::constant(1), Expression::constant(1)};
    }
}

const BlockSignature *readBlockName(const JsonReader &json, const BlockSignatures &blocks)
{
    QStringList names;
    for (const BlockSignature *block : blocks)
        names << block->name;
    return blocks[json.oneOf(names, 0)];
}

} // namespace

QString readSourceName(const JsonReader &json, const Filter &filter)
{
    QStringList sources = filter.files.keys();
    sources.removeOne("plugin.json");
    if (!sources.contains(json.string()))
        json.complain(unknownName(Text::tr("source file"), json.string(), sources));
    return json.string();
}

QString readFunctionName(const JsonReader &json)
{
    static const QRegularExpression form(QRegularExpression::anchoredPattern(R"([A-Za-z_]\w*)"));
    if (!form.match(json.string()).hasMatch())
        json.complain(Text::tr("\"%1\" is not a function's name").arg(json.string()));
    return json.string();
}

Pass readPass(const JsonReader &json, const Filter &filter, const QStringList &pictures, const QStringList &known,
              const BlockSignatures &blocks)
{
    Pass pass;
    pass.kind = json["kind"].oneOf({"point", "generate", "area", "warp", "transform", "block", "kernel", "repeat"},
                                   Kind::Point);
    if (pass.kind == Kind::Block)
        pass.block.signature = readBlockName(json.required("block"), blocks);
    json.allowOnly(QStringList{"kind", "output", "when", "light", "alpha"} + keysOf(pass));
    json.required("kind");

    pass.inputs = readPictureNames(json["inputs"], pictures, known, pass);
    pass.pictures = readPictureNames(json["pictures"], pictures, known, pass);
    if (pass.inputs.size() > 1 && pass.kind != Kind::Point && pass.kind != Kind::Area)
        json["inputs"].complain(Text::tr("this kind of pass has one input"));
    pass.output = readOutputName(json["output"], filter, known, pass);
    pass.when = readExpression(json["when"], known);

    const bool mixesNeighbors = pass.kind == Kind::Area || pass.kind == Kind::Warp || pass.kind == Kind::Transform
                                || (pass.kind == Kind::Block && !pass.isStatistic());
    pass.linear = json["light"].oneOf({"stored", "linear"}, false);
    pass.premultiplied = json["alpha"].oneOf({"straight", "premultiplied"}, mixesNeighbors);
    const double channels = json["channels"].number(0);
    if (json["channels"].exists() && channels != 1 && channels != 4)
        json["channels"].complain(Text::tr("a picture of numbers has 1 or 4 channels"));
    pass.channels = channels == 1 ? 1 : channels == 4 ? 4 : 0;
    if (json["fullSizeAbove"].exists())
        pass.fullSizeAbove = json["fullSizeAbove"].number(0, 0, 0.99);
    pass.perChannel = json["perChannel"].boolean(false);
    if (pass.perChannel && (pass.inputs.size() > 1 || pass.premultiplied))
        json["perChannel"].complain(Text::tr("a perChannel pass has one input, with straight alpha"));
    pass.edge = json["edge"].oneOf({"clamp", "wrap", "mirror", "transparent"}, Edge::Clamp);
    pass.reach = readPair(pass.kind == Kind::Area ? json.required("reach") : json["reach"], known);
    pass.size = readPair(json["size"], known);
    readWithin(json, filter, pass);

    if (pass.kind == Kind::Transform)
        readMatrix(json.required("matrix"), known, pass);
    else if (pass.kind == Kind::Block)
        readBlock(json, known, pass);
    else if (pass.kind == Kind::Kernel)
        readKernel(json, filter, pictures, known, pass);
    else
        readCode(json, filter, pass);
    return pass;
}

} // namespace pixkiln::manifest
