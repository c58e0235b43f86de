#pragma once

#include "editor/preview/frame.h"

namespace pixkiln {

/// What kernels printed and read back for the displayed picture. A cached pass produces no new output, so its earlier
/// output is kept.
struct KernelOutput {
    QString printed;
    QList<Readback> readbacks;
};

/// Updates `output`, which belongs to the frame `shown`, for the frame `next`.
KernelOutput outputAfter(KernelOutput output, const Frame &shown, const Frame &next);

/// The readback's name and at most `most` of its numbers, on one line.
QString readbackText(const Readback &readback, qsizetype most);

} // namespace pixkiln
