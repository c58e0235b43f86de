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

/// `pictures` holds the names that the pass may read, and `known` those that its expressions may use.
Pass readPass(const JsonReader &json, const Filter &filter, const QStringList &pictures, const QStringList &known,
              const BlockSignatures &blocks);

/// The manifest keys of a launch. A kernel pass accepts these keys too.
QStringList launchKeys();
/// The part of readPass() that reads a kernel pass. It adds the pictures that the kernel receives to `pass.pictures`.
void readKernel(const JsonReader &json, const Filter &filter, const QStringList &pictures, const QStringList &known,
                Pass &pass);

} // namespace pixkiln::manifest
