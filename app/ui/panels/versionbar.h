#pragma once

#include <QWidget>

class QComboBox;

namespace pixkiln {

class Document;
class VersionCommands;

/// Names the version in use, and switches to another. It shows only while the picture has several, or a named one.
class VersionBar : public QWidget
{
    Q_OBJECT

public:
    VersionBar(Document *document, VersionCommands *commands, QWidget *parent = nullptr);

private:
    void follow();

    Document *m_document;
    QComboBox *m_choice;
    QStringList m_names;
};

} // namespace pixkiln
