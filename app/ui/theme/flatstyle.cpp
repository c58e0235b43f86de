#include "ui/theme/flatstyle.h"

#include "ui/theme/icons.h"
#include "ui/theme/theme.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QPainter>
#include <QStyleOption>

namespace pixkiln {

namespace {

bool has(const QStyleOption &option, QStyle::StateFlag flag)
{
    return option.state.testFlag(flag);
}

bool isHovered(const QStyleOption &option)
{
    return has(option, QStyle::State_MouseOver) && has(option, QStyle::State_Enabled);
}

bool hasKeyboardFocus(const QStyleOption &option)
{
    return has(option, QStyle::State_HasFocus) && has(option, QStyle::State_KeyboardFocusChange);
}

bool isPrimary(const QStyleOption *option)
{
    const auto *button = qstyleoption_cast<const QStyleOptionButton *>(option);
    return button && button->features.testFlag(QStyleOptionButton::DefaultButton)
           && has(*option, QStyle::State_Enabled);
}

void drawLines(QPainter *painter, QPointF origin, const QPolygonF &points, const QColor &color, double width)
{
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter->drawPolyline(points.translated(origin));
    painter->restore();
}

void drawButton(const QStyleOption &option, QPainter *painter)
{
    const QPalette &palette = option.palette;
    const bool primary = isPrimary(&option);
    QColor fill = primary                         ? palette.highlight().color()
                  : has(option, QStyle::State_On) ? selectionColor(palette)
                                                  : palette.button().color();
    if (has(option, QStyle::State_Sunken))
        fill = fill.darker(115);
    else if (isHovered(option))
        fill = mixed(fill, palette.text().color(), 0.08);
    drawRounded(painter, option.rect, fill, primary ? fill : palette.mid().color());
}

void drawField(const QStyleOption &option, QPainter *painter)
{
    drawRounded(painter, option.rect, option.palette.base().color(),
                option.palette.color(has(option, QStyle::State_HasFocus) ? QPalette::Highlight : QPalette::Mid));
}

void drawIndicator(const QStyleOption &option, QPainter *painter, bool round)
{
    const QPalette &palette = option.palette;
    const bool on = has(option, QStyle::State_On);
    QRectF box(0, 0, 14, 14);
    box.moveTopLeft(option.rect.center() - QPoint(6, 6));
    const QColor border = isHovered(option) ? palette.text().color() : palette.placeholderText().color();
    drawRounded(painter, box, palette.color(on ? QPalette::Highlight : QPalette::Base), on ? QColor() : border,
                round ? 7 : 3);
    if (on && round)
        drawRounded(painter, box.adjusted(4, 4, -4, -4), palette.highlightedText().color(), {}, 3);
    else if (on)
        drawLines(painter, box.topLeft(), {{{3.5, 7.3}, {6, 9.8}, {10.5, 4.5}}}, palette.highlightedText().color(),
                  1.7);
}

} // namespace

void drawRounded(QPainter *painter, const QRectF &rect, const QColor &fill, const QColor &border, double radius)
{
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setBrush(fill.isValid() ? QBrush(fill) : Qt::NoBrush);
    painter->setPen(border.isValid() ? QPen(border) : Qt::NoPen);
    const double inset = border.isValid() ? 0.5 : 0;
    painter->drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius);
    painter->restore();
}

