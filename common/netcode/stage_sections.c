#include "netcode/stage_sections.h"

#include "netcode/stages/09-bandwidth/bandwidth_section.h"
#include "netcode/stages/10-big-worlds/transfer_section.h"
#include "netcode/stages/12-rollback/rollback_section.h"

static const struct {
    const SectionType *input, *output;
} types[STAGE_COUNT] = {
    [STAGE_BANDWIDTH] = {.output = &bandwidth_output_type},
    [STAGE_BIG_WORLDS] = {.input = &storage_request_type, .output = &transfer_output_type},
    [STAGE_ROLLBACK] = {.output = &rollback_output_type},
};

bool stage_sections_open(uint8_t stage, PeerInput *input, PeerOutput *output) {
    return section_open(&input->section, types[stage].input) &&
           section_open(&output->section, types[stage].output);
}

void stage_sections_close(PeerInput *input, PeerOutput *output) {
    section_close(&input->section);
    section_close(&output->section);
}
