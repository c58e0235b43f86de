#include "ui/panels/stepspanel.h"

#include "editor/document/document.h"
#include "editor/plugins/advisor.h"
#include "editor/preview/previewer.h"
#include "ui/canvas/canvas.h"
#include "ui/commands/stepcommands.h"
#include "ui/controls/stepeditor.h"
#include "ui/dialogs/textdialog.h"
#include "ui/panels/steplist.h"
#include "ui/panels/versionbar.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QEvent>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QToolButton>

namespace pixkiln {

StepsPanel::StepsPanel(Canvas *canvas, StepModel *model, StepCommands *commands, VersionCommands *versions,
                       QWidget *parent)
    : QWidget(parent), m_document(canvas->document()), m_list(new StepList(m_document, model)), m_hint(quietLabel()),
      m_header(new QWidget), m_name(named(plainLabel(), "steps.current", tr("Current step"))),
      m_note(named(quietLabel(), "steps.note", tr("Note on the step"))),
      m_retry(named(new QPushButton(tr("Try again")), "steps.retry", tr("Try the step again"))),
      m_details(named(new QPushButton(tr("Details…")), "steps.details", tr("Details of the failure"))),
      m_editor(new StepEditor(canvas)), m_scroll(named(new QScrollArea, "steps.controls", tr("Controls")))
{
    m_hint->setWordWrap(true);
    m_hint->setContentsMargins(10, 0, 10, 0);
    m_note->setWordWrap(true);
    m_name->setFont(scaledFont(font(), 1, QFont::DemiBold));
    m_name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto *rule = new QWidget;
    rule->setFixedHeight(1);
    rule->setBackgroundRole(QPalette::Mid);
    rule->setAutoFillBackground(true);
    QToolButton *more = iconButton("more", "steps.more", tr("More for this step"));
    connect(more, &QToolButton::clicked, this,
            [more, commands] { commands->menu()->popup(more->mapToGlobal(more->rect().bottomLeft())); });
    QBoxLayout *title = row(nullptr, {10, 0, 4, 0}, 2);
    title->addWidget(m_name, 1);
    for (QAction *action : {commands->reset, commands->duplicate, commands->group, commands->remove})
        title->addWidget(actionButton(action, "steps"));
    title->addWidget(more);
    QBoxLayout *header = column(m_header, {0, 6, 0, 0}, 4);
    header->addWidget(rule);
    header->addLayout(title);

    QLabel *readbacks = named(plainLabel(), "steps.readbacks", tr("What the step measured"));
    readbacks->setWordWrap(true);
    readbacks->setTextInteractionFlags(Qt::TextSelectableByMouse);
    const auto showReadbacks = [this, readbacks, previewer = canvas->previewer()] {
        constexpr int mostNumbers = 16;
        QStringList lines;
        for (const Readback &readback : previewer->output().readbacks) {
            if (readback.step == m_document->currentStep())
                lines.append(readbackText(readback, mostNumbers));
        }
        readbacks->setText(lines.join(u'\n'));
        readbacks->setVisible(!lines.isEmpty());
    };
    connect(canvas->previewer(), &Previewer::outputChanged, this, showReadbacks);
    connect(m_document, &Document::currentStepChanged, this, showReadbacks);
    readbacks->hide();

    auto *form = new QWidget;
    QBoxLayout *remedies = row(nullptr, {}, 6);
    remedies->addWidget(m_retry);
    remedies->addWidget(m_details);
    remedies->addStretch();
    QBoxLayout *formLayout = column(form, {10, 2, 2, 10}, 6);
    formLayout->addWidget(m_note);
    formLayout->addLayout(remedies);
    formLayout->addWidget(readbacks);
    formLayout->addWidget(m_editor);
    formLayout->addStretch(1);
    m_scroll->setWidget(form);
    m_scroll->setWidgetResizable(true);
    m_scroll->setFrameShape(QFrame::NoFrame);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    // A slider must stay under the pointer when its first move adds a step. So there is always room for the scroll bar,
    // and the hint is as tall as the row that replaces it.
    m_scroll->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);

