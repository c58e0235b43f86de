#pragma once

#include "core/base/result.h"

#include <QList>

#include <functional>

namespace pixkiln {

/// A non-modal message for the user.
struct Message {
    enum class Level { Success, Notice, Warning, Error };
    /// A button that does what the message suggests.
    struct Action {
        QString id;
        QString label;
        std::function<void()> run;
    };

    Level level = Level::Notice;
    QString topic; ///< A message replaces an earlier one on the same topic.
    QString text;
    QString details;
    QList<Action> actions;

    static Message from(const QString &topic, const Error &error)
    {
        return {Level::Error, topic, error.message, error.details};
    }
};

} // namespace pixkiln
