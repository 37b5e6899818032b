#include "grader/output/network_words.h"

#include "base/decimal.h"
#include "grader/os/text.h"
#include "grader/output/terminal.h"

#include <glib.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

static Decimal ms(Micros time_us) {
    return decimal_short(time_us, MILLISECOND, 2);
}

static Decimal seconds(Micros time_us) {
    return decimal_short(time_us, SECOND, 3);
}

static Decimal percent(Chance chance) {
    return decimal_short(chance, CHANCE_PERCENT, 3);
}

static void add_players(GString *text, const char *before, NodeSet players) {
    const char *separator = (players & (players - 1)) != 0 ? "players " : "player ";
    g_string_append(text, players != 0 ? before : "");
    for (NodeId node = 0; node < MAX_NODES; node++) {
        if ((players & NODE(node)) != 0) {
            g_string_append_printf(text, "%s%u", separator, node);
            separator = ", ";
        }
    }
}

static void print_scope(Scope scope) {
    static const char *const directions[] = {[DIRECTION_BOTH] = "Each direction of every link",
                                             [DIRECTION_UP] = "Up, towards the server",
                                             [DIRECTION_DOWN] = "Down, from the server"};
    const bool has_players = (scope.from | scope.to | scope.either) != 0;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append(text, has_players ? "Packets" : directions[scope.direction]);
    add_players(text, " from ", scope.from);
    add_players(text, " to ", scope.to);
    add_players(text, " to and from ", scope.either);
    if (scope.span.at_us > 0) {
        g_string_append_printf(text, ", from %s s", seconds(scope.span.at_us).text);
    }
    if (scope.span.for_us > 0) {
        g_string_append_printf(text, "%s until %s s", scope.span.at_us > 0 ? "" : ",",
                               seconds(scope.span.at_us + scope.span.for_us).text);
    }
    g_string_append(text, ":");
    terminal_paragraph(0, "", text->str);
}

static void print_delay(const LinkSpec *link) {
    static const char *const shapes[DISTRIBUTION_COUNT] = {
        [DISTRIBUTION_UNIFORM] = "spread evenly either way",
        [DISTRIBUTION_NORMAL] = "normal",
        [DISTRIBUTION_PARETO] = "with a long tail (pareto)",
        [DISTRIBUTION_PARETONORMAL] = "with a long tail (paretonormal)"};
    if (link->jitter_us > 0) {
        terminal_item("delay", "%s ms, and jitter of %s ms, %s", ms(link->delay_us).text,
                      ms(link->jitter_us).text, shapes[link->distribution]);
    } else if (link->delay_us > 0) {
        terminal_item("delay", "%s ms", ms(link->delay_us).text);
    }
    if (link->stalls.length_us > 0) {
        terminal_item("stalls", "packets wait %s ms every %s s, both on average",
                      ms(link->stalls.length_us).text, seconds(link->stalls.every_us).text);
    }
    if (link->handover.every_us > 0) {
        terminal_item("handovers", "a new route every %s s, with %s ms more delay for %s ms",
                      seconds(link->handover.every_us).text, ms(link->handover.spike_us).text,
                      ms(HANDOVER_US).text);
    }
}

static void print_loss(const LinkSpec *link) {
    if (link->burst_starts > 0 && link->burst_ends > 0) {
        terminal_item("loss",
                      "%s%% in bursts of %s packets on average, which start at %s%% of the "
                      "others; %s%% otherwise",
                      percent(link->loss_in_burst).text,
                      decimal_short(CHANCE_CERTAIN, link->burst_ends, 1).text,
                      percent(link->burst_starts).text, percent(link->loss).text);
    } else if (link->burst_starts > 0) {
        terminal_item("loss", "%s%% for ever, once it turns bad",
                      percent(link->loss_in_burst).text);
    } else if (link->loss > 0) {
        terminal_item("loss", "%s%%, each packet by its own chance", percent(link->loss).text);
    }
    if (link->outages.length_us > 0) {
        terminal_item("outages", "all is lost for %s ms every %s s, both on average",
                      ms(link->outages.length_us).text, seconds(link->outages.every_us).text);
    }
    if (link->corrupt > 0) {
        terminal_item("corrupt", "%s%% have a bit flipped, fail UDP's checksum, and so are lost",
                      percent(link->corrupt).text);
    }
}

static void print_order(const LinkSpec *link) {
    if (link->duplicate > 0) {
        terminal_item("duplicate", "%s%% come twice", percent(link->duplicate).text);
    }
    if (link->reorder > 0) {
        terminal_item("order", "%s%% skip the delay", percent(link->reorder).text);
    } else if (link->jitter_us > 0) {
        terminal_item("order", "%s",
                      link->keeps_order || link->bits_per_second > 0
                          ? "kept"
                          : "jitter lets packets overtake");
    }
    if (link->bits_per_second > 0) {
        terminal_item("rate", "%s kbit/s, counting UDP and IP headers",
                      decimal_short(link->bits_per_second, 1000, 3).text);
    }
    if (link->limit > 0) {
        terminal_item("limit", "%" PRIu32 " packets, queued or in flight", link->limit);
    }
}

static void print_rule(const Spec *spec, const LinkRule *rule) {
    const LinkSpec *link = &rule->link;
    print_scope(rule->scope);
    for (size_t i = 0; i < spec->trace_count; i++) {
        const Trace *trace = spec->traces[i];
        if (link->pings == &trace->replay || link->capacity == &trace->capacity) {
            terminal_item("replays", "%s from %s s, over and over", trace->name,
                          seconds(link->start_us + rule->scope.span.at_us).text);
        }
    }
    print_delay(link);
    print_loss(link);
    print_order(link);
    terminal_item("in all", "a mean of %s ms one way%s, and %s%% lost",
                  decimal_short(link_mean_delay(link), MILLISECOND, 1).text,
                  link->capacity != NULL || link->bits_per_second > 0 ? " before queueing" : "",
                  decimal_short(link_mean_loss(link), CHANCE_PERCENT, 2).text);
}

static void print_impairment(const Impairment *impairment) {
    print_scope(impairment_scope(impairment));
    if (impairment->kind == IMPAIRMENT_SLOW) {
        terminal_item("slower", "%s ms more delay", ms(impairment->amount).text);
    } else if (impairment->kind == IMPAIRMENT_BUNCH) {
        terminal_item("hold", "they wait, and then set off together");
    } else {
        terminal_item("blackout", "all are lost");
    }
}

void network_print_rules(const Spec *spec) {
    for (size_t i = 0; i < spec->layout.rule_count; i++) {
        print_rule(spec, &spec->layout.rules[i]);
    }
    for (size_t i = 0; i < spec->layout.impairment_count; i++) {
        print_impairment(&spec->layout.impairments[i]);
    }
}
