#pragma once

#include "yard.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/rules/groups.hpp>

namespace trowel::test {

inline std::vector<ObjectId> some_objects(const World& world, Random& random) {
    std::vector<ObjectId> all = world.part_ids();
    if (all.empty() || random.chance(0.4)) {
        std::ranges::copy(world.piece_ids(), std::back_inserter(all));
    }
    std::vector<ObjectId> ids;
    for (int count = 1 + random.below(3); count > 0 && !all.empty(); --count) {
        ids.push_back(all[random.index(all.size())]);
    }
    return ids;
}

/// Of every kind that a player may ask for. Many are refused.
inline Command any_single_edit(const World& world, Random& random) {
    const std::vector<ObjectId> ids = some_objects(world, random);
    const Cell cell = random.vector(-9, 9) * Vec3{1, 0, 1};
    const Build build = copy_of(world, ids) ? *copy_of(world, ids) : Build{Part()};
    const Result<Build> copies = repeated(build, {.offset = Vec3(cell) * 2.0}, 2, world.lattice());
    std::vector<ObjectId> stored = world.piece_ids();
    std::erase_if(stored, [&](ObjectId id) { return world.stands(id); });
    const ObjectId area = world.areas().empty() ? ObjectId::none : world.areas().begin()->first;
    const std::vector<GroupId> groups = world.group_ids();
    const GroupReference any_group =
        groups.empty() ? GroupReference() : reference_to(world, groups[random.index(groups.size())]);
    const std::vector<Command> edits{
        PlaceParts{{Part{.solid = random.solid(20)}}},
        piece(world.grid().palette[random.index(10)].name, cell, random.below(4)),
        piece("wall", cell, random.below(4)),
        PlaceBuild{copies ? *copies : build},
        MovePiece{ids.empty() ? ObjectId::none : ids[0], cell, random.below(4)},
        MovePiece{stored.empty() ? ObjectId::none : stored[0], cell},
        Translate{ids, Vec3(cell) * 2.0},
        Turn{ids, random.direction(), random.between(-180, 180), random.vector(-5, 5)},
        Reposition{ids, {Rotation::about(up, 90), pivot_of(build, world.lattice()), {2, 0, 0}}},
        Mirror{ids, middle_plane(build, random.below(3), world.lattice())},
        Resize{ids, random.direction(), random.between(-1, 2)},
        Scale{ids, random.between(0.5, 2), random.vector(-5, 5)},
        SetProperties{ids, {{"transparency", random.between(0, 1)}, {"material", "brick"}, {"variant", "red"}}},
        SetProperties{ids, {{"orientation", Triple{random.between(-90, 90)}}, {"protected", false}}},
        SetAttachment{ids, "sign",
                      random.chance(0.7) ? std::optional(Attachment{{"size", random.between(0, 9)}}) : std::nullopt},
        Group{ids},
        Group{world.with_groups(ids), std::to_string(random.below(3)), true},
        Ungroup{ids},
        Ungroup{world.with_groups(ids)},
        RenameGroup{any_group, std::to_string(random.below(9))},
        Regroup{ids, random.chance(0.8) ? any_group : GroupReference()},
        SetProperties{ids, {{"light", random.chance(0.7)}, {"light.range", random.between(0, 30)}}},
        SetProperties{ids, {{"sign", true}, {"sign.text", std::to_string(random.below(9))}}},
        Align{ids, random.direction(), static_cast<AlignSide>(random.below(3))},
        Distribute{ids, {1, 0, 0}},
        Extend{ids.empty() ? ObjectId::none : ids[0], random.direction(), random.vector(-9, 9), random.direction()},
        StorePieces{ids},
        Demolish{ids},
        SaveBlueprint{std::to_string(random.below(3)), ids},
        RemoveBlueprint{std::to_string(random.below(3))},
        // Beyond any part's reach, since an owner may demolish on private land but not put their own object back.
        SetArea{.area = {.position = {4000 + cell.x, 0, 0}, .radius = 3}},
        SetGuest{area, world.player_named("bo"), random.chance(0.5)},
        RemoveArea{area},
    };
    return edits[random.index(edits.size())];
}

inline Command any_edit(const World& world, Random& random) {
    if (!random.chance(0.1)) {
        return any_single_edit(world, random);
    }
    return CommandBatch{{any_single_edit(world, random), any_single_edit(world, random)}};
}

/// The yard, with a history for each player.
}  // namespace trowel::test