    QBoxLayout *list = column(nullptr, {4, 0, 4, 0});
    list->addWidget(m_list);
    QBoxLayout *layout = column(this);
    layout->addWidget(new VersionBar(m_document, versions, this));
    layout->addLayout(list, 1000);
    layout->addWidget(m_hint);
    layout->addWidget(m_header);
    layout->addWidget(m_scroll, 1);
    setMinimumWidth(280);

    form->installEventFilter(this);
    m_scroll->installEventFilter(this);
    connect(m_list, &StepList::fullHeightChanged, this, &StepsPanel::shareHeight);
    connect(m_list, &StepList::stepsSelected, commands, &StepCommands::setSelection);
    m_list->addAction(commands->remove);
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_list, &QWidget::customContextMenuRequested, this,
            [this, commands](const QPoint &place) { commands->menu()->popup(m_list->viewport()->mapToGlobal(place)); });
    connect(commands->rename, &QAction::triggered, this, [this] { m_list->edit(m_list->currentIndex()); });
    connect(m_retry, &QPushButton::clicked, this,
            [this] { m_document->setStepEnabled(m_document->currentStep(), true); });
    connect(m_details, &QPushButton::clicked, this, [this] {
        showText(this, tr("Details"), m_document->problem(m_document->currentStep()).value_or(Error()).details);
    });
    connect(m_document, &Document::recipeChanged, this, &StepsPanel::follow);
    connect(m_document, &Document::problemsChanged, this, &StepsPanel::follow);
    connect(m_document, &Document::currentStepChanged, this, [this] {
        follow();
        m_scroll->ensureVisible(0, 0);
    });
    follow();
}

void StepsPanel::focusControls()
{
    m_editor->focusFirstControl();
}

bool StepsPanel::eventFilter(QObject *watched, QEvent *event)
{
    // Queued, so that it runs after the layout that caused the event has settled.
    if (event->type() == (watched == m_scroll ? QEvent::Resize : QEvent::LayoutRequest))
        QMetaObject::invokeMethod(this, &StepsPanel::shareHeight, Qt::QueuedConnection);
    return false;
}

void StepsPanel::shareHeight()
{
    // If the controls are tall, the list still gets two fifths of the height, and the controls scroll.
    const int row = m_list->rowHeight();
    m_hint->setMinimumHeight(row);
    const int room = height() - m_list->y() - (m_header->isHidden() ? 0 : m_header->sizeHint().height());
    const QWidget &form = *m_scroll->widget();
    const int controls = form.hasHeightForWidth() ? form.heightForWidth(m_scroll->width()) : form.sizeHint().height();
    const int rows = std::max({room - controls, room * 2 / 5, 3 * row}) / row;
    // Set a maximum rather than a fixed height, so that the list never keeps the window from shrinking.
    const int wanted = std::min(m_list->fullHeight(), rows * row);
    m_list->setMinimumHeight(std::min(wanted, 3 * row));
    m_list->setMaximumHeight(wanted);
}

void StepsPanel::follow()
{
    const StepId current = m_document->currentStep();
    const std::optional<Error> problem = m_document->problem(current);

    const FilterPtr panel =
        current || m_document->isEmpty() ? nullptr : filterFor(Filter::Role::Adjust, m_document->filters());
    m_hint->setText(panel ? tr("Move a slider, or add a filter.")
                          : tr("The filters that you add to a picture appear here, as steps."));
    m_hint->setVisible(m_document->recipe().steps.isEmpty());
    m_list->setVisible(!m_document->recipe().steps.isEmpty());
    m_header->setVisible(current || panel);
    m_name->setText(panel ? panel->name : m_document->stepName(current));

    m_note->setText(problem ? asSentence(withoutFilterId(problem->message, m_document->step(current))) : QString());
    m_note->setVisible(problem.has_value());
    m_retry->setVisible(problem && m_document->hasControls(current));
    m_details->setVisible(problem && !problem->details.isEmpty());
}

} // namespace pixkiln
