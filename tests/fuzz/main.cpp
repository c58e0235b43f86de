// libFuzzer's entry points. libFuzzer passes over options with two dashes, which leaves those to this file:
//
//     pixkiln-fuzz --seeds=DIR                   writes each target's seeds into DIR/NAME
//     pixkiln-fuzz --target=NAME [ARGUMENTS]     fuzzes one target; the arguments are libFuzzer's

#include "fuzz/targets.h"
#include "support/support.h"

#include <QCoreApplication>

#include <cstdio>

using namespace pixkiln;

namespace {

const fuzz::Target *chosen = nullptr;

void writeSeeds(const QString &folder)
{
    for (const fuzz::Target &target : fuzz::targets()) {
        int number = 0;
        for (const QByteArray &seed : target.seeds())
            test::writeFile(QString("%1/%2/%3").arg(folder, target.name).arg(++number), seed);
    }
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    static int ownArguments = 1;
    static const QCoreApplication application(ownArguments, *argv);
    const QString option = *argc > 1 ? (*argv)[1] : "";
    if (option.startsWith("--seeds=")) {
        writeSeeds(option.section('=', 1));
        std::exit(0);
    }
    QStringList names;
    for (const fuzz::Target &target : fuzz::targets()) {
        names << target.name;
        if (option == "--target=" + names.last())
            chosen = &target;
    }
    if (!chosen) {
        std::fprintf(stderr, "Start with --seeds=DIR or --target=%s\n", qPrintable(names.join('|')));
        std::exit(2);
    }
    fuzz::builtInFilters();
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    chosen->run(QByteArray(reinterpret_cast<const char *>(data), qsizetype(size)));
    return 0;
}
