#include "platform/channel.h"

#include <algorithm>

namespace pixkiln {

QJsonObject toJson(const Error &error)
{
    return {
        {"kind", int(error.kind)}, {"message", error.message}, {"details", error.details}, {"step", error.step.text()}};
}

Error errorFromJson(const QJsonObject &json)
{
    return {Error::Kind(std::clamp(json["kind"].toInt(), 0, int(Error::Kind::Canceled))), json["message"].toString(),
            json["details"].toString(), StepId(json["step"].toString())};
}

} // namespace pixkiln
