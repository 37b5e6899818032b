#include "netcode/roster.h"

#include <string.h>

static bool continues_a_character(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

Profile profile_make(const char *name, uint8_t team) {
    size_t length = strlen(name);
    if (length >= NAME_BYTES) {
        for (length = NAME_BYTES - 1; length > 0 && continues_a_character(name[length]); length--) {
        }
    }
    Profile profile = {.team = team};
    memcpy(profile.name, name, length);
    return profile;
}

bool profile_equal(const Profile *a, const Profile *b) {
    return a->team == b->team && strcmp(a->name, b->name) == 0;
}

Message roster_message(const Roster *roster, PlayerId player, uint16_t version) {
    const Profile *profile = roster_find(roster, player);
    Message message = {.id = version, .kind = MESSAGE_DEPARTURE, .player = player};
    if (profile != NULL) {
        message.kind = MESSAGE_PROFILE;
        message.other = profile->team;
        memcpy(message.text, profile->name, NAME_BYTES - 1);
    }
    return message;
}

bool roster_concerns(const Message *message) {
    return message->kind == MESSAGE_PROFILE || message->kind == MESSAGE_DEPARTURE;
}

void roster_apply(Roster *roster, const Message *message) {
    const Profile profile = profile_make(message->text, message->other);
    roster_set(roster, message->player, message->kind == MESSAGE_PROFILE ? &profile : NULL);
}

void roster_set(Roster *roster, PlayerId player, const Profile *profile) {
    roster->listed = profile != NULL ? players_with(roster->listed, player)
                                     : players_without(roster->listed, player);
    roster->profiles[player] = profile != NULL ? *profile : (Profile){0};
}

const Profile *roster_find(const Roster *roster, PlayerId player) {
    return players_has(roster->listed, player) ? &roster->profiles[player] : NULL;
}
