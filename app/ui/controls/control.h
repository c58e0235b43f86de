#pragma once

#include "core/plugin/parameter.h"

#include <QComboBox>
#include <QLineEdit>

class QBoxLayout;

namespace pixkiln {

class Canvas;

/// Edits one value of one parameter, and knows nothing of where that value lives.
class Control : public QWidget
{
    Q_OBJECT

public:
    const Parameter &parameter() const { return m_parameter; }
    const QJsonValue &value() const { return m_value; }
    /// Shows `value`, or the default if the parameter does not allow it, and emits nothing.
    void setValue(const QJsonValue &value);
    /// A change by the user that is an action by itself.
    void commit(const QJsonValue &value);
    /// Hides the label, but keeps its space.
    void hideCaption();

Q_SIGNALS:
    /// The user changed the value. It has passed checkValue().
    void edited(const QJsonValue &value);
    /// Ends a gesture: the edits so far form one undo entry.
    void finished();

protected:
    Control(Parameter parameter, const QString &name);

    /// Updates the widgets to show value().
    virtual void showValue() = 0;

    /// A change that is part of a longer action, such as a drag.
    void change(const QJsonValue &value);
    void reset() { commit(m_parameter.defaultValue); }

    /// Gives a child the object name `<the control's name>.<part>`, and an accessible name based on the parameter's
    /// label.
    template <typename Widget>
    Widget *part(Widget *widget, const QString &part, const QString &spokenAs = {}) const
    {
        nameChild(*widget, part, spokenAs);
        return widget;
    }
    /// Adds a row that starts with the parameter's label. Double-clicking the label resets the value.
    QBoxLayout *addCaptionRow();
    QBoxLayout *rows() const { return m_rows; }

private:
    void nameChild(QWidget &widget, const QString &part, const QString &spokenAs) const;

    Parameter m_parameter;
    QJsonValue m_value{QJsonValue::Undefined};
    QBoxLayout *m_rows;
};

/// The control for a parameter of any type, showing its default. `name` is its object name. `canvas` provides the
/// eyedropper and the histogram.
Control *makeControl(const Parameter &parameter, const QString &name, Canvas *canvas);

// The factories that makeControl() chooses from.

/// `inOneRow` puts the slider between the label and the field rather than below them.
Control *makeNumberControl(const Parameter &parameter, const QString &name, bool inOneRow = false);
Control *makeSeedControl(const Parameter &parameter, const QString &name);
Control *makeBoolControl(const Parameter &parameter, const QString &name);
Control *makeChoiceControl(const Parameter &parameter, const QString &name);
Control *makeLensControl(const Parameter &parameter, const QString &name, Canvas *canvas);
Control *makeSpotsControl(const Parameter &parameter, const QString &name, Canvas *canvas);
Control *makePlaceControl(const Parameter &parameter, const QString &name);
Control *makeMatrixControl(const Parameter &parameter, const QString &name);
Control *makeEntriesControl(const Parameter &parameter, const QString &name);
Control *makeTextControl(const Parameter &parameter, const QString &name);
Control *makeColorControl(const Parameter &parameter, const QString &name, Canvas *canvas);
Control *makeCurveControl(const Parameter &parameter, const QString &name, Canvas *canvas);
Control *makeGradientControl(const Parameter &parameter, const QString &name, Canvas *canvas);
Control *makeFileControl(const Parameter &parameter, const QString &name);
Control *makeFileListControl(const Parameter &parameter, const QString &name);

/// A number from 0 to `most` percent, for controls that no manifest describes.
Parameter percentParameter(const QString &label, double defaultPercent, double most = 100);

/// Asks for one or more pictures or LUTs. The dialog starts in the folder of the file `near`.
void askForFiles(QWidget *parent, const Parameter &parameter, const QString &near,
                 const std::function<void(const QStringList &)> &chosen);

/// A line of plain text that is cut short rather than widening its panel.
class Caption : public QWidget
{
    Q_OBJECT

public:
    explicit Caption(const QString &text);

    QString text() const { return accessibleName(); }
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

Q_SIGNALS:
    void doubleClicked();

protected:
    void paintEvent(QPaintEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
};

/// A small title with a rule after it.
QWidget *makeHeading(const QString &text, QWidget *trailing = nullptr);

/// A line edit that leaves Undo and Redo to the window unless something is being typed in it.
class ValueEdit : public QLineEdit
{
protected:
    bool event(QEvent *event) override;
};

/// A combo box that ignores the wheel, so that its panel scrolls, and that does not grow to fit long entries.
class ChoiceBox : public QComboBox
{
public:
    ChoiceBox();

protected:
    void wheelEvent(QWheelEvent *event) override;
};

} // namespace pixkiln
