/// Light far above white would flood its surroundings, so it is not scattered.
Pixel up_to_white(Pixel p, Place at, Params k) { return vec4(clamp(p.rgb, 0, p.a), p.a); }
