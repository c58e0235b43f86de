#pragma once

#include "core/plugin/kernelpass.h"
#include "core/plugin/scope.h"
#include "core/request/request.h"

namespace pixkiln {

/// How a buffer holds the pixels of an image. The first three match PixelForm::Channel. The others are read as floats.
enum class ImageLayout { Byte, Short, Float, Unorm8Bgra, Unorm16 };

/// One step's use of a kernel pass, with everything needed to evaluate its expressions and build its program.
struct KernelCall {
    FilterPtr filter;
    const Pass *pass = nullptr;
    Step step;
    QHash<QString, QSize> sizes; ///< Full sizes by picture name, including "output".
    double scale = 1;
    Inspection::Watch watch = Inspection::Watch::None;
    QList<QList<Image>> volumes;  ///< For each volume of the pass: its slices, or one packed LUT.
    QStringList tables;           ///< The pictures that the kernel gets whole, even if it sees tiles of the others.
    bool hasBufferImages = false; ///< See source/bufferimages.h.
    QList<ImageLayout> layouts;   ///< Of each input.

    const KernelPass &kernel() const { return *pass->kernel; }
    /// A cache key. It is equal for two calls of the same pass if they compute the same result from the same inputs.
    QString identity() const;
    /// A cache key that identifies source().
    QString programKey() const;
    Result<QString> source() const;
    /// Whether the pass has images, and they can all be buffers.
    bool suitsBufferImages() const;
};

/// Evaluates a call's expressions for one launch.
class KernelNumbers
{
public:
    /// If `tile` is given, the kernel sees its size as that of every picture but the tables.
    explicit KernelNumbers(const KernelCall &call, const QRect &tile = {});

    void setIteration(qint64 iteration) { m_iteration = iteration; }
    double evaluate(const Expression &expression) const;
    /// Evaluates to an integer from `least` to `most`. `what` names the value in the error message.
    Result<qint64> count(const Expression &expression, qint64 least, qint64 most, const QString &what) const;
    /// The bytes of a Value, Struct or Array argument, in OpenCL's memory layout.
    QByteArray bytesOf(const KernelArgument &argument) const;

private:
    const KernelCall &m_call;
    Scope m_scope;
    QRect m_tile;
    qint64 m_iteration = 0;
};

} // namespace pixkiln
