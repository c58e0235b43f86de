#include "ui/workshop/passlist.h"

#include "core/base/text.h"
#include "editor/preview/previewer.h"
#include "ui/canvas/canvas.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPainter>
#include <QTreeWidget>

namespace pixkiln {

namespace {

constexpr QSize iconSize(54, 36);

QString valueText(const Color &color)
{
    QStringList numbers;
    for (const double value : {color.r, color.g, color.b, color.a})
        numbers.append(std::abs(value) < 100 ? QString::number(value, 'f', 3) : QString::number(value, 'g', 5));
    return numbers.join("  ");
}

/// Icons all have the same size and a backdrop, since a table's picture is thin and faint.
QIcon iconOf(const QImage &picture, const QWidget &list)
{
    QPixmap tile(iconSize * list.devicePixelRatioF());
    tile.fill(list.palette().dark().color());
    QRect place({}, picture.size().scaled(tile.size(), Qt::KeepAspectRatio));
    place.moveCenter(tile.rect().center());
    if (!picture.isNull())
        QPainter(&tile).drawImage(place, picture.scaled(place.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    QIcon icon(tile);
    icon.addPixmap(tile, QIcon::Selected); // Otherwise the style would tint it.
    return icon;
}

} // namespace

PassList::PassList(Workspace *workspace, Canvas *canvas)
    : m_canvas(canvas), m_study(workspace),
      m_table(makeTable("workshop.passes", tr("Passes"), {tr("Pass"), tr("Time"), tr("R G B A under the pointer")})),
      m_note(quietLabel())
{
    m_table->setSelectionMode(QTreeWidget::SingleSelection);
    m_table->setIconSize(iconSize);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_table->header()->resizeSection(1, fontMetrics().horizontalAdvance(u'0') * 10);
    m_table->header()->resizeSection(2, fontMetrics().horizontalAdvance(u'0') * 26);
    m_note->setWordWrap(true);
    m_note->setContentsMargins(4, 0, 4, 0);
    QBoxLayout *layout = column(this, {6, 0, 6, 4}, 2);
    layout->addWidget(m_table, 1);
    layout->addWidget(m_note);

    connect(&m_study, &PassStudy::changed, this, &PassList::list);
    connect(m_table, &QTreeWidget::itemSelectionChanged, this, &PassList::showSelected);
    connect(canvas, &Canvas::pixelHovered, this, [this](const PixelReadout &readout) {
        m_study.probe(m_canvas->previewer()->frame(PreviewSlot::After).toSource.map(readout.place + QPointF(0.5, 0.5)));
    });
    list();
}

void PassList::setStep(const StepId &step)
{
    if (step != m_step)
        m_table->clearSelection();
    m_step = step;
    m_study.setStep(isVisible() ? step : StepId());
}

void PassList::showEvent(QShowEvent *)
{
    m_study.setStep(m_step);
}

void PassList::hideEvent(QHideEvent *)
{
    m_study.setStep({});
}

void PassList::list()
{
    const QList<StudiedPass> &passes = m_study.passes();
    setRowCount(m_table, int(passes.size()));
    for (int i = 0; i < passes.size(); ++i) {
        const StudiedPass &pass = passes.at(i);
        QTreeWidgetItem *item = m_table->topLevelItem(i);
        item->setIcon(0, iconOf(pass.picture, *m_table));
        item->setSizeHint(0, iconSize + QSize(0, 6));
        item->setText(0, tr("%1. %2").arg(pass.index + 1).arg(pass.name));
        item->setToolTip(0, plainToolTip(pass.name + u'\n' + sizeText(pass.size)));
        item->setData(0, Qt::UserRole, pass.index);
        item->setText(1, pass.picture.isNull() ? tr("failed") : millisecondsText(pass.ms));
        item->setText(2, pass.value ? valueText(*pass.value) : QString());
    }
    m_note->setText(
        passes.isEmpty()
            ? tr("The passes appear here once the step has run.")
            : tr("Click a pass to see it on the canvas. Timed apart, at %1.").arg(sizeText(m_study.timedSize())));
    showSelected();
}

void PassList::showSelected()
{
    const QTreeWidgetItem *item = m_table->selectedItems().value(0);
    m_canvas->setShownPass(item ? m_step : StepId(), item ? item->data(0, Qt::UserRole).toInt() : -1);
}

} // namespace pixkiln