FlatStyle::FlatStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                              const QWidget *widget) const
{
    const QPalette &palette = option->palette;
    const QRect &rect = option->rect;
    switch (element) {
    case PE_PanelButtonCommand: return drawButton(*option, painter);
    case PE_PanelButtonTool:
        if (!has(*option, State_AutoRaise))
            drawButton(*option, painter);
        else if (has(*option, State_On) || has(*option, State_Sunken))
            drawRounded(painter, rect, has(*option, State_Enabled) ? selectionColor(palette) : hoverColor(palette));
        else if (isHovered(*option))
            drawRounded(painter, rect, hoverColor(palette));
        return;
    case PE_FrameFocusRect:
        if (has(*option, State_KeyboardFocusChange))
            drawRounded(painter, rect, {}, palette.link().color());
        return;
    case PE_PanelLineEdit:
        if (const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option); frame && frame->lineWidth > 0)
            drawField(*option, painter);
        return;
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck: return drawIndicator(*option, painter, false);
    case PE_IndicatorRadioButton: return drawIndicator(*option, painter, true);
    case PE_IndicatorToolBarSeparator:
        return painter->fillRect(rect.center().x(), rect.top() + 6, 1, rect.height() - 12, palette.mid());
    case PE_IndicatorDockWidgetResizeHandle:
        return painter->fillRect(rect, isHovered(*option) ? palette.highlight() : palette.dark());
    case PE_PanelStatusBar: return painter->fillRect(rect.left(), rect.top(), rect.width(), 1, palette.dark());
    case PE_Frame:
    case PE_FrameMenu: return drawRounded(painter, rect, {}, palette.mid().color(), 0);
    case PE_PanelMenu: return drawRounded(painter, rect, palette.window().color(), palette.mid().color(), 0);
    case PE_PanelItemViewRow:
    case PE_FrameTabBarBase:
    case PE_FrameStatusBarItem: return;
    case PE_PanelItemViewItem:
        if (has(*option, State_Selected) || isHovered(*option))
            painter->fillRect(rect, has(*option, State_Selected) ? selectionColor(palette) : hoverColor(palette));
        return;
    default: QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                            const QWidget *widget) const
{
    const QPalette &palette = option->palette;
    const QRect &rect = option->rect;
    // Selections are tints, so their text keeps its color.
    const auto drawTinted = [&](auto copy) {
        copy.palette.setColor(QPalette::Highlight, selectionColor(palette));
        copy.palette.setColor(QPalette::HighlightedText, palette.text().color());
        QProxyStyle::drawControl(element, &copy, painter, widget);
    };
    switch (element) {
    case CE_ToolBar: return painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, palette.dark());
    case CE_MenuBarEmptyArea:
    case CE_Splitter: return;
    case CE_MenuBarItem:
        if (has(*option, State_Selected))
            drawRounded(painter, rect, hoverColor(palette));
        return QCommonStyle::drawControl(element, option, painter, widget); // NOLINT(bugprone-parent-virtual-call)
    case CE_MenuItem:
        if (const auto *item = qstyleoption_cast<const QStyleOptionMenuItem *>(option)) {
            if (item->menuItemType != QStyleOptionMenuItem::Separator)
                return drawTinted(*item);
            return painter->fillRect(rect.left() + 8, rect.center().y(), rect.width() - 16, 1, palette.mid());
        }
        break;
    case CE_ItemViewItem:
        if (const auto *item = qstyleoption_cast<const QStyleOptionViewItem *>(option)) {
            QStyleOptionViewItem copy = *item;
            copy.palette.setColor(QPalette::HighlightedText, palette.text().color());
            return QProxyStyle::drawControl(element, &copy, painter, widget);
        }
        break;
    case CE_PushButtonLabel:
        if (isPrimary(option)) {
            QStyleOptionButton copy = *qstyleoption_cast<const QStyleOptionButton *>(option);
            copy.palette.setColor(QPalette::ButtonText, palette.highlightedText().color());
            return QProxyStyle::drawControl(element, &copy, painter, widget);
        }
        break;
    case CE_ToolButtonLabel:
        if (const auto *button = qstyleoption_cast<const QStyleOptionToolButton *>(option);
            button && button->toolButtonStyle == Qt::ToolButtonTextBesideIcon) {
            // Fusion leaves all the spare width after the text.
            QStyleOptionToolButton copy = *button;
            copy.rect = visualRect(option->direction, rect, rect.adjusted(4, 0, 0, 0));
            copy.text.prepend(u'\u2009');
            return QProxyStyle::drawControl(element, &copy, painter, widget);
        }
        break;
    case CE_TabBarTabShape:
        if (has(*option, State_Selected))
            painter->fillRect(rect.left() + 6, rect.bottom() - 1, rect.width() - 12, 2, palette.highlight());
        else if (isHovered(*option))
            drawRounded(painter, rect, hoverColor(palette));
        return;
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        painter->fillRect(rect, palette.window());
        return painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, palette.mid());
    case CE_ProgressBarGroove: return drawRounded(painter, rect, palette.mid().color(), {}, 3);
    case CE_ProgressBarContents:
        if (const auto *bar = qstyleoption_cast<const QStyleOptionProgressBar *>(option); bar && bar->maximum > 0) {
            QRectF done = rect;
            done.setWidth(done.width() * std::max(bar->progress, 0) / bar->maximum);
            return drawRounded(painter, done, palette.highlight().color(), {}, 3);
        }
        break;
    default: break;
    }
    QProxyStyle::drawControl(element, option, painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option, QPainter *painter,
                                   const QWidget *widget) const
{
    const QPalette &palette = option->palette;
    const auto drawChevron = [&](SubControl part, double down) {
        const QPointF center = QRectF(subControlRect(control, option, part, widget)).center();
        drawLines(painter, center, {{{-3.5, -down}, {0, down}, {3.5, -down}}}, palette.placeholderText().color(), 1.4);
    };
    switch (control) {
    case CC_ComboBox:
        if (qstyleoption_cast<const QStyleOptionComboBox *>(option)->editable)
            drawField(*option, painter);
        else
            drawButton(*option, painter);
        if (hasKeyboardFocus(*option))
            drawRounded(painter, option->rect, {}, palette.link().color());
        return drawChevron(SC_ComboBoxArrow, 1.75);
    case CC_SpinBox:
        drawField(*option, painter);
        if (qstyleoption_cast<const QStyleOptionSpinBox *>(option)->buttonSymbols != QAbstractSpinBox::NoButtons) {
            drawChevron(SC_SpinBoxUp, -1.5);
            drawChevron(SC_SpinBoxDown, 1.5);
        }
        return;
    case CC_ScrollBar:
        painter->fillRect(option->rect, palette.window());
        if (const auto *bar = qstyleoption_cast<const QStyleOptionSlider *>(option);
            bar && bar->minimum == bar->maximum)
            return;
        return drawRounded(painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2),
                           mixed(palette.window().color(), palette.text().color(), isHovered(*option) ? 0.45 : 0.25),
                           {}, 3);
    case CC_Slider:
        if (has(*option, State_Horizontal))
            return drawSlider(*option, painter, widget);
        break;
    default: break;
    }
    QProxyStyle::drawComplexControl(control, option, painter, widget);
}

