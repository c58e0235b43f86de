#pragma once

#include <QProxyStyle>

namespace pixkiln {

/// Fusion's layout and behavior, drawn flat in the palette's colors.
class FlatStyle : public QProxyStyle
{
public:
    FlatStyle();

    void drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                       const QWidget *widget) const override;
    void drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                     const QWidget *widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex *option, QPainter *painter,
                            const QWidget *widget) const override;
    QRect subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                         const QWidget *widget) const override;
    QSize sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &size,
                           const QWidget *widget) const override;
    int pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const override;
    int styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                  QStyleHintReturn *data) const override;
    QIcon standardIcon(StandardPixmap icon, const QStyleOption *option, const QWidget *widget) const override;

private:
    void drawSlider(const QStyleOptionComplex &option, QPainter *painter, const QWidget *widget) const;
};

/// Draws a rounded rectangle that exactly fills `rect`. An invalid `fill` or `border` color is not drawn.
void drawRounded(QPainter *painter, const QRectF &rect, const QColor &fill, const QColor &border = {},
                 double radius = 4);

} // namespace pixkiln
