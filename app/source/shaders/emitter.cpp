#include "source/shaders/emitter.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <QRegularExpression>

#include <spirv/unified1/GLSL.std.450.h>

#include <cmath>

namespace pixkiln::shaders {
namespace {

using Kind = Type::Kind;

QString literal(double number, Kind kind)
{
    if (kind != Kind::Float)
        return kind == Kind::Uint ? QString::number(quint32(number)) + u'u'
                                  : QString(number < 0 ? "((int)%1)" : "%1").arg(qint64(number));
    QString text = std::isnan(number)   ? "NAN"
                   : std::isinf(number) ? "INFINITY"
                                        : QString::number(std::abs(number), 'g', 9);
    if (std::isfinite(number))
        text += text.contains(u'.') || text.contains(u'e') ? "f" : ".f";
    return std::signbit(number) ? "(-" + text + u')' : text;
}

} // namespace

Emitter::Emitter(const Module &module, Options options) : m_module(module), m_options(std::move(options))
{
    QString members;
    for (const Variable &variable : module.variables) {
        members += QString("    %1 v%2;\n").arg(typeName(variable.type)).arg(variable.id);
        m_places[variable.id] = placeOf(variable, "(*g)");
    }
    m_functions =
        "typedef struct {\n" + members + "    Pixel own; int discarded; void *slopes;\n} " + globalsType() + ";\n";
    for (const Function &function : module.functions) {
        if (!isHelper(function.id))
            writeFunction(function);
    }
}

bool Emitter::isScalar(Id type) const
{
    // The header's structs that hold pointers are declared with this as their last member.
    const int count = m_module.type(type).count;
    return count == 0 || (isHelper(type) && m_module.memberNames.value({type, count - 1}) == u"pk_opaque");
}

// Such a struct has padding. If it is set to {0}, NVIDIA's compiler keeps it in memory, which is ten times slower.
bool Emitter::holdsPointers(Id type) const
{
    const Type &own = m_module.type(type);
    return own.kind == Kind::Texture || (own.count > 0 && isScalar(type))
           || std::ranges::any_of(own.parts, [this](Id part) { return holdsPointers(part); });
}

QString Emitter::newGlobals(const QString &name)
{
    QString text = QString("    %1 %2;\n    %2.discarded = 0;\n").arg(globalsType(), name);
    for (const Variable &variable : m_module.variables) {
        if (!holdsPointers(variable.type))
            text += QString("    %1 = (%2){0};\n").arg(placeOf(variable, name), typeName(variable.type));
    }
    return text;
}

QString Emitter::typeName(Id type)
{
    const Type &own = m_module.type(type);
    const QString glsl = m_module.glslName(type);
    if (own.kind == Kind::Void || own.kind == Kind::Pointer)
        throw Refusal{Text::tr("it uses doubles, or a texture that is not a plain sampler2D, such as a cube map")};
    if (own.count == 0)
        return own.kind == Kind::Bool ? "int" : own.kind == Kind::Texture ? "Texture" : glsl;
    if (glsl == u"vec4" || glsl == u"vec2" || isHelper(type))
        return glsl == u"vec4" ? "Pixel" : glsl == u"vec2" ? "Point" : m_module.names[type];
    if (!m_typeNames.contains(type)) {
        QString members;
        if (own.kind == Kind::Array || own.kind == Kind::Matrix)
            members = QString(" %1 c[%2];").arg(typeName(own.part(0))).arg(own.count);
        for (int index = 0; index < own.count && (own.kind == Kind::Vector || own.kind == Kind::Struct); ++index)
            members += QString(" %1 %2;").arg(typeName(own.part(index)), member(type, index).mid(1));
        m_typeNames[type] = m_options.prefix + u'T' + QString::number(type);
        m_types += "typedef struct {" + members + " } " + m_typeNames[type] + ";\n";
        // This also holds a variable to the limit, however little of it is used.
        forEachScalar(type, {}, [](Id, const QString &) {});
    }
    return m_typeNames[type];
}

QString Emitter::member(Id type, int index) const
{
    switch (m_module.type(type).kind) {
    case Kind::Vector: return QString(u'.') + (m_module.glslName(type) == u"vec4" ? "rgba" : "xyzw")[index];
    case Kind::Struct:
        return isHelper(type) ? u'.' + m_module.memberNames.value({type, index}).remove(reservedPrefix.toString())
                              : ".m" + QString::number(index);
    default: return QString(".c[%1]").arg(index);
    }
}

void Emitter::forEachScalar(Id type, const QString &path, const std::function<void(Id, const QString &)> &visit)
{
    if (++m_scalars > limits::shaderScalars)
        throw Refusal{Text::tr("it is too large: its values and arrays are past the limit of %1 numbers")
                          .arg(limits::shaderScalars),
                      Error::Kind::Limit};
    if (isScalar(type))
        return visit(type, path);
    for (int index = 0; index < m_module.type(type).count; ++index)
        forEachScalar(m_module.type(type).part(index), path + member(type, index), visit);
}

Scalars Emitter::scalarsAt(Id type, const QString &place)
{
    Scalars scalars;
    forEachScalar(type, place, [&](Id, const QString &path) { scalars << path; });
    return scalars;
}

Scalars Emitter::valueOf(Id id)
{
    if (!m_values.contains(id)) {
        // It is a constant, or else undefined.
        const QList<double> numbers = m_module.numbersOf(id);
        Scalars scalars;
        forEachScalar(m_module.typeOf(id), {}, [&](Id type, const QString &) {
            scalars << literal(numbers.value(scalars.size()), m_module.type(type).kind);
        });
        m_values[id] = scalars;
    }
    return m_values[id];
}

/// All are declared at the top, since a value may be used after the loop that made it.
QString Emitter::declare(const QString &type, bool startsAsZero)
{
    QString name = u't' + QString::number(++m_scalars);
    m_declarations += QString("    %1 %2%3;\n").arg(type, name, startsAsZero ? " = {0}" : "");
    return name;
}

void Emitter::assign(const Scalars &places, const Scalars &values)
{
    for (qsizetype index = 0; index < places.size(); ++index)
        m_body += "    " + places[index] + " = " + values.value(index) + ";\n";
}

Scalars Emitter::define(const Instruction &instruction, const Scalars &values)
{
    Scalars names;
    forEachScalar(instruction.type, {}, [&](Id type, const QString &) { names << declare(typeName(type)); });
    assign(names.mid(0, values.size()), values);
    return m_values[instruction.result] = names;
}

QString Emitter::parametersOf(const Function &function)
{
    QStringList parameters{globalsType() + " *g"};
    if (m_module.type(function.returns).kind != Kind::Void)
        parameters << typeName(function.returns) + " *result";
    for (const Instruction &instruction : function.body) {
        if (instruction.op != spv::OpFunctionParameter)
            continue;
        const QString name = u'p' + QString::number(instruction.result);
        if (m_module.isPointer(instruction.result)) {
            parameters << typeName(m_module.typeOf(instruction.result)) + " *" + name;
            m_places[instruction.result] = "(*" + name + u')';
            continue;
        }
        Scalars &scalars = m_values[instruction.result];
        forEachScalar(instruction.type, {}, [&](Id type, const QString &) {
            scalars << name + u'_' + QString::number(scalars.size());
            parameters << typeName(type) + u' ' + scalars.last();
        });
    }
    return parameters.join(", ");
}

void Emitter::writeFunction(const Function &function)
{
    m_declarations.clear(), m_body.clear();
    const QString parameters = parametersOf(function);
    for (const Instruction &instruction : function.body) {
        if (instruction.op == spv::OpLabel)
            m_block = instruction.result;
        else if (instruction.op == spv::OpLoopMerge)
            m_mergeOfLoop[m_block] = instruction.operands[0];
        else if (instruction.op == spv::OpPhi)
            m_phis[m_block] << instruction, define(instruction, {});
    }
    for (const Variable &variable : &function == &m_module.functions.last() ? m_module.variables : QList<Variable>()) {
        if (variable.initializer && variable.role == Variable::Role::Private)
            assign(scalarsOf(variable, "(*g)"), valueOf(variable.initializer));
    }
    for (const Instruction &instruction : function.body) {
        if (writeControlFlow(instruction, function.returns) || writeMemory(instruction) || writeComposite(instruction)
            || writeTexture(instruction))
            continue;
        const auto keep = [this](const QString &value) {
            const QString name = declare("float");
            return assign({name}, {value}), name;
        };
        define(instruction, calculate({instruction, m_module, std::bind_front(&Emitter::valueOf, this), keep}));
    }
    m_body += QString("    }\n").repeated(std::exchange(m_openLoops, {}).size());
    m_functions += QString("// %1\nvoid %2(%3)\n{\n%4%5}\n")
                       .arg(m_module.names.value(function.id), nameOf(function.id), parameters, m_declarations, m_body);
}

QString Emitter::jumpTo(Id label)
{
    QString text = "{ ";
    for (const Instruction &phi : m_phis.value(label)) {
        for (qsizetype pair = 0; pair < phi.operands.size(); pair += 2) {
            const Scalars values = phi.operands[pair + 1] == m_block ? valueOf(phi.operands[pair]) : Scalars();
            for (qsizetype index = 0; index < values.size(); ++index)
                text += m_values[phi.result][index] + " = " + values[index] + "; ";
        }
    }
    return text + (m_openLoops.endsWith(label) ? "continue; }" : QString("goto b%1; }").arg(label));
}

// Blocks become labels. Only loops keep their form, so that the engine can ask for them to be unrolled.
bool Emitter::writeControlFlow(const Instruction &instruction, Id returns)
{
    const QList<quint32> &operands = instruction.operands;
    switch (instruction.op) {
    case spv::OpLabel:
        m_block = instruction.result;
        for (; !m_openLoops.isEmpty() && m_mergeOfLoop[m_openLoops.last()] == m_block; m_openLoops.removeLast())
            m_body += "    }\n";
        m_body += QString("b%1:;\n").arg(m_block);
        if (m_mergeOfLoop.contains(m_block))
            m_body += "    for (;;) {\n", m_openLoops << m_block;
        break;
    case spv::OpBranch: m_body += "    " + jumpTo(operands[0]) + u'\n'; break;
    case spv::OpBranchConditional:
        m_body += QString("    if (%1) %2 else %3\n")
                      .arg(valueOf(operands[0]).first(), jumpTo(operands[1]), jumpTo(operands[2]));
        break;
    case spv::OpSwitch:
        for (qsizetype pair = 2; pair < operands.size(); pair += 2)
            m_body +=
                QString("    if ((uint)%1 == %2u) %3\n")
                    .arg(valueOf(operands[0]).first(), QString::number(operands[pair]), jumpTo(operands[pair + 1]));
        m_body += "    " + jumpTo(operands[1]) + u'\n';
        break;
    case spv::OpKill: m_body += "    g->discarded = 1;\n    return;\n"; break;
    case spv::OpReturnValue: assign(scalarsAt(returns, "(*result)"), valueOf(operands[0])); [[fallthrough]];
    case spv::OpUnreachable:
    case spv::OpReturn: m_body += "    return;\n"; break;
    case spv::OpFunctionCall: writeCall(instruction); break;
    case spv::OpFunctionParameter:
    case spv::OpLoopMerge:
    case spv::OpSelectionMerge:
    case spv::OpPhi:
    case spv::OpUndef: break;
    default: return false;
    }
    return true;
}

void Emitter::writeCall(const Instruction &instruction)
{
    const Id callee = instruction.operands[0];
    const bool returns = m_module.type(instruction.type).kind != Kind::Void;
    const QString result = returns ? declare(typeName(instruction.type)) : QString();
    QStringList arguments;
    for (const Id id : instruction.operands.mid(1))
        arguments += m_module.isPointer(id) ? QStringList((isHelper(callee) ? "" : "&") + m_places[id]) : valueOf(id);
    if (isHelper(callee))
        assign({result}, {m_module.names[callee] + u'(' + arguments.join(", ") + u')'});
    else
        m_body += "    " + nameOf(callee) + u'(' + (QStringList(returns ? "g, &" + result : "g") + arguments).join(", ")
                  + ");\n";
    if (returns)
        m_values[instruction.result] = scalarsAt(instruction.type, result);
}

bool Emitter::writeMemory(const Instruction &instruction)
{
    const QList<quint32> &operands = instruction.operands;
    const auto pointedAt = [this](Id pointer) { return scalarsAt(m_module.typeOf(pointer), m_places[pointer]); };
    switch (instruction.op) {
    case spv::OpVariable:
        m_places[instruction.result] =
            declare(typeName(m_module.typeOf(instruction.result)), !holdsPointers(m_module.typeOf(instruction.result)));
        if (operands.size() > 1)
            assign(pointedAt(instruction.result), valueOf(operands[1]));
        return true;
    case spv::OpLoad: define(instruction, pointedAt(operands[0])); return true;
    case spv::OpStore: assign(pointedAt(operands[0]), valueOf(operands[1])); return true;
    case spv::OpExtInst:
        if (operands[1] != GLSLstd450Modf)
            return false;
        assign(pointedAt(operands[3]),
               valueOf(operands[2]).replaceInStrings(QRegularExpression("^(.+)$"), "trunc(\\1)"));
        define(instruction, valueOf(operands[2]).replaceInStrings(QRegularExpression("^(.+)$"), "\\1 - trunc(\\1)"));
        return true;
    case spv::OpAccessChain: break;
    default: return false;
    }
    QString place = m_places[operands[0]];
    Id type = m_module.typeOf(operands[0]);
    for (const Id index : operands.mid(1)) {
        const Type &own = m_module.type(type);
        const QList<double> known = m_module.numbersOf(index);
        const int fixed = int(std::clamp<double>(known.value(0), 0, own.count - 1));
        // As in WebGL, an index cannot leave its array or vector.
        if (!known.isEmpty()) {
            place += member(type, fixed);
        } else if (own.kind == Kind::Vector) {
            // A vector is a struct here. If it were indexed like an array, Mesa's rusticl would take its first member.
            QString address = u'&' + place + member(type, own.count - 1);
            for (int lane = own.count - 2; lane >= 0; --lane)
                address = QString("(int)%1 <= %2 ? &%3 : %4")
                              .arg(valueOf(index).first(), QString::number(lane), place + member(type, lane), address);
            place = "(*(" + address + "))";
        } else {
            place += QString(".c[clamp((int)%1, 0, %2)]").arg(valueOf(index).first()).arg(own.count - 1);
        }
        type = own.part(fixed);
    }
    m_places[instruction.result] = place;
    return true;
}

bool Emitter::writeComposite(const Instruction &instruction)
{
    const QList<quint32> &operands = instruction.operands;
    Scalars result;
    if (instruction.op == spv::OpCompositeConstruct) {
        for (const Id id : operands)
            result += valueOf(id);
    } else if (instruction.op == spv::OpVectorShuffle) {
        const Scalars both = valueOf(operands[0]) + valueOf(operands[1]);
        for (const quint32 lane : operands.mid(2))
            result << both.value(lane, both.first());
    } else if (instruction.op == spv::OpCompositeExtract || instruction.op == spv::OpCompositeInsert) {
        const bool inserts = instruction.op == spv::OpCompositeInsert;
        const Id whole = operands[inserts];
        QString path;
        for (Id type = m_module.typeOf(whole); const quint32 index : operands.mid(inserts + 1))
            path += member(type, int(index)), type = m_module.type(type).part(int(index));
        const Scalars values = valueOf(whole), paths = scalarsAt(m_module.typeOf(whole), {});
        Scalars inserted = inserts ? valueOf(operands[0]) : Scalars();
        for (qsizetype index = 0; index < paths.size(); ++index) {
            const bool isPart = (paths[index] + u'.').startsWith(path + u'.');
            if (inserts || isPart)
                result << (inserts && isPart ? inserted.takeFirst() : values[index]);
            else if (path.startsWith(paths[index] + u'.')) // A member of an opaque struct.
                result << values[index] + path.mid(paths[index].size());
        }
    } else {
        return false;
    }
    m_values[instruction.result] = result;
    return true;
}

// There are no mipmaps, so levels and gradients are ignored. kernels/shaders/fragment.cl has the functions.
bool Emitter::writeTexture(const Instruction &instruction)
{
    const spv::Op op = instruction.op;
    const QList<quint32> &operands = instruction.operands;
    if (op >= spv::OpDPdx && op <= spv::OpFwidthCoarse) {
        m_usesDerivatives = true;
        Scalars slopes;
        for (const QString &value : valueOf(operands[0]))
            slopes << QString("slope_of(g->slopes, %1, %2)").arg(value).arg((op - spv::OpDPdx) % 3);
        return define(instruction, slopes), true;
    }
    if (op == spv::OpImageQuerySizeLod || op == spv::OpImageQuerySize)
        return define(instruction, {valueOf(operands[0]).first() + ".width", valueOf(operands[0]).first() + ".height"}),
               true;
    const bool projects = op == spv::OpImageSampleProjImplicitLod || op == spv::OpImageSampleProjExplicitLod;
    if (!projects && op != spv::OpImageSampleImplicitLod && op != spv::OpImageSampleExplicitLod
        && op != spv::OpImageFetch)
        return false;

    const Scalars place = valueOf(operands[1]);
    const QString divisor = projects ? " / " + place[2] : QString();
    const bool hasOffset = operands.value(2) & (spv::ImageOperandsConstOffsetMask | spv::ImageOperandsOffsetMask);
    const QString call = QString(op == spv::OpImageFetch ? "texel_of(%1, %2, %3, %4)" : "sample_of(%1, %2, %3, %4)")
                             .arg(valueOf(operands[0]).first(), place[0] + divisor, place[1] + divisor,
                                  hasOffset ? valueOf(operands.last()).join(", ") : "0, 0");
    const QString pixel = declare("Pixel");
    assign({pixel}, {m_options.ownSamples.contains(instruction.result) ? "g->own" : call});
    define(instruction, {pixel + ".r", pixel + ".g", pixel + ".b", pixel + ".a"});
    return true;
}

} // namespace pixkiln::shaders
