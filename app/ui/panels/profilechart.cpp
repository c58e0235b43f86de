#include "ui/panels/profilechart.h"

#include "ui/theme/flatstyle.h"
#include "ui/widgets.h"

#include <QPainter>

namespace pixkiln {

QColor categoryColor(Timing::Category category)
{
    constexpr std::array<QRgb, 6> colors{0x8f8f8f, 0xa37fd6, 0x4f93d9, 0xe88a34, 0x4fae82, 0x8f8f8f};
    return colors.at(size_t(category));
}

QString categoryLabel(Timing::Category category)
{
    return QStringList{ProfileChart::tr("Decode"), ProfileChart::tr("Compile"),  ProfileChart::tr("Upload"),
                       ProfileChart::tr("Kernel"), ProfileChart::tr("Download"), ProfileChart::tr("Encode")}
        .at(int(category));
}

ProfileChart::ProfileChart(QWidget *parent) : QWidget(parent)
{
    named(this, "device.chart", tr("Time by kind of work"));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void ProfileChart::setTimings(Timings timings)
{
    m_timings = std::move(timings);
    update();
}

void ProfileChart::paintEvent(QPaintEvent *)
{
    using enum Timing::Category;
    constexpr std::array shown{Compile, Upload, Kernel, Download};
    constexpr int swatchWidth = 12;
    double total = 0;
    int spare = width();
    const auto legendOf = [this](Timing::Category category) {
        const double ms = totalMs(m_timings, category);
        return ms > 0 ? tr("%1 %2").arg(categoryLabel(category), millisecondsText(ms)) : categoryLabel(category);
    };
    for (const Timing::Category category : shown) {
        total += totalMs(m_timings, category);
        spare -= swatchWidth + fontMetrics().horizontalAdvance(legendOf(category));
    }
    const int gap = std::clamp(spare / 3, 4, 24);

    QPainter painter(this);
    drawRounded(&painter, QRectF(0, 0, width(), 10), palette().base().color(), {}, 2);
    double barLeft = 0;
    QRect legend(0, 15, width(), fontMetrics().height());
    for (const Timing::Category category : shown) {
        const double ms = totalMs(m_timings, category);
        if (ms > 0) {
            const double length = width() * ms / total;
            drawRounded(&painter, {barLeft, 0, std::max(length - 1, 1.0), 10}, categoryColor(category), {}, 2);
            barLeft += length;
        }
        drawRounded(&painter, QRectF(legend.left(), legend.center().y() - 3, 8, 8), categoryColor(category), {}, 2);
        const QString text = legendOf(category);
        painter.setPen(palette().color(ms > 0 ? QPalette::Text : QPalette::PlaceholderText));
        painter.drawText(legend.adjusted(swatchWidth, 0, 0, 0), Qt::AlignVCenter, text);
        legend.setLeft(legend.left() + swatchWidth + fontMetrics().horizontalAdvance(text) + gap);
    }
}

} // namespace pixkiln
