Pixel corners(Pixel p, Place at, Params k) { return p; }
