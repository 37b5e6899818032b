#include "sim/runner.h"

#include "netcode/stage_sections.h"
#include "sim/peer_copy.h"

#include <stdlib.h>

struct Runner {
    const PeerProgram *program;
    void *peer;
    PeerInput input;
    PeerOutput output;
    uint8_t reply[PEER_CODEC_MAX_BYTES];
};

static BitWriter start_request(uint8_t *buffer, uint32_t kind) {
    BitWriter writer = bits_writer(buffer, PEER_CODEC_MAX_BYTES);
    bits_write(&writer, kind, 8);
    return writer;
}

Bytes request_create(uint8_t *buffer, PeerConfig config, Micros now_us) {
    BitWriter writer = start_request(buffer, REQUEST_CREATE);
    peer_codec_config((Codec){.writer = &writer}, &config, &now_us);
    return (Bytes){buffer, bits_size(&writer)};
}

Bytes request_step(uint8_t *buffer, PeerInput *input) {
    BitWriter writer = start_request(buffer, REQUEST_STEP);
    peer_codec_input((Codec){.writer = &writer}, input);
    return (Bytes){buffer, bits_size(&writer)};
}

Bytes request_destroy(uint8_t *buffer) {
    const BitWriter writer = start_request(buffer, REQUEST_DESTROY);
    return (Bytes){buffer, bits_size(&writer)};
}

Runner *runner_create(const PeerProgram *program) {
    Runner *runner = calloc(1, sizeof *runner);
    if (runner != NULL) {
        runner->program = program;
    }
    return runner;
}

void runner_destroy(Runner *runner) {
    if (runner != NULL) {
        runner_stop(runner);
        stage_sections_close(&runner->input, &runner->output);
        free(runner);
    }
}

void runner_abandon(Runner *runner) {
    if (runner != NULL) {
        runner->peer = NULL;
    }
}

static bool create(Runner *runner, BitReader *request) {
    PeerConfig config = {0};
    Micros now_us = 0;
    peer_codec_config((Codec){.reader = request}, &config, &now_us);
    stage_sections_close(&runner->input, &runner->output);
    if (bits_finished(request) &&
        stage_sections_open(config.match.stage, &runner->input, &runner->output)) {
        runner->peer = runner->program->create(&config, now_us);
    }
    return runner->peer != NULL;
}

/* This happens once for each peer, so it is worth making the bytes to validate the config. */
bool runner_start(Runner *runner, const PeerConfig *config, Micros now_us) {
    return runner_handle(runner, request_create(runner->reply, *config, now_us)).size > 0;
}

void runner_stop(Runner *runner) {
    if (runner->peer != NULL) {
        runner->program->destroy(runner->peer);
        runner->peer = NULL;
    }
}

static void step(Runner *runner) {
    peer_output_clear(&runner->output);
    runner->program->step(runner->peer, &runner->input, &runner->output);
}

bool runner_step(Runner *runner, const PeerInput *input) {
    if (!peer_copy_input(&runner->input, input)) {
        return false;
    }
    step(runner);
    return true;
}

const PeerOutput *runner_output(const Runner *runner) {
    return &runner->output;
}

Bytes runner_reply(Runner *runner) {
    BitWriter reply = bits_writer(runner->reply, sizeof runner->reply);
    peer_codec_output((Codec){.writer = &reply}, &runner->output);
    return (Bytes){runner->reply, reply.failed ? 0 : bits_size(&reply)};
}

Bytes runner_handle(Runner *runner, Bytes request) {
    BitReader reader = bits_reader(request.bytes, request.size);
    const uint8_t kind = (uint8_t)bits_read(&reader, 8);
    bool done = false;
    if (kind == REQUEST_STEP && runner->peer != NULL) {
        peer_codec_input((Codec){.reader = &reader}, &runner->input);
        if (bits_finished(&reader)) {
            step(runner);
            return runner_reply(runner);
        }
    } else if (kind == REQUEST_CREATE && runner->peer == NULL) {
        done = create(runner, &reader);
    } else if (kind == REQUEST_DESTROY && runner->peer != NULL) {
        runner_stop(runner);
        done = true;
    }
    runner->reply[0] = kind;
    return (Bytes){runner->reply, done ? 1 : 0};
}

bool reply_read(Bytes reply, PeerOutput *output) {
    BitReader reader = bits_reader(reply.bytes, reply.size);
    peer_codec_output((Codec){.reader = &reader}, output);
    return bits_finished(&reader);
}
