#include "yard.hpp"

#include <set>

// Random commands, judged by the pipeline and by a model that shares no code with it.
namespace trowel::test {
namespace {

/// A slot by its middle, in half cells, which gives an edge one name without any rule for it.
using Spot = std::array<int, 3>;

struct NaivePiece {
    std::string name;
    Placement placement;
    std::size_t placer;
    std::optional<std::size_t> keeper{};
};

/// Players 0 and 1 own the cells below x = -2 and above x = 2; player 2 is a guest of the first.
class NaiveWorld {
public:
    static constexpr std::size_t player_count = 3;

    std::string_view place(std::size_t player, ObjectId id, const std::string& name, const Placement& placement) {
        const NaivePiece piece{name, placement, player};
        const std::string_view verdict = may(player, piece, true) ? fit(id, piece) : "not-allowed";
        if (verdict != "ok" || timber.at(player) < cost_of(name)) {
            return verdict != "ok" ? verdict : "no-resource";
        }
        timber.at(player) -= cost_of(name);
        pieces.insert({id, piece});
        return "ok";
    }

    std::string_view move(std::size_t player, ObjectId id, const Placement& placement) {
        const NaivePiece before = pieces.at(id);
        const NaivePiece after{before.name, placement, before.placer};
        if (before.keeper.value_or(player) != player) {
            return "not-stored";
        }
        if ((!before.keeper && !may(player, before, false)) || !may(player, after, before.keeper.has_value())) {
            return "not-allowed";
        }
        pieces.at(id) = fit(id, after) == "ok" ? after : before;
        return fit(id, after);
    }

    std::string_view remove(std::size_t player, ObjectId id, bool stores) {
        NaivePiece& piece = pieces.at(id);
        if (piece.keeper || !may(player, piece, false)) {
            return piece.keeper ? "invalid" : "not-allowed";
        }
        if (stores) {
            piece.keeper = player;
        } else {
            timber.at(player) += cost_of(piece.name) / 2;
            pieces.erase(id);
        }
        return "ok";
    }

    static std::set<Spot> spots_of(const NaivePiece& piece) {
        // At rest, from the middle of its cell: the least and the greatest spot.
        static const std::map<std::string, std::pair<Spot, Spot>> extents{
            {"floor", {{0, -1, 0}, {0, -1, 0}}}, {"wall", {{-1, 0, 0}, {-1, 0, 0}}},
            {"chest", {{0, 0, 0}, {0, 0, 0}}},   {"bench", {{-2, 0, 0}, {2, 0, 0}}},
            {"table", {{0, 0, 0}, {2, 0, 2}}},   {"wardrobe", {{0, 0, 0}, {0, 2, 0}}}};
        const auto& [low, high] = extents.at(piece.name);
        const Cell middle = piece.placement.cell * 2 + 1;
        std::set<Spot> spots;
        CellRange{{low[0], low[1], low[2]}, {high[0], high[1], high[2]}}.for_each([&](Cell offset) {
            for (int turn = 0; turn < piece.placement.turns; ++turn) {
                offset = {offset.z, offset.y, -offset.x};
            }
            spots.insert({middle.x + offset.x, middle.y + offset.y, middle.z + offset.z});
        });
        return piece.keeper ? std::set<Spot>() : spots;
    }

    std::map<ObjectId, NaivePiece> pieces;
    std::array<std::int64_t, player_count> timber{100, 100, 100};

private:
    static int cost_of(const std::string& name) {
        return std::map<std::string, int>{{"bench", 5}, {"chest", 1}, {"floor", 2}, {"wall", 2}}[name];
    }

    static bool may(std::size_t player, const NaivePiece& piece, bool is_adding) {
        return std::ranges::all_of(spots_of(piece), [&](const Spot& spot) {
            const bool is_guests_right = player == 2 && (is_adding || piece.placer == player);
            return (spot[0] > -4 || player == 0 || is_guests_right) && (spot[0] < 6 || player == 1);
        });
    }

    [[nodiscard]] std::string_view fit(ObjectId id, const NaivePiece& piece) const {
        const std::set<Spot> wanted = spots_of(piece);
        for (const auto& [other_id, other] : pieces) {
            for (const Spot& spot : spots_of(other)) {
                if (other_id != id && wanted.contains(spot)) {
                    return "occupied";
                }
            }
        }
        return "ok";
    }
};

class RandomCommands : public Yard, public testing::WithParamInterface<int> {
protected:
    RandomCommands() {
        Area west = strip(-20, -3, Access::reserved, players[0].player());
        west.guests = {players[2].player()};
        make(west);
        make(strip(3, 20, Access::reserved, players[1].player()));
    }

    /// A command, and the model's answer to it.
    std::pair<Command, std::string_view> next_command(std::size_t player) {
        const Placement placement{{random.below(11) - 5, random.below(2), random.below(4) - 2}, random.below(4)};
        const int choice = random.below(10);
        if (choice < 4 || model.pieces.empty()) {
            const std::string name =
                std::array{"floor", "wall", "chest", "bench", "table", "wardrobe"}.at(random.index(6));
            return {PlacePieces{name, {placement}}, model.place(player, world.next_id(), name, placement)};
        }
        const ObjectId id = std::next(model.pieces.begin(), random.below(static_cast<int>(model.pieces.size())))->first;
        if (choice < 8) {
            return {MovePiece{id, placement.cell, placement.turns}, model.move(player, id, placement)};
        }
        return {choice == 8 ? Command(StorePieces{{id}}) : Demolish{{id}}, model.remove(player, id, choice == 8)};
    }

    void expect_same_slots() const {
        std::map<Spot, ObjectId> holders;
        for (const auto& [id, piece] : model.pieces) {
            for (const Spot& spot : NaiveWorld::spots_of(piece)) {
                EXPECT_TRUE(holders.emplace(spot, id).second);
            }
        }
        CellRange{{-7, 0, -4}, {7, 3, 4}}.for_each([&](const Cell& cell) {
            const Cell middle = cell * 2 + 1;
            EXPECT_EQ(world.piece_at({cell, Slot::Side::inside}), (holders[{middle.x, middle.y, middle.z}]));
            EXPECT_EQ(world.piece_at({cell, Slot::Side::floor}), (holders[{middle.x, middle.y - 1, middle.z}]));
            EXPECT_EQ(world.piece_at({cell, Slot::Side::low_x}), (holders[{middle.x - 1, middle.y, middle.z}]));
            EXPECT_EQ(world.piece_at({cell, Slot::Side::low_z}), (holders[{middle.x, middle.y, middle.z - 1}]));
        });
    }

    std::array<Actor, NaiveWorld::player_count> players{join("ann"), join("bob"), join("gus")};
    NaiveWorld model;
    Random random{static_cast<std::uint64_t>(GetParam())};
};

}  // namespace

TEST_P(RandomCommands, GetTheAnswersOfANaiveModel) {
    std::set<std::string_view> answers_seen;
    for (int step = 0; step < cases(1500); ++step) {
        const std::size_t player = random.index(NaiveWorld::player_count);
        const auto [command, expected] = next_command(player);
        ASSERT_EQ(ask(command, players.at(player)), expected) << "at step " << step;
        ASSERT_EQ(run(command, players.at(player)), expected) << "at step " << step;
        ASSERT_EQ(timber(players.at(player)), model.timber.at(player));
        answers_seen.insert(expected);
        if (step % 100 == 99) {
            expect_same_slots();
        }
    }
    EXPECT_EQ(world.object_count(), model.pieces.size());
    EXPECT_EQ(answers_seen.size(), 6U);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomCommands, testing::Range(1, 5));

}  // namespace trowel::test
