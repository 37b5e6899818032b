#include "grader/output/missing_players.h"

#include "base/decimal.h"
#include "base/integers.h"
#include "grader/output/json.h"

#include <glib.h>

const char absences_explanation[] =
    "A match with a missing player has no overall figures, because they would leave out the "
    "worst of the network.";

const char *absences_list(NodeSet players, const char *separator) {
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH_NODE (node, players) {
        g_string_append_printf(text, "%s%u", text->len > 0 ? separator : "", node);
    }
    return text_keep(text->str);
}

static void add_players(GString *text, NodeSet players, const char *what_happened) {
    g_string_append_printf(text, "%splayer%s %s %s", text->len > 0 ? "; " : "",
                           players_count((PlayerSet)players) > 1 ? "s" : "",
                           absences_list(players, ", "), what_happened);
}

static void add_drop_times(GString *text, const Absences *absences) {
    enum { RESOLUTION_US = SECOND / 10 };
    Micros first_us = INT64_MAX;
    Micros last_us = 0;
    FOR_EACH_NODE (node, absences->dropped) {
        first_us = int_min(first_us, absences->dropped_us[node]);
        last_us = int_max(last_us, absences->dropped_us[node]);
    }
    if (last_us - first_us < RESOLUTION_US) {
        g_string_append_printf(text, " at %s s", decimal(first_us, SECOND, 1).text);
    } else {
        g_string_append_printf(text, " between %s and %s s", decimal(first_us, SECOND, 1).text,
                               decimal(last_us, SECOND, 1).text);
    }
}

const char *absences_describe(const Absences *absences) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (absences->never_joined != 0) {
        add_players(text, absences->never_joined, "never joined");
    }
    if (absences->dropped != 0) {
        add_players(text, absences->dropped, "dropped");
        add_drop_times(text, absences);
    }
    return text_keep(text->str);
}

const char *absences_state(const Absences *absences, NodeId node) {
    if (nodes_have(absences->dropped, node)) {
        return "dropped";
    }
    return nodes_have(absences->never_joined, node) ? "never joined" : "";
}

json_t *absences_add_to_json(json_t *object, const Absences *absences) {
    json_t *never_joined = json_array();
    FOR_EACH_NODE (node, absences->never_joined) {
        json_array_append_new(never_joined, json_integer(node));
    }
    json_t *dropped = json_array();
    FOR_EACH_NODE (node, absences->dropped) {
        json_array_append_new(dropped,
                              json_pack("{si so}", "node", node, "at_seconds",
                                        json_of_ratio(absences->dropped_us[node], SECOND, 3)));
    }
    json_object_set_new(object, "never_joined", never_joined);
    json_object_set_new(object, "dropped", dropped);
    return object;
}
