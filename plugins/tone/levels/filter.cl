float leveled(float value, int channel, Params k)
{
    const float stretched = clamp((value - k.black) * k.gain, 0, 1);
    const float result = mix(k.output_black, k.output_white, power(stretched, 1 / k.gamma));
    return k.channel == CHANNEL_ALL || k.channel == channel ? result : value;
}

Pixel levels(Pixel p, Place at, Params k)
{
    return rgba(leveled(p.r, CHANNEL_RED, k), leveled(p.g, CHANNEL_GREEN, k), leveled(p.b, CHANNEL_BLUE, k), p.a);
}
