#include "world_owner.hpp"

using namespace trowel;
using namespace trowel::c;

namespace {

Actor actor_of(const trowel_asker& asker) {
    if (asker.replica != nullptr) {
        return Actor::as(player_of(*asker.replica));
    }
    return asker.is_game != 0 ? Actor::game_for(PlayerId{asker.player}) : Actor::as(PlayerId{asker.player});
}

WorldOwner& owner_for(const trowel_asker& asker) {
    return asker.replica != nullptr ? owner_of(*asker.replica) : owner_of(given(asker.room, "room or replica"));
}

const World& world_for(const trowel_asker& asker) {
    return owner_for(asker).world.interpreter->world();
}

/// Answers with `work(interpreter)`, in the asker's room or replica. Within a check, only a line may be a query.
template <class Work>
trowel_status asking(const trowel_asker& asker, bool is_line, Work work) noexcept {
    return guarded([&] {
        WorldOwner& owner = owner_for(asker);
        if (owner.world.inner_interpreter != nullptr && (is_line || owner.world.consequences != nullptr)) {
            return work(*owner.world.inner_interpreter);
        }
        return owner.alone([&] { return work(*owner.world.interpreter); });
    });
}

trowel_status tell(const Answer& given, trowel_id* first) {
    return given.refusal ? answer(given.refusal) : give(first, given.created.count > 0 ? to_c(given.created.first) : 0);
}

/// An undo is never a consequence.
trowel_status reverse(const trowel_asker& asker, const Command& command) noexcept {
    return guarded([&] {
        return owner_for(asker).world.inner_interpreter != nullptr
                   ? answer(TROWEL_BUSY, "A callback cannot undo or redo")
                   : submit(asker, [&] { return command; });
    });
}

}  // namespace

trowel_status trowel::c::submit(const trowel_asker& asker, const std::function<Command()>& make_command,
                                trowel_id* first) noexcept {
    const bool is_predicted =
        asker.replica != nullptr && asker.is_dry == 0 && owner_of(*asker.replica).world.inner_interpreter == nullptr;
    const trowel_status status = asking(asker, false, [&](Interpreter& interpreter) {
        if (is_predicted) {
            take_newest_answer(*asker.replica);
        }
        return tell(interpreter.submit(actor_of(asker), make_command(), asker.is_dry != 0), first);
    });
    // A room in the same program may have answered already, and the provisional id is then no more.
    const auto last_word = is_predicted && status == TROWEL_OK ? take_newest_answer(*asker.replica) : std::nullopt;
    return last_word ? tell(*last_word, first) : status;
}

trowel_asker trowel_as_game(trowel_room* room) {
    return trowel_for_player(room, 0);
}

trowel_asker trowel_for_player(trowel_room* room, trowel_player player) {
    return {room, nullptr, player, 1, 0};
}

trowel_asker trowel_as_player(trowel_room* room, trowel_player player) {
    return {room, nullptr, player, 0, 0};
}

trowel_asker trowel_as_replica(trowel_replica* replica) {
    return {nullptr, replica, 0, 0, 0};
}

trowel_asker trowel_dry(trowel_asker asker) {
    asker.is_dry = 1;
    return asker;
}

trowel_status trowel_place_parts(trowel_asker asker, const trowel_part* parts, size_t count, trowel_id* first) {
    const auto make = [&] {
        PlaceParts command;
        for (const trowel_part& part : given_list(parts, count, "list of parts")) {
            command.parts.push_back(from_c(part));
        }
        return command;
    };
    return submit(asker, make, first);
}

trowel_status trowel_place_piece(trowel_asker asker, const trowel_piece* piece, trowel_id* id) {
    const auto make = [&] {
        const Piece wanted = from_c(given(piece, "piece"));
        return PlacePieces{wanted.name, {wanted.placement}, wanted.variant};
    };
    return submit(asker, make, id);
}

trowel_status trowel_move_piece(trowel_asker asker, trowel_id id, trowel_cell cell, int32_t turns) {
    return submit(asker, [&] { return MovePiece{ObjectId{id}, from_c(cell), turns}; });
}

trowel_status trowel_retrieve_piece(trowel_asker asker, trowel_id id, trowel_cell cell, int32_t turns) {
    return submit(asker, [&] { return MovePiece{ObjectId{id}, from_c(cell), turns, std::nullopt, true}; });
}

trowel_status trowel_place_free_piece(trowel_asker asker, const char* name, const char* variant, trowel_spot spot,
                                      trowel_id* id) {
    const auto make = [&] {
        return PlacePieces{std::string(given_text(name, "name")), {{.spot = from_c(spot)}}, text_or_empty(variant)};
    };
    return submit(asker, make, id);
}

trowel_status trowel_move_free_piece(trowel_asker asker, trowel_id id, trowel_spot spot) {
    return submit(asker, [&] {
        const Spot wanted = from_c(spot);
        return MovePiece{.id = ObjectId{id}, .position = wanted.position, .rotation = wanted.rotation};
    });
}

trowel_status trowel_retrieve_free_piece(trowel_asker asker, trowel_id id, trowel_spot spot) {
    return submit(asker, [&] {
        const auto [position, rotation] = from_c(spot);
        return MovePiece{.id = ObjectId{id}, .from_storage = true, .position = position, .rotation = rotation};
    });
}

trowel_status trowel_translate(trowel_asker asker, const trowel_id* ids, size_t count, trowel_vec3 offset) {
    return submit(asker, [&] { return Translate{given_ids(ids, count), from_c(offset)}; });
}

