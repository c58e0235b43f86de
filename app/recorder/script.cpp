#include "recorder/script.h"

namespace pixkiln::testkit {

void Script::add(const Line &line)
{
    m_lines.append(line);
    Q_EMIT added(line);
}

void Script::addGap(const QString &what)
{
    if (last().kind != Line::Kind::Gap || last().subject != what) {
        const QString warning = cppText(QString("Not recorded: " + what).replace(u'%', "%%"));
        add({.kind = Line::Kind::Gap, .subject = what, .source = "qWarning(" + warning + ");"});
    }
}

Line Script::takeLast()
{
    m_turnStart = std::min(m_turnStart, m_lines.size() - 1);
    return m_lines.takeLast();
}

void Script::addBeforeTurn(const Line &line)
{
    m_lines.insert(m_turnStart++, line);
    Q_EMIT added(line);
}

void Script::amendBeforeTurn(const Line &line)
{
    if (const Line before = m_lines.value(m_turnStart - 1); before.call == line.call && before.subject == line.subject)
        m_lines.removeAt(--m_turnStart);
    addBeforeTurn(line);
}

QString valueIn(Driver &app, const File &file)
{
    return file.original.isEmpty() ? app.path(file.name) : app.copyIn(file.original);
}

QStringList valueIn(Driver &app, const QList<File> &files)
{
    QStringList paths;
    for (const File &file : files)
        paths << valueIn(app, file);
    return paths;
}

} // namespace pixkiln::testkit
