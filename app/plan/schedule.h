#pragma once

#include <QList>
#include <QSize>
#include <QString>

#include <bit>
#include <functional>
#include <vector>

namespace pixkiln {

/// What is sent to a kernel beside pixels. Whole numbers travel as their bits.
using Constants = std::vector<float>;

inline float intBits(qint64 value)
{
    return std::bit_cast<float>(int(value));
}

/// The work-items of one launch, and those of each work-group.
struct Launch {
    QSize items;
    QSize group;
};

/// Gives the launch that covers `region` pixels. `groupItems` is how many work-items a group should have: 1 on a CPU.
using Launcher = std::function<Launch(QSize region, int groupItems)>;

/// For a width in splitInto(): the whole width of the region.
constexpr int wholeRow = 0;

/// A launcher that gives each work-item a block of `pixels`, in groups that are at most `groupWidth` items wide.
Launcher splitInto(QSize pixels, int groupWidth = 32);

/// Whether a node can share a kernel with others.
enum class Fusion {
    Never,    ///< It has a kernel to itself.
    Epilogue, ///< Its kernel can go on to run point functions on each pixel that it makes.
    Inline,   ///< It is such a point function: it reads only the pixel that it makes, so any kernel can run it.
};

/// How a node's pixels are computed: a kernel of kernels/schedules, and all that the host must know to launch it. The
/// function that makes a Schedule is the one place that knows that kernel.
struct Schedule {
    QString file; ///< In kernels/schedules, without the ending.
    /// Macros for that file. Each new value costs a compile, so a setting that the user can drag goes in `constants`.
    QList<std::pair<const char *, int>> defines;
    Constants constants;
    Launcher launcher;
    Fusion fusion = Fusion::Never;
    /// Whether the kernel makes the node's pixel. If it does not, it calls the node's function for that.
    bool makesPixel = true;

    /// Makes constants that are too costly to make unless the node runs, in the place of `constants`.
    std::function<Constants()> table;
    /// All the numbers that `table` depends on.
    std::vector<double> tableKey;
};

} // namespace pixkiln
