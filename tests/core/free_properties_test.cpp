#include "cottage.hpp"

#include <trowel/geometry/contact.hpp>
#include <trowel/rules/builds.hpp>

// What must hold of free pieces after any edits, checked by brute force and with none of the rules' own searches.
namespace trowel::test {
namespace {

class FreeProperties : public Cottage {
protected:
    FreeProperties() { rules.game.economy = {}; }

    void start_again() {
        world = World();
        set_up();
        histories.clear();
        join("ann");
        join("bo");
    }

    [[nodiscard]] std::vector<ObjectId> standing() const { return world.objects_near({Vec3{-1000}, Vec3{1000}}); }

    [[nodiscard]] Ray any_ray(Random& random) const {
        const std::vector<ObjectId> ids = standing();
        const Vec3 target = ids.empty() || random.chance(0.25)
                                ? random.vector(-5, 5) * Vec3{1, 0, 1}
                                : world.bounds(ids[random.index(ids.size())]).center() + random.vector(-0.4, 0.4);
        Vec3 from = target + random.direction() * 6.0;
        from.y = std::abs(from.y) + 0.1;
        return ray_toward(from, target);
    }

    [[nodiscard]] Placement any_placement(const std::string& name, Random& random) const {
        const auto spot = query::aim_free_piece(rules.game, world, any_ray(random), name, {random.below(24)});
        return {.spot = spot ? *spot : std::nullopt};
    }

    [[nodiscard]] Command any_free_edit(Random& random) const {
        constexpr std::array names{"desk",     "desk",  "candle", "torch",  "torch", "lamp", "square",
                                   "triangle", "fence", "gate",   "barrel", "crate", "crate"};
        const std::string name = names.at(random.index(names.size()));
        const std::vector<ObjectId> all = standing();
        if (all.size() < 4 || random.chance(0.45)) {
            return PlacePieces{name, {any_placement(name, random)}};
        }
        const std::vector ids{all[random.index(all.size())], all[random.index(all.size())]};
        const std::vector<ObjectId> pieces = world.piece_ids();
        const ObjectId any_piece = pieces.empty() ? ids[0] : pieces[random.index(pieces.size())];
        const Spot spot = any_placement(world.piece(any_piece).value_or(Piece()).name, random).spot.value_or(Spot());
        const Cell cell = random.vector(-3, 3) * Vec3{1, 0.4, 1};
        const Vec3 shift = Vec3(cell.x, 0, cell.z) * 2.0;
        const std::vector<Command> edits{
            piece("floor", glm::abs(cell)),
            piece("wall", {cell.x, 0, cell.z}, random.below(4)),
            PlaceParts{{{.solid = block(shift + up, random.vector(1, 3))}}},
            MovePiece{.id = any_piece, .position = spot.position, .rotation = spot.rotation},
            MovePiece{any_piece, {cell.x, 0, cell.z}, random.below(4)},
            Translate{ids, shift},
            Translate{{ids[0]}, random.vector(-1, 1) * Vec3{1, 0, 1}},
            Turn{{ids[0]}, up, random.between(-180, 180), world.bounds(ids[0]).center()},
            Turn{{ids[0]}, east, 90, world.bounds(ids[0]).center()},
            Mirror{ids, {2 * random.below(2), 0}},
            Resize{{ids[0]}, random.direction(), random.between(-0.5, 0.5)},
            PlaceBuild{*moved(*copy_of(world, ids), {.offset = shift}, world.lattice())},
            Group{ids},
            StorePieces{{ids[0]}},
            Demolish{{ids[0]}},
            CommandBatch{{Translate{{ids[0]}, shift}, Demolish{{ids[1]}}}},
        };
        return edits[random.index(edits.size())];
    }

