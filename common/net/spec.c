#include "net/spec.h"

#include "base/decimal.h"
#include "base/integers.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Unlike a netem line, a preset keeps packets in order, as real links nearly always do. */
typedef struct {
    const char *name;
    const char *netem;
} Preset;

static const Preset presets[] = {
    {"perfect", "delay 0ms"},
    {"lan", "delay 1ms 0.5ms"},
    {"fibre", "delay 7ms 1ms"},
    {"home-wifi", "delay 19ms 9ms loss 0.5%"},
    {"lte", "delay 27ms 12ms loss gemodel 0.1% 20%"},
    {"transatlantic", "delay 42ms 3ms loss 0.2%"},
    {"geostationary", "delay 330ms 20ms loss 1%"},
    {"awful", "delay 100ms 30ms loss 10% duplicate 1%"},
};

static const Preset *find_preset(const char *name) {
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        if (strcasecmp(presets[i].name, name) == 0) {
            return &presets[i];
        }
    }
    return NULL;
}

static bool refuse_unknown(const char *text, Problem *problem) {
    char names[NETEM_MAX_BYTES] = "";
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s, ", presets[i].name);
    }
    return problem_set(
        problem, "unknown network '%.60s'; use %sor netem words such as \"delay 50ms loss 5%%\"",
        text, names);
}

bool spec_parse(const char *text, LinkSpec *spec, Problem *problem) {
    const Preset *preset = find_preset(text);
    if (preset == NULL && !netem_recognises(text)) {
        return refuse_unknown(text, problem);
    }
    Problem why;
    if (!netem_parse(preset != NULL ? preset->netem : text, spec, &why)) {
        return problem_set(problem, "in the network '%.60s': %s", text, why.text);
    }
    spec->keeps_order = preset != NULL;
    return true;
}

static int64_t mean_loss(const LinkSpec *spec) {
    const int64_t changes = (int64_t)spec->burst_starts + spec->burst_ends;
    if (changes == 0) {
        return spec->loss;
    }
    return ((int64_t)spec->burst_starts * spec->loss_in_burst +
            (int64_t)spec->burst_ends * spec->loss) /
           changes;
}

SpecSummary spec_summary(const char *text) {
    SpecSummary summary;
    LinkSpec spec = {0};
    Problem problem;
    if (find_preset(text) == NULL || !spec_parse(text, &spec, &problem)) {
        snprintf(summary.text, sizeof summary.text, "\"%s\" each way", text);
        return summary;
    }
    snprintf(summary.text, sizeof summary.text, "%s (round trip %s ms, jitter %s ms, loss %s%%)",
             text, decimal(2 * spec.delay_us, MILLISECOND, 0).text,
             decimal(spec.jitter_us, MILLISECOND, spec.jitter_us % MILLISECOND != 0).text,
             decimal(mean_loss(&spec), CHANCE_PERCENT, 1).text);
    return summary;
}
