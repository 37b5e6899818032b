/* A peer that names the last tick that there is must not hang another, or the referee. */
#include "grader/fuzz/sample.h"

#include "grader/os/mem_file.h"
#include "grader/referee/prediction_judges.h"
#include "sim/dissect.h"
#include "testing/expect.h"

#include <string.h>
#include <unistd.h>

#define HONEST_US (600 * MILLISECOND)

static void need_the_references(void) {
    if (access("solutions/00-warmup/mistakes", F_OK) != 0) {
        skip(); /* a students' copy has only the starters to play with */
    }
}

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
    *(GameTime *)watcher = frame->nodes[0].output.peer_status.present;
}

/* A replay from that tick would wrap round to 0, and never end. */
static void a_snapshot_from_the_end_of_time_is_dropped(void **state) {
    (void)state;
    need_the_references();
    PeerProgram liar = sample_program(STAGE_LAG_COMPENSATION);
    liar.step = step_to_the_end_of_time;
    Scenario scenario = sample_scenario(STAGE_LAG_COMPENSATION);
    scenario.node_configs[SERVER_NODE].scripted_peer = &liar;

    GameTime present = 0;
    assert_true(
        sample_play((RunPlan){&scenario, .watch = note_present, .watcher = &present}, NULL));
    expect(present > HONEST_US && present < 2 * scenario.duration_us,
           "the client had got to tick %u", (unsigned)tick_at(present));
}

static Bytes predicted_state_the_end_of_time(void *watcher, NodeId node, Micros now_us,
                                             Bytes reply) {
    (void)watcher;
    static NodeFrame frame;
    static uint8_t forged[MAX_NODES][PEER_CODEC_MAX_BYTES];
    if (now_us < HONEST_US || !reply_read(reply, &frame.output)) {
        return reply;
    }
    frame.output.journal.predicted_states[0].tick = UINT32_MAX;
    frame.output.journal.predicted_states[0].hull++;
    BitWriter writer = bits_writer(forged[node], PEER_CODEC_MAX_BYTES);
    peer_codec_output((Codec){.writer = &writer}, &frame.output);
    return (Bytes){forged[node], bits_size(&writer)};
}

/* The tanks stand still, so the search for a wall on the way there finds none. */
static void a_predicted_state_for_the_end_of_time_fails_at_once(void **state) {
    (void)state;
    need_the_references();
    const Scenario scenario = {
        .stage = STAGE_PREDICTION, .players = 2, .duration_us = SECOND, .script = script_idle};
    MemFile recording = {0};
    Problem problem;
    assert_true(mem_file_open(&recording, &problem));
    assert_true(sample_play((RunPlan){&scenario, .recording = recording.file},
                            predicted_state_the_end_of_time));
    assert_true(mem_file_finish(&recording, &problem));

    FILE *file = mem_file_read(&recording, &problem);
    Review *review = review_open(file, &scenario, NULL, &problem);
    assert_false(replays_are_right(review));
    assert_non_null(strstr(review->finding.cause.text, "ticks long"));
    review_close(review);
    fclose(file);
    mem_file_free(&recording);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snapshot_from_the_end_of_time_is_dropped),
        cmocka_unit_test(a_predicted_state_for_the_end_of_time_fails_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
