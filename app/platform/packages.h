#pragma once

#include <QString>

namespace pixkiln {

/// Software that Pixkiln can use, and that a system may lack.
enum class Software { CpuDriver, IntelDriver, AmdDriver, NvidiaDriver, AvifDecoder, AvifEncoder, HeicDecoder };

/// The name of the package that provides `software` on this system. On a system that we do not know, it is the name of
/// the project that makes it. `root` stands for "/" in tests.
QString packageFor(Software software, const QString &root = {});

} // namespace pixkiln
