#pragma once

#include "core/base/result.h"

#include <QJsonObject>
#include <QJsonValue>
#include <QStringList>

#include <memory>

namespace pixkiln {

/// A position in a hand-written JSON file. A read that finds a wrong value returns a placeholder and records an error
/// (a "complaint") with the file and line, so callers can read everything without checking and call status() once at
/// the end. Only the first complaint is kept.
class JsonReader
{
public:
    /// Refuses bad syntax, a repeated key, and anything but an object at the top.
    static Result<JsonReader> parse(const QString &text, const QString &fileName);
    /// For JSON that comes from no file.
    static JsonReader of(const QJsonValue &value);

    Result<> status() const;
    void complain(const QString &complaint, Error::Kind kind = Error::Kind::Invalid) const;
    /// Makes the complaint of `part`, if it has one, a complaint about this position. `part` is a reader from of().
    void adopt(const JsonReader &part) const;
    /// A reader for the same position, which prefixes `subject` to its complaints and to those of its children.
    JsonReader about(const QString &subject) const;

    bool exists() const { return !m_value.isUndefined(); }
    const QJsonValue &value() const { return m_value; }
    JsonReader operator[](const QString &key) const;
    /// Complains if `key` is absent.
    JsonReader required(const QString &key) const;
    /// Complains unless the value is absent or is an object whose keys are all in `allowed`.
    void allowOnly(const QStringList &allowed) const;
    /// Checks the "format" key, which every Pixkiln file has, against the newest one that this version reads.
    void checkFormat(int newest) const;

    // If the value is absent, each of these returns its fallback or an empty list.

    QStringList keys() const;
    QList<JsonReader> items(qsizetype most) const;
    QString string(const QString &fallback = {}) const;
    QStringList strings() const;
    bool boolean(bool fallback) const;
    double number(double fallback, double min = -1e30, double max = 1e30) const;

    /// Looks the string up in `names` and returns its index as an enumerator.
    template <typename Enum>
    Enum oneOf(const QStringList &names, Enum fallback) const
    {
        return static_cast<Enum>(indexIn(names, static_cast<int>(fallback)));
    }

private:
    struct File;

    JsonReader child(const QString &key, const QJsonValue &value) const;
    bool is(QJsonValue::Type type, const QString &description) const;
    int indexIn(const QStringList &names, int fallback) const;
    QString name() const;

    std::shared_ptr<File> m_file;
    QJsonValue m_value;
    QStringList m_path;
    QString m_subject;
};

/// `value` as compact JSON, cut short for a message.
QString jsonExcerpt(const QJsonValue &value);

} // namespace pixkiln
