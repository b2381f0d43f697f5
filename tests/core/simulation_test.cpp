#include "net/protocol/messages.hpp"
#include "simulation.hpp"

// What must hold in a simulation, whatever goes wrong in it.
namespace trowel::test {
namespace {

std::vector<ObjectId> all_ids(const World& world) {
    std::vector<ObjectId> ids = world.part_ids();
    std::ranges::copy(world.piece_ids(), std::back_inserter(ids));
    return ids;
}

bool is_in_anothers_storage(const World& world, ObjectId id, PlayerId viewer) {
    const Piece piece = world.piece(id).value_or(Piece());
    return piece.storage_team != TeamId::none ? piece.storage_team != world.players().at(viewer).team
                                              : piece.storage.value_or(viewer) != viewer;
}

/// The access table for a chest, written out again. Everybody here is at least a member.
bool may_place_chest(const World& world, const Cell& cell, PlayerId player) {
    const TeamId team = world.players().at(player).team;
    return std::ranges::all_of(world.areas(), [&](const auto& entry) {
        const Area& area = entry.second;
        const bool is_teams =
            team != TeamId::none &&
            (area.team == team || (area.owner != PlayerId::none && world.players().at(area.owner).team == team));
        return !area.holds(cell, world.lattice()) || area.owner == player || area.has_guest(player) || is_teams;
    });
}

std::uint64_t trace_of(int seed, ClientStats& stats) {
    SCOPED_TRACE("TROWEL_SEED=" + std::to_string(seed) + " replays this alone");
    Simulation simulation(static_cast<std::uint64_t>(seed));
    for (int step = 0; step < 1200 && !testing::Test::HasFailure(); ++step) {
        simulation.step();
    }
    simulation.finish();
    for (const auto& [what, count] : simulation.stats) {
        stats[what] += count;
    }
    return simulation.trace;
}

}  // namespace

void Simulation::Line::send(ByteView message) {
    simulation.check_message(player, message);
    to_page.emplace_back(message.begin(), message.end());
}

void Simulation::Tab::on_answer(Sequence sequence, const Answer& answer) {
    EXPECT_EQ(sequence, ++last_answered);
    ++simulation.stats[std::string(answer.refusal ? name_of(answer.refusal->reason) : "ok")];
    for (const ObjectId id : answer.created.ids()) {
        EXPECT_TRUE(simulation.ever_saved_.contains(id));
    }
    if (markers.contains(sequence)) {
        simulation.markers_.at(markers[sequence]).was_accepted = !answer.refusal;
    }
}

void Simulation::note_written(const Changes& changes) {
    for (const ObjectId id : changes.object_ids()) {
        ever_saved_.insert(id);
    }
    for (const auto& change : changes.areas) {
        ever_saved_.insert(change.id);
    }
    for (const auto& [id, before, after] : changes.parts) {
        if (after && is_marker(*after)) {
            markers_.at(after->name).saved_as.insert(id);
        }
    }
    for (const auto& change : changes.pieces) {
        stats["consequences"] += !change.before && change.after.value().name == "rubble" ? 1 : 0;
    }
    check_balances();
}

/// As it leaves the room, every object in it is on the disk just so, and nothing in it is another's secret.
void Simulation::check_message(PlayerId viewer, ByteView message) {
    for (const std::uint8_t byte : message) {
        trace = trace * 1'000'003 + byte;
    }
    const wire::ToPage decoded = wire::decode_to_page(message).value();
    if (const auto* bundle = std::get_if<wire::Bundle>(&decoded)) {
        std::ranges::for_each(bundle->messages, [&](ByteView each) { check_message(viewer, each); });
    }
    const auto* update = std::get_if<wire::Update>(&decoded);
    const auto* welcome = std::get_if<wire::Welcome>(&decoded);
    if (update == nullptr && welcome == nullptr) {
        return;
    }
    const Writes& writes = update != nullptr ? update->writes : welcome->world;
    for (const auto& [id, blueprint] : writes.blueprints) {
        EXPECT_TRUE(!blueprint ||
                    (blueprint->build == store_.disk.blueprints().at(id).build && blueprint->traits.empty()));
    }
    for (const auto& [id, area] : writes.areas) {
        EXPECT_TRUE(!area || ever_saved_.contains(id));
    }
    std::optional<Trait> balance;
    for (const auto& [key, trait] : writes.traits) {
        balance = key == timber_of(viewer) ? trait : balance;
    }
    EXPECT_TRUE(!balance || balance->value == TraitValue(store_.disk.number(timber_of(viewer))));
    for (const auto& [id, part] : writes.parts) {
        EXPECT_TRUE(!part || part == store_.disk.part(id));
    }
    for (const auto& [id, piece] : writes.pieces) {
        EXPECT_TRUE(!piece || (piece == store_.disk.piece(id) && !is_in_anothers_storage(store_.disk, id, viewer)));
        stats["stored pieces sent"] += piece && piece->storage ? 1 : 0;
    }
    for (const auto& [key, trait] : writes.traits) {
        // A page that may no longer see a hoard, or its old team's timber, is told to drop it.
        const bool may_be_withdrawn = !trait && (key.name == "hoard" || key.holder.kind == Holder::Kind::team);
        EXPECT_TRUE(may_be_withdrawn || !is_secret_from(viewer, key)) << key.name;
        stats["hoards sent"] += trait && key.name == "hoard" ? 1 : 0;
        EXPECT_TRUE(!trait || trait->audience == viewer || trait->audience == PlayerId::none);
    }
}

bool Simulation::is_secret_from(PlayerId viewer, const TraitKey& key) const {
    const World& disk = store_.disk;
    if (key.holder.kind != Holder::Kind::object) {
        return key.holder != Holder::of(viewer) && key.holder != Holder::of(disk.players().at(viewer).team);
    }
    const std::optional<Piece> piece = disk.piece(ObjectId{key.holder.id});
    const bool is_out_of_reach =
        key.name == "hoard" && piece && !piece->storage && !may_place_chest(disk, piece->placement.cell, viewer);
    return key.name == "knocks" || is_out_of_reach || is_in_anothers_storage(disk, ObjectId{key.holder.id}, viewer);
}

void Simulation::check_balances() const {
    for (const auto& [key, trait] : store_.disk.contents().traits) {
        EXPECT_GE(store_.disk.number(key), 0) << key.name;
    }
    EXPECT_EQ(timber_made(store_.disk, game_), 0);
}

/// One whose tab was closed first has no answer, and may have gone either way.
void Simulation::check_markers() {
    for (const auto& [name, marker] : markers_) {
        SCOPED_TRACE(name);
        EXPECT_EQ(marker.saved_as.size(), marker.was_accepted.value_or(!marker.saved_as.empty()) ? 1U : 0U);
        if (marker.builder == never_undoes && !marker.saved_as.empty()) {
            EXPECT_TRUE(store_.disk.contains(*marker.saved_as.begin()));
        }
    }
}

void Simulation::check_converged(const Tab& tab) {
    const World& held = tab.replica.world();
    const World& disk = store_.disk;
    EXPECT_TRUE(tab.replica.is_live() && tab.replica.unanswered() == 0);
    EXPECT_EQ(tab.replica.object_counts(), (ObjectCounts{static_cast<std::uint32_t>(disk.part_count()),
                                                         static_cast<std::uint32_t>(disk.piece_count())}));
    for (const ObjectId id : all_ids(disk)) {
        const Bounds bounds = disk.bounds(id);
        const Vec3& focus = tab.attention.focus;
        const bool is_near = disk.stands(id) && glm::length((glm::clamp(focus, bounds.low, bounds.high) - focus) *
                                                            Vec3{1, 0, 1}) <= simulated_radius;
        const auto is_held_and_standing = [&](ObjectId member) { return held.stands(member); };
        const bool is_due =
            is_near || !disk.stands(id) || std::ranges::count(tab.attention.kept, id) > 0 ||
            std::ranges::any_of(disk.members_of(group_of(disk.object(id).value())), is_held_and_standing);
        EXPECT_TRUE(held.contains(id) || !is_due || is_in_anothers_storage(disk, id, tab.player));
        stats["objects out of range"] += held.contains(id) ? 0 : 1;
    }
    for (const ObjectId id : held.piece_ids()) {
        const Piece piece = held.piece(id).value();
        EXPECT_TRUE(piece.storage || held.piece_at(slots_of(piece.form, piece.placement).at(0)) == id);
    }
    Writes expected = disk.contents();
    const auto is_not_held = [&](const auto& write) { return !held.contains(write.id); };
    std::erase_if(expected.parts, is_not_held);
    std::erase_if(expected.pieces, is_not_held);
    for (auto& write : expected.blueprints) {
        write.value.value().traits.clear();
    }
    std::erase_if(expected.traits, [&](const auto& write) {
        const Holder& holder = write.id.holder;
        const bool is_held = holder.kind != Holder::Kind::object || held.contains(ObjectId{holder.id});
        stats["hoards hidden"] += is_held && write.id.name == "hoard" && is_secret_from(tab.player, write.id) ? 1 : 0;
        return !is_held || is_secret_from(tab.player, write.id);
    });
    EXPECT_TRUE(held.contents() == expected);
    EXPECT_TRUE(tab.shadow.contents() == expected);
}

TEST(Simulation, ReplicasConvergeAndNothingIsLostRepeatedOrLeaked) {
    ClientStats stats;
    if (const char* seed = std::getenv("TROWEL_SEED")) {
        trace_of(std::stoi(seed), stats);
        return;
    }
    for (int seed = 0; seed < cases(400) && !HasFailure(); ++seed) {
        trace_of(seed, stats);
    }
    for (const char* what :
         {"ok", "not-saved", "too-fast", "occupied", "invalid", "failed saves", "repeats", "restarts during a save",
          "edits out when the connection went", "stored pieces sent", "objects out of range", "large edits", "verbs",
          "batches", "changes of team", "changes of game", "hoards sent", "hoards hidden", "consequences"}) {
        EXPECT_GT(stats[what], 50) << what;
    }
}

TEST(Simulation, ASeedReplaysByteForByte) {
    ClientStats stats;
    const std::uint64_t first = trace_of(7, stats);
    EXPECT_NE(trace_of(8, stats), first);
    EXPECT_EQ(trace_of(7, stats), first);
}

}  // namespace trowel::test
