/* The references' clients, against a server that starts to lie about its tick. */
#include "grader/fuzz/sample.h"

#include "sim/dissect.h"
#include "testing/expect.h"

#include <unistd.h>

#define HONEST_US (600 * MILLISECOND)

/* Plays as the real server, but after a while gives each snapshot the last tick that there is. */
static void step_to_the_end_of_time(void *peer, const PeerInput *input, PeerOutput *output) {
    static Dissected snapshot;
    sample_program(STAGE_LAG_COMPENSATION).step(peer, input, output);
    for (uint16_t i = 0; input->now_us > HONEST_US && i < output->outbox.count; i++) {
        Packet *packet = &output->outbox.packets[i];
        Problem flaw;
        if (dissect(packet, true, &snapshot, &flaw) && snapshot.type == PACKET_DATA &&
            snapshot.head.has_body) {
            snapshot.snapshot.world.tick = UINT32_MAX;
            BitWriter writer = bits_writer(packet->bytes, sizeof packet->bytes);
            dissect_write(&writer, &snapshot);
        }
    }
}

static void note_present(void *watcher, const Frame *frame) {
    *(GameTime *)watcher = frame->nodes[0].output.readout.present;
}

/* A replay from that tick would wrap round to 0, and never end. */
static void a_snapshot_from_the_end_of_time_is_dropped(void **state) {
    (void)state;
    if (access("solutions/00-warmup/mistakes", F_OK) != 0) {
        skip(); /* a students' copy has only the starters to play with */
    }
    PeerProgram liar = sample_program(STAGE_LAG_COMPENSATION);
    liar.step = step_to_the_end_of_time;
    Scenario scenario = sample_scenario(STAGE_LAG_COMPENSATION);
    scenario.actors[SERVER_NODE].puppet = &liar;

    GameTime present = 0;
    assert_true(
        sample_play((RunPlan){&scenario, .watch = note_present, .watcher = &present}, NULL));
    expect(present > HONEST_US && present < 2 * scenario.duration_us,
           "the client had got to tick %u", (unsigned)tick_at(present));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snapshot_from_the_end_of_time_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
