/* The judges of lab 10. */
#ifndef GRADER_LABS_10_BIG_WORLDS_TRANSFER_JUDGES_H
#define GRADER_LABS_10_BIG_WORLDS_TRANSFER_JUDGES_H

#include "grader/referee/review.h"

/* Every joiner ends with every chunk, and each is the server's. */
bool world_is_whole(Review *review);

/* The same, in a match in which at least 20 edits were made. */
bool edits_are_kept(Review *review);

/* It took at most 1.3 times what the link allows. */
bool world_comes_in_time(Review *review);

/* At most a tenth more fragments are sent than the loss calls for, and they stop at the end. */
bool few_fragments_are_resent(Review *review);

/* A joiner has the terrain nearby in 2 s, or a little later if one fragment keeps being lost. Then
 * they nearly always have the chunk under their tank. */
bool nearby_terrain_comes_first(Review *review);

/* An edit is not sent much more often than a round trip explains, and acks are light. */
bool log_sends_what_is_new(Review *review);

/* Node 3 has the key of node 0, who has left, and gets what they had. Node 2 gets nothing. */
bool returning_player_is_known(Review *review);

#endif
