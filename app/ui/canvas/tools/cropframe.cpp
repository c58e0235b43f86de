#include "ui/canvas/tools/cropframe.h"

#include "editor/document/document.h"

namespace pixkiln {

namespace {

/// Rounds a start and a length, and clamps them to the range from 0 to `whole`. The length is at least one pixel.
std::pair<int, int> within(double start, double length, int whole)
{
    const int first = int(std::clamp(std::round(start), 0.0, whole - 1.0));
    return {first, int(std::clamp(std::round(length), 1.0, double(whole - first)))};
}

QRect within(const QRectF &frame, QSize size)
{
    const auto [x, width] = within(frame.x(), frame.width(), size.width());
    const auto [y, height] = within(frame.y(), frame.height(), size.height());
    return {x, y, width, height};
}

} // namespace

QList<QSize> cropProportions()
{
    return {{1, 1}, {5, 4}, {4, 3}, {7, 5}, {3, 2}, {16, 10}, {16, 9}, {2, 1}, {3, 1}};
}

bool hasAspect(QSizeF size, double aspect)
{
    return std::abs(size.width() - size.height() * aspect) <= std::max(aspect, 1.0);
}

double offeredAspectOf(QSizeF size)
{
    for (const QSize proportions : cropProportions()) {
        const QSizeF turned = size.height() > size.width() ? proportions.transposed() : proportions;
        if (const double aspect = turned.width() / turned.height(); hasAspect(size, aspect))
            return aspect;
    }
    return 0;
}

QRect cropFrame(const Document &document, const StepId &step)
{
    const QStringList ids = document.filterOf(step)->tool.parameters;
    const auto number = [&](int which) { return document.step(step).values.value(ids.at(which)).toDouble(); };
    const QSize size = document.geometry().steps.value(step).inputSize;
    return within(
        {number(0), number(1), number(2) > 0 ? number(2) : size.width(), number(3) > 0 ? number(3) : size.height()},
        size);
}

void setCropFrame(Document &document, const StepId &step, const QRectF &frame)
{
    const QRect rect = within(frame, document.geometry().steps.value(step).inputSize);
    if (rect == cropFrame(document, step))
        return;
    const QStringList ids = document.filterOf(step)->tool.parameters;
    const std::array numbers{rect.x(), rect.y(), rect.width(), rect.height()};
    Step changed = document.step(step);
    for (int i = 0; i < 4; ++i)
        changed.values.insert(ids.at(i), numbers[i]);
    document.setStep(std::move(changed), document.stepName(step), QStringLiteral("crop frame"));
}

} // namespace pixkiln
