#include "ui/canvas/canvas.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/controls/control.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QColorDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>
#include <QToolTip>

namespace pixkiln {

namespace {

QString textOf(const QColor &color)
{
    return Color{color.redF(), color.greenF(), color.blueF(), color.alphaF()}.toText();
}

/// Also takes what people tend to type: no #, three digits, or a name such as "orange".
std::optional<QString> parseColor(const QString &typed)
{
    const QString text = typed.trimmed(), hashed = text.startsWith(u'#') ? text : u'#' + text;
    if (const std::optional<Color> color = Color::fromText(hashed))
        return color->toText();
    if (hashed.size() == 4 && QColor::isValidColorName(hashed))
        return textOf(QColor::fromString(hashed));
    if (!text.startsWith(u'#') && QColor::isValidColorName(text))
        return textOf(QColor::fromString(text));
    return std::nullopt;
}

class Swatch : public QAbstractButton
{
public:
    Swatch()
    {
        setFixedSize(34, 24);
        setCursor(Qt::PointingHandCursor);
    }

    QColor color() const { return m_color; }
    void setColor(const QColor &color)
    {
        m_color = color;
        update();
    }

private:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(palette().color(hasFocus() ? QPalette::Highlight : QPalette::Mid));
        for (const QBrush &fill : {checkerboard(palette(), 6), QBrush(m_color)}) {
            painter.setBrush(fill);
            painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        }
    }

    QColor m_color;
};

class ColorControl : public Control
{
public:
    ColorControl(const Parameter &parameter, const QString &name, CanvasTools *tools)
        : Control(parameter, name), m_tools(tools)
    {
        const QString pick = tr("Pick from the picture");
        m_eyedropper = part(iconButton(QStringLiteral("eyedropper"), {}, pick), QStringLiteral("eyedropper"), pick);
        m_eyedropper->setCheckable(true);
        m_swatch = part(new Swatch, QStringLiteral("swatch"), tr("Choose"));
        m_text = part(new ValueEdit, QStringLiteral("value"));
        m_text->setFixedWidth(m_text->fontMetrics().horizontalAdvance(QStringLiteral("#dddddddd")) + 12);
        QBoxLayout *line = addCaptionRow();
        line->addWidget(m_eyedropper);
        line->addWidget(m_swatch);
        line->addWidget(m_text);
        setFocusProxy(m_eyedropper);

        connect(m_eyedropper, &QToolButton::clicked, this, &ColorControl::toggleEyedropper);
        connect(tools, &CanvasTools::modeChanged, this, &ColorControl::showEyedropper);
        connect(m_swatch, &QAbstractButton::clicked, this, &ColorControl::openDialog);
        connect(m_text, &QLineEdit::editingFinished, this, &ColorControl::takeText);
        setValue(parameter.defaultValue);
    }

private:
    void showValue() override
    {
        m_swatch->setColor(toQColor(toColor(value())));
        m_text->setText(value().toString());
    }

    void showEyedropper() { m_eyedropper->setChecked(m_tools->eyedropperOwner() == this); }

    void toggleEyedropper(bool on)
    {
        if (on)
            m_tools->pickColor(this, [this](const Color &c) {
                commit(Color{c.r, c.g, c.b, toColor(value()).a}.toText());
            });
        else
            m_tools->finish();
        showEyedropper();
    }

    void takeText()
    {
        if (!m_text->isModified())
            return;
        const std::optional<QString> color = parseColor(m_text->text());
        if (!color && isVisible()) {
            const QString complaint = tr("“%1” is not a color. Type #rrggbb or #rrggbbaa.").arg(m_text->text());
            QToolTip::showText(m_text->mapToGlobal(m_text->rect().bottomLeft()), plainToolTip(complaint), m_text);
        }
        commit(color.value_or(value().toString()));
    }

    /// The dialog is not modal, and the picture updates as the color changes.
    void openDialog()
    {
        if (auto *open = findChild<QColorDialog *>(); open && open->isVisible())
            return open->activateWindow();
        auto *dialog = part(new QColorDialog(this), QStringLiteral("dialog"));
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setOptions(QColorDialog::ShowAlphaChannel | QColorDialog::DontUseNativeDialog);
        dialog->setCurrentColor(m_swatch->color());
        dialog->setWindowTitle(parameter().label);
        nameParts(*dialog);
        Q_EMIT finished();
        connect(dialog, &QColorDialog::currentColorChanged, this,
                [this](const QColor &color) { change(textOf(color)); });
        connect(dialog, &QDialog::finished, this, [this, before = value()](int result) {
            if (result == QDialog::Rejected)
                change(before);
            Q_EMIT finished();
        });
        dialog->show();
    }

    /// Gives object names to the dialog's own controls that are needed to choose a color.
    void nameParts(const QColorDialog &dialog)
    {
        if (const auto *buttons = dialog.findChild<QDialogButtonBox *>()) {
            part(buttons->button(QDialogButtonBox::Ok), QStringLiteral("dialog.accept"), tr("OK"));
            part(buttons->button(QDialogButtonBox::Cancel), QStringLiteral("dialog.cancel"), tr("Cancel"));
        }
        for (QLineEdit *field : dialog.findChildren<QLineEdit *>()) {
            if (!field->parent()->inherits("QAbstractSpinBox"))
                part(field, QStringLiteral("dialog.value"));
        }
    }

    CanvasTools *m_tools;
    QToolButton *m_eyedropper;
    Swatch *m_swatch;
    QLineEdit *m_text;
};

} // namespace

Control *makeColorControl(const Parameter &parameter, const QString &name, Canvas *canvas)
{
    return new ColorControl(parameter, name, canvas->tools());
}

} // namespace pixkiln
