#include "sim/recording.h"

#include "base/decimal.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t magic[] = {'n', 'e', 't', 'l', 'a', 'b', '-',
                                'r', 'e', 'p', 'l', 'a', 'y', '\n'};

enum { BLOCK_INFO = 1, BLOCK_FRAME, BLOCK_END, BLOCK_NOTE, BLOCK_SLOW_LINK, BLOCK_FIRST_TICK };

enum {
    BLOCK_HEAD_BYTES = 5,
    SEND_RESULT_BITS = 8,
    SMALL_BLOCK_BYTES = 2048,
    MAX_BLOCK_BYTES = MAX_NODES * (2 * PEER_CODEC_MAX_BYTES + MAILBOX_PACKETS) + SMALL_BLOCK_BYTES,
};

static const Field info_fields[] = {
    UNSIGNED_FIELD(RunInfo, seed, 64),
    UNSIGNED_FIELD(RunInfo, nodes, MAX_NODES),
    UNSIGNED_FIELD(RunInfo, scripted_peers, MAX_NODES),
    UNSIGNED_FIELD(RunInfo, hosted, 1),
    UNSIGNED_FIELD(RunInfo, step_us, 32),
    TEXT_FIELD(RunInfo, network, 16),
    {0},
};

static const Field slow_link_fields[] = {TEXT_FIELD(RunInfo, slow_link, 16), {0}};

static const Field first_tick_fields[] = {UNSIGNED_FIELD(RunInfo, match.world.first_tick, 32), {0}};

static const Field frame_fields[] = {
    UNSIGNED_FIELD(Frame, now_us, 64),
    UNSIGNED_FIELD(Frame, started, 32),
    UNSIGNED_FIELD(Frame, running, 32),
    UNSIGNED_FIELD(Frame, stepped, 32),
    {0},
};

static const Field note_fields[] = {
    TEXT_FIELD(RecordingNote, check, 8),    UNSIGNED_FIELD(RecordingNote, at_us, 64),
    UNSIGNED_FIELD(RecordingNote, node, 8), UNSIGNED_FIELD(RecordingNote, player, 8),
    TEXT_FIELD(RecordingNote, message, 16), {0},
};

struct Recorder {
    FILE *file;
    Hash hash;
    uint8_t buffer[MAX_BLOCK_BYTES];
};

static void write_block(FILE *file, uint32_t kind, const BitWriter *body) {
    if (file == NULL) {
        return;
    }
    uint8_t head[BLOCK_HEAD_BYTES];
    BitWriter writer = bits_writer(head, sizeof head);
    bits_write(&writer, kind, 8);
    bits_write(&writer, (uint32_t)bits_size(body), 32);
    fwrite(head, 1, sizeof head, file);
    fwrite(body->bytes, 1, bits_size(body), file);
}

/* A block that is not part of the trace hash ends with a hash of its own. */
static void write_hashed_block(FILE *file, uint32_t kind, const Field *fields, const void *object) {
    uint8_t bytes[SMALL_BLOCK_BYTES];
    BitWriter writer = bits_writer(bytes, sizeof bytes);
    fields_write(&writer, fields, object);
    bits_write_i64(&writer, (int64_t)hash_bytes(HASH_START, bytes, bits_size(&writer)));
    write_block(file, kind, &writer);
}

Recorder *recorder_create(FILE *file, const RunInfo *info) {
    Recorder *recorder = malloc(sizeof *recorder);
    if (recorder == NULL) {
        return NULL;
    }
    recorder->file = file;
    if (file != NULL) {
        fwrite(magic, 1, sizeof magic, file);
        fputc(RECORDING_FORMAT, file);
    }
    MatchConfig match = info->match;
    BitWriter writer = bits_writer(recorder->buffer, sizeof recorder->buffer);
    peer_codec_match((Codec){.writer = &writer}, &match);
    fields_write(&writer, info_fields, info);
    recorder->hash = hash_bytes(HASH_START, writer.bytes, bits_size(&writer));
    write_block(file, BLOCK_INFO, &writer);
    if (info->slow_link[0] != '\0') {
        write_hashed_block(file, BLOCK_SLOW_LINK, slow_link_fields, info);
    }
    if (info->match.world.first_tick != 0) {
        write_hashed_block(file, BLOCK_FIRST_TICK, first_tick_fields, info);
    }
    return recorder;
}

