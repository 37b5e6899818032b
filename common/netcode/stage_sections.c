#include "netcode/stage_sections.h"

bool stage_sections_open(uint8_t stage, PeerInput *input, PeerOutput *output) {
    return section_open(&input->section, stage_get(stage)->input_section) &&
           section_open(&output->section, stage_get(stage)->output_section);
}

void stage_sections_close(PeerInput *input, PeerOutput *output) {
    section_close(&input->section);
    section_close(&output->section);
}
