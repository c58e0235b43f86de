#pragma once

#include <QList>
#include <QString>

namespace pixkiln {

enum class GpuMaker { Intel, Amd, Nvidia };

/// The maker of each graphics card, whether or not it has a driver. `root` stands for "/" in tests.
QList<GpuMaker> graphicsCards(const QString &root = {});

} // namespace pixkiln
