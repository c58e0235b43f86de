#pragma once

#include "recorder/testfiles.h"

#include <QJsonValue>
#include <QPointF>
#include <QStringList>

// Values as they are written in a C++ test.

namespace pixkiln::testkit {

QString cppText(bool value);
QString cppText(int number);
QString cppText(double number);
QString cppText(const QString &text);
QString cppText(const char *text) = delete; // It would be taken for a bool.
QString cppText(QPointF place);
QString cppText(const QJsonValue &value);
QString cppText(const File &file);
/// Empty for no modifiers, which is the default of every call that takes them.
QString cppText(Qt::KeyboardModifiers modifiers);

template <typename T>
QString cppText(const QList<T> &list)
{
    QStringList items;
    for (const T &item : list)
        items << cppText(item);
    return u'{' + items.join(", ") + u'}';
}

/// `statement` after `indent` spaces, broken after commas into lines of at most 120 characters where it can be.
QString wrappedStatement(const QString &statement, int indent);

} // namespace pixkiln::testkit
