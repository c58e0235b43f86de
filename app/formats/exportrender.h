#pragma once

#include "core/recipe/geometry.h"
#include "core/request/request.h"
#include "formats/exportoptions.h"

#include <stop_token>

namespace pixkiln {

/// An edit, ready for writePicture().
struct RenderedExport {
    Rendering rendering;
    Metadata metadata;
    Geometry geometry;
};

using Render = std::function<Result<Rendering>(const RenderRequest &)>;

/// Renders `edit` at the depth, in the space and with the headroom that `options` need, and adds a watermark and a
/// gain map if they ask for those. `metadata` came with the source, which was read from `sourcePath`.
Result<RenderedExport> renderExport(RenderRequest edit, const Metadata &metadata, const QString &sourcePath,
                                    const ExportOptions &options, const Render &render,
                                    const std::stop_token &stop = {});

} // namespace pixkiln
