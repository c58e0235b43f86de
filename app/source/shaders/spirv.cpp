#define SPV_ENABLE_UTILITY_CODE
#include "source/shaders/spirv.h"

#include "core/base/text.h"

#include <bit>

namespace pixkiln::shaders {
namespace {

using Kind = Type::Kind;

QString textOf(const QList<quint32> &words)
{
    return QString::fromUtf8(reinterpret_cast<const char *>(words.constData()));
}

std::optional<Type> typeFrom(const Instruction &made, const Module &module)
{
    const QList<quint32> &operands = made.operands;
    switch (made.op) {
    case spv::OpTypeBool: return Type{Kind::Bool};
    case spv::OpTypeInt: return Type{operands[1] ? Kind::Int : Kind::Uint};
    case spv::OpTypeFloat: return Type{operands[0] == 32 ? Kind::Float : Kind::Void};
    case spv::OpTypeVector: return Type{Kind::Vector, {operands[0]}, int(operands[1])};
    case spv::OpTypeMatrix: return Type{Kind::Matrix, {operands[0]}, int(operands[1])};
    case spv::OpTypeArray:
        return Type{Kind::Array, {operands[0]}, int(std::min(module.numbersOf(operands[1]).value(0), 1e9))};
    case spv::OpTypeStruct: return Type{Kind::Struct, operands, int(operands.size())};
    case spv::OpTypePointer: return Type{Kind::Pointer, {operands[1]}};
    case spv::OpTypeSampledImage: return module.type(operands[0]);
    case spv::OpTypeImage:
        return Type{operands[1] == spv::Dim2D && !operands[2] && !operands[3] && !operands[4] ? Kind::Texture
                                                                                              : Kind::Void};
    default: return {};
    }
}

Variable::Role roleOf(quint32 storage)
{
    switch (storage) {
    case spv::StorageClassInput: return Variable::Role::Input;
    case spv::StorageClassOutput: return Variable::Role::Output;
    case spv::StorageClassPrivate: return Variable::Role::Private;
    default: return Variable::Role::Uniform;
    }
}

void addWithCallees(Id id, const QHash<Id, Function> &all, Module &module, QSet<Id> &used)
{
    if (used.contains(id))
        return;
    used << id;
    for (const Instruction &step : all[id].body) {
        if (step.op == spv::OpFunctionCall)
            addWithCallees(step.operands[0], all, module, used);
        if (step.op == spv::OpFunctionCall || step.op == spv::OpStore || step.op == spv::OpExtInst)
            used += QSet<Id>(step.operands.begin() + (step.op == spv::OpExtInst ? 2 : 0), step.operands.end());
        if (step.op == spv::OpLoad || step.op == spv::OpAccessChain)
            used << step.operands[0];
    }
    module.functions << all[id];
}

} // namespace

Module::Module(const std::vector<unsigned> &words)
{
    constexpr size_t headerWords = 5;
    QHash<Id, Function> all;
    Id entry = 0, current = 0;
    for (size_t start = headerWords; start < words.size(); start += words[start] >> 16) {
        Instruction made{spv::Op(words[start] & 0xffff)};
        bool hasResult = false, hasType = false;
        spv::HasResultAndType(made.op, &hasResult, &hasType);
        const unsigned *next = &words[start] + 1;
        made.type = hasType ? *next++ : 0;
        made.result = hasResult ? *next++ : 0;
        made.operands = QList<quint32>(next, &words[start] + (words[start] >> 16));
        definitions[made.result] = made;

        if (made.op == spv::OpFunction)
            current = made.result, all[current] = {current, made.type};
        else if (made.op == spv::OpFunctionEnd)
            current = 0;
        else if (current)
            all[current].body << made;
        else if (made.op == spv::OpEntryPoint)
            entry = made.operands[1];
        else if (made.op == spv::OpName)
            names[made.operands[0]] = textOf(made.operands.mid(1)).section(u'(', 0, 0);
        else if (made.op == spv::OpMemberName)
            memberNames[{made.operands[0], made.operands[1]}] = textOf(made.operands.mid(2));
        else if (made.op == spv::OpVariable)
            variables.append({names.value(made.result), roleOf(made.operands[0]), made.result, typeOf(made.result),
                              made.operands.value(1)});
        else if (const std::optional<Type> declared = typeFrom(made, *this))
            types[made.result] = *declared;
    }
    QSet<Id> used;
    addWithCallees(entry, all, *this, used);
    variables.removeIf([&](const Variable &variable) { return !used.contains(variable.id); });
}

const Type &Module::type(Id id) const
{
    static const Type none;
    const auto found = types.constFind(id);
    return found == types.constEnd() ? none : *found;
}

const Instruction &Module::definition(Id id) const
{
    static const Instruction none;
    const auto found = definitions.constFind(id);
    return found == definitions.constEnd() ? none : *found;
}

Id Module::typeOf(Id value) const
{
    const Id own = definition(value).type;
    return isPointer(value) ? type(own).part(0) : own;
}

QList<double> Module::numbersOf(Id constant) const
{
    const Instruction &made = definition(constant);
    if (made.op == spv::OpConstantTrue || made.op == spv::OpConstantFalse)
        return {double(made.op == spv::OpConstantTrue)};
    if (made.op == spv::OpConstant) {
        const Kind kind = type(made.type).kind;
        const quint32 bits = made.operands[0];
        return {kind == Kind::Float ? double(std::bit_cast<float>(bits))
                : kind == Kind::Int ? double(qint32(bits))
                                    : double(bits)};
    }
    QList<double> numbers;
    for (const Id part : made.op == spv::OpConstantComposite ? made.operands : QList<Id>())
        numbers += numbersOf(part);
    return numbers;
}

QString Module::glslName(Id typeId) const
{
    const Type &own = type(typeId);
    switch (own.kind) {
    case Kind::Bool: return "bool";
    case Kind::Int: return "int";
    case Kind::Uint: return "uint";
    case Kind::Float: return "float";
    case Kind::Texture: return "sampler2D";
    case Kind::Vector: return glslName(own.part(0)).left(1).remove(u'f') + "vec" + QString::number(own.count);
    case Kind::Matrix: return type(own.part(0)).count == own.count ? "mat" + QString::number(own.count) : QString();
    default: return {};
    }
}

} // namespace pixkiln::shaders
