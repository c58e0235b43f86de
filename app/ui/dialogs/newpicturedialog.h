#pragma once

#include "core/image/color.h"
#include "ui/prompts/dialog.h"

class QComboBox;
class QSpinBox;

namespace pixkiln {

class NewPictureDialog : public Dialog
{
    Q_OBJECT

public:
    explicit NewPictureDialog(QWidget *parent);

    QSize pictureSize() const;
    Color background() const;

private:
    QSpinBox *m_width;
    QSpinBox *m_height;
    QComboBox *m_background;
};

} // namespace pixkiln
