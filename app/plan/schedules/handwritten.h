#pragma once

#include "plan/kernelcall.h"
#include "plan/operations.h"

namespace pixkiln {

/// Adds a node that runs a plugin's own kernel. `inputs` holds the kernel's inputs, followed by the picture that
/// initializes the output, if any. The kernel gets buffers that hold exactly its region, in the pixel format that it
/// asks for.
NodeId addHandWritten(const Operations &operations, const KernelCall &call, QSize size,
                      const std::vector<Input> &inputs);

} // namespace pixkiln
