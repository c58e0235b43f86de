#pragma once

#include "platform/channel.h"

#include <QMap>

#include <stop_token>

// The pixkiln-decode processes of this program. Like the threads of a pool, they start when all are busy and are used
// again. Each does one request at a time.

namespace pixkiln {

/// What one request may use.
struct Allowance {
    std::chrono::milliseconds time;
    qint64 memoryBytes = 0; ///< Beyond what the smallest picture gets.
};

/// Sends one of the requests of formats/messages.h and waits for the answer, which must be treated as untrusted. A stop
/// request ends the process.
Result<Packet> askDecoder(const Packet &request, const Allowance &allowance, const std::stop_token &stop = {});

/// Starts a decoder unless one is waiting, so that it loads while the caller does something else.
void warmUpDecoder();

/// The version of each codec's library, by name. Empty if the decoder does not answer.
QMap<QString, QString> codecVersions();

} // namespace pixkiln
