#pragma once

#include "core/base/jsonreader.h"
#include "core/plugin/filter.h"

/// The helpers of parsePlugin(). They report errors through the JsonReader.
namespace pixkiln::manifest {

/// Reads a number, or a formula that may use only the names in `known`. Null if `json` is absent.
Expression readExpression(const JsonReader &json, const QStringList &known);

/// A name that OpenCL code and expressions can use.
QString readIdentifier(const JsonReader &json);

/// The path of one of the plugin's OpenCL files.
QString readSourceName(const JsonReader &json, const Filter &filter);
QString readFunctionName(const JsonReader &json);

Parameter readParameter(const JsonReader &entry);

/// Reads a list of passes, with those inside its repeats, into Filter::passes. `known` holds the names that expressions
/// may use.
void readPasses(const JsonReader &json, Filter &filter, const QStringList &known, const BlockSignatures &blocks);

/// Reads any pass but a repeat. `pictures` holds the names that it may read, with "level[]" for those that have a
/// subscript.
Pass readPass(const JsonReader &json, const Filter &filter, const QStringList &pictures, const QStringList &known,
              const BlockSignatures &blocks);

/// The manifest keys of a launch. A kernel pass accepts these keys too.
QStringList launchKeys();
/// The part of readPass() that reads a kernel pass. It adds the pictures that the kernel receives to `pass.pictures`.
void readKernel(const JsonReader &json, const Filter &filter, const QStringList &pictures, const QStringList &known,
                Pass &pass);

} // namespace pixkiln::manifest
