#include "sim/runner.h"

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
    if (runner != NULL && runner->peer != NULL) {
        runner->program->destroy(runner->peer);
    }
    free(runner);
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
    runner->peer = bits_finished(request) ? runner->program->create(&config, now_us) : NULL;
    return runner->peer != NULL;
}

static bool step(Runner *runner, BitReader *request, BitWriter *reply) {
    peer_codec_input((Codec){.reader = request}, &runner->input);
    if (!bits_finished(request)) {
        return false;
    }
    peer_output_clear(&runner->output);
    runner->program->step(runner->peer, &runner->input, &runner->output);
    peer_codec_output((Codec){.writer = reply}, &runner->output);
    return !reply->failed;
}

Bytes runner_handle(Runner *runner, Bytes request) {
    BitReader reader = bits_reader(request.bytes, request.size);
    BitWriter reply = bits_writer(runner->reply, sizeof runner->reply);
    const uint32_t kind = bits_read(&reader, 8);
    bool done = false;
    if (kind == REQUEST_STEP && runner->peer != NULL) {
        done = step(runner, &reader, &reply);
    } else if (kind == REQUEST_CREATE && runner->peer == NULL) {
        done = create(runner, &reader);
        bits_write(&reply, kind, 8);
    } else if (kind == REQUEST_DESTROY && runner->peer != NULL) {
        runner->program->destroy(runner->peer);
        runner->peer = NULL;
        done = true;
        bits_write(&reply, kind, 8);
    }
    return (Bytes){runner->reply, done ? bits_size(&reply) : 0};
}