trowel_status trowel_turn(trowel_asker asker, const trowel_id* ids, size_t count, trowel_vec3 axis, double degrees,
                          trowel_vec3 pivot) {
    return submit(asker, [&] { return Turn{given_ids(ids, count), from_c(axis), degrees, from_c(pivot)}; });
}

trowel_status trowel_resize(trowel_asker asker, const trowel_id* ids, size_t count, trowel_vec3 direction,
                            double distance) {
    return submit(asker, [&] { return Resize{given_ids(ids, count), from_c(direction), distance}; });
}

trowel_status trowel_store(trowel_asker asker, const trowel_id* ids, size_t count) {
    return submit(asker, [&] { return StorePieces{given_ids(ids, count)}; });
}

trowel_status trowel_demolish(trowel_asker asker, const trowel_id* ids, size_t count) {
    return submit(asker, [&] { return Demolish{given_ids(ids, count)}; });
}

trowel_status trowel_use(trowel_asker asker, trowel_id id) {
    return submit(asker, [&] { return Use{ObjectId{id}}; });
}

trowel_status trowel_set_area(trowel_asker asker, trowel_id id, const trowel_area* area, trowel_id* made) {
    return submit(asker, [&] { return SetArea{ObjectId{id}, from_c(given(area, "area"))}; }, made);
}

trowel_status trowel_set_guest(trowel_asker asker, trowel_id area, trowel_player guest, uint8_t is_admitted) {
    return submit(asker, [&] { return SetGuest{ObjectId{area}, PlayerId{guest}, is_admitted != 0}; });
}

trowel_status trowel_remove_area(trowel_asker asker, trowel_id id) {
    return submit(asker, [&] { return RemoveArea{ObjectId{id}}; });
}

trowel_status trowel_set_trait(trowel_asker asker, trowel_holder holder, const char* name, const trowel_trait* trait) {
    return submit(asker, [&] { return SetTrait{from_c(holder, name), from_c(trait)}; });
}

trowel_status trowel_add_trait(trowel_asker asker, trowel_holder holder, const char* name, int64_t amount) {
    return submit(asker, [&] { return AddToTrait{from_c(holder, name), amount}; });
}

trowel_status trowel_set_named_trait(trowel_asker asker, trowel_holder holder, const char* team,
                                     const trowel_named_trait* trait) {
    return submit(asker, [&] {
        const auto [name, number, text] = given(trait, "trait");
        return SetTrait{{given_holder(holder, team, world_for(asker)), std::string(given_text(name, "trait's name"))},
                        text != nullptr ? TraitValue(text) : TraitValue(number)};
    });
}

trowel_status trowel_set_team(trowel_asker asker, trowel_player player, const char* team) {
    return submit(asker, [&] { return SetTeam{PlayerId{player}, given_team(team, world_for(asker))}; });
}

trowel_status trowel_set_properties(trowel_asker asker, const trowel_id* ids, size_t count,
                                    const trowel_property* properties, size_t property_count) {
    return submit(asker,
                  [&] { return SetProperties{given_ids(ids, count), given_properties(properties, property_count)}; });
}

trowel_status trowel_damage(trowel_asker asker, const trowel_id* ids, size_t count, int64_t amount) {
    return submit(asker, [&] { return Damage{given_ids(ids, count), amount}; });
}

trowel_status trowel_damage_within(trowel_asker asker, trowel_vec3 position, double radius, int64_t amount) {
    return submit(asker, [&] { return Damage{.amount = amount, .position = from_c(position), .radius = radius}; });
}

trowel_status trowel_repair(trowel_asker asker, trowel_id id) {
    return submit(asker, [&] { return Repair{ObjectId{id}}; });
}

trowel_status trowel_upgrade(trowel_asker asker, trowel_id id, const char* name) {
    return submit(asker, [&] { return Upgrade{ObjectId{id}, std::string(given_text(name, "name"))}; });
}

trowel_status trowel_undo(trowel_asker asker) {
    return reverse(asker, Undo());
}

trowel_status trowel_redo(trowel_asker asker) {
    return reverse(asker, Redo());
}

trowel_status trowel_act(trowel_asker asker, const char* verb, trowel_id id, const char* args) {
    return submit(asker, [&] { return Act{std::string(given_text(verb, "verb")), ObjectId{id}, text_or_empty(args)}; });
}

trowel_status trowel_batch(trowel_asker asker, trowel_procedure procedure, void* user) {
    return submit(asker, [&] { return owner_for(asker).hooks->procedure_of({procedure, user}); });
}

trowel_status trowel_defer(trowel_room* room, trowel_procedure procedure, void* user) {
    return guarded([&] {
        const WorldOwner& owner = owner_of(given(room, "room"));
        require(owner.world.consequences != nullptr, "Only a paying hook, a verb or a procedure can defer");
        owner.world.consequences->defer(owner.hooks->procedure_of({procedure, user}));
        return answer(TROWEL_OK);
    });
}

trowel_status trowel_run(trowel_asker asker, const char* line, const char** reply) {
    static_cast<void>(give(reply, ""));
    return asking(asker, true, [&](Interpreter& interpreter) {
        LineAnswer line_answer =
            interpreter.run(given_text(line, "line"), {.actor = actor_of(asker), .dry = asker.is_dry != 0});
        std::string& kept = thread_state().reply;
        kept = std::move(line_answer.json);
        static_cast<void>(give(reply, kept.c_str()));
        return line_answer.error ? answer(TROWEL_INVALID, *line_answer.error) : answer(line_answer.refusal);
    });
}
