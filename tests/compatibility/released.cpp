#include "compatibility/released.h"

#include "support/support.h"

#include <QSet>

namespace pixkiln::test {

namespace {

QStringList sorted(const QSet<QString> &entries)
{
    QStringList list = entries.values();
    list.sort();
    return list;
}

} // namespace

QString differenceFromRelease(const QString &name, const QStringList &present)
{
    const QString path = sourcePath("tests/compatibility/released/" + name + ".txt");
    const QStringList lines = QString::fromUtf8(readFile(path)).split(u'\n', Qt::SkipEmptyParts);
    const QSet<QString> released(lines.begin(), lines.end()), now(present.begin(), present.end());

    QStringList differences;
    for (const QString &entry : sorted(released - now))
        differences << "released, and now gone: " + entry;
    if (qEnvironmentVariableIsSet("PIXKILN_RECORD")) {
        writeFile(path, sorted(released + now).join(u'\n').toUtf8() + '\n');
    } else {
        for (const QString &entry : sorted(now - released))
            differences << "new, so run this test with PIXKILN_RECORD=1: " + entry;
    }
    return differences.join(u'\n');
}

} // namespace pixkiln::test
