#pragma once

#include "core/base/jsonreader.h"
#include "core/plugin/filter.h"

/// The parts of parsePlugin(). Complaints go to the JsonReader.
namespace pixkiln::manifest {

/// A number, or a formula that uses no names but `known`. Null if `json` is absent.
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

/// The keys of a launch, which a kernel pass has too.
QStringList launchKeys();
/// The part of readPass() for a kernel. It lists the pictures that the kernel is given in `pass.pictures`.
void readKernel(const JsonReader &json, const Filter &filter, const QStringList &pictures, const QStringList &known,
                Pass &pass);

} // namespace pixkiln::manifest
