/* From C: a game of priced walls with a rule of its own, a ghost that is aimed and judged, and changes to draw by. */
#include <stdio.h>
#include <stdlib.h>
#include <trowel.h>

static const char* const game = "[start]\n"
                                "wood = 5\n"
                                "[pieces.wall]\n"
                                "slot = 'wall'\n"
                                "cost = { wood = 2 }\n";

static void must(trowel_status status) {
    if (status != TROWEL_OK) {
        printf("%s: %s\n", trowel_status_name(status), trowel_last_detail());
        exit(1);
    }
}

static trowel_status keep_off_the_road(void* user, const trowel_edit* edit) {
    (void)user;
    return edit->bounds.high.z > 10 ? trowel_refuse(TROWEL_BLOCKED, "That is the road") : TROWEL_OK;
}

static void draw(void* user, const trowel_object* before, const trowel_object* after) {
    (void)user;
    if (before == NULL) {
        printf("draw a %s at %g %g\n", after->piece.name, after->piece.origin.x, after->piece.origin.z);
    }
}

static void build_wall(trowel_room* room, trowel_player player, double x, double z) {
    const trowel_world* world = trowel_room_world(room);
    const trowel_asker asker = trowel_as_player(room, player);

    /* Each frame: your camera gives the ray, and you draw the ghost, in red if it is refused. */
    const trowel_ray pointer = {.origin = {x, 20, z}, .direction = {0, -1, 0}};
    trowel_piece ghost = {.name = "wall"};
    must(trowel_aim_piece(world, pointer, &ghost));
    const trowel_status verdict = trowel_place_piece(trowel_dry(asker), &ghost, NULL);
    if (verdict != TROWEL_OK) {
        printf("%s (%s)\n", trowel_world_line(world, verdict), trowel_last_detail());
        return;
    }

    /* On a click. */
    must(trowel_place_piece(asker, &ghost, NULL));
}

int main(void) {
    trowel_room* room = NULL;
    trowel_player ann = 0;
    must(trowel_room_create(game, NULL, 0, &room));
    must(trowel_room_set_hook(room, TROWEL_CHECK_PLACE, keep_off_the_road, NULL));
    must(trowel_room_watch(room, (trowel_watcher){.object = draw}));
    must(trowel_room_join(room, "ann", TROWEL_MEMBER, &ann));

    build_wall(room, ann, 0.1, 1);
    build_wall(room, ann, 0.1, 13);
    build_wall(room, ann, 1, 0.1);
    build_wall(room, ann, 1.9, 1);

    trowel_room_destroy(room);
    return 0;
}
