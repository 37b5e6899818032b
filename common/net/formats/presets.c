#include "net/formats/presets.h"

#include "base/decimal.h"
#include "net/formats/tokenizer.h"

#include <stdio.h>
#include <string.h>

const Preset presets[] = {
    {"perfect", "delay 0ms"},
    {"lan", "delay 1ms 0.5ms distribution pareto"},
    {"fibre", "delay 7ms 1ms distribution pareto"},
    {"home-wifi", "delay 18ms 5ms distribution pareto stall 40ms every 2s loss 0.5%"},
    {"crowded-wifi", "delay 8.5ms 1ms distribution pareto stall 98ms every 1.6s loss 1%"},
    {"lte", "delay 26.5ms 6ms distribution paretonormal stall 50ms every 4s outage 75ms every 30s"},
    {"lte-driving",
     "delay 28.5ms 8ms distribution paretonormal stall 144ms every 2.4s outage 75ms every 50s"},
    {"transatlantic", "delay 41.5ms 1ms distribution pareto loss 0.1%"},
    {"starlink", "delay 25ms 5.5ms distribution paretonormal handover 20ms every 15s loss 0.75%"},
    {"geostationary", "delay 335ms 15ms distribution pareto loss 0.5%"},
    {"awful", "delay 100ms 20ms distribution paretonormal loss 10% duplicate 1%"},
    {0},
};

/* Moves past its name. */
static const Preset *take_preset(Words *words) {
    for (const Preset *preset = presets; preset->name != NULL; preset++) {
        if (words_take(words, preset->name)) {
            return preset;
        }
    }
    return NULL;
}

const Preset *preset_find(const char *text) {
    Words words;
    Problem ignored;
    return words_open(&words, text, &ignored) ? take_preset(&words) : NULL;
}

static bool refuse_unknown(const char *text, Problem *problem) {
    char names[WORDS_MAX_BYTES] = "";
    for (const Preset *preset = presets; preset->name != NULL; preset++) {
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s, ", preset->name);
    }
    return problem_set(problem,
                       "unknown network '%.200s', and there is no such file; use %.400sor netem "
                       "words such as \"delay 50ms loss 5%%\"",
                       text, names);
}

static bool parse(const char *text, Netem *netem, Problem *problem) {
    Words words;
    if (!words_open(&words, text, problem)) {
        return false;
    }
    const Preset *preset = take_preset(&words);
    *netem = (Netem){.link.keeps_order = preset != NULL};
    return (preset == NULL || netem_parse(preset->words, netem, problem)) &&
           netem_parse(words.start, netem, problem);
}

bool preset_or_netem(const char *text, Netem *netem, Problem *problem) {
    if (strlen(text) <= WORDS_MAX_BYTES && preset_find(text) == NULL && !netem_recognises(text)) {
        return refuse_unknown(text, problem);
    }
    Problem why;
    return parse(text, netem, &why) ||
           problem_set(problem, "in the network '%.100s': %.800s", text, why.text);
}

LinkSummary link_summary(const char *text) {
    LinkSummary summary;
    Netem netem;
    Problem problem;
    if (preset_find(text) == NULL || !parse(text, &netem, &problem)) {
        snprintf(summary.text, sizeof summary.text, "\"%.900s\" each way", text);
    } else {
        snprintf(summary.text, sizeof summary.text,
                 "%.900s (mean round trip %s ms, loss %s%% each way)", text,
                 decimal(2 * link_mean_delay(&netem.link), MILLISECOND, 0).text,
                 decimal_short(link_mean_loss(&netem.link), CHANCE_PERCENT, 2).text);
    }
    return summary;
}
