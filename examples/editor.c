/* The whole editor from C: a client of a room in this same program, with a camera, a pointer and things to draw. */
#include <stdio.h>
#include <stdlib.h>
#include <trowel.h>

static const char* const game = "[start]\nwood = 3\n[pieces.hut]\nlabel = 'Hut'\ncost = { wood = 2 }\n";

/* A camera that looks straight down on the origin, with ten pixels to a unit. */
static const double world_to_clip[16] = {0.02, 0, 0, 0, 0, 0, -0.01, 0, 0, -0.02, 0, 0, 0, 0, 0, 1};

static trowel_room* room;
static trowel_client* client;
static trowel_connection connection;

static void must(trowel_status status) {
    if (status != TROWEL_OK) {
        fprintf(stderr, "%s: %s\n", trowel_status_name(status), trowel_last_detail());
        exit(1);
    }
}

static void to_room(void* user, const uint8_t* message, size_t size) {
    (void)user;
    must(trowel_room_receive(room, connection, message, size));
}

static void to_client(void* user, const uint8_t* message, size_t size) {
    (void)user;
    must(trowel_replica_receive(trowel_client_replica(client), message, size));
}

static void run_frame(trowel_pixel pointer, double seconds) {
    const trowel_vec3 way = {0, 0, 0};
    const trowel_draw_batch* batches = NULL;
    const trowel_client_state* state = NULL;
    size_t count = 0;

    must(trowel_client_set_view(client, world_to_clip, 1000, 1000));
    must(trowel_client_move_pointer(client, pointer, 0));
    must(trowel_replica_advance(trowel_client_replica(client), seconds, way, 0, NULL));
    must(trowel_client_take_batches(client, NULL, &batches, &count));
    must(trowel_client_get_state(client, &state));

    for (size_t index = 0; index < count; ++index) {
        printf("Batch %u now has %u instances.\n", batches[index].id, (unsigned)batches[index].instance_count);
    }
    printf("The ghost is %s.\n", state->ghost != NULL ? trowel_status_name(state->ghost->status) : "hidden");
}

int main(void) {
    trowel_player ann = 0;
    must(trowel_room_create(game, NULL, 0, &room));
    must(trowel_room_join(room, "ann", TROWEL_MEMBER, &ann));
    must(trowel_client_create((trowel_host){.send = to_room}, 0, &client));
    must(trowel_room_connect(room, ann, (trowel_link){.send = to_client}, &connection));
    must(trowel_replica_connect(trowel_client_replica(client)));
    must(trowel_room_tick(room, 0));

    const trowel_piece_kind* kind = NULL;
    must(trowel_world_piece_kind(trowel_replica_world(trowel_client_replica(client)), 0, &kind));
    printf("%s costs %d %s.\n", kind->label, (int)kind->price[0].value, kind->price[0].trait);
    must(trowel_client_hold_new(client, kind->name, NULL));

    run_frame((trowel_pixel){550, 570}, 0.016);
    must(trowel_client_press(client, "MouseLeft", 0));
    must(trowel_client_release(client, "MouseLeft"));
    run_frame((trowel_pixel){450, 570}, 0.016);

    trowel_client_destroy(client);
    trowel_room_destroy(room);
    return 0;
}
