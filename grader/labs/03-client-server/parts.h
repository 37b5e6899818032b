/* The parts of lab 3's handout, for a finding whose cause lies outside its check's own. */
#ifndef GRADER_LABS_03_CLIENT_SERVER_PARTS_H
#define GRADER_LABS_03_CLIENT_SERVER_PARTS_H

enum { PART_HANDSHAKE = 1, PART_LEAVING, PART_AUTHORITY, PART_VALIDATION };

#endif
