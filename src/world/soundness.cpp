#include "world/soundness.hpp"

#include "world/internals.hpp"
#include "world/record_descriptions.hpp"
#include "world/slots.hpp"

#include <algorithm>

namespace trowel {
namespace {

/// As many as one command takes.
constexpr std::size_t most_objects_in_blueprint = 100'000;
/// Far above what a world comes to, and far enough below the provisional ids that it can go on.
constexpr ObjectId highest_chosen_id{std::uint64_t{1} << 48U};

Flaw flaw_unless(bool is_sound, std::string_view flaw) {
    return is_sound ? std::nullopt : Flaw(flaw);
}

bool has_repeats(std::vector<PlayerId> players) {
    std::ranges::sort(players);
    return std::ranges::adjacent_find(players) != players.end();
}

Flaw flaw_of_object(const Part& part) {
    if (const Flaw flaw = find_flaw(part)) {
        return flaw;
    }
    return flaw_unless(is_within_limits(part.solid.position) &&
                           (!part.put_at || is_within_limits(part.put_at->position)),
                       "A coordinate must be within 100000 either way");
}

Flaw flaw_of_object(const Piece& piece) {
    return flaw_unless(piece.is_sound(), "A piece's name, form or placement is unsound");
}

Flaw flaw_of_id(ObjectId id) {
    return flaw_unless(id != ObjectId::none, "An id must not be 0");
}

/// Calls `find(id)` on each part, piece and area that is written, until that gives a flaw.
template <class Find>
Flaw first_flaw_of_ids(const Writes& writes, Find find) {
    Flaw flaw;
    const auto search = [&](const auto& list) {
        for (auto write = list.begin(); write != list.end() && !flaw; ++write) {
            flaw = find(write->id);
        }
    };
    search(writes.parts);
    search(writes.pieces);
    search(writes.areas);
    return flaw;
}

bool holds_its_slots(const World& world, ObjectId id) {
    bool holds_all = true;
    if (const std::optional<Piece> piece = world.piece(id); piece && !piece->storage) {
        for_each_slot(piece->form, piece->placement,
                      [&](const Slot& slot) { holds_all = holds_all && world.piece_at(slot) == id; });
    }
    return holds_all;
}

}  // namespace

Flaw find_flaw(PlayerId id, const Player& player) {
    const Flaw flaw = find_out_of_range(player);
    return flaw ? flaw
                : flaw_unless(id != PlayerId::none && !has_repeats(player.trusted),
                              "A player needs an id, and trusts nobody twice");
}

Flaw find_flaw(ObjectId id, const Part& part) {
    const Flaw flaw = flaw_of_id(id);
    return flaw ? flaw : flaw_of_object(part);
}

Flaw find_flaw(ObjectId id, const Piece& piece) {
    const Flaw flaw = flaw_of_id(id);
    return flaw ? flaw : flaw_of_object(piece);
}

Flaw find_flaw(ObjectId id, const Area& area) {
    const Flaw flaw = id == ObjectId::none ? flaw_of_id(id) : find_flaw(area);
    return flaw ? flaw : flaw_unless(!has_repeats(area.guests), "An area names a guest twice");
}

Flaw find_flaw(const TraitKey& key, const Trait& trait) {
    return flaw_unless(key.holder.kind <= Holder::Kind::team && is_trait_name(key.name) && is_sound(trait.value),
                       "A trait's name or value is past its limit");
}

bool is_sound(const CopiedTraits& traits) {
    const auto is_sound_trait = [](const auto& trait) { return is_trait_name(trait.first) && is_sound(trait.second); };
    return std::ranges::all_of(traits,
                               [&](const auto& entry) { return std::ranges::all_of(entry.second, is_sound_trait); });
}

Flaw find_flaw(const std::string& name, const Blueprint& blueprint) {
    Flaw flaw =
        flaw_unless(!name.empty() && blueprint.build.size() <= most_objects_in_blueprint && is_sound(blueprint.traits),
                    "A blueprint needs a name, and 100000 objects at most");
    for (auto object = blueprint.build.begin(); object != blueprint.build.end() && !flaw; ++object) {
        flaw = std::visit([](const auto& either) { return flaw_of_object(either); }, *object);
    }
    return flaw;
}

Flaw find_flaw(const Writes& writes) {
    Flaw flaw;
    const auto search = [&](const auto& list) {
        for (const auto& [id, value] : list) {
            flaw = !flaw && value ? find_flaw(id, *value) : flaw;
        }
    };
    for_each_kind_of_record(search, writes);
    return flaw;
}

Flaw find_unsavable(const World& world, const Writes& writes) {
    const auto is_empty = [](const auto& write) { return write.value && write.value->build.empty(); };
    if (std::ranges::any_of(writes.blueprints, is_empty)) {
        return "A blueprint needs at least one object";
    }
    const std::size_t count = writes.parts.size() + writes.pieces.size() + writes.areas.size();
    const ObjectId highest = std::max(highest_chosen_id, IdRange{world.next_id()}[count]);
    return first_flaw_of_ids(writes,
                             [&](ObjectId id) { return flaw_unless(id <= highest, "An id must be at most 2^48"); });
}

Flaw find_conflict(const World& world, const Writes& writes) {
    const auto holds_slots = [&](const Write<ObjectId, Piece>& write) { return holds_its_slots(world, write.id); };
    if (!std::ranges::all_of(writes.pieces, holds_slots)) {
        return "Two pieces would hold one slot";
    }
    return first_flaw_of_ids(writes, [&](ObjectId id) {
        const std::array holders{WorldInternals::parts(world).row_of(id).has_value(),
                                 WorldInternals::pieces(world).row_of(id).has_value(), world.areas().contains(id)};
        return flaw_unless(std::ranges::count(holders, true) <= 1, "Two records would have one id");
    });
}

}  // namespace trowel
