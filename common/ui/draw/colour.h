/* The colours. Those that carry meaning are Okabe and Ito's, which colour-blind viewers can tell
 * apart, and none is ever the only sign of anything. */
#ifndef UI_DRAW_COLOUR_H
#define UI_DRAW_COLOUR_H

#include <stdint.h>

/* 0xAARRGGBB */
typedef uint32_t Colour;

#define COLOUR_NIGHT 0xFF0D1117U
#define COLOUR_PANEL 0xFF1A212CU
#define COLOUR_EDGE 0xFF384456U
#define COLOUR_QUIET 0xFFA5B1C2U
#define COLOUR_WHITE 0xFFF4F7FBU

#define COLOUR_SKY 0xFF56B4E9U
#define COLOUR_ORANGE 0xFFE69F00U
#define COLOUR_GREEN 0xFF009E73U
#define COLOUR_PINK 0xFFCC79A7U
#define COLOUR_YELLOW 0xFFF0E442U
#define COLOUR_RED 0xFFD55E00U
#define COLOUR_BLUE 0xFF0072B2U

/* `strength` is from 0, which is unseen, to 1. */
static inline Colour colour_fade(Colour colour, double strength) {
    return (uint32_t)((colour >> 24) * strength) << 24 | (colour & 0xFFFFFFU);
}

/* Lays `over` on `under`, with an opacity from 0 to 256. Red and blue are worked out together. */
static inline Colour colour_blend(Colour under, Colour over, uint32_t opacity) {
    const uint32_t red_blue = (over & 0xFF00FFU) * opacity + (under & 0xFF00FFU) * (256 - opacity);
    const uint32_t green = (over & 0xFF00U) * opacity + (under & 0xFF00U) * (256 - opacity);
    return 0xFF000000U | (red_blue >> 8 & 0xFF00FFU) | (green >> 8 & 0xFF00U);
}

/* A player's, or a team's. They repeat after eight. */
static inline Colour colour_of_side(uint8_t side) {
    static const Colour colours[] = {COLOUR_SKY,    COLOUR_ORANGE, COLOUR_GREEN, COLOUR_PINK,
                                     COLOUR_YELLOW, COLOUR_RED,    COLOUR_QUIET, COLOUR_BLUE};
    return colours[side % 8];
}

#endif
