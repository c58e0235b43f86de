#include "ui/controls/numberfield.h"

#include "ui/canvas/tools/pointermath.h"
#include "ui/theme/widgets.h"

#include <QKeyEvent>
#include <QToolTip>

namespace pixkiln {

std::optional<double> parseNumber(QString text, const QString &unit)
{
    text = text.trimmed();
    if (!unit.isEmpty() && text.endsWith(unit, Qt::CaseInsensitive))
        text = text.chopped(unit.size()).trimmed();
    bool ok = false;
    double number = QString(text).replace(u',', u'.').replace(u'−', u'-').toDouble(&ok);
    if (!ok) {
        // Some languages have digits and signs of their own.
        QLocale locale;
        locale.setNumberOptions(QLocale::RejectGroupSeparator);
        number = locale.toDouble(text, &ok);
    }
    return ok && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

NumberField::NumberField(Format format) : m_format(std::move(format))
{
    setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setInputMethodHints(Qt::ImhFormattedNumbersOnly);
    setNumber(0);
    connect(this, &QLineEdit::editingFinished, this, &NumberField::takeText);
}

void NumberField::setNumber(double number)
{
    m_number = number;
    if (const QString shown = textOf(number); shown != text()) {
        setText(shown);
        setCursorPosition(0);
    }
    setModified(false);
}

QString NumberField::textOf(double number) const
{
    int decimals = m_format.decimals;
    while (decimals < m_format.decimals + m_format.spareDecimals
           && std::abs(roundedTo(number, decimals) - number) > 1e-9)
        ++decimals;
    QLocale locale = this->locale();
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    const bool spaced = !m_format.unit.isEmpty() && m_format.unit.front().isLetter();
    return locale.toString(roundedTo(number, decimals), 'f', decimals) + (spaced ? QStringLiteral(" ") : QString())
           + m_format.unit;
}

QSize NumberField::sizeHint() const
{
    const int unit = std::min(fontMetrics().horizontalAdvance(m_format.unit), 60);
    return {fontMetrics().horizontalAdvance(QStringLiteral("-000.00")) + std::max(unit, 12) + 10,
            QLineEdit::sizeHint().height()};
}

QSize NumberField::minimumSizeHint() const
{
    return {fontMetrics().horizontalAdvance(QStringLiteral("-00")) + 10, sizeHint().height()};
}

void NumberField::takeText()
{
    if (!isModified())
        return;
    const std::optional<double> typed = parseNumber(text(), m_format.unit);
    QString complaint;
    if (!typed)
        complaint = tr("“%1” is not a number.").arg(text());
    else if (*typed < m_format.min || *typed > m_format.max)
        complaint = tr("This goes from %1 to %2.").arg(textOf(m_format.min), textOf(m_format.max));
    if (!complaint.isEmpty() && isVisible())
        QToolTip::showText(mapToGlobal(rect().bottomLeft()), plainToolTip(complaint), this);

    Q_EMIT finished();
    take(typed.value_or(m_number));
    Q_EMIT finished();
}

void NumberField::take(double number)
{
    const double before = m_number;
    setNumber(std::clamp(m_format.whole ? std::round(number) : number, m_format.min, m_format.max));
    if (hasFocus())
        selectAll();
    if (m_number != before)
        Q_EMIT numberEdited(m_number);
}

bool NumberField::event(QEvent *event)
{
    // Once a number has been entered, let letters through to the window's shortcuts.
    if (event->type() == QEvent::ShortcutOverride && m_justEntered) {
        const QString typed = static_cast<QKeyEvent *>(event)->text();
        if (!typed.isEmpty() && typed.front().isLetter())
            return false;
    }
    return ValueEdit::event(event);
}

void NumberField::keyPressEvent(QKeyEvent *event)
{
    m_justEntered =
        event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || (m_justEntered && event->text().isEmpty());
    const bool isShortcut = event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
    if (const int up = -arrowDirection(event->key()).y(); up != 0 && !isShortcut) {
        takeText();
        const int steps = event->modifiers().testFlag(Qt::ShiftModifier) ? 10 * up : up;
        take(roundedTo(m_number + steps * std::pow(10, -m_format.decimals), m_format.decimals));
    } else if (event->key() == Qt::Key_Escape && isModified()) {
        take(m_number);
    } else {
        QLineEdit::keyPressEvent(event);
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            event->accept();
    }
}

void NumberField::keyReleaseEvent(QKeyEvent *event)
{
    if (!event->isAutoRepeat() && arrowDirection(event->key()).y() != 0)
        Q_EMIT finished();
    QLineEdit::keyReleaseEvent(event);
}

void NumberField::focusInEvent(QFocusEvent *event)
{
    m_justEntered = false;
    m_justFocused = event->reason() == Qt::MouseFocusReason;
    QLineEdit::focusInEvent(event);
}

void NumberField::mousePressEvent(QMouseEvent *event)
{
    // The first click selects the text, for typing a new value. A second click places the cursor.
    if (std::exchange(m_justFocused, false))
        selectAll();
    else
        QLineEdit::mousePressEvent(event);
}

} // namespace pixkiln
