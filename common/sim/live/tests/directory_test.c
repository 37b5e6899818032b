/* What a hub tells its guests of each other, with made-up addresses. Nothing is sent. */
#include "sim/live/directory.h"

#include "base/integers.h"
#include "net/real/key_exchange.h"
#include "testing/expect.h"

static const Endpoint far = {0xC0000201, 1000};
static const Endpoint also_far = {0xC0000202, 1001};
static const Endpoint on_the_hub = {0x7F000001, 1002};
static const Endpoint relayed = {0, 3};

enum { NONCE = 77 };

static Door make_door(void) {
    const Endpoint guests[] = {far, also_far, on_the_hub, relayed, {far.host, 1004}};
    Door door = {.pair_secret = secret_make()};
    for (size_t node = 0; node < COUNT_OF(guests); node++) {
        door.guests[node] = (DoorGuest){.is_taken = true, .id = node, .endpoint = guests[node]};
    }
    return door;
}

static void only_guests_that_can_be_reached_are_listed(void **state) {
    (void)state;
    const Door door = make_door();
    Directory directory = directory_make(&door, 0, 0);
    Datagram datagram;
    directory_write(&directory, NONCE, &datagram);
    assert_false(directory_read(&directory, &datagram, NONCE + 1));
    assert_true(directory_read(&directory, &datagram, NONCE));
    for (NodeId node = 0; node < MAX_PLAYERS; node++) {
        const Endpoint listed = node == 1 || node == 4 ? door.guests[node].endpoint : (Endpoint){0};
        assert_true(endpoint_equal(directory.entries[node].endpoint, listed));
    }
}

static void each_pair_of_guests_has_a_secret_of_its_own(void **state) {
    (void)state;
    Door door = make_door();
    const Directory first = directory_make(&door, 0, 0);
    const Directory second = directory_make(&door, 1, 0);
    assert_true(key_equal(&first.entries[1].secret, &second.entries[0].secret));
    assert_false(key_equal(&first.entries[1].secret, &first.entries[4].secret));

    door.guests[1].id = 99;
    const Directory later = directory_make(&door, 0, 0);
    assert_false(key_equal(&first.entries[1].secret, &later.entries[1].secret));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_guests_that_can_be_reached_are_listed),
        cmocka_unit_test(each_pair_of_guests_has_a_secret_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
