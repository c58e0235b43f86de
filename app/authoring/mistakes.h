#pragma once

#include "render/renderer.h"

// The usual mistakes in a filter, explained. None of them stops a render.

namespace pixkiln {

struct Mistake {
    StepId step;
    QString file; ///< As in a CompilerMessage; empty for one that shows only in the result.
    int line = 0;
    QString text;

    /// `file:line: text`, or the text alone.
    QString message() const;
    bool operator==(const Mistake &) const = default;
};

/// What reading the source shows. It takes a millisecond or so.
QList<Mistake> mistakesInSource(const Filter &filter, ChannelOrder order = ChannelOrder::Usual, bool forCpu = true);

/// What the result of one step shows. It renders that step two or three times more, small where it can. A failure to
/// render is left for the real render to report.
QList<Mistake> mistakesInResult(Renderer &renderer, const RenderRequest &request, const StepId &step,
                                const std::stop_token &stop = {});

enum class Search { Source, SourceAndResult };

/// The first or both of those, for each running step whose filter is not built in.
QList<Mistake> findMistakes(Renderer &renderer, const RenderRequest &request, const std::stop_token &stop = {},
                            Search search = Search::SourceAndResult);

} // namespace pixkiln
