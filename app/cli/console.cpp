#include "cli/console.h"

#include <cstdio>

namespace pixkiln::cli {
namespace {

void put(const QByteArray &bytes, FILE *stream)
{
    std::fwrite(bytes.constData(), 1, bytes.size(), stream);
}

} // namespace

void print(const QString &line)
{
    put(line.toUtf8() + '\n', stdout);
}

void print(const QJsonDocument &json)
{
    put(json.toJson(), stdout);
}

void tell(const QString &message)
{
    put("pixkiln: " + message.toUtf8() + '\n', stderr);
}

void tell(const Error &error)
{
    if (error.kind != Error::Kind::Canceled)
        tell(error.details.isEmpty() ? error.message : error.message + '\n' + error.details.trimmed());
}

QString table(const QList<QStringList> &rows, int indent)
{
    QList<qsizetype> widths;
    for (const QStringList &row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype column = 0; column + 1 < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size() + 2);
    }
    QStringList lines;
    for (const QStringList &row : rows) {
        QString line(indent, ' ');
        for (qsizetype column = 0; column < row.size(); ++column)
            line += row[column].leftJustified(widths[column]);
        while (line.endsWith(' '))
            line.chop(1);
        lines.append(line);
    }
    return lines.join('\n');
}

} // namespace pixkiln::cli
