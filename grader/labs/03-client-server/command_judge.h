/* The judges of how a server applies commands. Each follows the commands that reached the server,
 * and compares what it did with the rules in netcode/authority.h. For scenarios with a dedicated
 * server, in which each client joins once. */
#ifndef GRADER_LABS_03_CLIENT_SERVER_COMMAND_JUDGE_H
#define GRADER_LABS_03_CLIENT_SERVER_COMMAND_JUDGE_H

#include "grader/referee/review.h"

/* Both apply the traffic limit too. */
bool server_applies_the_right_commands(Review *review);
bool server_applies_and_acknowledges_commands(Review *review);

#endif
