#include "netcode/sync_status.h"

#include "netcode/formats.h"
#include "netcode/protocol.h"

static const Field sync_status_fields[] = {
    UNSIGNED_FIELD(SyncStatus, tick, TICK_BITS),
    SIGNED_FIELD(SyncStatus, ahead, EARLY_BITS),
    UNSIGNED_FIELD(SyncStatus, disconnected, ROLLBACK_PLAYERS),
    {0},
};

static void code_final_inputs(Codec codec, FinalInputs *final_inputs) {
    final_inputs->last = codec_number(codec, final_inputs->last, TICK_BITS);
    final_inputs->count = (uint8_t)codec_count(
        codec, final_inputs->count, COUNT_BITS,
        final_inputs->last < ROLLBACK_REACH ? final_inputs->last : ROLLBACK_REACH);
    for (uint8_t i = 0; i < final_inputs->count; i++) {
        codec_fields(codec, command_fields, &final_inputs->commands[i]);
        if (!command_is_legal(final_inputs->commands[i])) {
            codec_fail(codec);
        }
    }
}

void sync_status_code(Codec codec, SyncStatus *sync_status) {
    codec_fields(codec, sync_status_fields, sync_status);
    for (PlayerId player = 0; player < ROLLBACK_PLAYERS; player++) {
        if (players_has(sync_status->disconnected, player)) {
            code_final_inputs(codec, &sync_status->final_inputs_of[player]);
        }
    }
}
