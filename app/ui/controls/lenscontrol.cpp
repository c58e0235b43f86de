#include "editor/document/document.h"
#include "lenses/lenses.h"
#include "ui/canvas/canvas.h"
#include "ui/controls/control.h"

#include <QBoxLayout>
#include <QCompleter>
#include <QCoreApplication>
#include <QLineEdit>

namespace pixkiln {

namespace {

/// A field that completes the names of lenses. While it is empty, it shows the lens that the file names.
class LensControl : public Control
{
    Q_DECLARE_TR_FUNCTIONS(pixkiln::LensControl)

public:
    LensControl(const Parameter &parameter, const QString &name, Document *document)
        : Control(parameter, name), m_field(part(new QLineEdit, QStringLiteral("value")))
    {
        addCaptionRow();
        rows()->addWidget(m_field);
        setFocusProxy(m_field);
        auto *completer = new QCompleter(lensNames(), this);
        completer->setCaseSensitivity(Qt::CaseInsensitive);
        completer->setFilterMode(Qt::MatchContains);
        m_field->setCompleter(completer);

        const auto showMatch = [this, document] {
            const QString match = matchingLens(document->source().capture());
            m_field->setPlaceholderText(match.isEmpty() ? tr("Not recognized; type a part of its name") : match);
        };
        connect(document, &Document::sourceChanged, this, showMatch);
        showMatch();
        connect(completer, qOverload<const QString &>(&QCompleter::activated), this, &LensControl::take);
        connect(m_field, &QLineEdit::editingFinished, this, [this] { take(m_field->text().trimmed()); });
        setValue(parameter.defaultValue);
    }

private:
    void showValue() override { m_field->setText(value().toString()); }

    /// A name that is only half typed would switch the step off, so it is dropped.
    void take(const QString &name)
    {
        if (name != value().toString() && (name.isEmpty() || lensNames().contains(name)))
            commit(name);
        showValue();
    }

    QLineEdit *m_field;
};

} // namespace

Control *makeLensControl(const Parameter &parameter, const QString &name, Canvas *canvas)
{
    return new LensControl(parameter, name, canvas->document());
}

} // namespace pixkiln
