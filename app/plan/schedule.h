#pragma once

#include <QList>
#include <QSize>
#include <QString>

#include <bit>
#include <functional>
#include <vector>

namespace pixkiln {

/// The values passed to a kernel besides pixels. Integers are bit-cast to float with intBits().
using Constants = std::vector<float>;

inline float intBits(qint64 value)
{
    return std::bit_cast<float>(int(value));
}

/// The global and the work-group size of one launch.
struct Launch {
    QSize items;
    QSize group;
};

/// Gives the launch that covers `region` pixels. `groupItems` is how many work-items a group should have: 1 on a CPU.
using Launcher = std::function<Launch(QSize region, int groupItems)>;

/// For a width in splitInto(): the whole width of the region.
constexpr int wholeRow = 0;

/// A launcher that gives each work-item a block of size `pixels`, in work-groups at most `groupWidth` items wide.
Launcher splitInto(QSize pixels, int groupWidth = 32);

/// Whether a node can share a kernel with others.
enum class Fusion {
    Never,    ///< It has a kernel to itself.
    Epilogue, ///< Its kernel can run point functions on each pixel before storing it.
    Inline,   ///< It is a point function: it reads only the pixel that it makes, so any kernel can inline it.
};

/// How a node's pixels are computed: a kernel of kernels/schedules, and everything that the host needs to launch it.
/// The function that builds a Schedule is the only code that knows the details of that kernel.
struct Schedule {
    QString file; ///< In kernels/schedules, without the extension.
    /// Macros for that file. Each new value costs a compile, so a setting that the user can drag goes in `constants`.
    QList<std::pair<const char *, int>> defines;
    Constants constants;
    Launcher launcher;
    Fusion fusion = Fusion::Never;
    /// Whether the schedule's kernel computes the node's pixel itself. If not, it calls the node's function.
    bool makesPixel = true;

    /// If set, replaces `constants`. It is called only if the node runs, since the values are costly to compute.
    std::function<Constants()> table;
    /// All the numbers that `table` depends on.
    std::vector<double> tableKey;
    QStringList includes; ///< The files of kernels/engine that only some programs need, and this one does.
};

} // namespace pixkiln
