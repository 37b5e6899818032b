/* Who is playing: the things about a player that seldom change, and so are not in every snapshot.
 */
#ifndef NETCODE_ROSTER_H
#define NETCODE_ROSTER_H

#include "netcode/message.h"

/* With the zero byte that ends it. */
enum { NAME_BYTES = 16 };

typedef struct {
    char name[NAME_BYTES];
    uint8_t team;
} Profile;

typedef struct {
    PlayerSet listed;
    Profile profiles[MAX_PLAYERS]; /* only those in `listed` mean anything */
} Roster;

/* A name that is too long is cut short, between two characters. */
Profile profile_make(const char *name, uint8_t team);

bool profile_equal(const Profile *a, const Profile *b);

/* The message that tells of one player as `roster` has them: a MESSAGE_PROFILE if they are listed,
 * and a MESSAGE_DEPARTURE if not. Its id is `version`. */
Message roster_message(const Roster *roster, PlayerId player, uint16_t version);

/* Whether a message is of one of those two kinds. */
bool roster_concerns(const Message *message);

/* Does what such a message says, whatever its version. */
void roster_apply(Roster *roster, const Message *message);

/* Lists a player with this profile, or takes them off the list if it is NULL. */
void roster_set(Roster *roster, PlayerId player, const Profile *profile);

/* A player's profile, or NULL if they are not listed. */
const Profile *roster_find(const Roster *roster, PlayerId player);

#endif
