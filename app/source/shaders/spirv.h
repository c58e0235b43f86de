#pragma once

#include "core/base/result.h"

#include <QHash>
#include <QList>
#include <QSet>

#include <spirv/unified1/spirv.hpp>

#include <vector>

// A SPIR-V module as glslang has just made it, which is why nothing here validates it.

namespace pixkiln::shaders {

using Id = quint32;

/// Thrown where a valid shader cannot become a filter. translateShader() turns it into an error.
struct Refusal {
    QString message;
    Error::Kind kind = Error::Kind::Unsupported;
};

struct Instruction {
    spv::Op op = spv::OpNop;
    Id type = 0, result = 0;
    QList<quint32> operands;
};

struct Type {
    enum class Kind { Void, Bool, Int, Uint, Float, Vector, Matrix, Array, Struct, Texture, Pointer };

    Kind kind = Kind::Void;
    QList<Id> parts; ///< The members of a struct; otherwise the one element, column or pointee.
    int count = 0;   ///< Of members or elements.

    Id part(int index) const { return parts.value(kind == Kind::Struct ? index : 0); }
};

struct Function {
    Id id = 0, returns = 0;
    QList<Instruction> body; ///< Its parameters come first.
};

/// A variable outside all functions.
struct Variable {
    enum class Role { Uniform, Input, Output, Private };

    QString name;
    Role role = Role::Private;
    Id id = 0, type = 0, initializer = 0;
};

struct Module {
    explicit Module(const std::vector<unsigned> &words);

    const Type &type(Id id) const;
    /// The type of a value, or for a pointer of what it points at.
    Id typeOf(Id value) const;
    const Instruction &definition(Id id) const;
    bool isPointer(Id value) const { return type(definition(value).type).kind == Type::Kind::Pointer; }
    /// The numbers of a constant, in order.
    QList<double> numbersOf(Id constant) const;
    /// The GLSL name of a type, such as "vec3"; empty for an array or a struct.
    QString glslName(Id typeId) const;

    QHash<Id, Type> types;
    QHash<Id, Instruction> definitions;
    QHash<Id, QString> names; ///< Of a function, without its signature.
    QHash<std::pair<Id, int>, QString> memberNames;
    QList<Variable> variables; ///< Those that some function uses.
    QList<Function> functions; ///< Each after those that it calls, so the entry point is the last.
};

} // namespace pixkiln::shaders
