#pragma once

#include <QJsonObject>
#include <QStringList>

#include <optional>

namespace pixkiln {

/// What a photographer says about a photo. Each member may be left unstated, so that one value can be laid over
/// another: a sidecar's over the file's own, or a change over both.
struct Annotations {
    enum class Flag { None, Pick, Reject };
    enum class Label { None, Red, Yellow, Green, Blue, Purple };

    std::optional<int> stars;
    std::optional<Flag> flag;
    std::optional<Label> label;
    std::optional<QString> title, caption, copyright;
    std::optional<QStringList> keywords;

    int starCount() const { return stars.value_or(0); }
    Flag flagOrNone() const { return flag.value_or(Flag::None); }
    Label labelOrNone() const { return label.value_or(Label::None); }

    /// These with all that `top` states replaced.
    Annotations with(const Annotations &top) const;
    /// The change that takes back `change`, if that was laid over these.
    Annotations undoing(const Annotations &change) const;
    /// What these state, and `other` does not state alike.
    Annotations beyond(const Annotations &other) const;
    bool isEmpty() const { return *this == Annotations(); }
    bool operator==(const Annotations &) const = default;
};

/// In the order of the enums.
const QStringList &flagNames();
const QStringList &labelNames();

QJsonObject toJson(const Annotations &annotations);
/// What is missing or out of range stays unstated.
Annotations annotationsFromJson(const QJsonValue &json);

} // namespace pixkiln
