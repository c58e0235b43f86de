#pragma once

#include <QWidget>

namespace pixkiln {

class Previewer;

/// The result's histogram: red, green and blue, gray where they overlap. A corner lights up where pixels are clipped.
class HistogramPanel : public QWidget
{
    Q_OBJECT

public:
    explicit HistogramPanel(Previewer *previewer, QWidget *parent = nullptr);

    QSize sizeHint() const override { return {280, 84}; }
    QSize minimumSizeHint() const override { return {120, 56}; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Previewer *m_previewer;
};

} // namespace pixkiln
