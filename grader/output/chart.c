#include "grader/output/chart.h"

#include "base/decimal.h"
#include "base/integers.h"
#include "grader/output/terminal.h"

#include <stdio.h>
#include <string.h>

enum { ROWS = 6, MOST_COLUMNS = 60, MARGIN = 11, THOUSAND = 1000 };

/* Heights are in thousandths of the chart's unit. */
typedef struct {
    int64_t count;
    int64_t mean[MOST_COLUMNS], peak[MOST_COLUMNS];
    char marks[MOST_COLUMNS + 1]; /* under the axis */
    Micros length_us;
} Chart;

static Chart chart_over(Micros length_us) {
    Chart chart = {.count = int_min(MOST_COLUMNS, terminal_width() - MARGIN - 2),
                   .length_us = length_us};
    memset(chart.marks, '-', (size_t)chart.count);
    return chart;
}

/* Anything above zero shows in the lowest row. */
static bool reaches(int64_t height, int64_t top, int64_t row) {
    return height > 0 && (row == 1 || 2 * height * ROWS >= (2 * row - 1) * top);
}

static void print_chart(const Chart *chart, const char *title) {
    int64_t top = 1;
    for (int64_t column = 0; column < chart->count; column++) {
        top = int_max(top, chart->peak[column]);
    }
    terminal_paragraph(2, "", title);
    for (int64_t row = ROWS; row > 0; row--) {
        char line[MOST_COLUMNS + 1] = "";
        for (int64_t column = 0; column < chart->count; column++) {
            line[column] = reaches(chart->peak[column], top, row) ? ':' : ' ';
            line[column] = (char)(reaches(chart->mean[column], top, row) ? '#' : line[column]);
        }
        for (size_t length = strlen(line); length > 0 && line[length - 1] == ' '; length--) {
            line[length - 1] = '\0';
        }
        const Decimal label =
            decimal_short(top * row / ROWS, THOUSAND, top < 20 * THOUSAND ? 2 : 0);
        printf("%*s |%s\n", MARGIN - 2, row % (ROWS / 2) == 0 ? label.text : "", line);
    }
    printf("%*s +%s\n", MARGIN - 2, "0", chart->marks);
    printf("%*s0%*s s\n", MARGIN, "", (int)chart->count - 3,
           decimal_short(chart->length_us, SECOND, 1).text);
}

static void add_probes(Chart *chart, int64_t column, const Micros *delays_us, int64_t count) {
    int64_t arrived = 0;
    Micros sum_us = 0;
    for (int64_t i = 0; i < count; i++) {
        if (delays_us[i] != SAMPLE_LOST) {
            arrived++;
            sum_us += delays_us[i];
            chart->peak[column] = int_max(chart->peak[column], delays_us[i]);
        }
    }
    chart->mean[column] = sum_us / int_max(arrived, 1);
    if (arrived < count) {
        chart->marks[column] = 2 * arrived <= count ? 'X' : 'x';
    }
}

void chart_round_trips(const Samples *samples, size_t count) {
    const int64_t probes = int_min((int64_t)count, (int64_t)samples->count);
    Chart chart = chart_over(probes * samples->interval_us);
    for (int64_t column = 0; column < chart.count; column++) {
        const int64_t first = column * probes / chart.count;
        add_probes(&chart, column, &samples->delays_us[first],
                   int_max(1, (column + 1) * probes / chart.count - first));
    }
    if (count < samples->count) {
        printf("  The first %s s of it:\n", decimal(chart.length_us, SECOND, 0).text);
    }
    print_chart(&chart, "Round trip in ms (# mean, : worst, x some lost, X half or more lost)");
}

void chart_capacity(const Capacity *capacity) {
    /* A column shorter than the trace's own grain would show nothing but that. */
    const Micros loop_us = capacity_length(capacity);
    Chart chart = chart_over(loop_us * ((SECOND - 1) / loop_us + 1));
    for (int64_t column = 0; column < chart.count; column++) {
        const Micros from_us = column * chart.length_us / chart.count + 1;
        const Micros to_us = (column + 1) * chart.length_us / chart.count + 1;
        const int64_t turns =
            capacity_turn_from(capacity, to_us) - capacity_turn_from(capacity, from_us);
        chart.mean[column] = turns * CAPACITY_TURN_BYTES * 8 * THOUSAND / (to_us - from_us);
        chart.peak[column] = chart.mean[column];
    }
    print_chart(&chart, "Capacity in Mbit/s");
}
