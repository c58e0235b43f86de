#pragma once

#include "render/renderer.h"

// A common mistake that was found in a filter, with an explanation. Mistakes are warnings, and never stop a render.

namespace pixkiln {

struct Mistake {
    StepId step;
    QString file; ///< As in a CompilerMessage. Empty if the mistake was found in the result rather than the source.
    int line = 0;
    QString text;
    bool isBeyondReach = false; ///< The one mistake that is never meant, so `plugin check` fails on it.

    /// `file:line: text`, or the text alone.
    QString message() const;
    bool operator==(const Mistake &) const = default;
};

/// The mistakes found by scanning the filter's source. This takes about a millisecond.
QList<Mistake> mistakesInSource(const Filter &filter, ChannelOrder order = ChannelOrder::Usual, bool forCpu = true);

/// The mistakes found by inspecting the output of one step. This renders the step two or three more times, at a small
/// size where possible. Render errors are ignored here, since the real render reports them.
QList<Mistake> mistakesInResult(Renderer &renderer, const RenderRequest &request, const StepId &step,
                                const std::stop_token &stop = {});

enum class Search { Source, SourceAndResult };

/// Runs mistakesInSource(), and mistakesInResult() if `search` asks for it, for each running step whose filter is not
/// built in.
QList<Mistake> findMistakes(Renderer &renderer, const RenderRequest &request, const std::stop_token &stop = {},
                            Search search = Search::SourceAndResult);

} // namespace pixkiln
