/* The field tables of a step's input and output, which peer_codec.c and peer_copy.c share. */
#ifndef SIM_PEER_FIELDS_H
#define SIM_PEER_FIELDS_H

#include "wire/fields.h"

/* Wider than on the wire, so that a value which a peer misread shows as it is. */
enum { WIDE_POSITION_BITS = 24, WIDE_VELOCITY_BITS = 16 };

extern const Field peer_controls_fields[];
extern const Field wide_tank_fields[];
extern const Field wide_projectile_fields[];
extern const Field tank_counter_fields[];
extern const Field peer_view_fields[];
extern const Field peer_status_fields[];
extern const Field peer_profile_fields[];
extern const Field peer_view_time_fields[];
extern const Field predicted_state_fields[];
extern const Field peer_report_fields[];
extern const Field peer_tick_fields[];

#endif