void recorder_destroy(Recorder *recorder) {
    free(recorder);
}

static void write_part(BitWriter *writer, Bytes part) {
    bits_write(writer, (uint32_t)part.size, 32);
    bits_write_bytes(writer, part.bytes, part.size);
}

void recorder_add(Recorder *recorder, const Frame *frame, const HostStep steps[MAX_NODES]) {
    BitWriter writer = bits_writer(recorder->buffer, sizeof recorder->buffer);
    fields_write(&writer, frame_fields, frame);
    FOR_EACH_NODE (node, frame->stepped) {
        write_part(&writer, steps[node].request);
        write_part(&writer, steps[node].reply);
        for (uint16_t i = 0; i < frame->nodes[node].output.outbox.count; i++) {
            bits_write(&writer, frame->nodes[node].send_results[i], SEND_RESULT_BITS);
        }
    }
    recorder->hash = hash_bytes(recorder->hash, writer.bytes, bits_size(&writer));
    write_block(recorder->file, BLOCK_FRAME, &writer);
}

Hash recorder_finish(Recorder *recorder) {
    BitWriter writer = bits_writer(recorder->buffer, sizeof recorder->buffer);
    bits_write_i64(&writer, (int64_t)recorder->hash);
    write_block(recorder->file, BLOCK_END, &writer);
    return recorder->hash;
}

void recording_append_note(FILE *file, const RecordingNote *note) {
    write_hashed_block(file, BLOCK_NOTE, note_fields, note);
}

/* Returns the block's kind, or 0 if there is no whole block. */
static uint32_t read_block(Playback *playback, BitReader *body) {
    uint8_t head[BLOCK_HEAD_BYTES];
    BitReader reader = bits_reader(head, fread(head, 1, sizeof head, playback->file));
    const uint32_t kind = bits_read(&reader, 8);
    const uint32_t size = bits_read(&reader, 32);
    if (!bits_ok(&reader) || size > MAX_BLOCK_BYTES ||
        fread(playback->buffer, 1, size, playback->file) != size) {
        return 0;
    }
    *body = bits_reader(playback->buffer, size);
    return kind;
}

static bool read_hashed_block(Playback *playback, uint32_t kind, const Field *fields,
                              void *object) {
    BitReader body;
    if (read_block(playback, &body) != kind) {
        return false;
    }
    fields_read(&body, fields, object);
    const Hash hash = hash_bytes(HASH_START, body.bytes, body.position / 8);
    return (Hash)bits_read_i64(&body) == hash && bits_finished(&body);
}

/* The first byte of a block is its kind. Returns EOF at the end of the file. */
static int peek_kind(FILE *file) {
    return ungetc(fgetc(file), file);
}

static bool read_optional(Playback *playback, uint32_t kind, const Field *fields) {
    return peek_kind(playback->file) != (int)kind ||
           read_hashed_block(playback, kind, fields, &playback->info);
}

static bool read_start(Playback *playback, Problem *problem) {
    uint8_t start[sizeof magic + 1];
    if (fread(start, 1, sizeof start, playback->file) != sizeof start ||
        memcmp(start, magic, sizeof magic) != 0) {
        return problem_set(problem, "it is not a netlab recording");
    }
    if (start[sizeof magic] != RECORDING_FORMAT) {
        return problem_set(problem, "it has format %u, and this netlab reads format %d",
                           start[sizeof magic], RECORDING_FORMAT);
    }
    BitReader body;
    if (read_block(playback, &body) == BLOCK_INFO) {
        playback->hash = hash_bytes(HASH_START, body.bytes, body.size);
        peer_codec_match((Codec){.reader = &body}, &playback->info.match);
        fields_read(&body, info_fields, &playback->info);
        if (bits_finished(&body) && playback->info.step_us > 0 &&
            read_optional(playback, BLOCK_SLOW_LINK, slow_link_fields) &&
            read_optional(playback, BLOCK_FIRST_TICK, first_tick_fields)) {
            return true;
        }
    }
    return problem_set(problem, "it is damaged at its start");
}

