#pragma once

#include "core/plugin/filter.h"

namespace pixkiln {

struct Completions {
    qsizetype typed = 0; ///< The length of the word so far.
    QStringList entries; ///< A function's has its arguments, as in `gray(Pixel p)`.
};

/// What may finish the word that ends `line`: the parameters of `filter` after `k.`, a place's members after `at.`, and
/// otherwise the functions of the authors' header.
Completions completionsFor(const QString &line, const FilterPtr &filter);

} // namespace pixkiln
