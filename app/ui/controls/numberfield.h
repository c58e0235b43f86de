#pragma once

#include "ui/controls/control.h"

namespace pixkiln {

/// The number in `text`, which may use either decimal mark and may end in `unit`.
std::optional<double> parseNumber(QString text, const QString &unit = {});

/// A field for typing a number. The value takes effect on Enter or when the focus leaves, and Escape reverts the text.
/// Up and Down step the value, ten times as far with Shift. A value out of range is clamped, and a tool tip explains
/// that.
class NumberField : public ValueEdit
{
    Q_OBJECT

public:
    struct Format {
        double min = 0, max = 1;
        int decimals = 2; ///< The minimum number of decimals shown. The last of them is the step size.
        bool whole = false;
        QString unit;
        int spareDecimals = 3; ///< How many more decimals are shown if the number has them.
    };

    explicit NumberField(Format format);

    void setNumber(double number);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

Q_SIGNALS:
    void numberEdited(double number);
    void finished();

protected:
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void keyReleaseEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void focusInEvent(QFocusEvent *event) override;

private:
    QString textOf(double number) const;
    void takeText();
    void take(double number);

    Format m_format;
    double m_number = 0;
    bool m_justEntered = false;
    bool m_justFocused = false;
};

} // namespace pixkiln
