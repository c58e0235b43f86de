// Follows the coordinates of each texture read back to where they came from. In
//
//     vec2 uv = fragCoord / iResolution.xy;  fragColor = texture(iChannel0, uv);
//
// `uv` is written only once, with x / width and y / height, which are u and v. So the shader reads its own pixel, and
// can be a point pass. Whatever is not understood is an empty string, and equals nothing.

#include "source/shaders/ownpixel.h"

namespace pixkiln::shaders {
namespace {

class Tracer
{
public:
    Tracer(const Module &module, QHash<Id, Scalars> bindings, QString input)
        : m_module(module), m_input(std::move(input)), m_known(std::move(bindings))
    {
        // A function comes after those that it calls, so it is known by then which of their parameters they write.
        for (const Function &function : module.functions) {
            for (const Instruction &step : function.body) {
                if (step.op == spv::OpFunctionParameter)
                    m_parameters[function.id] << step.result;
                else if (step.op == spv::OpStore)
                    noteWrite(step.operands[0], step.operands[1]);
                else if (step.op == spv::OpVariable && step.operands.size() > 1)
                    noteWrite(step.result, step.operands[1]);
                else if (step.op == spv::OpExtInst && module.isPointer(step.operands.last()))
                    noteWrite(step.operands.last(), 0);
                for (qsizetype index = 1; step.op == spv::OpFunctionCall && index < step.operands.size(); ++index) {
                    const Id parameter = m_parameters[step.operands[0]][index - 1];
                    if (m_changed.contains(parameter))
                        noteWrite(step.operands[index], 0);
                    m_sources[parameter] << step.operands[index];
                }
            }
        }
        for (const Variable &variable : module.variables) {
            if (variable.initializer)
                m_sources[variable.id] << variable.initializer;
        }
    }

    /// For a value, or for what a pointer points at.
    Scalars originOf(Id id)
    {
        if (!m_known.contains(id)) {
            m_known[id] = {}; // In case it depends on itself.
            const Scalars found = trace(m_module.definition(id));
            m_known[id] = found;
        }
        return m_known[id];
    }

private:
    void noteWrite(Id pointer, Id value)
    {
        for (; m_module.definition(pointer).op == spv::OpAccessChain; value = 0)
            pointer = m_module.definition(pointer).operands[0];
        m_changed << pointer;
        m_sources[pointer] << value;
        m_known.remove(pointer);
    }

    /// With as many scalars as its type has.
    Scalars whole(Id id)
    {
        Scalars scalars = originOf(id);
        scalars.resize(std::max(m_module.type(m_module.typeOf(id)).count, 1));
        return scalars;
    }

    Scalars trace(const Instruction &made)
    {
        const QList<quint32> &operands = made.operands;
        const auto isVector = [this](Id id) { return m_module.type(m_module.typeOf(id)).kind == Type::Kind::Vector; };
        Scalars result;
        switch (made.op) {
        case spv::OpVariable:
        case spv::OpFunctionParameter: {
            const QList<Id> sources = m_sources.value(made.result);
            result = originOf(sources.value(0));
            return std::ranges::all_of(sources, [&](Id source) { return originOf(source) == result; }) ? result
                                                                                                       : Scalars();
        }
        case spv::OpLoad:
        case spv::OpImage: return originOf(operands[0]);
        case spv::OpAccessChain:
        case spv::OpCompositeExtract: {
            const QList<double> index =
                made.op == spv::OpAccessChain ? m_module.numbersOf(operands[1]) : QList<double>{double(operands[1])};
            if (index.isEmpty() || operands.size() > 2)
                return {};
            // An array counts only for its first element, which is what gl_TexCoord[0] needs.
            return isVector(operands[0]) ? originOf(operands[0]).mid(qsizetype(index[0]), 1)
                   : index[0] == 0 && m_module.names.value(operands[0]) == u"gl_TexCoord"
                       ? originOf(operands[0]).mid(0, 4)
                       : Scalars();
        }
        case spv::OpVectorShuffle:
            for (const quint32 lane : operands.mid(2))
                result << (whole(operands[0]) + whole(operands[1])).value(lane);
            return result;
        case spv::OpCompositeConstruct:
            for (const Id part : isVector(made.result) ? operands : QList<Id>())
                result += whole(part);
            return result;
        case spv::OpImageQuerySizeLod:
            return originOf(operands[0]) == Scalars{m_input} ? Scalars{"width", "height"} : Scalars();
        case spv::OpConvertSToF:
        case spv::OpConvertFToS:
            for (const QString &value : originOf(operands[0]))
                result << (value == u"width" || value == u"height"             ? value
                           : made.op == spv::OpConvertFToS && !value.isEmpty() ? "int " + value
                                                                               : QString());
            return result;
        case spv::OpFDiv:
            for (qsizetype lane = 0; const QString &value : whole(operands[0])) {
                const QString ratio = value + u'/' + whole(operands[1]).value(lane++);
                result << (ratio == u"x/width" ? "u" : ratio == u"y/height" ? "v" : "");
            }
            return result;
        default: return {};
        }
    }

    const Module &m_module;
    QString m_input;
    QHash<Id, Scalars> m_known;
    QHash<Id, QList<Id>> m_parameters;
    QHash<Id, QList<Id>> m_sources; ///< What is written to each variable or passed to each parameter; 0 for anything.
    QSet<Id> m_changed;
};

} // namespace

InputUse findInputUse(const Module &module, const QHash<Id, Scalars> &bindings, const QString &input)
{
    Tracer tracer(module, bindings, input);
    InputUse use;
    bool hasDerivatives = false;
    for (const Function &function : module.functions) {
        for (const Instruction &step : function.body) {
            hasDerivatives |= step.op >= spv::OpDPdx && step.op <= spv::OpFwidthCoarse;
            if (step.op < spv::OpImageSampleImplicitLod || step.op > spv::OpImageFetch)
                continue;
            const QString texture = tracer.originOf(step.operands[0]).value(0);
            const Scalars place = tracer.originOf(step.operands[1]).mid(0, 2);
            const bool isOwn = step.op == spv::OpImageFetch
                                   ? place == Scalars{"int x", "int y"}
                                   : step.op <= spv::OpImageSampleExplicitLod && place == Scalars{"u", "v"};
            if (texture == input && isOwn
                && !(step.operands.value(2) & (spv::ImageOperandsConstOffsetMask | spv::ImageOperandsOffsetMask)))
                use.ownSamples << step.result;
            else
                use.readsElsewhere |= texture == input || texture.isEmpty();
        }
    }
    // A derivative runs the shader for the neighbors too.
    return hasDerivatives ? InputUse{{}, use.readsElsewhere || !use.ownSamples.isEmpty()} : use;
}

} // namespace pixkiln::shaders
