#pragma once

#include "core/base/result.h"

#include <QUrl>

#include <chrono>
#include <stop_token>

namespace pixkiln {

/// The bytes at an https: or file: address. It is the only way in which Pixkiln reaches the network, and it leaves that
/// to the program curl, which knows the system's certificates and proxies.
Result<QByteArray> download(const QUrl &address, qint64 mostBytes, const std::stop_token &stop = {},
                            std::chrono::milliseconds mostTime = std::chrono::minutes(2));

} // namespace pixkiln