Playback *playback_open(FILE *file, Problem *problem) {
    Playback *playback = calloc(1, sizeof *playback);
    uint8_t *buffer = malloc(MAX_BLOCK_BYTES);
    if (playback == NULL || buffer == NULL) {
        free(playback);
        free(buffer);
        problem_set(problem, "out of memory");
        return NULL;
    }
    playback->file = file;
    playback->buffer = buffer;
    playback->frame.now_us = -1;
    if (!read_start(playback, problem) ||
        !(frame_open(&playback->frame, &playback->info) || problem_set(problem, "out of memory"))) {
        playback_close(playback);
        return NULL;
    }
    return playback;
}

void playback_close(Playback *playback) {
    if (playback != NULL) {
        frame_close(&playback->frame);
        free(playback->buffer);
        free(playback);
    }
}

static Bytes read_part(BitReader *body) {
    const size_t size = bits_read(body, 32);
    const size_t start = body->position / 8;
    if (!bits_ok(body) || size > body->size - start) {
        body->failed = true;
        return (Bytes){body->bytes, 0};
    }
    body->position += 8 * size;
    return (Bytes){body->bytes + start, size};
}

static bool read_node(BitReader *body, NodeFrame *node) {
    const Bytes request = read_part(body);
    BitReader reader = bits_reader(request.bytes, request.size);
    const bool is_step = bits_read(&reader, 8) == REQUEST_STEP;
    peer_codec_input((Codec){.reader = &reader}, &node->input);
    frame_note_aim(node);
    if (!is_step || !bits_finished(&reader) || !reply_read(read_part(body), &node->output)) {
        return false;
    }
    for (uint16_t i = 0; i < node->output.outbox.count; i++) {
        node->send_results[i] =
            (SendResult)codec_count((Codec){.reader = body}, 0, SEND_RESULT_BITS, SEND_QUEUE_FULL);
    }
    return true;
}

static bool read_frame(Playback *playback, BitReader *body) {
    Frame *frame = &playback->frame;
    const Micros expected_us = frame->now_us < 0 ? 0 : frame->now_us + playback->info.step_us;
    playback->hash = hash_bytes(playback->hash, body->bytes, body->size);
    fields_read(body, frame_fields, frame);
    if (frame->now_us != expected_us ||
        ((frame->started | frame->running | frame->stepped) & ~playback->info.nodes) != 0) {
        frame->now_us = expected_us;
        return false;
    }
    FOR_EACH_NODE (node, frame->stepped) {
        if (!read_node(body, &frame->nodes[node])) {
            return false;
        }
    }
    return bits_finished(body);
}

static bool read_end(Playback *playback, BitReader *body) {
    const Hash hash = (Hash)bits_read_i64(body);
    if (!bits_finished(body) || hash != playback->hash) {
        return problem_set(&playback->problem,
                           "it is damaged: its contents do not match their hash");
    }
    if (peek_kind(playback->file) != EOF &&
        !read_hashed_block(playback, BLOCK_NOTE, note_fields, &playback->note)) {
        return problem_set(&playback->problem, "it is damaged in the note at its end");
    }
    return true;
}

bool playback_next(Playback *playback) {
    BitReader body;
    const uint32_t kind = read_block(playback, &body);
    if (kind == BLOCK_FRAME && read_frame(playback, &body)) {
        return true;
    }
    if (kind == BLOCK_END) {
        playback->damaged = !read_end(playback, &body);
        return false;
    }
    playback->damaged = true;
    return problem_set(&playback->problem, "it is cut short or damaged at %s s",
                       decimal(playback->frame.now_us, SECOND, 2).text);
}
