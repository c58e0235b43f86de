#pragma once

#include "core/plugin/filter.h"

namespace pixkiln {

struct Completions {
    qsizetype typed = 0; ///< The length of the word so far.
    QStringList entries; ///< A function's entry includes its arguments, as in `gray(Pixel p)`.
};

/// The completions for the word at the end of `line`: the parameters of `filter` after `k.`, the members of Place after
/// `at.`, and otherwise the functions in kernels/header.
Completions completionsFor(const QString &line, const FilterPtr &filter);

} // namespace pixkiln