    /// Whether moving one of them by the allowance, in any of many directions, parts them.
    [[nodiscard]] static bool are_within(double allowance, const Solid& first, const Solid& second) {
        Random random(1);
        bool are_apart = !overlaps(first, second);
        for (int tries = 0; tries < 20'000 && !are_apart && allowance > 0; ++tries) {
            are_apart = !overlaps(moved(first, random.direction() * (1.05 * allowance)), second);
        }
        return are_apart;
    }

    void expect_kept_apart(ObjectId id, const Piece& piece, ObjectId other_id) const {
        const std::optional<Piece> other = world.piece(other_id);
        if (!other || id == other_id) {
            return;
        }
        const double allowance =
            std::max(world.grid().kind_named(piece.name)->overlap, world.grid().kind_named(other->name)->overlap);
        for (const Solid& solid : world.solids_of(piece)) {
            for (const Solid& other_solid : world.solids_of(*other)) {
                ASSERT_TRUE(are_within(allowance, solid, other_solid)) << piece.name << " is in " << other->name;
            }
        }
    }

    /// Whether it would overlap the ground or another object if it were pressed a little toward its face.
    [[nodiscard]] bool rests(ObjectId id, Piece piece) const {
        piece.swing = 0;
        const RestFace face = world.grid().kind_named(piece.name)->rests_on.front();
        const Vec3 level = face == RestFace::floor ? -up : up;
        const Vec3 toward = face == RestFace::wall ? -spot_of(id).rotation.matrix()[2] : level;
        return Surroundings(world, {id}).sweep(Cluster(world.solids_of(piece)), Vec3{0}, toward, 0.002).has_value();
    }

    void expect_sound() const {
        const std::vector<ObjectId> ids = standing();
        for (const ObjectId id : ids) {
            if (const std::optional<Piece> piece = world.piece(id); piece && piece->is_free()) {
                for (const ObjectId other : ids) {
                    expect_kept_apart(id, *piece, other);
                }
                ASSERT_TRUE(!world.grid().kind_named(piece->name)->sockets.empty() || rests(id, *piece)) << piece->name;
            }
        }
    }
};

TEST_F(FreeProperties, NoTwoOverlapAndAllThatIsCarriedRests) {
    std::size_t most_stored = 0;
    for (int seed = 0; seed < cases(12) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(static_cast<std::uint64_t>(seed));
        start_again();
        for (int step = 0; step < 300 && !HasFailure(); ++step) {
            const std::vector<ObjectId> ids = standing();
            const std::vector<Command> others{Undo(), Undo(), Redo(),
                                              Use{ids.empty() ? ObjectId::none : ids[random.index(ids.size())]}};
            const Command command = random.chance(0.25) ? others[random.index(others.size())] : any_free_edit(random);
            if (play(random.chance(0.5) ? ann : bo, command) == "ok") {
                SCOPED_TRACE(testing::Message() << "step " << step << ", command " << command.index());
                expect_sound();
            }
        }
        most_stored = std::max(most_stored, world.stored_count());
    }
    EXPECT_GT(most_stored, 2U);
}

TEST_F(FreeProperties, AnySequenceUndoesToItsStartAndRedoesToItsEnd) {
    for (int seed = 0; seed < cases(12) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(static_cast<std::uint64_t>(seed) + 1000);
        start_again();
        std::vector<Writes> states{world.contents()};
        for (int step = 0; step < 300; ++step) {
            if (play(ann, any_free_edit(random)) == "ok" && world.contents() != states.back()) {
                states.push_back(world.contents());
            }
        }
        ASSERT_GT(states.size(), 60U);
        for (std::size_t index = states.size() - 1; index-- > 0;) {
            ASSERT_EQ(play(ann, Undo()), "ok") << detail;
            ASSERT_TRUE(world.contents() == states[index]) << index;
        }
        for (std::size_t index = 1; index < states.size(); ++index) {
            ASSERT_EQ(play(ann, Redo()), "ok") << detail;
            ASSERT_TRUE(world.contents() == states[index]) << index;
        }
    }
}

}  // namespace
}  // namespace trowel::test
