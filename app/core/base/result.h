#pragma once

#include "core/base/stepid.h"

#include <QString>
#include <tl/expected.hpp>

namespace pixkiln {

/// Something that went wrong for the user. Bugs assert instead.
struct Error {
    enum class Kind {
        Invalid,     ///< A value, name or text that makes no sense.
        File,        ///< A file cannot be opened or written.
        Damaged,     ///< A file is not what it claims to be.
        Truncated,   ///< A file ends early.
        Unsupported, ///< Well formed, but not something that this version or this device handles.
        Limit,       ///< A limit in core/base/limits.h is exceeded, or memory ran out.
        NoDevice,    ///< No usable OpenCL device.
        Device,      ///< The driver reported a failure.
        Compile,     ///< A plugin's source does not build.
        Crashed,     ///< The worker died.
        TimedOut,    ///< The worker made no progress within the time limit.
        Canceled,
    };

    Kind kind = Kind::Invalid;
    QString message; ///< One line that names the cause and, if possible, the remedy.
    QString details; ///< A compiler's log or the like; may be long.
    StepId step;     ///< The step to blame, if there is one.
};

template <typename T = void>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> fail(Error error)
{
    return tl::unexpected<Error>(std::move(error));
}

inline tl::unexpected<Error> fail(Error::Kind kind, QString message)
{
    return fail(Error{kind, std::move(message)});
}

} // namespace pixkiln

/// Returns the error of `result` from the calling function, if it has one.
#define PK_CHECK(result)                                                                                               \
    do {                                                                                                               \
        if (auto &&pkChecked = (result); !pkChecked)                                                                   \
            return ::pixkiln::fail(pkChecked.error());                                                                 \
    } while (false)

/// Declares `name` as the value of `result`, or returns its error from the calling function.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a declarator
#define PK_TRY(name, result)                                                                                           \
    auto name##OrError = (result);                                                                                     \
    if (!name##OrError)                                                                                                \
        return ::pixkiln::fail(name##OrError.error());                                                                 \
    auto &name = *name##OrError
// NOLINTEND(bugprone-macro-parentheses)
