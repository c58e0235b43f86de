#pragma once

#include "core/request/request.h"

#include <QJsonArray>

/// What a Renderer and its worker say to each other. Each message is a JSON object with a "type".
///
///     to the worker                                    from the worker
///                                                      hello     devices, and chosen or error
///     plugin   folder, files
///     memory   key, writable; carries the handle
///     forget   memories (keys), plugins (digests)
///     render   a Job                                   progress  done (0 to 1), steps (those at work)
///     cancel                                           done      the Rendering without its pixels, or error
///     measure                                          done      rate, or error
///
/// Plugins and memory are sent once, and a job names them. It holds no file names.
namespace pixkiln::protocol {

struct Job {
    RenderRequest request;
    Image target; ///< Receives the request's region.
    /// Run each pass alone and wait for it, so that a crash can be blamed on one step.
    bool careful = false;
};

/// The same memory is shared apart for reading and for writing.
qint64 memoryKey(const SharedMemory &memory, SharedMemory::Access access);

/// What a worker has been sent.
struct Received {
    struct Memory {
        std::shared_ptr<SharedMemory> memory;
        /// The picture in it, and its id on the other side. Keeping it keeps its id here, by which results are cached.
        Image image;
        qint64 imageId = 0;
    };
    QHash<qint64, Memory> memories;
    QHash<QString, FilterPtr> plugins; ///< By digest, in hex.
};

QJsonObject pluginMessage(const Filter &filter);
Result<FilterPtr> readPlugin(const QJsonObject &json, const BlockSignatures &blocks);

QJsonObject renderMessage(const Job &job);
Result<Job> readJob(const QJsonObject &json, Received &received);

QJsonObject toJson(const Error &error);
Error readError(const QJsonObject &json);

QJsonObject doneMessage(const Rendering &rendering);
/// Trusts nothing. Steps that are not in `recipe` are dropped, here and below.
Rendering readDone(const QJsonObject &json, const Recipe &recipe);

QJsonArray toJson(const QList<StepId> &steps);
QList<StepId> readSteps(const QJsonValue &json, const Recipe &recipe);

} // namespace pixkiln::protocol
