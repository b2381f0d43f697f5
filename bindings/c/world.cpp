#include "world_owner.hpp"

#include <trowel/rules/free_pieces.hpp>
#include <trowel/rules/time_of_day.hpp>
#include <trowel/tools/hud.hpp>
#include <trowel/tools/queries.hpp>

using namespace trowel;
using namespace trowel::c;

namespace {

/// Asks the world a question whose answer is a text, or null for none. The last detail is left alone, to be shown
/// beside it.
template <class Ask>
const char* text_from(const trowel_world* world, Ask ask) noexcept {
    try {
        const std::optional<std::string_view> text = world != nullptr ? ask(*world->interpreter) : std::nullopt;
        return text ? thread_state().text.assign(*text).c_str() : nullptr;
    } catch (...) {
        return nullptr;
    }
}

std::vector<ObjectId> every_id(const World& world) {
    std::vector<ObjectId> ids;
    std::ranges::merge(world.part_ids(), world.piece_ids(), std::back_inserter(ids));
    return ids;
}

}  // namespace

trowel_status trowel_world_ids(const trowel_world* world, const trowel_bounds* box, trowel_id* ids, size_t capacity,
                               size_t* count) {
    return reading(world, [&](const World& target) {
        if (box == nullptr) {
            return give_list(every_id(target), ids, capacity, count);
        }
        return give_list(accepted(query::find(target, {from_c(box->low), from_c(box->high)})), ids, capacity, count);
    });
}

