#pragma once

#include "core/request/request.h"

#include <stop_token>

// A derived asset is a picture that a recipe implies, but that no kernel makes: a drawn text, or a selection. Each is
// cached under a description of all that it was made from, so the recipe alone can always make it again.

namespace pixkiln {

struct DerivedAsset {
    Image image;
    QStringList notices;
};

/// The asset that was made for `key` earlier, or else the one that `make` gives. It is thread-safe.
Result<DerivedAsset> cachedAsset(const QByteArray &key, const std::function<Result<DerivedAsset>()> &make);

/// Each of these changes a request with a completed recipe so that it holds what the worker needs, and adds what the
/// user should know to `made`.
class Deriver
{
public:
    using Render = std::function<Result<Rendering>(const RenderRequest &)>;

    /// `render` gets requests that need no deriving themselves.
    Deriver(RenderRequest &request, Rendering &made, Render render, std::stop_token stop);

    /// Turns texts and shapes into picture layers.
    Result<> drawLayers();
    /// Gives a source to each spot that needs one.
    Result<> chooseSources();
    /// Returns the assets of the object and sky masks, by selectionAssetName().
    Result<Assets> findSelections();

private:
    Result<> drawLayer(Step &step);
    /// The photo, or the picture of the layer that holds the step.
    Image sourceOf(const Step &step) const;
    Result<Image> pictureForSpots(const Step &step) const;
    Result<DerivedAsset> selectionOf(const MaskShape &shape, const Image &source) const;

    RenderRequest &m_request;
    Rendering &m_made;
    Render m_render;
    std::stop_token m_stop;
};

} // namespace pixkiln
