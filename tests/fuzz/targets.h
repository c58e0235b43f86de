#pragma once

#include "core/plugin/filter.h"

namespace pixkiln::fuzz {

/// A parser, with the code that first uses what it has read.
struct Target {
    const char *name;
    /// Whether `input` was accepted. A promise that is broken for it, such as a round trip, ends the process.
    bool (*run)(const QByteArray &input);
    /// Valid inputs, made from the project's own files.
    QByteArrayList (*seeds)();
};

const QList<Target> &targets();

/// The built-in filters, which recipes and step texts name.
const Filters &builtInFilters();

/// In an input of the target "manifest", this parts plugin.json from the text of every source that it names.
constexpr char sourceMark = '\f';

} // namespace pixkiln::fuzz
