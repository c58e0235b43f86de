#include "ui/panels/messagebar.h"

#include "ui/dialogs/textdialog.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>
#include <QTimer>
#include <QToolButton>

namespace pixkiln {

namespace {

constexpr int shownAtOnce = 3;
constexpr int successMs = 8000;
constexpr int longestText = 400;

} // namespace

class MessageBar::Row : public QWidget
{
public:
    Row(Message content, MessageBar *bar) : QWidget(bar), message(std::move(content))
    {
        const QString name = "message." + message.topic;
        named(this, name, message.text);
        const auto dismiss = [bar, topic = message.topic] { bar->withdraw(topic); };

        QString details = message.details;
        QString text = asSentence(message.text);
        if (text.size() > longestText) {
            details.prepend(text + "\n\n");
            text = text.left(longestText) + u'…';
        }
        QLabel *label = named(plainLabel(text), name + ".text", text);
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        label->setFocusPolicy(Qt::NoFocus);
        label->setMinimumWidth(80);
        QBoxLayout *layout = row(this, {38, 4, 6, 4}, 6);
        layout->addStrut(26);
        layout->addWidget(label, 1);

        const auto addButton = [&](const QString &id, const QString &title, const auto &run) {
            auto *button = named(new QPushButton(title), name + u'.' + id, title);
            button->setFocusPolicy(Qt::TabFocus);
            connect(button, &QPushButton::clicked, bar, run);
            layout->addWidget(button);
        };
        for (const Message::Action &action : std::as_const(message.actions)) {
            addButton(action.id, action.label, [dismiss, run = action.run] {
                dismiss();
                run();
            });
        }
        if (!details.isEmpty())
            addButton("details", MessageBar::tr("Details…"),
                      [=] { showText(bar, MessageBar::tr("Details"), details); });
        QToolButton *close = iconButton("close", name + ".dismiss", MessageBar::tr("Dismiss"));
        connect(close, &QToolButton::clicked, bar, dismiss);
        layout->addWidget(close);

        if (message.level == Message::Level::Success) {
            QTimer::singleShot(successMs, this, [this, bar, dismiss] {
                if (bar->m_rows.contains(this))
                    dismiss();
            });
        }
    }

    const Message message;

protected:
    void paintEvent(QPaintEvent *) override
    {
        const std::array<std::pair<const char *, QColor>, 4> looks{{{"success", successColor(palette())},
                                                                    {"notice", palette().placeholderText().color()},
                                                                    {"warning", warningColor(palette())},
                                                                    {"error", errorColor(palette())}}};
        const auto &[icon, color] = looks.at(size_t(message.level));
        QPainter painter(this);
        painter.fillRect(rect(), mixed(palette().window().color(), color, 0.12));
        painter.fillRect(0, height() - 1, width(), 1, palette().dark());
        lineIcon(icon, color).paint(&painter, {11, height() / 2 - 9, 18, 18});
    }
};

MessageBar::MessageBar(QWidget *parent) : QWidget(parent)
{
    named(this, "messages", tr("Messages"));
    column(this);
    hide();
}

void MessageBar::post(const Message &message)
{
    withdraw(message.topic);
    m_rows.append(new Row(message, this));
    layout()->addWidget(m_rows.last());
    showLatest();
    // A screen reader speaks an alert without the focus having to go there.
    setAccessibleDescription(message.text);
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void MessageBar::withdraw(const QString &topic)
{
    const auto removed = m_rows.removeIf([&](Row *row) {
        if (row->message.topic != topic)
            return false;
        row->hide();
        row->setParent(nullptr);
        row->deleteLater();
        return true;
    });
    if (removed > 0)
        showLatest();
}

QList<Message> MessageBar::messages() const
{
    QList<Message> messages;
    for (const Row *row : m_rows)
        messages.append(row->message);
    return messages;
}

void MessageBar::showLatest()
{
    for (qsizetype i = 0; i < m_rows.size(); ++i)
        m_rows.at(i)->setVisible(i >= m_rows.size() - shownAtOnce);
    setVisible(!m_rows.isEmpty());
}

} // namespace pixkiln
