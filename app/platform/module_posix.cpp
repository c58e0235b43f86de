#include "platform/module.h"

#include <QFile>

#include <dlfcn.h>

namespace pixkiln {

QString ownModulePath()
{
    static const char anchor = 0;
    Dl_info module{};
    return dladdr(&anchor, &module) != 0 ? QFile::decodeName(module.dli_fname) : QString();
}

} // namespace pixkiln
