#pragma once

#include "core/base/result.h"

namespace pixkiln {

/// For Result::map_error(). It says what an error is about, as in "photo.jpg: the file ends early".
inline auto naming(QString name)
{
    return [name = std::move(name)](Error error) {
        error.message.prepend(name + ": ");
        return error;
    };
}

} // namespace pixkiln
