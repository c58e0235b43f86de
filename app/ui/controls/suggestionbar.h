#pragma once

#include "core/recipe/recipe.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace pixkiln {

class Canvas;

/// The buttons with which a filter chooses values for its step: Auto, and its picker. They are called `<name>.auto` and
/// `<name>.picker`.
class SuggestionBar : public QWidget
{
    Q_OBJECT

public:
    /// `step` gives the step that the buttons are for, or null while that has yet to be put in front of the others.
    SuggestionBar(Canvas *canvas, FilterPtr filter, const QString &name, std::function<StepId()> step);

Q_SIGNALS:
    /// `what` names the change for the history.
    void chosen(const QJsonObject &values, const QString &what);

private:
    void addAuto(const QString &name);
    void addPicker(const QString &name);
    void measure();
    void takeMeasurement();
    void deliver(const Result<QJsonObject> &values, const QString &what);

    Canvas *m_canvas;
    FilterPtr m_filter;
    std::function<StepId()> m_step;
    QBoxLayout *m_buttons;
    QLabel *m_failure;
    QPushButton *m_auto = nullptr;
    bool m_isMeasuring = false;
};

} // namespace pixkiln
