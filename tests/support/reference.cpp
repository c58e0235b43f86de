#include "support/reference.h"

#include <cmath>

namespace pixkiln::reference {
namespace {

int inside(int i, int count, Edge edge)
{
    while (i < 0 || i >= count) {
        if (edge == Edge::Wrap)
            i += i < 0 ? count : -count;
        else if (edge == Edge::Mirror)
            i = i < 0 ? -1 - i : 2 * count - 1 - i;
        else
            i = std::clamp(i, 0, count - 1);
    }
    return i;
}

} // namespace

Color operator+(const Color &a, const Color &b)
{
    return {a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a};
}

Color operator*(const Color &color, double factor)
{
    return {color.r * factor, color.g * factor, color.b * factor, color.a * factor};
}

double gray(const Color &color)
{
    return 0.299 * color.r + 0.587 * color.g + 0.114 * color.b;
}

double toLinear(double srgb)
{
    return srgb < 0 ? -toLinear(-srgb) : srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4);
}

double toSrgb(double linear)
{
    return linear < 0            ? -toSrgb(-linear)
           : linear <= 0.0031308 ? linear * 12.92
                                 : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

Color eachChannel(const Color &color, const std::function<double(double)> &change)
{
    return {change(color.r), change(color.g), change(color.b), color.a};
}

Picture::Picture(QSize size, const std::function<Color(int, int)> &make) : m_size(size)
{
    for (int y = 0; y < height(); ++y)
        for (int x = 0; x < width(); ++x)
            m_pixels.push_back(make(x, y));
}

Picture::Picture(const Image &image) : Picture(image.size(), [&](int x, int y) { return image.pixel(x, y); }) {}

Color Picture::at(int x, int y, Edge edge) const
{
    if (edge == Edge::Transparent && !QRect({}, m_size).contains(x, y))
        return {0, 0, 0, 0};
    return m_pixels[size_t(inside(y, height(), edge)) * width() + inside(x, width(), edge)];
}

Color Picture::bilinear(double x, double y, Edge edge) const
{
    const int left = int(std::floor(x - 0.5)), top = int(std::floor(y - 0.5));
    const double right = x - 0.5 - left, down = y - 0.5 - top;
    return (at(left, top, edge) * (1 - right) + at(left + 1, top, edge) * right) * (1 - down)
           + (at(left, top + 1, edge) * (1 - right) + at(left + 1, top + 1, edge) * right) * down;
}

Picture Picture::mapped(const std::function<Color(const Color &)> &change) const
{
    return {m_size, [&](int x, int y) { return change(at(x, y)); }};
}

Picture Picture::premultiplied() const
{
    return mapped([](const Color &c) { return eachChannel(c, [&](double v) { return v * c.a; }); });
}

Picture Picture::straight() const
{
    return mapped([](const Color &c) { return eachChannel(c, [&](double v) { return c.a > 0 ? v / c.a : 0; }); });
}

Picture Picture::gaussian(double sigma, Edge edge) const
{
    const int radius = int(std::ceil(4 * sigma));
    std::vector<double> weights;
    double total = 0;
    for (int i = -radius; i <= radius; ++i)
        total += weights.emplace_back(i == 0 ? 1 : std::exp(-double(i) * i / (2 * sigma * sigma)));
    const auto along = [&](const Picture &from, int dx, int dy) {
        return Picture(m_size, [&](int x, int y) {
            Color sum{0, 0, 0, 0};
            for (int i = -radius; i <= radius; ++i)
                sum = sum + from.at(x + i * dx, y + i * dy, edge) * weights[i + radius];
            return sum * (1 / total);
        });
    };
    return along(along(*this, 1, 0), 0, 1);
}

Picture Picture::windowed(int radius, const std::function<double(std::vector<double> &)> &pick, Edge edge) const
{
    return {m_size, [&](int x, int y) {
                Color result;
                for (const auto channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
                    std::vector<double> values;
                    for (int dy = -radius; dy <= radius; ++dy)
                        for (int dx = -radius; dx <= radius; ++dx)
                            values.push_back(at(x + dx, y + dy, edge).*channel);
                    result.*channel = pick(values);
                }
                return result;
            }};
}

Picture Picture::averagedTo(QSize size) const
{
    const double across = double(width()) / size.width(), down = double(height()) / size.height();
    return {size, [&](int x, int y) {
                const QRectF covered(x * across, y * down, across, down);
                Color sum{0, 0, 0, 0};
                for (int row = int(covered.top()); row < covered.bottom(); ++row) {
                    for (int column = int(covered.left()); column < covered.right(); ++column) {
                        const QRectF part = covered & QRectF(column, row, 1, 1);
                        sum = sum + at(column, row) * (part.width() * part.height());
                    }
                }
                return sum * (1 / (across * down));
            }};
}

Image Picture::toImage(Depth depth) const
{
    Image image = Image::create(m_size, depth).value();
    for (int y = 0; y < height(); ++y)
        for (int x = 0; x < width(); ++x)
            image.setPixel(x, y, at(x, y));
    return image;
}

Color grayOf(double tone)
{
    return {tone, tone, tone};
}

double distance(int x, int y, QPointF center)
{
    return std::hypot(x + 0.5 - center.x(), y + 0.5 - center.y());
}

Image flat(QSize size, const Color &color)
{
    return Picture(size, [&](int, int) { return color; }).toImage();
}

double psnr(const Picture &a, const Picture &b, int border)
{
    double sum = 0, count = 0;
    for (int y = border; y < b.height() - border; ++y) {
        for (int x = border; x < b.width() - border; ++x, count += 3) {
            const Color p = a.at(x, y), q = b.at(x, y);
            sum += std::pow(p.r - q.r, 2) + std::pow(p.g - q.g, 2) + std::pow(p.b - q.b, 2);
        }
    }
    return -10 * std::log10(sum / count);
}

} // namespace pixkiln::reference
