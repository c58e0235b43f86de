#pragma once

#include "editor/base/message.h"

#include <QWidget>

namespace pixkiln {

/// Shows the latest messages in a column. Success messages disappear automatically.
/// A message's object name is "message.<topic>", and those of its buttons are "message.<topic>.<action id>".
class MessageBar : public QWidget
{
    Q_OBJECT

public:
    explicit MessageBar(QWidget *parent = nullptr);

    void post(const Message &message);
    void withdraw(const QString &topic);
    /// Oldest first.
    QList<Message> messages() const;

private:
    class Row;

    void showLatest();

    QList<Row *> m_rows;
};

} // namespace pixkiln
