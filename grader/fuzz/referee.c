/* What passes between the referee and a peer, what the referee makes of it, and what it stores. */
#include "grader/fuzz/sample.h"
#include "grader/fuzz/target.h"

#include "grader/output/json.h"
#include "grader/referee/check.h"
#include "netcode/stage_sections.h"
#include "netcode/stages/10-big-worlds/transfer_section.h"
#include "sim/capture.h"
#include "sim/packet_traces.h"

#include <stdlib.h>
#include <string.h>

/* Keeps each node's reply from a second into the match. */
static Bytes keep_reply(void *watcher, NodeId node, Micros now_us, Bytes reply) {
    (void)node;
    if (now_us == 60 * TICK_US) {
        fwrite(reply.bytes, 1, reply.size, seeds_add(watcher));
    }
    return reply;
}

/* A stage with no sections, and each stage that has some. */
static const uint8_t pipe_stages[] = {STAGE_BROADCAST, STAGE_BANDWIDTH, STAGE_BIG_WORLDS,
                                      STAGE_ROLLBACK};

static void add_seeds_pipe(Seeds *seeds) {
    static uint8_t buffer[PEER_CODEC_MAX_BYTES];
    static StorageRequest load = {.kind = STORAGE_LOAD};
    static PeerInput input = {.inbox = {1, .packets = {{.size = 1}}}};
    const Bytes none = {buffer, 0};
    for (size_t i = 0; i < sizeof pipe_stages; i++) {
        const Scenario scenario = sample_scenario(pipe_stages[i]);
        input.section = scenario.stage == STAGE_BIG_WORLDS ? (Section){&storage_request_type, &load}
                                                           : (Section){0};
        const PeerConfig config = {.match = scenario_info(&scenario, 0).match};
        sample_play((RunPlan){&scenario, .watcher = seeds}, keep_reply);
        FILE *seed = seeds_add(seeds);
        seed_add_part(seed, none, request_create(buffer, config, 0));
        seed_add_part(seed, none, request_step(buffer, &input));
        seed_add_part(seed, none, request_destroy(buffer));
    }
}

static void *create_echo(const PeerConfig *config, Micros now_us) {
    (void)now_us;
    return malloc(sizeof *config);
}

static void step_echo(void *peer, const PeerInput *input, PeerOutput *output) {
    (void)peer;
    for (uint16_t i = 0; i < input->inbox.count; i++) {
        const Packet *packet = &input->inbox.packets[i];
        mailbox_add(&output->outbox, packet->address, 0, packet->bytes, packet->size);
    }
}

static bool is_an_output(uint8_t stage, Bytes reply) {
    static NodeFrame frame;
    static uint8_t again[PEER_CODEC_MAX_BYTES];
    require(stage_sections_open(stage, &frame.input, &frame.output), "there is memory");
    const bool is_valid =
        reply_read(reply, &frame.output) && outbox_flaw(&frame.output.outbox) == NULL;
    if (is_valid) {
        BitWriter writer = bits_writer(again, sizeof again);
        peer_codec_output((Codec){.writer = &writer}, &frame.output);
        require(!writer.failed, "an output that was read can be written");
    }
    stage_sections_close(&frame.input, &frame.output);
    return is_valid;
}

/* Each part is read as a reply by the referee, and as a request by a peer. */
static void run_pipe(Input *input) {
    static const PeerProgram echo = {create_echo, step_echo, free};
    Runner *runner = runner_create(&echo);
    while (input->rest.size > 0) {
        const Bytes part = input_part(input);
        for (size_t i = 0; i < sizeof pipe_stages; i++) {
            is_an_output(pipe_stages[i], part);
        }
        runner_handle(runner, part);
    }
    runner_destroy(runner);
}

/* For a while, some bits of each of one node's replies are changed. */
typedef struct {
    uint8_t node;       /* counting the match's own, round and round */
    uint8_t from, span; /* in 256ths of the match */
    uint8_t place[2];   /* in 65,536ths of the reply */
    uint8_t flips[3];
} Corruption;

enum { MAX_CORRUPTIONS = 32, SEEDED_LIES = 12 };

typedef struct {
    Scenario scenario;
    Measures *measures;
    size_t corruption_count;
    Corruption corruptions[MAX_CORRUPTIONS];
    uint8_t replies[MAX_NODES][PEER_CODEC_MAX_BYTES];
} Corrupter;

static bool is_told(const Corrupter *corrupter, const Corruption *corruption, NodeId node,
                    Micros now_us) {
    const RunInfo *info = &corrupter->measures->truth->info;
    const NodeSet students = info->nodes & ~info->scripted_peers;
    const int rank = __builtin_popcount(students & (NODE(node) - 1));
    const int64_t time = 256 * now_us / corrupter->scenario.duration_us;
    return corruption->node % __builtin_popcount(students) == rank && time >= corruption->from &&
           time <= corruption->from + corruption->span;
}

static void flip(const Corruption *corruption, uint8_t *bytes, size_t size) {
    const size_t at = (size_t)(corruption->place[0] << 8 | corruption->place[1]) * size >> 16;
    for (size_t i = 0; i < sizeof corruption->flips && at + i < size; i++) {
        bytes[at + i] ^= corruption->flips[i];
    }
}

/* A lie that spoils the reply is taken back, since it would only end the match. */
static Bytes tell_lies(void *watcher, NodeId node, Micros now_us, Bytes reply) {
    Corrupter *corrupter = watcher;
    const Bytes forged = {memcpy(corrupter->replies[node], reply.bytes, reply.size), reply.size};
    for (const Corruption *corruption = corrupter->corruptions;
         corruption < corrupter->corruptions + corrupter->corruption_count; corruption++) {
        if (is_told(corrupter, corruption, node, now_us)) {
            flip(corruption, corrupter->replies[node], reply.size);
            if (!is_an_output(corrupter->scenario.stage, forged)) {
                flip(corruption, corrupter->replies[node], reply.size);
            }
        }
    }
    return forged;
}

