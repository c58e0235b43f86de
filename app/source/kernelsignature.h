#pragma once

#include "source/cltokens.h"

#include <QList>

namespace pixkiln {

/// The signature of a kernel in an OpenCL source, found from the tokens alone, without a full parse.
struct KernelSignature {
    struct Argument {
        QString name;
        QString type; ///< With simple typedefs resolved, and in OpenCL's short spelling, such as "uchar".
        int line = 1;
        bool isPointer = false;
        bool isLocal = false;
        bool isConstant = false; ///< In the constant address space, which on most devices is too small for a picture.
        bool isReadOnly = false;
        bool isWriteOnly = false;
        /// For a pointer to a struct of channels, the members' initials, such as "bgra". `type` is then the type of one
        /// channel.
        QString fields;
        QStringList members; ///< For a struct of plain numbers that is passed by value, the type of each.
    };

    QString name;
    int line = 1;
    QList<Argument> arguments;
    QList<int> requiredGroup; ///< From reqd_work_group_size; empty if the kernel has none.
    qsizetype body = 0;       ///< The token index of the body's opening brace.
};

QList<KernelSignature> kernelsOf(const Code &code);

} // namespace pixkiln
