#include "ui/theme/theme.h"

#include "ui/theme/flatstyle.h"

#include <QApplication>
#include <QToolTip>

namespace pixkiln {

namespace {

/// Grays are neutral, so that they do not tint the judgment of a photo's colors.
struct Colors {
    QRgb window, base, button, border, backdrop, text, secondary, disabled, accent, accentText, onAccent;
};

constexpr Colors dark{0x282828, 0x1d1d1d, 0x393939, 0x434343, 0x171717, 0xe4e4e4,
                      0x9e9e9e, 0x686868, 0xf0923f, 0xf5a45c, 0x1a1208};
constexpr Colors light{0xf3f3f3, 0xffffff, 0xfcfcfc, 0xcdcdcd, 0xd2d2d2, 0x1f1f1f,
                       0x676767, 0xa8a8a8, 0xc4560c, 0xac4806, 0xffffff};

QPalette paletteOf(const Colors &colors)
{
    QPalette palette(QColor(colors.button), QColor(colors.window));
    const auto set = [&](QRgb color, std::initializer_list<QPalette::ColorRole> roles) {
        for (const QPalette::ColorRole role : roles)
            palette.setColor(role, QColor(color));
    };
    set(colors.base, {QPalette::Base, QPalette::ToolTipBase});
    set(colors.window, {QPalette::AlternateBase});
    set(colors.border, {QPalette::Mid, QPalette::Midlight});
    set(colors.button, {QPalette::Light});
    set(colors.backdrop, {QPalette::Dark, QPalette::Shadow});
    set(colors.text, {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText});
    set(colors.secondary, {QPalette::PlaceholderText});
    set(colors.accent, {QPalette::Highlight});
    set(colors.accentText, {QPalette::Link, QPalette::LinkVisited});
    set(colors.onAccent, {QPalette::HighlightedText});
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::PlaceholderText,
                            QPalette::Highlight, QPalette::Link})
        palette.setColor(QPalette::Disabled, role, QColor(colors.disabled));
    palette.setColor(QPalette::Disabled, QPalette::Light, QColor(colors.window));
    return palette;
}

bool isDark(const QPalette &palette)
{
    return palette.color(QPalette::Window).lightness() < 128;
}

} // namespace

void applyTheme(Theme theme)
{
    if (!dynamic_cast<FlatStyle *>(QApplication::style()))
        QApplication::setStyle(new FlatStyle);
    const QPalette palette = paletteOf(theme == Theme::Dark ? dark : light);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

QColor mixed(const QColor &from, const QColor &to, double amount)
{
    const auto mix = [amount](int a, int b) { return qRound(a + (b - a) * amount); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QColor hoverColor(const QPalette &palette)
{
    return mixed(palette.color(QPalette::Window), palette.color(QPalette::Active, QPalette::Text), 0.09);
}

QColor selectionColor(const QPalette &palette)
{
    return mixed(palette.color(QPalette::Window), palette.color(QPalette::Active, QPalette::Highlight), 0.18);
}

QColor errorColor(const QPalette &palette)
{
    return QRgb(isDark(palette) ? 0xf47067 : 0xc42b1c);
}

QColor warningColor(const QPalette &palette)
{
    return QRgb(isDark(palette) ? 0xe8c150 : 0x946800);
}

QColor successColor(const QPalette &palette)
{
    return QRgb(isDark(palette) ? 0x6cc585 : 0x1c7c3c);
}

} // namespace pixkiln