static void measure(void *watcher, const Frame *frame) {
    const Corrupter *corrupter = watcher;
    measures_observe(corrupter->measures, frame);
}

static void report(const Measures *measures) {
    json_decref(json_of_measures(measures));
    json_decref(json_of_players(measures));
}

/* Grading stops at the first judge that fails. Here each is asked, so that each sees the lies. */
static void ask_judges(const Check *check, const Corrupter *corrupter, const MemFile *recording) {
    for (size_t i = 0; i < MAX_JUDGES && check->judges[i] != NULL; i++) {
        Problem problem;
        FILE *file = mem_file_read(recording, &problem);
        Review *review = review_open(file, &corrupter->scenario, corrupter->measures, &problem);
        require(review != NULL, "a recording that was just made can be opened");
        require(check->judges[i](review) || review->finding.saw.text[0] != '\0',
                "a judge that fails says why");
        review_close(review);
        fclose(file);
    }
}

static void add_seeds_judges(Seeds *seeds) {
    Random random = random_stream(seeds->stage, 0);
    for (size_t check = 0; check < checks_of_lab(seeds->stage).count; check++) {
        FILE *seed = seeds_add(seeds);
        fputc((int)check, seed);
        for (size_t i = 0; i < 1 + SEEDED_LIES * sizeof(Corruption); i++) {
            fputc((int)random_between(&random, 0, UINT8_MAX), seed);
        }
    }
}

/* A byte for one of the lab's checks, one for its round, and then lies. */
static void run_judges(Input *input) {
    const Checks checks = checks_of_lab(input->stage);
    const Check *check = &checks.list[bytes_take(&input->rest, 1) % checks.count];
    const uint8_t round = (uint8_t)(bytes_take(&input->rest, 1) % int_max(check->rounds, 1));
    Corrupter *corrupter = calloc(1, sizeof *corrupter);
    MemFile recording = {0};
    Problem problem;
    require(corrupter != NULL && mem_file_open(&recording, &problem), "there is memory");
    corrupter->corruption_count =
        (size_t)int_min(MAX_CORRUPTIONS, (int64_t)(input->rest.size / sizeof(Corruption)));
    memcpy(corrupter->corruptions, input->rest.bytes,
           corrupter->corruption_count * sizeof(Corruption));
    corrupter->scenario = check->scenario;
    corrupter->scenario.stage = input->stage;
    if (check->vary != NULL) {
        Random random = random_stream(0, STREAM_SCENARIO);
        check->vary(&corrupter->scenario, round, &random);
    }
    const RunInfo info = scenario_info(&corrupter->scenario, 0);
    corrupter->measures = measures_create(&info);
    const RunPlan plan = {&corrupter->scenario, .recording = recording.file, .watch = measure,
                          .watcher = corrupter};
    if (sample_play(plan, tell_lies) && mem_file_finish(&recording, &problem)) {
        ask_judges(check, corrupter, &recording);
    }
    report(corrupter->measures);
    measures_destroy(corrupter->measures);
    mem_file_free(&recording);
    free(corrupter);
}

static void add_seeds_recording(Seeds *seeds) {
    static const uint8_t stages[] = {STAGE_PING, STAGE_BROADCAST, STAGE_LOCKSTEP,
                                     STAGE_MESH, STAGE_BANDWIDTH, STAGE_ROLLBACK};
    seed_add_file(seeds_add(seeds), "grader/tests/stored/format-1.replay");

    /* In the shorter of each pair, a mutation is likely to be in the match's settings. */
    for (size_t i = 0; i < 2 * sizeof stages; i++) {
        Scenario scenario = sample_scenario(stages[i / 2]);
        scenario.duration_us = (i % 2 == 0 ? 2 : 12) * TICK_US;
        scenario.network = NULL;
        FILE *seed = seeds_add(seeds);
        sample_play((RunPlan){&scenario, .recording = seed}, NULL);
        recording_append_note(seed, &(RecordingNote){"1.1", .message = "It failed."});
    }
}

/* Frames are measured as they are read, and the hash comes last, so it is in nobody's way. */
static void run_recording(Input *input) {
    Problem problem;
    FILE *file = fopen(input_file(input, "match.replay"), "rb");
    Playback *playback = playback_open(file, &problem);
    if (playback != NULL) {
        Measures *measures = measures_create(&playback->info);
        PacketTraces *packet_traces = calloc(1, sizeof *packet_traces);
        MemFile capture = {0};
        require(packet_traces != NULL && mem_file_open(&capture, &problem), "there is memory");
        while (playback_next(playback)) {
            View view;
            measures_observe(measures, &playback->frame);
            truth_view(&view, measures->truth, &playback->frame);
            packet_traces_observe(packet_traces, &playback->info, &playback->frame);
            capture_add(capture.file, &playback->info, &playback->frame);
        }
        report(measures);
        mem_file_free(&capture);
        free(packet_traces);
        measures_destroy(measures);
    }
    playback_close(playback);
    fclose(file);
}

const Target referee_targets[] = {
    {"pipe", run_pipe, add_seeds_pipe, .trials = 300},
    {"judges", run_judges, add_seeds_judges, .has_stages = true, .trials = 1},
    {"recording", run_recording, add_seeds_recording, .trials = 20},
    {0},
};
