#pragma once

#include <QPalette>

namespace pixkiln {

enum class Theme { Dark, Light };

/// Styles the whole application. Widgets take every color from the palette, where these roles have a fixed use:
///
///     Window  panels            Mid              borders          Highlight  the accent, as a fill
///     Base    fields, wells     PlaceholderText  secondary text   Link       the accent, for text and lines
///     Dark    behind the picture
void applyTheme(Theme theme);

/// `from` with `amount` of `to` mixed in.
QColor mixed(const QColor &from, const QColor &to, double amount);
QColor hoverColor(const QPalette &palette);
/// Behind a selected row or a pressed tool: a tint of the accent, on which ordinary text stays readable.
QColor selectionColor(const QPalette &palette);
QColor errorColor(const QPalette &palette);
QColor warningColor(const QPalette &palette);
QColor successColor(const QPalette &palette);

} // namespace pixkiln
