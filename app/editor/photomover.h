#pragma once

#include "editor/storage/photomoves.h"

#include <QObject>

namespace pixkiln {

class Workspace;

/// Renames, moves and trashes the photos of a workspace in the background, and tells the user how it went.
class PhotoMover : public QObject
{
    Q_OBJECT

public:
    explicit PhotoMover(Workspace *workspace, QObject *parent = nullptr) : QObject(parent), m_workspace(workspace) {}

    // The JPEG of a pair goes with its raw file.

    void rename(const QStringList &photos, const QString &pattern);
    void move(const QStringList &photos, const QString &folder);
    void trash(const QStringList &photos);

private:
    /// Runs in the background. A move without a new path is into the trash.
    using Plan = std::function<Result<QList<PhotoMove>>()>;
    struct Outcome {
        QList<PhotoMove> done;
        QStringList failures;
    };

    void run(const QStringList &files, const Plan &plan);
    void report(const Outcome &outcome);

    Workspace *m_workspace;
};

} // namespace pixkiln
