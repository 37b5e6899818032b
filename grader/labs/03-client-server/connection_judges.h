/* The judges of lab 3's connections. Each follows the packets that one end was given, and compares
 * what that end does and shows with the rules in netcode/connection.h. */
#ifndef GRADER_LABS_03_CLIENT_SERVER_CONNECTION_JUDGES_H
#define GRADER_LABS_03_CLIENT_SERVER_CONNECTION_JUDGES_H

#include "grader/referee/review.h"

bool clients_keep_the_rules(Review *review);
bool server_keeps_the_rules(Review *review);

/* The same, and no token can be guessed. */
bool server_keeps_the_rules_with_random_tokens(Review *review);

#endif
