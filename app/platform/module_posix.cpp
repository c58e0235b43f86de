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

Result<void *> loadFunction(const QString &library, const char *name)
{
    void *module = ::dlopen(QFile::encodeName(library).constData(), RTLD_LAZY | RTLD_LOCAL);
    if (void *function = module ? ::dlsym(module, name) : nullptr)
        return function;
    return fail(Error::Kind::File, QString::fromUtf8(::dlerror()));
}

} // namespace pixkiln
