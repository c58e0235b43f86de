#pragma once

#include "ui/prompts/prompts.h"

#include <pixkiln/testkit.h>

#include <QVariant>

namespace pixkiln::testkit {

/// Replaces the modal dialogs in tests. A dialog with no queued answer is canceled, and sets `complaint`.
class Answers : public Prompts
{
public:
    struct Answer {
        QVariant value; ///< A QStringList for files, a QString for text, a bool for a confirmation.
        Caller caller;
    };

    QList<Answer> waiting;
    QStringList asked;
    QString complaint;

    QStringList openFiles(QWidget *, const QString &title, const QString &, const QString &) override
    {
        return next<QStringList>(title, "answerFiles");
    }
    QString openFile(QWidget *, const QString &title, const QString &, const QString &) override
    {
        return onePath(title);
    }
    QString saveFile(QWidget *, const QString &title, const QString &, const QString &) override
    {
        return onePath(title);
    }
    QString folder(QWidget *, const QString &title, const QString &) override { return onePath(title); }
    QString text(QWidget *, const QString &title, const QString &, const QString &) override
    {
        return next<QString>(title, "answerText");
    }
    std::optional<QColor> color(QWidget *, const QString &title, const QColor &) override
    {
        const QColor chosen(next<QString>(title, "answerText"));
        return chosen.isValid() ? std::optional(chosen) : std::nullopt;
    }
    bool confirm(QWidget *, const QString &question, const QString &, const QString &) override
    {
        return next<bool>(question, "answerConfirmation");
    }
    /// Tests that were written for release 0.1.0 do not expect this question, so it needs no answer.
    bool confirmQuitUnsaved(QWidget *parent, const QStringList &names) override
    {
        return !isNext<bool>() || Prompts::confirmQuitUnsaved(parent, names);
    }

private:
    QString onePath(const QString &title) { return next<QStringList>(title, "answerFiles").value(0); }

    template <typename T>
    bool isNext() const
    {
        return !waiting.isEmpty() && waiting.first().value.metaType() == QMetaType::fromType<T>();
    }

    template <typename T>
    T next(const QString &question, const char *call)
    {
        asked.append(question);
        if (isNext<T>())
            return waiting.takeFirst().value.value<T>();
        complaint = QStringLiteral("unexpected dialog \"%1\"; call %2() before it opens").arg(question, call);
        return {};
    }
};

} // namespace pixkiln::testkit
