#pragma once

#include "source/cltokens.h"

#include <QList>

namespace pixkiln {

/// A kernel of an OpenCL source, as far as its punctuation tells.
struct KernelSignature {
    struct Argument {
        QString name;
        QString type; ///< With plain typedefs followed, and spelled as OpenCL's short names.
        int line = 1;
        bool isPointer = false;
        bool isLocal = false;
        bool isConstant = false; ///< In that address space, which is too small for a picture on most devices.
        bool isReadOnly = false;
        bool isWriteOnly = false;
        /// Of a pointer to a struct of channels: their initials, such as "bgra". `type` is then that of one channel.
        QString fields;
    };

    QString name;
    int line = 1;
    QList<Argument> arguments;
    QList<int> requiredGroup; ///< From reqd_work_group_size; empty without.
    qsizetype body = 0;       ///< The place of its opening brace.
};

QList<KernelSignature> kernelsOf(const Code &code);

} // namespace pixkiln
