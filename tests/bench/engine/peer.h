#pragma once

/// Four channels of 8 bits in the order B, G, R, A, with no padding.
struct PeerPicture {
    unsigned char *pixels;
    int width;
    int height;
};

/// Does the job of that name in jobs.cpp, as fast as the peer can. False if it has no way to.
extern "C" bool runPeerJob(const char *job, PeerPicture in, PeerPicture out);

/// The color matrices of two jobs, for that order of channels.
constexpr float saturationMatrix[16] = {1.443F,  -0.2935F, -0.1495F, 0, -0.057F, 1.2065F, -0.1495F, 0,
                                        -0.057F, -0.2935F, 1.3505F,  0, 0,       0,       0,        1};
constexpr float mixerMatrix[16] = {0.9F, 0.05F, 0.05F, 0, 0.05F, 0.9F, 0.05F, 0, 0.05F, 0.05F, 0.9F, 0, 0, 0, 0, 1};
