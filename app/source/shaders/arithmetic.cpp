#include "source/shaders/arithmetic.h"

#include "core/base/text.h"

#include <spirv/unified1/GLSL.std.450.h>

namespace pixkiln::shaders {
namespace {

// In these formulas, $0 to $2 are the operands, and a scalar operand goes with every component. Nothing in them can
// trap, as dividing an integer by zero would.

const QHash<int, const char *> coreFormulas{
    {spv::OpCopyObject, "$0"},
    {spv::OpImage, "$0"},
    {spv::OpSelect, "$0 ? $1 : $2"},
    {spv::OpFNegate, "-$0"},
    {spv::OpFAdd, "$0 + $1"},
    {spv::OpFSub, "$0 - $1"},
    {spv::OpFMul, "$0 * $1"},
    {spv::OpFDiv, "$0 / $1"},
    {spv::OpFMod, "$0 - $1 * floor($0 / $1)"},
    {spv::OpVectorTimesScalar, "$0 * $1"},
    {spv::OpMatrixTimesScalar, "$0 * $1"},
    {spv::OpSNegate, "-$0"},
    {spv::OpIAdd, "$0 + $1"},
    {spv::OpISub, "$0 - $1"},
    {spv::OpIMul, "(uint)$0 * (uint)$1"},
    {spv::OpSDiv, "$1 == -1 ? -$0 : $0 / ($1 ? $1 : 1)"},
    {spv::OpUDiv, "$0 / ($1 ? $1 : 1)"},
    {spv::OpSMod, "$1 == -1 ? 0 : $0 % ($1 ? $1 : 1)"},
    {spv::OpUMod, "$0 % ($1 ? $1 : 1)"},
    {spv::OpShiftLeftLogical, "(uint)$0 << $1"},
    {spv::OpShiftRightLogical, "(uint)$0 >> $1"},
    {spv::OpShiftRightArithmetic, "(int)$0 >> $1"},
    {spv::OpBitwiseAnd, "$0 & $1"},
    {spv::OpBitwiseOr, "$0 | $1"},
    {spv::OpBitwiseXor, "$0 ^ $1"},
    {spv::OpNot, "~$0"},
    {spv::OpBitCount, "popcount($0)"},
    {spv::OpLogicalAnd, "$0 & $1"},
    {spv::OpLogicalOr, "$0 | $1"},
    {spv::OpLogicalNot, "!$0"},
    {spv::OpLogicalEqual, "$0 == $1"},
    {spv::OpLogicalNotEqual, "$0 != $1"},
    {spv::OpIEqual, "$0 == $1"},
    {spv::OpINotEqual, "$0 != $1"},
    {spv::OpFOrdEqual, "$0 == $1"},
    {spv::OpFOrdNotEqual, "$0 != $1"},
    {spv::OpFUnordNotEqual, "$0 != $1"},
    {spv::OpSLessThan, "$0 < $1"},
    {spv::OpULessThan, "$0 < $1"},
    {spv::OpFOrdLessThan, "$0 < $1"},
    {spv::OpSLessThanEqual, "$0 <= $1"},
    {spv::OpULessThanEqual, "$0 <= $1"},
    {spv::OpFOrdLessThanEqual, "$0 <= $1"},
    {spv::OpSGreaterThan, "$0 > $1"},
    {spv::OpUGreaterThan, "$0 > $1"},
    {spv::OpFOrdGreaterThan, "$0 > $1"},
    {spv::OpSGreaterThanEqual, "$0 >= $1"},
    {spv::OpUGreaterThanEqual, "$0 >= $1"},
    {spv::OpFOrdGreaterThanEqual, "$0 >= $1"},
    {spv::OpIsNan, "(as_int($0) & 0x7fffffff) > 0x7f800000"},
    {spv::OpIsInf, "(as_int($0) & 0x7fffffff) == 0x7f800000"},
    {spv::OpConvertFToS, "(int)clamp($0, -2147483648.f, 2147483520.f)"},
    {spv::OpConvertFToU, "$0 < 0 ? (uint)(int)max($0, -2147483648.f) : (uint)min($0, 4294967040.f)"},
    {spv::OpConvertSToF, "(float)$0"},
    {spv::OpConvertUToF, "(float)$0"},
};

const QHash<int, const char *> standardFormulas{
    {GLSLstd450Round, "floor($0 + 0.5f) - (fract($0 / 2) == 0.25f)"},
    {GLSLstd450RoundEven, "floor($0 + 0.5f) - (fract($0 / 2) == 0.25f)"},
    {GLSLstd450Trunc, "trunc($0)"},
    {GLSLstd450Floor, "floor($0)"},
    {GLSLstd450Ceil, "ceil($0)"},
    {GLSLstd450Fract, "fract($0)"},
    {GLSLstd450FAbs, "fabs($0)"},
    {GLSLstd450SAbs, "abs($0)"},
    {GLSLstd450FSign, "sign($0)"},
    {GLSLstd450SSign, "($0 > 0) - ($0 < 0)"},
    {GLSLstd450Radians, "$0 * 0.017453292f"},
    {GLSLstd450Degrees, "$0 * 57.29578f"},
    {GLSLstd450Sin, "sin($0)"},
    {GLSLstd450Cos, "cos($0)"},
    {GLSLstd450Tan, "tan($0)"},
    {GLSLstd450Asin, "atan2($0, sqrt(max(1 - $0 * $0, 0.f)))"},
    {GLSLstd450Acos, "atan2(sqrt(max(1 - $0 * $0, 0.f)), $0)"},
    {GLSLstd450Atan, "atan($0)"},
    {GLSLstd450Atan2, "atan2($0, $1)"},
    {GLSLstd450Sinh, "(exp($0) - exp(-$0)) / 2"},
    {GLSLstd450Cosh, "(exp($0) + exp(-$0)) / 2"},
    {GLSLstd450Tanh, "1 - 2 / (exp(2 * $0) + 1)"},
    {GLSLstd450Asinh, "copysign(log(fabs($0) + sqrt($0 * $0 + 1)), $0)"},
    {GLSLstd450Acosh, "log($0 + sqrt($0 * $0 - 1))"},
    {GLSLstd450Atanh, "log((1 + $0) / (1 - $0)) / 2"},
    {GLSLstd450Pow, "pow($0, $1)"},
    {GLSLstd450Exp, "exp($0)"},
    {GLSLstd450Exp2, "exp2($0)"},
    {GLSLstd450Log, "log($0)"},
    {GLSLstd450Log2, "log2($0)"},
    {GLSLstd450Sqrt, "sqrt($0)"},
    {GLSLstd450InverseSqrt, "rsqrt($0)"},
    {GLSLstd450Ldexp, "$0 * exp2((float)$1)"},
    {GLSLstd450FMin, "min($0, $1)"},
    {GLSLstd450SMin, "min($0, $1)"},
    {GLSLstd450UMin, "min($0, $1)"},
    {GLSLstd450FMax, "max($0, $1)"},
    {GLSLstd450SMax, "max($0, $1)"},
    {GLSLstd450UMax, "max($0, $1)"},
    {GLSLstd450FClamp, "min(max($0, $1), $2)"},
    {GLSLstd450SClamp, "min(max($0, $1), $2)"},
    {GLSLstd450UClamp, "min(max($0, $1), $2)"},
    {GLSLstd450FMix, "mix($0, $1, $2)"},
    {GLSLstd450Step, "step($0, $1)"},
    {GLSLstd450SmoothStep, "smoothstep($0, $1, $2)"},
    {GLSLstd450Fma, "$0 * $1 + $2"},
};

Scalars each(const QString &formula, const QList<Scalars> &operands)
{
    Scalars result;
    for (qsizetype lane = 0; lane < std::ranges::max(operands, {}, &Scalars::size).size(); ++lane) {
        QString text = formula;
        for (qsizetype index = 0; index < operands.size(); ++index)
            text.replace(u'$' + QString::number(index), operands[index].value(lane, operands[index].first()));
        result << text;
    }
    return result;
}

QString dot(const Scalars &a, const Scalars &b)
{
    return u'(' + each("$0 * $1", {a, b}).join(" + ") + u')';
}

Scalars rowOf(const Scalars &matrix, qsizetype rows, qsizetype row)
{
    Scalars entries;
    for (qsizetype index = row; index < matrix.size(); index += rows)
        entries << matrix[index];
    return entries;
}

/// `inner` is the number of columns of `a`, and of rows of `b`.
Scalars product(const Scalars &a, const Scalars &b, qsizetype inner)
{
    Scalars result;
    for (qsizetype start = 0; start < b.size(); start += inner) {
        for (qsizetype row = 0; row < a.size() / inner; ++row)
            result << dot(rowOf(a, a.size() / inner, row), b.mid(start, inner));
    }
    return result;
}

QString determinant(const Scalars &matrix, int side);

QString cofactor(const Scalars &matrix, int side, int column, int row)
{
    Scalars minor;
    for (int index = 0; index < side * side; ++index) {
        if (index / side != column && index % side != row)
            minor << matrix[index];
    }
    return ((column + row) % 2 ? "-" : "") + determinant(minor, side - 1);
}

QString determinant(const Scalars &matrix, int side)
{
    Scalars cofactors;
    for (int row = 0; row < side && side > 1; ++row)
        cofactors << cofactor(matrix, side, 0, row);
    return side == 1 ? matrix.first() : dot(matrix.mid(0, side), cofactors);
}

Scalars standardFunction(const Operation &operation, quint32 function, const QList<Scalars> &in)
{
    const auto &keep = operation.keep;
    const auto length = [&](const Scalars &vector) { return keep("sqrt" + dot(vector, vector)); };
    const int side = in[0].size() == 4 ? 2 : in[0].size() == 9 ? 3 : 4;
    switch (function) {
    case GLSLstd450Length: return {length(in[0])};
    case GLSLstd450Distance: return {length(each("($0 - $1)", in))};
    case GLSLstd450Normalize: return each("$0 * $1", {in[0], {keep("1 / " + length(in[0]))}});
    case GLSLstd450Cross: {
        const auto turned = [](const Scalars &vector, int by) { return vector.mid(by) + vector.mid(0, by); };
        return each("$0 * $1 - $2 * $3", {turned(in[0], 1), turned(in[1], 2), turned(in[0], 2), turned(in[1], 1)});
    }
    case GLSLstd450FaceForward: return each("$1 < 0 ? $0 : -$0", {in[0], {keep(dot(in[2], in[1]))}});
    case GLSLstd450Reflect: return each("$0 - 2 * $2 * $1", {in[0], in[1], {keep(dot(in[1], in[0]))}});
    case GLSLstd450Refract: {
        const Scalars cosine{keep(dot(in[1], in[0]))},
            rest{keep(each("1 - $0 * $0 * (1 - $1 * $1)", {in[2], cosine}).first())};
        return each("$4 < 0 ? 0.f : $2 * $0 - ($2 * $3 + sqrt($4)) * $1", in + QList{cosine, rest});
    }
    case GLSLstd450Determinant: return {determinant(in[0], side)};
    case GLSLstd450MatrixInverse: {
        Scalars adjugate;
        for (int index = 0; index < side * side; ++index)
            adjugate << cofactor(in[0], side, index % side, index / side);
        return each("$0 / $1", {adjugate, {keep(determinant(in[0], side))}});
    }
    case GLSLstd450ModfStruct: return each("$0 - trunc($0)", in) + each("trunc($0)", in);
    default:
        if (!standardFormulas.contains(int(function)))
            throw Refusal{Text::tr("it packs or unpacks numbers, or calls another built-in function that Pixkiln lacks "
                                   "(number %1 of GLSL.std.450)")
                              .arg(function)};
        return each(standardFormulas[int(function)], in);
    }
}

} // namespace

Scalars calculate(const Operation &operation)
{
    const auto &[instruction, module, valueOf, keep] = operation;
    const QList<quint32> &operands = instruction.operands;
    QList<Scalars> in;
    for (const Id id : operands.mid(instruction.op == spv::OpExtInst ? 2 : 0))
        in << valueOf(id);
    const auto columnsOf = [&](Id matrix) { return operation.module.type(operation.module.typeOf(matrix)).count; };
    switch (instruction.op) {
    case spv::OpExtInst: return standardFunction(operation, operands[1], in);
    case spv::OpDot: return {dot(in[0], in[1])};
    case spv::OpAny: return {in[0].join(" | ")};
    case spv::OpAll: return {in[0].join(" & ")};
    case spv::OpMatrixTimesVector:
    case spv::OpMatrixTimesMatrix: return product(in[0], in[1], columnsOf(operands[0]));
    case spv::OpVectorTimesMatrix: return product(in[0], in[1], in[0].size());
    case spv::OpOuterProduct: return product(in[0], in[1], 1);
    case spv::OpTranspose: {
        Scalars result;
        for (qsizetype row = 0, rows = in[0].size() / columnsOf(operands[0]); row < rows; ++row)
            result += rowOf(in[0], rows, row);
        return result;
    }
    case spv::OpVectorExtractDynamic: {
        QString choice = in[0].last();
        for (qsizetype lane = in[0].size() - 2; lane >= 0; --lane)
            choice = QString("%1 == %2 ? %3 : %4").arg(in[1].first(), QString::number(lane), in[0][lane], choice);
        return {choice};
    }
    case spv::OpBitcast: {
        const Type &type = module.type(instruction.type);
        return each("as_" + module.glslName(type.count ? type.part(0) : instruction.type) + "($0)", in);
    }
    default:
        if (!coreFormulas.contains(instruction.op))
            throw Refusal{
                Text::tr("it uses an operation that Pixkiln lacks (SPIR-V opcode %1)").arg(int(instruction.op))};
        return each(coreFormulas[instruction.op], in);
    }
}

} // namespace pixkiln::shaders
