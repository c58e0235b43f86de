#pragma once

class QString;
class QWidget;

namespace pixkiln {

/// Shows long plain text, such as a compiler's log, in a window that does not block.
void showText(QWidget *parent, const QString &title, const QString &text);

} // namespace pixkiln
