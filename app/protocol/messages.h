#pragma once

#include "core/request/deviceinfo.h"
#include "core/request/request.h"
#include "platform/channel.h"
#include "platform/drivers.h"

#include <QJsonArray>

/// The messages between a Renderer and its worker. Each message is a JSON object with a "type".
///
///     to the worker                                    from the worker
///                                                      hello     devices, notices, and chosen or error
///     plugin   folder, files
///     memory   key, writable; carries the handle
///     frame    key, bytes; carries the handle
///     forget   memories, frames (keys), plugins (digests)
///     render   a Job                                   progress  done (0 to 1), steps (those running)
///     cancel                                           done      the Rendering without its pixels, inFrame, or error
///     measure                                          done      rate, or error
///                                                      compiler  program, busy; at any time
///
/// Plugins and shared memory are sent once, and jobs then refer to them by key. A job contains no file names.
namespace pixkiln::protocol {

/// What a worker must know before it opens a device. It is the worker's one argument.
struct Setup {
    QString device; ///< As in RendererOptions.
    QString cacheFolder;
    QList<InstalledDriver> drivers;
    SelfTestResults selfTests;
    QMap<QString, int> compilerCrashes; ///< How often each program has crashed the compiler in earlier workers.
};

QString toText(const Setup &setup);
Setup readSetup(const QString &text);

struct Job {
    RenderRequest request;
    Image target; ///< Receives the request's region.
    /// Run each pass separately and wait for it, so that a crash can be blamed on one step.
    bool stepByStep = false;
    /// The key of a GpuMemory that receives the region instead of `target`, if the worker could import it; 0 for none.
    qint64 frame = 0;
};

/// The same memory is shared separately for reading and for writing, under different keys.
qint64 memoryKey(const SharedMemory &memory, SharedMemory::Access access);

/// What a worker has been sent.
struct Received {
    struct Memory {
        std::shared_ptr<SharedMemory> memory;
        /// The picture in this memory, and its id in the Renderer's process. Reusing the Image keeps its local id
        /// stable, which matters because results are cached by that id.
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

QJsonObject doneMessage(const Rendering &rendering);
/// Treats `json` as untrusted. This function and readSteps() drop steps that are not in `recipe`.
Rendering readDone(const QJsonObject &json, const Recipe &recipe);

QJsonArray toJson(const QList<StepId> &steps);
QList<StepId> readSteps(const QJsonValue &json, const Recipe &recipe);

} // namespace pixkiln::protocol
