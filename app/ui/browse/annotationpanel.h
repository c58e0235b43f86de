#pragma once

#include "formats/annotations.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace pixkiln {

class RatingCommands;
class Workspace;

/// The shooting data of the current photo, and the annotations of the selected ones.
class AnnotationPanel : public QWidget
{
    Q_OBJECT

public:
    AnnotationPanel(Workspace *workspace, RatingCommands *rating, QWidget *parent = nullptr);

    void focusFirstField();

Q_SIGNALS:
    /// The user is done typing.
    void finished();

protected:
    void showEvent(QShowEvent *event) override;

private:
    using Member = std::optional<QString> Annotations::*;

    /// With no `member`, it is for the keywords.
    void addField(const char *name, const QString &title, Member member);
    void commit(QLineEdit *field, Member member, const QString &title);
    void follow();

    Workspace *m_workspace;
    QLabel *m_name, *m_shot;
    QList<std::pair<QLineEdit *, Member>> m_fields;
    QStringList m_paths;          ///< The photos that the fields are for.
    QStringList m_sharedKeywords; ///< Those that all of them have.
};

} // namespace pixkiln
