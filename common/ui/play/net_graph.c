#include "ui/play/net_graph.h"

#include "base/decimal.h"
#include "ui/draw/lettering.h"

#include <math.h>

#define ROW_HEIGHT 38.0

static const struct {
    const char *name, *unit;
    double least_top; /* so that a quiet gauge looks quiet */
    Colour colour;
} rows[GAUGE_COUNT] = {
    [GAUGE_ROUND_TRIP] = {"round trip", "ms", 100, COLOUR_SKY},
    [GAUGE_LOSS] = {"loss", "%", 20, COLOUR_RED},
    [GAUGE_DOWN] = {"down", "kbit/s", 50, COLOUR_GREEN},
    [GAUGE_UP] = {"up", "kbit/s", 50, COLOUR_GREEN},
    [GAUGE_BUFFER] = {"buffer", "ms", 150, COLOUR_YELLOW},
    [GAUGE_CORRECTIONS] = {"corrections", "/s", 10, COLOUR_PINK},
};

static void draw_plot(Canvas *canvas, Area area, const Gauges *gauges, GaugeId id) {
    double values[GAUGE_SLICES];
    double top = rows[id].least_top;
    for (int32_t ago = 0; ago < GAUGE_SLICES; ago++) {
        values[ago] = fmax(0, (double)gauges_read(gauges, id, ago).thousandths / FIGURE_ONE);
        top = fmax(top, values[ago] * 1.2);
    }
    const double width = area.width / GAUGE_SLICES;
    canvas_fill(canvas, area, COLOUR_PANEL);
    for (int32_t ago = 0; ago < GAUGE_SLICES; ago++) {
        const double height = area.height * values[ago] / top;
        canvas_fill(canvas,
                    (Area){area.x + area.width - (ago + 1) * width, area.y + area.height - height,
                           width, height},
                    rows[id].colour);
    }
}

void net_graph_draw(Canvas *canvas, const Gauges *gauges) {
    const Area card = {850, 668 - GAUGE_COUNT * ROW_HEIGHT - 8, 420, GAUGE_COUNT * ROW_HEIGHT + 8};
    canvas_card(canvas, card, 0, colour_fade(COLOUR_NIGHT, 0.88));
    for (GaugeId id = 0; id < GAUGE_COUNT; id++) {
        const double y = card.y + 4 + ((double)id + 0.5) * ROW_HEIGHT;
        const Figure now = gauges_read(gauges, id, 0);
        letter_line(canvas, (Point){card.x + 10, y}, (Pen){15, COLOUR_QUIET, .room = 95}, "%s",
                    rows[id].name);
        letter_line(canvas, (Point){card.x + 200, y},
                    (Pen){15, COLOUR_WHITE, ALIGN_RIGHT, true, 90}, "%s %s",
                    now.known ? decimal(now.thousandths, FIGURE_ONE, 0).text : "-",
                    now.known ? rows[id].unit : "");
        draw_plot(canvas, (Area){card.x + 210, y - 15, 200, 30}, gauges, id);
    }
}
