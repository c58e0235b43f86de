// Times the engine beside a copy and its peers in one run, and prints a Markdown table. See docs/performance.md.

#include "bench.h"

#include <QCommandLineParser>

#include <cstdio>

using namespace pixkiln::bench;

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("Times the engine on 24 MP beside a copy and its peers.");
    parser.addHelpOption();
    parser.addOptions({{"variants", "Also time each job with transparency, at 16 bits and in floats."},
                       {"filters", "Time every filter at its example, rather than the jobs that have peers."},
                       {"compiles", "Time the first use of every filter, and of some changes, with empty caches."},
                       {"engine", "Time the engine against itself instead: growth, long, area, glsl, image, transfers, "
                                  "brush, preview, frames and retouching."},
                       {"picture", "A photo to use, rather than a generated picture.", "file"},
                       {"device", "An index, or part of a name.", "device"},
                       {"rounds", "How often to time each.", "count", "7"}});
    parser.addPositionalArgument("names", "Only the rows whose names hold one of these.");
    parser.process(application);

    Bench bench(parser.value("device"), parser.value("picture"), std::max(parser.value("rounds").toInt(), 1));
    const QStringList wanted = parser.positionalArguments();
    if (parser.isSet("filters")) {
        listFilters(bench, wanted);
    } else if (parser.isSet("compiles")) {
        timeCompiles(bench, wanted);
    } else if (parser.isSet("engine")) {
        probeEngine(bench, wanted);
    } else if (!compareWithPeers(bench, wanted, parser.isSet("variants"))) {
        std::fputs("A peer's output is further from ours than its job allows.\n", stderr);
        return 1;
    }
    return 0;
}