trowel_status trowel_world_object(const trowel_world* world, trowel_id id, trowel_object* object) {
    return reading(world, [&](const World& target) {
        const std::optional<Object> found = target.object_now(ObjectId{id});
        return found ? give(object, to_c(ObjectId{id}, *found, target.lattice())) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_world_solids(const trowel_world* world, trowel_id id, trowel_solid* solids, size_t capacity,
                                  size_t* count) {
    return reading(world, [&](const World& target) {
        const std::optional<Object> found = target.object_now(ObjectId{id});
        return found ? give_list(target.solids_of(*found), solids, capacity, count) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_world_look(const trowel_world* world, const trowel_piece* piece, trowel_part* parts,
                                size_t capacity, size_t* count) {
    return reading(world, [&](const World& target) {
        Piece shown = from_c(given(piece, "piece"));
        const PieceKind* kind = target.grid().kind_named(shown.name);
        shown.form = kind != nullptr ? kind->form : Form();
        const Vec3 shift = given_point(piece->origin, "origin") - pose_of(shown, target.lattice()).origin;
        std::vector<Part> look = target.grid().parts_of(shown, std::clamp(piece->swing, -1, 1));
        for (Part& part : look) {
            part.solid.position += shift;
        }
        return give_list(look, parts, capacity, count);
    });
}

trowel_status trowel_world_spot(const trowel_world* world, trowel_id id, trowel_spot* spot, trowel_id* on) {
    return reading(world, [&](const World& target) {
        const HookEdit* edit = world->running_edit;
        const std::optional<Object> object =
            edit != nullptr && to_c(edit->id) == id ? edit->object : target.object(ObjectId{id});
        const Piece* piece = object ? std::get_if<Piece>(&*object) : nullptr;
        const std::optional<Spot> found = piece != nullptr ? piece->placement.spot : std::nullopt;
        if (found && on != nullptr) {
            *on = to_c(resting_on(target, ObjectId{id}));
        }
        return found ? give(spot, to_c(*found)) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_world_support(const trowel_world* world, trowel_id id, int32_t* value) {
    return reading(world, [&](const World& target) {
        const std::optional<int> found = target.support_of(ObjectId{id});
        return found ? give(value, *found) : answer(TROWEL_NOTHING);
    });
}

uint8_t trowel_edit_is_carried(const trowel_edit* edit) {
    const HookEdit* running = edit != nullptr && edit->world != nullptr ? edit->world->running_edit : nullptr;
    return to_flag(running != nullptr && running->is_carried);
}

trowel_status trowel_world_piece_at(const trowel_world* world, trowel_cell cell, int32_t slot, int32_t turns,
                                    trowel_id* id) {
    return reading(world, [&](const World& target) {
        const auto kind = given_choice<SlotKind>(slot, slot_kind_count, "slot");
        const ObjectId found = accepted(query::piece_at(target, from_c(cell), kind, turns));
        return found != ObjectId::none ? give(id, to_c(found)) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_world_area_ids(const trowel_world* world, trowel_id* ids, size_t capacity, size_t* count) {
    return reading(world, [&](const World& target) {
        std::vector<ObjectId> all;
        for (const auto& [id, area] : target.areas()) {
            all.push_back(id);
        }
        return give_list(all, ids, capacity, count);
    });
}

trowel_status trowel_world_area(const trowel_world* world, trowel_id id, trowel_area* area) {
    return reading(world, [&](const World& target) {
        const auto found = target.areas().find(ObjectId{id});
        return found != target.areas().end() ? give(area, to_c(found->second)) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_world_trait(const trowel_world* world, trowel_holder holder, const char* name,
                                 trowel_trait* trait) {
    return reading(world, [&](const World& target) {
        const std::optional<TraitValue> found = target.trait(from_c(holder, name));
        return found ? give(trait, to_c(*found)) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_world_traits(const trowel_world* world, trowel_holder holder, const char* team,
                                  const trowel_named_trait** traits, size_t* count) {
    return lending(world, [&](const World& target, Loan& loan) {
        const Traits found = target.traits_of(given_holder(holder, team, target));
        return give_lent(traits, count, lend(found, loan), found.size());
    });
}

trowel_status trowel_world_properties(const trowel_world* world, const trowel_id* ids, size_t id_count,
                                      const trowel_property** properties, size_t* count) {
    return lending(world, [&](const World& target, Loan& loan) {
        const std::vector<ObjectId> objects = given_ids(ids, id_count);
        require(std::ranges::all_of(objects, [&](ObjectId id) { return target.stands(id); }), "No such object stands");
        const Properties found = common_properties(target, objects);
        return give_lent(properties, count, lend(found, loan), found.size());
    });
}

trowel_status trowel_world_players(const trowel_world* world, const trowel_player_info** players, size_t* count) {
    return lending(world, [&](const World& target, Loan& loan) {
        const auto convert = [&](const auto& entry) {
            const auto& [id, player] = entry;
            const auto character = target.characters().find(id);
            return trowel_player_info{to_c(id),
                                      loan.text(player.name),
                                      static_cast<std::int32_t>(player.role),
                                      lend(player.team, target, loan),
                                      to_flag(target.is_online(id)),
                                      to_flag(player.is_removed),
                                      character != target.characters().end() ? loan.keep(to_c(character->second))
                                                                             : nullptr};
        };
        return give_lent(players, count, loan.list(target.players(), convert), target.players().size());
    });
}

trowel_status trowel_world_time(const trowel_world* world, double* seconds, double* hour) {
    return reading(world, [&](const World& target) {
        static_cast<void>(give(seconds, static_cast<double>(target.clock()) / ticks_per_second));
        return give(hour, time_of_day(world->interpreter->game(), target));
    });
}

trowel_status trowel_world_player(const trowel_world* world, const char* name, trowel_player* player) {
    return reading(world, [&](const World& target) {
        const PlayerId found = target.player_named(given_text(name, "name"));
        return found != PlayerId::none ? give(player, to_c(found)) : answer(TROWEL_NOTHING);
    });
}

trowel_status trowel_world_role(const trowel_world* world, trowel_player player, int32_t* role) {
    return reading(world, [&](const World& target) {
        const auto found = target.players().find(PlayerId{player});
        return found != target.players().end() ? give(role, static_cast<int>(found->second.role))
                                               : answer(TROWEL_NOTHING);
    });
}

const char* trowel_world_palette_name(const trowel_world* world, size_t index) {
    return text_from(world, [&](const Interpreter& interpreter) {
        const std::vector<PieceKind>& palette = interpreter.game().grid.palette;
        return index < palette.size() ? std::optional<std::string_view>(palette[index].name) : std::nullopt;
    });
}

const char* trowel_world_player_name(const trowel_world* world, trowel_player player) {
    return text_from(world, [&](const Interpreter& interpreter) -> std::optional<std::string_view> {
        const auto found = interpreter.world().players().find(PlayerId{player});
        return found != interpreter.world().players().end() ? std::optional<std::string_view>(found->second.name)
                                                            : std::nullopt;
    });
}

const char* trowel_world_line(const trowel_world* world, trowel_status refusal) {
    return text_from(world, [&](const Interpreter& interpreter) {
        const std::optional<Reason> reason = reason_of(refusal);
        return reason ? std::optional(interpreter.game().line_for(*reason)) : std::nullopt;
    });
}

trowel_status trowel_world_explain(const trowel_world* world, trowel_status refusal, const char* detail,
                                   const trowel_explanation** explanation) {
    return lending(world, [&](const World& /*target*/, Loan& loan) {
        const std::optional<Reason> reason = reason_of(refusal);
        require(reason.has_value(), "That status is no refusal");
        const auto [title, advice] = explain_refusal(world->interpreter->game(),
                                                     Refusal(reason.value_or(Reason::invalid), text_or_empty(detail)));
        return give(explanation, loan.keep(trowel_explanation{loan.text(title), loan.text(advice)}));
    });
}
