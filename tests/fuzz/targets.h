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

inline void require(bool kept, const char *promise)
{
    if (!kept)
        qFatal("broken promise: %s", promise);
}

template <typename T>
bool accepted(const Result<T> &result)
{
    require(result || !result.error().message.isEmpty(), "a refusal gives its reason");
    return result.has_value();
}

// The targets of picturetargets.cpp.

/// A picture file, through each request that the decoder takes.
bool picture(const QByteArray &input);
/// EXIF, XMP and IPTC, with `partMark` between them, on their way to an export.
bool metadata(const QByteArray &input);
/// An answer of the decoder, as each kind that it could be.
bool answer(const QByteArray &input);

/// The built-in filters, which recipes and step texts name.
const Filters &builtInFilters();

/// In an input of the target "manifest", this parts plugin.json from the text of every source that it names.
constexpr char sourceMark = '\f';
constexpr char partMark[] = "<<part>>";

} // namespace pixkiln::fuzz
