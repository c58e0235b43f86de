#include "ui/canvas/canvas.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/controls/control.h"
#include "ui/theme/icons.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QJsonArray>
#include <QPushButton>

namespace pixkiln {

namespace {

/// Spots are made on the canvas, so this only starts that tool, counts them, and clears them.
class SpotsControl : public Control
{
    Q_DECLARE_TR_FUNCTIONS(pixkiln::SpotsControl)

public:
    SpotsControl(const Parameter &parameter, const QString &name, CanvasTools *tools)
        : Control(parameter, name), m_count(part(quietLabel(), QStringLiteral("value"))),
          m_clear(part(new QPushButton(tr("Clear")), QStringLiteral("clear"), tr("Clear")))
    {
        auto *edit = part(new QPushButton(lineIcon(QStringLiteral("heal")), tr("Edit on the picture")),
                          QStringLiteral("edit"), tr("Edit on the picture"));
        edit->setCheckable(true);
        addCaptionRow()->addWidget(m_count);
        QBoxLayout *buttons = row(nullptr, {}, 6);
        buttons->addWidget(edit, 1);
        buttons->addWidget(m_clear);
        rows()->addLayout(buttons);
        setFocusProxy(edit);

        const auto showState = [=] { edit->setChecked(tools->mode() == CanvasTools::Mode::Spots); };
        connect(edit, &QPushButton::clicked, tools, [=](bool on) { on ? tools->editContent() : tools->finish(); });
        connect(tools, &CanvasTools::modeChanged, edit, showState);
        connect(m_clear, &QPushButton::clicked, this, [this] { commit(QJsonArray()); });
        showState();
        setValue(parameter.defaultValue);
    }

private:
    void showValue() override
    {
        m_count->setText(QString::number(value().toArray().size()));
        m_clear->setEnabled(!value().toArray().isEmpty());
    }

    QLabel *m_count;
    QPushButton *m_clear;
};

} // namespace

Control *makeSpotsControl(const Parameter &parameter, const QString &name, Canvas *canvas)
{
    return new SpotsControl(parameter, name, canvas->tools());
}

} // namespace pixkiln
