Pixel everything(Pixel p, Place at, Params k) { return rgba(p.r + k.amount, p.g, p.b, p.a); }
