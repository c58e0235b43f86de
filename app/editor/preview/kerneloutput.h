#pragma once

#include "editor/preview/frame.h"

namespace pixkiln {

/// What kernels printed and read back for the picture on show. A pass that did not have to run again says nothing, so
/// what it said earlier is kept.
struct KernelOutput {
    QString printed;
    QList<Readback> readbacks;
};

/// `output`, which belongs to `shown`, brought up to date with the frame that follows it.
KernelOutput outputAfter(KernelOutput output, const Frame &shown, const Frame &next);

/// Its name and at most `most` of its numbers, on one line.
QString readbackText(const Readback &readback, qsizetype most);

} // namespace pixkiln
