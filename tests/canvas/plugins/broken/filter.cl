Pixel broken(Pixel p, Place at, Params k) { return undeclared; }
