#include "ui/dialogs/newpicturedialog.h"

#include "core/base/limits.h"
#include "core/image/image.h"
#include "ui/theme/widgets.h"

#include <QComboBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

namespace pixkiln {

NewPictureDialog::NewPictureDialog(QWidget *parent)
    : Dialog("new", tr("New picture"), parent), m_width(named(new QSpinBox, "new.width", tr("Width"))),
      m_height(named(new QSpinBox, "new.height", tr("Height"))),
      m_background(named(new QComboBox, "new.background", tr("Background")))
{
    m_background->addItem(tr("White"), "#ffffff");
    m_background->addItem(tr("Black"), "#000000");
    m_background->addItem(tr("Transparent"), "#00000000");
    QLabel *refusal = quietLabel();
    refusal->setWordWrap(true);

    QFormLayout *form = addForm();
    form->addRow(tr("&Width"), m_width);
    form->addRow(tr("&Height"), m_height);
    form->addRow(tr("&Background"), m_background);
    body()->addWidget(refusal);
    addButtons(tr("Create"));
    setMinimumWidth(320);

    const auto check = [this, refusal] {
        const Result<> fits = checkPictureSize(m_width->value(), m_height->value());
        refusal->setText(fits ? QString() : fits.error().message);
        refusal->setVisible(!fits);
        acceptButton()->setEnabled(fits.has_value());
    };
    for (QSpinBox *side : {m_width, m_height}) {
        side->setRange(1, limits::pictureSide);
        side->setSuffix(tr(" px"));
        connect(side, &QSpinBox::valueChanged, this, check);
    }
    m_width->setValue(1920);
    m_height->setValue(1080);
}

QSize NewPictureDialog::pictureSize() const
{
    return {m_width->value(), m_height->value()};
}

Color NewPictureDialog::background() const
{
    return Color::fromText(m_background->currentData().toString()).value_or(Color());
}

} // namespace pixkiln
