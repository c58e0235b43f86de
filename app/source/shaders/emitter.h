#pragma once

#include "source/shaders/arithmetic.h"

namespace pixkiln::shaders {

/// The names that GLSL reserves, but that a member of Params may have, get this in front.
constexpr QStringView reservedPrefix = u"pk_word_";

/// Writes a module as OpenCL C in which every value is a scalar, so that a CPU's compiler can run it across pixels.
///
///     vec2 twice(vec2 p)          void f9(Globals *g, Point *result, Point *p8)
///     { return 2.0 * p; }    →    { t1 = (*p8).x; t2 = (*p8).y; t3 = t1 * 2.0f; t4 = t2 * 2.0f; (*result).x = t3; … }
///
/// Variables outside functions are the members of one struct, which the caller fills and passes to the entry point.
class Emitter
{
public:
    struct Options {
        QString prefix;        ///< For the names of types and functions.
        QSet<QString> helpers; ///< The structs and functions of the kernel header that the GLSL only declares.
        QSet<Id> ownSamples;   ///< The instructions that read `g->own` instead of a texture.
    };

    Emitter(const Module &module, Options options);

    QString text() const { return m_types + m_functions; }
    QString globalsType() const { return m_options.prefix + "Globals"; }
    /// Declares a struct of globalsType() whose numbers are all 0.
    QString newGlobals(const QString &name);
    QString entry() const { return nameOf(m_module.functions.last().id); }
    /// The variable, in a struct of globalsType() called `owner`.
    static QString placeOf(const Variable &variable, const QString &owner)
    {
        return owner + ".v" + QString::number(variable.id);
    }
    Scalars scalarsOf(const Variable &variable, const QString &owner)
    {
        return scalarsAt(variable.type, placeOf(variable, owner));
    }
    bool usesDerivatives() const { return m_usesDerivatives; }

private:
    QString nameOf(Id function) const { return m_options.prefix + u'f' + QString::number(function); }
    bool isHelper(Id id) const { return m_options.helpers.contains(m_module.names.value(id)); }
    /// Whether its values are copied whole.
    bool isScalar(Id type) const;
    QString typeName(Id type);
    QString member(Id type, int index) const;
    /// Calls `visit(type, path)` for each scalar, with a path such as ".c[2].x".
    void forEachScalar(Id type, const QString &path, const std::function<void(Id, const QString &)> &visit);
    Scalars scalarsAt(Id type, const QString &place);
    Scalars valueOf(Id id);
    bool holdsPointers(Id type) const;
    QString declare(const QString &type, bool startsAsZero = false);
    void assign(const Scalars &places, const Scalars &values);
    Scalars define(const Instruction &instruction, const Scalars &values);

    void writeFunction(const Function &function);
    QString parametersOf(const Function &function);
    bool writeControlFlow(const Instruction &instruction, Id returns);
    QString jumpTo(Id label);
    bool writeMemory(const Instruction &instruction);
    bool writeComposite(const Instruction &instruction);
    bool writeTexture(const Instruction &instruction);
    void writeCall(const Instruction &instruction);

    const Module &m_module;
    Options m_options;
    QString m_types, m_functions;
    QHash<Id, QString> m_typeNames;
    QHash<Id, Scalars> m_values;
    QHash<Id, QString> m_places; ///< For each pointer, what it points at.
    bool m_usesDerivatives = false;
    qsizetype m_scalars = 0;

    // Of the function that is being written.
    QString m_declarations, m_body;
    Id m_block = 0;
    QHash<Id, QList<Instruction>> m_phis; ///< By block.
    QHash<Id, Id> m_mergeOfLoop;          ///< By the loop's first block.
    QList<Id> m_openLoops;
};

} // namespace pixkiln::shaders