void FlatStyle::drawSlider(const QStyleOptionComplex &option, QPainter *painter, const QWidget *widget) const
{
    const QPalette &palette = option.palette;
    const QPointF knob = QRectF(subControlRect(CC_Slider, &option, SC_SliderHandle, widget)).center();
    QRectF track(option.rect.left() + 2, knob.y() - 1.5, option.rect.width() - 4, 3);
    drawRounded(painter, track, palette.mid().color(), {}, 1.5);
    track.setRight(knob.x());
    drawRounded(painter, track, palette.highlight().color(), {}, 1.5);
    drawRounded(painter, {knob - QPointF(6, 6), QSizeF(12, 12)},
                palette.color(has(option, State_HasFocus) ? QPalette::Link : QPalette::Text), {}, 6);
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                                const QWidget *widget) const
{
    const auto *bar = qstyleoption_cast<const QStyleOptionSlider *>(option);
    if (control != CC_ScrollBar || !bar)
        return QProxyStyle::subControlRect(control, option, part, widget);

    // A scroll bar without arrows.
    const bool across = bar->orientation == Qt::Horizontal;
    const int length = across ? bar->rect.width() : bar->rect.height();
    const qint64 range = qint64(bar->maximum) - bar->minimum + bar->pageStep;
    const int thumb = std::min(length, std::max(28, range > 0 ? int(qint64(length) * bar->pageStep / range) : length));
    const int start =
        sliderPositionFromValue(bar->minimum, bar->maximum, bar->sliderPosition, length - thumb, bar->upsideDown);
    const auto span = [&](int from, int to) {
        return visualRect(bar->direction, bar->rect,
                          across ? QRect(from, 0, to - from, bar->rect.height())
                                 : QRect(0, from, bar->rect.width(), to - from));
    };
    switch (part) {
    case SC_ScrollBarGroove: return span(0, length);
    case SC_ScrollBarSubPage: return span(0, start);
    case SC_ScrollBarSlider: return span(start, start + thumb);
    case SC_ScrollBarAddPage: return span(start + thumb, length);
    default: return {};
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &size,
                                  const QWidget *widget) const
{
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    switch (type) {
    case CT_PushButton: return (usual + QSize(10, 0)).expandedTo({0, 26});
    case CT_ComboBox:
    case CT_LineEdit: return usual.expandedTo({0, 24});
    case CT_SpinBox: return {usual.width(), std::max(24, option->fontMetrics.height() + 8)};
    case CT_ToolButton:
        if (const auto *button = qstyleoption_cast<const QStyleOptionToolButton *>(option);
            button && button->toolButtonStyle == Qt::ToolButtonTextBesideIcon)
            return usual + QSize(3, 0);
        return usual;
    case CT_ItemViewItem: return usual.expandedTo({0, 22});
    case CT_MenuItem: return usual + QSize(12, 2);
    default: return usual;
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const
{
    switch (metric) {
    case PM_ScrollBarExtent: return 10;
    case PM_DockWidgetSeparatorExtent: return 2;
    case PM_ToolBarIconSize: return 18;
    case PM_ToolBarItemSpacing: return 2;
    case PM_ToolBarItemMargin: return 3;
    case PM_ToolBarSeparatorExtent: return 13;
    case PM_MenuVMargin:
    case PM_ToolTipLabelFrameWidth: return 4;
    case PM_TabBarTabShiftVertical: return 0;
    default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                         QStyleHintReturn *data) const
{
    switch (hint) {
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
    case SH_UnderlineShortcut:
    case SH_Widget_Animation_Duration:
    case SH_ItemView_ActivateItemOnSingleClick:
    case SH_ComboBox_Popup: return 0;
    default: return QProxyStyle::styleHint(hint, option, widget, data);
    }
}

QIcon FlatStyle::standardIcon(StandardPixmap icon, const QStyleOption *option, const QWidget *widget) const
{
    switch (icon) {
    case SP_LineEditClearButton: return lineIcon("close");
    case SP_ToolBarHorizontalExtensionButton: return lineIcon("next");
    default: return QProxyStyle::standardIcon(icon, option, widget);
    }
}

} // namespace pixkiln
