#include "ui/panels/histogrampanel.h"

#include "editor/preview/previewer.h"
#include "ui/theme/flatstyle.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QPainter>
#include <QStyle>

namespace pixkiln {

namespace {

/// A smaller share of clipped pixels is normal: a lamp, or the sun on water.
constexpr double noticeableClipping = 0.001;

QString shareText(double share)
{
    return HistogramPanel::tr("%1%").arg(QLocale().toString(100 * share, 'f', 1));
}

/// The counts, lightly smoothed, as fractions of the plot's height. The scale ignores the tallest few bins, so that a
/// spike does not flatten the rest.
std::array<std::array<double, 256>, 3> heightsOf(const Histogram &histogram)
{
    std::array<std::array<double, 256>, 3> heights{};
    std::vector<double> all;
    const std::array channels{&histogram.red, &histogram.green, &histogram.blue};
    for (size_t channel = 0; channel < channels.size(); ++channel) {
        const Histogram::Counts &counts = *channels[channel];
        for (int i = 0; i < 256; ++i)
            heights[channel][i] = (counts[std::max(i - 1, 0)] + 2.0 * counts[i] + counts[std::min(i + 1, 255)]) / 4;
        all.insert(all.end(), heights[channel].begin(), heights[channel].end());
    }
    std::ranges::nth_element(all, all.end() - 16);
    const double top = std::max(*(all.end() - 16) * 1.15, histogram.pixels / 200.0);
    for (auto &channel : heights) {
        for (double &height : channel)
            height = std::min(height / top, 1.0);
    }
    return heights;
}

/// Drawn column by column: filling three jagged, antialiased polygons would cost several times as much.
QImage plotOf(const Histogram &histogram, QSize size, bool onDark)
{
    // Indexed by a bit mask of the channels that cover a pixel: red 1, green 2, blue 4.
    constexpr std::array<QRgb, 8> dark{0,          0xffc0504a, 0xff4f9d5b, 0xffb0a04e,
                                       0xff4a78c8, 0xffa862ac, 0xff4fa0a8, 0xff9a9a9a};
    constexpr std::array<QRgb, 8> light{0,          0xffe88a82, 0xff8ccb96, 0xffd9c873,
                                        0xff86aae8, 0xffcf98d2, 0xff7fc6cd, 0xff8f8f8f};
    const auto heights = heightsOf(histogram);
    QImage plot(size, QImage::Format_ARGB32_Premultiplied);
    auto *pixels = reinterpret_cast<QRgb *>(plot.bits());
    for (int x = 0; x < size.width(); ++x) {
        const double place = 255.0 * x / std::max(size.width() - 1, 1);
        const int bin = std::min(int(place), 254);
        std::array<int, 3> reach{};
        for (size_t channel = 0; channel < reach.size(); ++channel)
            reach[channel] =
                qRound(std::lerp(heights[channel][bin], heights[channel][bin + 1], place - bin) * size.height());
        for (int y = 0; y < size.height(); ++y) {
            const int present = int(y < reach[0]) | int(y < reach[1]) << 1 | int(y < reach[2]) << 2;
            pixels[(size.height() - 1 - y) * size.width() + x] = (onDark ? dark : light)[present];
        }
    }
    return plot;
}

} // namespace

HistogramPanel::HistogramPanel(Previewer *previewer, QWidget *parent) : QWidget(parent), m_previewer(previewer)
{
    named(this, "histogram", tr("Histogram"));
    connect(previewer, &Previewer::histogramChanged, this, [this] {
        const Histogram &histogram = m_previewer->histogram();
        const double pixels = std::max(histogram.pixels, 1);
        setToolTip(
            tr("Clipped: %1 in the shadows, %2 in the highlights")
                .arg(shareText(histogram.shadowsClipped / pixels), shareText(histogram.highlightsClipped / pixels)));
        update();
    });
}

void HistogramPanel::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const QRect well = rect().adjusted(10, 0, -10, -8);
    drawRounded(&painter, well, palette().base().color());
    const QRect plot = well.adjusted(3, 4, -3, -3);
    for (int quarter = 1; quarter < 4; ++quarter)
        painter.fillRect(plot.left() + plot.width() * quarter / 4, well.top(), 1, well.height(), palette().window());

    const Histogram &histogram = m_previewer->histogram();
    if (histogram.isEmpty() || plot.isEmpty())
        return;
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(plot, plotOf(histogram, plot.size() * 2, palette().base().color().lightness() < 128));

    painter.setFont(scaledFont(font(), 0.85));
    const auto warn = [&](int clipped, Qt::Alignment side, const QColor &color) {
        const double share = double(clipped) / histogram.pixels;
        if (share < noticeableClipping)
            return;
        const QSize size = painter.fontMetrics().size(0, shareText(share)) + QSize(8, 2);
        const QRect tag = QStyle::alignedRect(Qt::LeftToRight, side | Qt::AlignTop, size, plot);
        drawRounded(&painter, tag, color, {}, 3);
        painter.setPen(Qt::white);
        painter.drawText(tag, Qt::AlignCenter, shareText(share));
    };
    warn(histogram.shadowsClipped, Qt::AlignLeft, QRgb(0x2f62c4));
    warn(histogram.highlightsClipped, Qt::AlignRight, QRgb(0xc4372c));
}

} // namespace pixkiln
