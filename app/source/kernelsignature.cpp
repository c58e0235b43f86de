#include "source/kernelsignature.h"
#include "core/plugin/numbertype.h"

#include <QHash>
#include <QRegularExpression>

namespace pixkiln {
namespace {

using Typedefs = QHash<QString, QString>;

QString typeOf(QStringList words, const Typedefs &typedefs)
{
    const bool isUnsigned = words.removeAll("unsigned") > 0;
    words.removeAll("signed");
    const QString base = words.value(words.value(0) == "struct" ? 1 : 0, "int");
    return isUnsigned ? 'u' + base : typedefs.value(base, base);
}

Typedefs typedefsOf(const Code &code)
{
    Typedefs typedefs;
    for (qsizetype at = 0; at < code.size(); ++at) {
        if (code[at] != u"typedef")
            continue;
        QStringList words;
        while (code.token(at + 1).isName)
            words << code[++at].toString();
        if (code[at + 1] == u";" && words.size() > 1)
            typedefs.insert(words.last(), typeOf(words.first(words.size() - 1), typedefs));
    }
    return typedefs;
}

/// The type and the initials of the members, for each struct whose members are a pixel's channels.
QHash<QString, std::pair<QString, QString>> pixelStructsOf(const Code &code, const Typedefs &typedefs)
{
    static const QRegularExpression member(R"((?:(\w[\w ]*) )?(\w)\w* [,;] )");
    QHash<QString, std::pair<QString, QString>> structs;
    for (qsizetype at = 0; at < code.size(); ++at) {
        const qsizetype open = at + (code[at + 1] == u"{" ? 1 : 2),
                        close = code[open] == u"{" ? code.closing(open) : at;
        if (code[at] != u"struct" || close == at || close > open + 24)
            continue;
        QStringList types;
        QString initials;
        for (const QRegularExpressionMatch &match : member.globalMatch(code.joined(open + 1, close))) {
            if (match.hasCaptured(1))
                types << typeOf(match.captured(1).split(' '), typedefs);
            initials += match.captured(2).toLower();
        }
        types.removeDuplicates();
        if (types.size() == 1 && isAnyOf(types[0], {u"uchar", u"float"})
            && isAnyOf(initials, {u"rgba", u"bgra", u"rgb", u"bgr"}))
            for (const qsizetype name : {open - 1, close + 1})
                structs[code[name].toString()] = {types[0], initials};
    }
    return structs;
}

KernelSignature::Argument argumentOf(const Code &code, qsizetype from, qsizetype to, const Typedefs &typedefs)
{
    KernelSignature::Argument argument{.line = code.token(from).line};
    QStringList words;
    for (qsizetype at = from; at < to; ++at) {
        const QStringView word = code[at].startsWith(u"__") ? code[at].mid(2) : code[at];
        if (isAnyOf(word, {u"const", u"constant", u"read_only"}))
            argument.isReadOnly |= !argument.isPointer;
        else if (code.token(at).isName && word != u"attribute__"
                 && !isAnyOf(word, {u"global", u"local", u"private", u"volatile", u"restrict", u"restrict__",
                                    u"write_only", u"read_write"}))
            words << code[at].toString();
        argument.isPointer |= word == u"*" || word == u"[";
        argument.isLocal |= word == u"local";
        argument.isConstant |= word == u"constant";
        argument.isWriteOnly |= word == u"write_only";
        if (word == u"(" || word == u"[")
            at = code.closing(at);
    }
    if (words.size() > 1)
        argument.name = words.takeLast();
    argument.type = typeOf(words, typedefs);
    return argument;
}

/// The type of each member of the struct called `name`. Empty unless all are numbers or vectors.
QStringList membersOf(const Code &code, const QString &name)
{
    for (qsizetype open = 0; open < code.size(); ++open) {
        const bool isTagged = code[open - 2] == u"struct";
        if (code[open] != u"{" || !(isTagged || code[open - 1] == u"struct")
            || !(code[code.closing(open) + 1] == name || (isTagged && code[open - 1] == name)))
            continue;
        QStringList members;
        for (const QString &declaration : code.joined(open + 1, code.closing(open)).split("; ", Qt::SkipEmptyParts)) {
            const QString type = QString(declaration).replace("unsigned ", "u").section(u' ', 0, 0);
            if (!NumberType::named(type) || declaration.contains(u'[') || declaration.contains(u'*'))
                return {};
            members << QStringList(declaration.count(u',') + 1, type);
        }
        return members;
    }
    return {};
}

} // namespace

QList<KernelSignature> kernelsOf(const Code &code)
{
    const Typedefs typedefs = typedefsOf(code);
    const auto pixelStructs = pixelStructsOf(code, typedefs);
    QList<KernelSignature> kernels;
    KernelSignature next;
    bool isKernel = false;
    for (qsizetype at = 0; at < code.size(); ++at) {
        isKernel |= isAnyOf(code[at], {u"kernel", u"__kernel"});
        if (code[at] == u"reqd_work_group_size") {
            for (const auto &[from, to] : code.arguments(at + 1))
                next.requiredGroup << (to == from + 1 ? code[from].toInt() : 0);
        } else if (code[at] == u"(" && code[at - 2] == u"void" && next.name.isEmpty()
                   && code[at - 1] != u"__attribute__") {
            next.name = code[at - 1].toString();
            next.line = code.token(at).line;
            for (const auto &[from, to] : code.arguments(at))
                if (code[from] != u"void" || to > from + 1)
                    next.arguments << argumentOf(code, from, to, typedefs);
            for (KernelSignature::Argument &argument : next.arguments)
                if (!argument.isPointer)
                    argument.members = membersOf(code, argument.type);
                else if (pixelStructs.contains(argument.type))
                    std::tie(argument.type, argument.fields) = pixelStructs.value(argument.type);
            at = code.closing(at);
        } else if (isAnyOf(code[at], {u"{", u";"})) {
            next.body = at;
            if (code[at] == u"{") {
                if (isKernel && !next.name.isEmpty())
                    kernels << next;
                at = code.closing(at);
            }
            next = {};
            isKernel = false;
        }
    }
    return kernels;
}

} // namespace pixkiln
