#include "recorder/recorderbar.h"

#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace pixkiln::testkit {

RecorderBar::RecorderBar(const Script &script)
    : m_latest(named(quietLabel(), "recorder.latest", tr("The latest line of the test"))),
      m_gaps(named(plainLabel(tr("Recording")), "recorder.state", tr("State of the recording")))
{
    named(this, "recorder", tr("Test recorder"));
    m_latest->setFixedWidth(440);
    m_latest->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_gaps->setFont(scaledFont(font(), 1, QFont::DemiBold));
    m_gaps->setForegroundRole(QPalette::WindowText);
    m_gaps->setAlignment(Qt::AlignCenter);
    m_gaps->setFixedWidth(m_gaps->fontMetrics().horizontalAdvance(tr("%1 not recorded").arg(100)));

    QBoxLayout *line = row(this, {0, 0, 6, 0}, 8);
    line->addWidget(m_latest);
    line->addWidget(m_gaps);
    const auto addButton = [&](const char *name, const QString &text, const QString &tip, auto signal) {
        auto *button = named(new QToolButton, name, text);
        button->setText(text);
        button->setToolTip(tip);
        // A click must leave the focus where it is, as it does not happen in the test.
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QToolButton::clicked, this, signal);
        line->addWidget(button);
    };
    addButton("recorder.check", tr("Add a check"), tr("The test will check the edit and the picture as they are now."),
              &RecorderBar::checkWanted);
    addButton("recorder.finish", tr("Finish"), tr("Closes the window, and writes the test."),
              &RecorderBar::finishWanted);
    connect(&script, &Script::added, this, &RecorderBar::showLine);
}

void RecorderBar::showLine(const Line &line)
{
    const bool isGap = line.kind == Line::Kind::Gap;
    const QString text = isGap ? tr("Not recorded: %1").arg(line.subject) : line.source;
    m_latest->setText(m_latest->fontMetrics().elidedText(text, Qt::ElideRight, m_latest->width()));
    m_latest->setToolTip(plainToolTip(text));
    if (!isGap)
        return;
    m_missing << line.subject;
    m_gaps->setText(tr("%1 not recorded").arg(m_missing.size()));
    m_gaps->setToolTip(plainToolTip(m_missing.join(u'\n')));
    QPalette colors = m_gaps->palette();
    colors.setColor(QPalette::WindowText, errorColor(palette()));
    m_gaps->setPalette(colors);
}

} // namespace pixkiln::testkit
