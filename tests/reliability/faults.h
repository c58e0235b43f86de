#pragma once

#include "support/rig.h"

#include <QCoreApplication>

namespace pixkiln::test {

inline QString modulePath(const QString &name)
{
    return QCoreApplication::applicationDirPath() + '/' + name + ".so";
}

/// For a renderer whose workers have faultydriver.cpp go wrong as `fault` says. `variables` are NAME=value.
inline RendererOptions withFault(const QString &fault, const QStringList &variables = {})
{
    return {.timeLimit = std::chrono::minutes(5),
            .launcher =
                QStringList{"env", "LD_PRELOAD=" + modulePath("faultydriver"), "PIXKILN_FAULT=" + fault} + variables,
            .selfTest = false};
}

constexpr const char *pointPass = R"("passes": [{"kind": "point", "source": "filter.cl", "function": "f"}])";

} // namespace pixkiln::test
