#include "ui/panels/profilechart.h"

#include "ui/theme/flatstyle.h"
#include "ui/theme/widgets.h"

#include <QHelpEvent>
#include <QLocale>
#include <QPainter>
#include <QToolTip>

namespace pixkiln {

namespace {

QColor categoryColor(Timing::Category category)
{
    constexpr std::array<QRgb, 6> colors{0x8f8f8f, 0xa37fd6, 0x4f93d9, 0xe88a34, 0x4fae82, 0x8f8f8f};
    return colors.at(size_t(category));
}

QString categoryLabel(Timing::Category category)
{
    return QStringList{Timeline::tr("Decode"), Timeline::tr("Compile"),  Timeline::tr("Upload"),
                       Timeline::tr("Kernel"), Timeline::tr("Download"), Timeline::tr("Encode")}
        .at(int(category));
}

} // namespace

QColor timingColor(const Timing &timing, const Timings &frame)
{
    if (timing.category != Timing::Category::Kernel)
        return categoryColor(timing.category);
    constexpr std::array<QRgb, 4> shades{0xe88a34, 0xe6c454, 0xdd6a5f, 0xd9a98a};
    QStringList before;
    for (const Timing &other : frame) {
        if (other.category == timing.category && other.name == timing.name)
            break;
        if (other.category == timing.category && !before.contains(other.name))
            before.append(other.name);
    }
    return shades.at(before.size() % shades.size());
}

Timeline::Timeline(QWidget *parent) : QWidget(parent)
{
    named(this, "device.chart", tr("Timeline of the latest frame"));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void Timeline::setTimings(Timings timings)
{
    m_timings = std::move(timings);
    m_startNs = m_timings.isEmpty() ? 0 : std::ranges::min(m_timings, {}, &Timing::startNs).startNs;
    m_spanNs = 0;
    for (const Timing &timing : std::as_const(m_timings))
        m_spanNs = std::max(m_spanNs, timing.startNs + timing.durationNs - m_startNs);
    update();
}

QRectF Timeline::laneOf(Timing::Category category) const
{
    const int left = fontMetrics().horizontalAdvance(categoryLabel(Timing::Category::Download)) + 10;
    const int lane = int(category) - int(Timing::Category::Compile);
    return QRect(left, lane * laneHeight(), width() - left, laneHeight() - 2);
}

QRectF Timeline::barOf(const Timing &timing) const
{
    const QRectF lane = laneOf(timing.category);
    const double perNs = (lane.width() - 2) / double(std::max<qint64>(m_spanNs, 1));
    return {lane.left() + double(timing.startNs - m_startNs) * perNs, lane.top(),
            std::max(double(timing.durationNs) * perNs - 1, 2.0), lane.height()};
}

bool Timeline::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto &help = *static_cast<QHelpEvent *>(event);
    QString text;
    for (const Timing &timing : std::as_const(m_timings)) {
        if (barOf(timing).adjusted(-1, 0, 1, 0).contains(help.pos()))
            text = plainToolTip(tr("%1: %2").arg(timing.name, millisecondsText(double(timing.durationNs) / 1e6)));
    }
    QToolTip::showText(help.globalPos(), text, this);
    return true;
}

void Timeline::paintEvent(QPaintEvent *)
{
    using enum Timing::Category;
    QPainter painter(this);
    for (const Timing::Category category : {Compile, Upload, Kernel, Download}) {
        const QRectF lane = laneOf(category);
        drawRounded(&painter, lane, palette().base().color(), {}, 2);
        painter.setPen(palette().color(totalMs(m_timings, category) > 0 ? QPalette::Text : QPalette::PlaceholderText));
        painter.drawText(QRectF(0, lane.top() - 1, lane.left(), laneHeight()), Qt::AlignVCenter,
                         categoryLabel(category));
    }
    painter.setFont(scaledFont(font(), 0.85));
    for (const Timing &timing : std::as_const(m_timings)) {
        const QRectF bar = barOf(timing);
        drawRounded(&painter, bar, timingColor(timing, m_timings), {}, bar.width() > 6 ? 2 : 0);
        painter.setPen(Qt::black);
        if (bar.width() > 40) {
            painter.drawText(bar.adjusted(4, 0, 0, 0), Qt::AlignVCenter,
                             painter.fontMetrics().elidedText(timing.name, Qt::ElideRight, int(bar.width()) - 6));
        }
    }
    if (m_spanNs > 0) {
        const QRectF axis = laneOf(Download).translated(0, laneHeight());
        painter.setPen(palette().placeholderText().color());
        painter.drawText(axis, Qt::AlignLeft | Qt::AlignVCenter, QLocale().toString(0));
        if (axis.width() > 200)
            painter.drawText(axis, Qt::AlignCenter, millisecondsText(double(m_spanNs) / 2e6));
        painter.drawText(axis, Qt::AlignRight | Qt::AlignVCenter, millisecondsText(double(m_spanNs) / 1e6));
    }
}

FramePlot::FramePlot(QWidget *parent) : QWidget(parent)
{
    named(this, "device.frames", tr("Recent frame times"));
    setMinimumWidth(130);
}

void FramePlot::setTimes(QList<double> times)
{
    m_times = std::move(times);
    update();
}

void FramePlot::paintEvent(QPaintEvent *)
{
    constexpr int pitch = 4;
    QPainter painter(this);
    const QRectF well(0, 0, width(), height() - fontMetrics().height() - 2);
    drawRounded(&painter, well, palette().base().color(), {}, 2);
    const QList<double> shown = m_times.last(std::min<qsizetype>(m_times.size(), (width() - 2) / pitch));
    QString caption = tr("Frame times");
    if (!shown.isEmpty()) {
        QList<double> sorted = shown;
        std::ranges::sort(sorted);
        const double median = sorted.at(sorted.size() / 2);
        // Cap the scale: one frame that waited for a compile would otherwise flatten all the others.
        const double top = std::max(std::min(sorted.last() * 1.1, median * 4), 1.0);
        for (qsizetype i = 0; i < shown.size(); ++i) {
            const double length = std::clamp(shown.at(i) / top * well.height(), 1.0, well.height());
            painter.fillRect(
                QRectF(well.right() - double((shown.size() - i) * pitch), well.bottom() - length, pitch - 1, length),
                categoryColor(shown.at(i) > top ? Timing::Category::Compile : Timing::Category::Kernel));
        }
        caption = tr("Frames: median %1").arg(millisecondsText(median));
    }
    painter.setFont(scaledFont(font(), 0.85));
    painter.setPen(palette().placeholderText().color());
    painter.drawText(QRectF(0, well.bottom() + 2, width(), fontMetrics().height() - 1),
                     Qt::AlignRight | Qt::AlignVCenter, caption);
}

} // namespace pixkiln
