#include "grader/course/renamed.h"

#include "base/integers.h"

#include <string.h>

static const Renamed table[] = {
    /* game/chunk_digest.h */
    {"SKETCH_SIDE", "DIGEST_SIDE", RENAMED_GLOBAL},
    {"Sketch", "ChunkDigest", RENAMED_GLOBAL},
    {"MAX_SKETCHES", "MAX_DIGESTS", RENAMED_GLOBAL},
    {"Sketches", "ChunkDigests", RENAMED_GLOBAL},
    {"land_survey", "chunked_terrain_digest", RENAMED_GLOBAL},
    {"sketches", "digests", RENAMED_MEMBER},
    {"Atlas", "DigestTable", RENAMED_GLOBAL},
    {"atlas_add", "digest_table_add", RENAMED_GLOBAL},
    {"atlas_has_nearby", "digest_table_has_nearby", RENAMED_GLOBAL},
    /* game/event.h */
    {"event_is_spark", "event_is_cosmetic", RENAMED_GLOBAL},
    /* game/chunked_terrain.h */
    {"WILDS_WIDTH", "LARGE_MAP_WIDTH", RENAMED_GLOBAL},
    {"WILDS_HEIGHT", "LARGE_MAP_HEIGHT", RENAMED_GLOBAL},
    {"Scar", "TerrainEdit", RENAMED_GLOBAL},
    {"scar_of_event", "terrain_edit_of_event", RENAMED_GLOBAL},
    {"Land", "ChunkedTerrain", RENAMED_GLOBAL},
    {"land_grow", "chunked_terrain_generate", RENAMED_GLOBAL},
    {"land_put", "chunked_terrain_put", RENAMED_GLOBAL},
    {"land_scar_chunk", "chunked_terrain_apply_to_chunk", RENAMED_GLOBAL},
    {"land_scar", "chunked_terrain_apply", RENAMED_GLOBAL},
    /* game/map.h */
    {"MAP_WILDS", "MAP_LARGE", RENAMED_GLOBAL},
    /* What was in netcode/annex.h */
    {"Urgency", "PriorityDebug", RENAMED_GLOBAL},
    {"Homecoming", "PlayerRestore", RENAMED_GLOBAL},
    {"Spark", "CosmeticEvent", RENAMED_GLOBAL},
    {"Sparks", "CosmeticEvents", RENAMED_GLOBAL},
    {"sparks_add", "cosmetic_events_add", RENAMED_GLOBAL},
    {"ERRAND_NONE", "STORAGE_NONE", RENAMED_GLOBAL},
    {"ERRAND_SAVE", "STORAGE_SAVE", RENAMED_GLOBAL},
    {"ERRAND_LOAD", "STORAGE_LOAD", RENAMED_GLOBAL},
    {"Errand", "StorageRequest", RENAMED_GLOBAL},
    {"urgency_count", "priority_debug_count", RENAMED_MEMBER},
    {"urgencies", "priority_debugs", RENAMED_MEMBER},
    {"homecoming_count", "restore_count", RENAMED_MEMBER},
    {"homecomings", "restores", RENAMED_MEMBER},
    {"errand", "storage_request", RENAMED_MEMBER},
    {"sparks", "cosmetic_events", RENAMED_MEMBER},
    /* netcode/authority.h */
    {"CommandReceipt", "InputAck", RENAMED_GLOBAL},
    {"receipt", "acknowledgement", RENAMED_MEMBER},
    {"authority_receipt", "authority_input_ack", RENAMED_GLOBAL},
    /* netcode/sync_status.h */
    {"Legacy", "FinalInputs", RENAMED_GLOBAL},
    {"gone", "disconnected", RENAMED_MEMBER},
    {"legacies", "final_inputs_of", RENAMED_MEMBER},
    {"Bulletin", "SyncStatus", RENAMED_GLOBAL},
    {"bulletin_code", "sync_status_code", RENAMED_GLOBAL},
    /* netcode/compensation.h */
    {"SIGHT_TOLERANCE_US", "VIEW_TIME_TOLERANCE_US", RENAMED_GLOBAL},
    {"Sight", "ViewTime", RENAMED_GLOBAL},
    {"history_believe", "history_clamp_view_time", RENAMED_GLOBAL},
    /* netcode/extrapolation.h */
    {"RECKON_MEND_US", "RECKON_SMOOTHING_US", RENAMED_GLOBAL},
    /* netcode/formats.h */
    {"sight", "view_time", RENAMED_MEMBER},
    /* netcode/interpolation.h */
    {"dry", "underrun", RENAMED_MEMBER},
    /* netcode/message.h */
    {"message_is_news", "message_is_game_event", RENAMED_GLOBAL},
    {"Cargo", "MessageWriter", RENAMED_GLOBAL},
    {"cargo_add", "message_writer_add", RENAMED_GLOBAL},
    /* netcode/transfer_packet.h */
    {"MAX_BATCHED_SCARS", "MAX_BATCHED_EDITS", RENAMED_GLOBAL},
    {"ScarBatch", "EditBatch", RENAMED_GLOBAL},
    {"MAX_RECEIPTED", "MAX_ACKED_FRAGMENTS", RENAMED_GLOBAL},
    {"scars", "edits", RENAMED_MEMBER},
    {"Receipt", "TransferAck", RENAMED_GLOBAL},
    {"Parcel", "TransferPacket", RENAMED_GLOBAL},
    {"parcel_code", "transfer_packet_code", RENAMED_GLOBAL},
    {"parcel_send", "transfer_packet_send", RENAMED_GLOBAL},
    {"parcel_read", "transfer_packet_read", RENAMED_GLOBAL},
    /* netcode/peer/peer.h */
    {"Readout", "PeerStatus", RENAMED_GLOBAL},
    {"Forecast", "PredictedState", RENAMED_GLOBAL},
    {"forecast_count", "predicted_state_count", RENAMED_MEMBER},
    {"forecasts", "predicted_states", RENAMED_MEMBER},
    {"news", "game_events", RENAMED_MEMBER},
    {"readout", "peer_status", RENAMED_MEMBER},
    {"news_of_events", "messages_of_events", RENAMED_GLOBAL},
    /* netcode/prediction.h */
    {"PREDICTION_MEND_US", "PREDICTION_SMOOTHING_US", RENAMED_GLOBAL},
    /* netcode/protocol.h */
    {"PACKET_BULLETIN", "PACKET_SYNC_STATUS", RENAMED_GLOBAL},
    {"PACKET_SCARS", "PACKET_TERRAIN_EDITS", RENAMED_GLOBAL},
    {"PACKET_RECEIPT", "PACKET_TRANSFER_ACK", RENAMED_GLOBAL},
    /* netcode/relevance.h */
    {"Teller", "InterestManager", RENAMED_GLOBAL},
    {"teller_create", "interest_manager_create", RENAMED_GLOBAL},
    {"teller_destroy", "interest_manager_destroy", RENAMED_GLOBAL},
    {"eye", "viewpoint", RENAMED_MEMBER},
    {"Occasion", "SendContext", RENAMED_GLOBAL},
    {"teller_write", "interest_manager_write", RENAMED_GLOBAL},
    {"teller_report", "interest_manager_report", RENAMED_GLOBAL},
    {"teller_urgency", "interest_manager_priority_debug", RENAMED_GLOBAL},
    {"Crowd", "EntityCache", RENAMED_GLOBAL},
    {"crowd_create", "entity_cache_create", RENAMED_GLOBAL},
    {"crowd_destroy", "entity_cache_destroy", RENAMED_GLOBAL},
    {"crowd_read", "entity_cache_read", RENAMED_GLOBAL},
    {"crowd_draw", "entity_cache_draw", RENAMED_GLOBAL},
    /* netcode/reliability.h */
    {"delivery_hear", "delivery_process_acks", RENAMED_GLOBAL},
    {"BACKLOG_COMMANDS", "MAX_PENDING_INPUTS", RENAMED_GLOBAL},
    {"Backlog", "PendingInputs", RENAMED_GLOBAL},
    {"backlog_create", "pending_inputs_create", RENAMED_GLOBAL},
    {"backlog_destroy", "pending_inputs_destroy", RENAMED_GLOBAL},
    {"backlog_add", "pending_inputs_add", RENAMED_GLOBAL},
    {"backlog_fill", "pending_inputs_fill", RENAMED_GLOBAL},
    /* netcode/rollback.h */
    {"rollback_hear", "rollback_add_input", RENAMED_GLOBAL},
    {"rollback_mend", "rollback_resimulate", RENAMED_GLOBAL},
    {"rollback_rests", "rollback_should_stall", RENAMED_GLOBAL},
    {"rollback_tell", "rollback_write_status", RENAMED_GLOBAL},
    {"rollback_take", "rollback_read_status", RENAMED_GLOBAL},
    {"rollback_lose", "rollback_disconnect", RENAMED_GLOBAL},
    {"rollback_gone", "rollback_disconnected", RENAMED_GLOBAL},
    /* netcode/save.h */
    {"Keepsake", "PlayerRecord", RENAMED_GLOBAL},
    {"GUESTBOOK_PLAYERS", "MAX_PLAYER_RECORDS", RENAMED_GLOBAL},
    {"Guestbook", "PlayerRecords", RENAMED_GLOBAL},
    {"guestbook", "player_records", RENAMED_MEMBER},
    /* netcode/transfer.h */
    {"SCARS_KEPT", "EDITS_KEPT", RENAMED_GLOBAL},
    {"upload_hear", "upload_process_ack", RENAMED_GLOBAL},
    {"upload_scar", "upload_add_edit", RENAMED_GLOBAL},
    {"download_take_scars", "download_take_edits", RENAMED_GLOBAL},
    {"download_receipt", "download_write_ack", RENAMED_GLOBAL},
    {"guestbook_note", "player_records_put", RENAMED_GLOBAL},
    {"guestbook_find", "player_records_find", RENAMED_GLOBAL},
    /* The headers themselves */
    {"game/atlas.h", "game/chunk_digest.h", RENAMED_HEADER},
    {"game/land.h", "game/chunked_terrain.h", RENAMED_HEADER},
    {"netcode/annex.h", "netcode/cosmetic_events.h", RENAMED_HEADER},
    {"netcode/bulletin.h", "netcode/sync_status.h", RENAMED_HEADER},
    {"netcode/parcel.h", "netcode/transfer_packet.h", RENAMED_HEADER},
    {"netcode/peer.h", "netcode/peer/peer.h", RENAMED_HEADER},
};

const Renamed *renamed_from(const char *old_name) {
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (strcmp(old_name, table[i].old_name) == 0) {
            return &table[i];
        }
    }
    return NULL;
}

const Renamed *renamed_to(const char *new_name) {
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (strcmp(new_name, table[i].new_name) == 0) {
            return &table[i];
        }
    }
    return NULL;
}
