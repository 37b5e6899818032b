#include "ui/play/net_graph.h"

#include "base/decimal.h"
#include "ui/draw/text.h"

#include <math.h>

#define ROW_HEIGHT 38.0

static const struct {
    const char *name, *unit;
    double least_top; /* so that a quiet statistic looks quiet */
    Colour colour;
} rows[NET_STAT_COUNT] = {
    [NET_STAT_ROUND_TRIP] = {"round trip", "ms", 100, COLOUR_SKY},
    [NET_STAT_LOSS] = {"loss", "%", 20, COLOUR_RED},
    [NET_STAT_DOWN] = {"down", "kbit/s", 50, COLOUR_GREEN},
    [NET_STAT_UP] = {"up", "kbit/s", 50, COLOUR_GREEN},
    [NET_STAT_BUFFER] = {"buffer", "ms", 150, COLOUR_YELLOW},
    [NET_STAT_CORRECTIONS] = {"corrections", "/s", 10, COLOUR_PINK},
};

static void draw_plot(Canvas *canvas, Area area, const NetStats *net_stats, NetStatId id) {
    double values[NET_STAT_SLICES];
    double top = rows[id].least_top;
    for (int32_t ago = 0; ago < NET_STAT_SLICES; ago++) {
        values[ago] = fmax(0, (double)net_stats_read(net_stats, id, ago).thousandths / FIGURE_ONE);
        top = fmax(top, values[ago] * 1.2);
    }
    const double width = area.width / NET_STAT_SLICES;
    canvas_fill(canvas, area, COLOUR_PANEL);
    for (int32_t ago = 0; ago < NET_STAT_SLICES; ago++) {
        const double height = area.height * values[ago] / top;
        canvas_fill(canvas,
                    (Area){area.x + area.width - (ago + 1) * width, area.y + area.height - height,
                           width, height},
                    rows[id].colour);
    }
}

void net_graph_draw(Canvas *canvas, const NetStats *net_stats) {
    const Area card = {850, 668 - NET_STAT_COUNT * ROW_HEIGHT - 8, 420,
                       NET_STAT_COUNT * ROW_HEIGHT + 8};
    canvas_card(canvas, card, 0, colour_fade(COLOUR_NIGHT, 0.88));
    for (NetStatId id = 0; id < NET_STAT_COUNT; id++) {
        const double y = card.y + 4 + ((double)id + 0.5) * ROW_HEIGHT;
        const Figure now = net_stats_read(net_stats, id, 0);
        text_draw_line(canvas, (Point){card.x + 10, y}, (TextStyle){15, COLOUR_QUIET, .room = 95},
                       "%s", rows[id].name);
        text_draw_line(canvas, (Point){card.x + 200, y},
                       (TextStyle){15, COLOUR_WHITE, ALIGN_RIGHT, true, 90}, "%s %s",
                       now.known ? decimal(now.thousandths, FIGURE_ONE, 0).text : "-",
                       now.known ? rows[id].unit : "");
        draw_plot(canvas, (Area){card.x + 210, y - 15, 200, 30}, net_stats, id);
    }
}
