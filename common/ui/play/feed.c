#include "ui/play/feed.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define SHOWN_US (7 * SECOND)

void feed_add(Feed *feed, Micros now_us, Colour colour, const char *format, ...) {
    memmove(&feed->lines[1], &feed->lines[0], (FEED_LINES - 1) * sizeof(FeedLine));
    feed->lines[0] = (FeedLine){.at_us = now_us, .colour = colour};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(feed->lines[0].text, sizeof feed->lines[0].text, format, arguments);
    va_end(arguments);
}

void feed_draw(const Feed *feed, Canvas *canvas, Point at, Align align, double pitch,
               Micros now_us) {
    for (int i = 0; i < FEED_LINES; i++) {
        const FeedLine *line = &feed->lines[i];
        const double seconds_left = (double)(line->at_us + SHOWN_US - now_us) / SECOND;
        if (seconds_left > 0) {
            const TextStyle style = {16, colour_fade(line->colour, fmin(1, seconds_left)), align,
                                     .room = 640};
            text_draw_tag(canvas, (Point){at.x, at.y + i * pitch}, style, "%s", line->text);
        }
    }
}
