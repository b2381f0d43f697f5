#pragma once

#include "geometry/distance.hpp"
#include "keep_game.hpp"
#include "scenes/random.hpp"

#include <trowel/geometry/contact.hpp>
#include <trowel/net/room.hpp>
#include <trowel/rules/structure.hpp>
#include <trowel/world/transaction.hpp>

// Seeded play, checked at every step against a solver that knows only the rules as the manual gives them. It needs no
// test framework, so that it also runs in WebAssembly.
namespace trowel::test {

/// For a world on flat ground at height 0.
class NaiveSupport {
public:
    explicit NaiveSupport(const World& world) : gap_(world.grid().support_gap) {
        for (const ObjectId id : world.piece_ids()) {
            Piece piece = world.piece(id).value();
            piece.swing = 0;
            if (const auto& support = world.grid().kind_named(piece.name)->support; support && !piece.storage) {
                add(id, *support, world.solids_of(piece));
            }
        }
        while (raise_any()) {
        }
    }

    std::map<ObjectId, int> values;

private:
    struct Body {
        ObjectId id;
        SupportMaterial support;
        std::vector<Solid> solids;
        Bounds bounds{};
    };

    void add(ObjectId id, const SupportMaterial& support, std::vector<Solid> solids) {
        Body& body = bodies_.emplace_back(Body{id, support, std::move(solids)});
        for (const Solid& solid : body.solids) {
            body.bounds.include(bounds_of(solid));
        }
        values[id] = body.bounds.low.y <= gap_ ? support.strength : 0;
    }

    [[nodiscard]] int offer(const Body& giver, const Body& receiver) const {
        bool touches = false;
        bool rests = false;
        for (const Solid& own : receiver.solids) {
            for (const Solid& other : giver.solids) {
                touches = touches || come_within(own, other, gap_ + 1e-6);
                rests = rests || overlaps(moved(own, -up * gap_), other);
            }
        }
        rests = rests && giver.bounds.high.y <= receiver.bounds.center().y + 1e-6;
        const auto& [strength, loss_up, loss_across] = receiver.support;
        return touches ? std::min(values.at(giver.id) - (rests ? loss_up : loss_across), strength) : 0;
    }

    bool raise_any() {
        bool has_raised = false;
        for (const Body& receiver : bodies_) {
            for (const Body& giver : bodies_) {
                if (giver.bounds.grown(1).meets(receiver.bounds) && offer(giver, receiver) > values.at(receiver.id)) {
                    values[receiver.id] = offer(giver, receiver);
                    has_raised = true;
                }
            }
        }
        return has_raised;
    }

    double gap_;
    std::vector<Body> bodies_;
};

class SupportSession {
public:
    struct Tally {
        int wrong = 0;  ///< Values that differ from the naive solver's, pieces left with none, and wrong previews.
        int collapsed = 0;
        int refused = 0;  ///< As unsupported.
        std::uint64_t hash = 0;
    };

    explicit SupportSession(std::uint64_t seed) : random_(seed) {
        game_.economy.costs.clear();
        reopen();
        for (const char* name : {"ann", "bo"}) {
            room_->submit(Actor::game(), Join{{name, Role::owner}}, {});
        }
    }

    Tally run(int steps) {
        for (int step = 0; step < steps; ++step) {
            play();
            if (random_.chance(0.02)) {
                reopen();
            }
            for (const auto& [id, value] : NaiveSupport(room_->world()).values) {
                tally_.wrong += room_->world().support_of(id) != value || value == 0 ? 1 : 0;
                tally_.hash = tally_.hash * 1'000'003 + static_cast<std::uint64_t>(value);
            }
        }
        return tally_;
    }

private:
    struct FlakyStore final : Store {
        void save(const Commit& saved, Done done) override {
            for (const Changes& changes : fails ? std::vector<Changes>() : saved.changes) {
                commit(disk, changes.forward());
            }
            done(std::exchange(fails, false) ? std::optional<std::string>("disk full") : std::nullopt);
        }

        [[nodiscard]] Receipts receipts() const override { return {}; }

        World disk;
        bool fails = false;
    };

    void reopen() {
        WorldLoader loader;
        const Writes contents = store_.disk.contents();
        for_each_kind_of_record(
            [&](const auto& writes) {
                for (const auto& [id, value] : writes) {
                    loader.add(id, value.value());
                }
            },
            contents);
        room_ = std::make_unique<Room>(std::move(loader).finish(store_.disk.next_id()),
                                       RoomOptions{.game = game_, .store = &store_});
    }

    void play() {
        const Command command = next_command();
        const bool is_games = std::holds_alternative<Damage>(command);
        const Actor actor =
            is_games ? Actor::game() : Actor::as(room_->world().player_named(random_.chance(0.7) ? "ann" : "bo"));
        const std::vector<ObjectId> foreseen =
            preview_support(room_->rules(), room_->world(), actor, command).collapsing;
        store_.fails = random_.chance(0.05);
        room_->submit(actor, command, [&](const Answer& answer) {
            tally_.collapsed += static_cast<int>(answer.collapsed.size());
            tally_.refused += answer.refusal && answer.refusal->reason == Reason::unsupported ? 1 : 0;
            // What a collapse sends to storage may have held up more.
            tally_.wrong += answer.refusal || std::ranges::includes(answer.collapsed, foreseen) ? 0 : 1;
        });
    }

    Command next_command() {
        const std::vector<ObjectId> ids = room_->world().piece_ids();
        const ObjectId id = ids.empty() ? ObjectId::none : ids[random_.index(ids.size())];
        const Vec3 step = Vec3{Cell{random_.below(3) - 1, random_.below(3) - 1, random_.below(3) - 1}} * 2.0;
        switch (random_.below(24)) {
        case 0:
        case 1:
            return Demolish{{id}};
        case 2:
            return StorePieces{{id}};
        case 3:
            return Translate{{id, ids.empty() ? id : ids[random_.index(ids.size())]}, step};
        case 4:
        case 5:
            return Undo();
        case 6:
            return Redo();
        case 7:
            return Damage{.amount = 60, .position = random_.vector(0, 8) * Vec3{1, 0.1, 1}, .radius = 1};
        case 8:
            return Upgrade{id, random_.chance(0.5) ? "stone" : "block"};
        case 9:
            return Use{id};
        case 10:
            return CommandBatch{{Demolish{{id}}, placing_near(id, Vec3{0})}};
        default:
            return placing_near(id, step);
        }
    }

    /// Mostly high up, so that much hangs on little.
    Command placing_near(ObjectId id, const Vec3& step) {
        const World& world = room_->world();
        const Bounds near = world.stands(id) ? world.bounds(id) : Bounds{Vec3{4, 0, 4}, Vec3{4, 0, 4}};
        const PieceKind& kind = game_.grid.palette[random_.index(9)];
        if (kind.form.slot == SlotKind::free) {
            const Vec3 top{near.center().x + random_.vector(-1, 1).x, near.high.y, near.center().z};
            return PlacePieces{kind.name, {{.spot = trowel::Spot{top, Rotation::about(up, 15.0 * random_.below(24))}}}};
        }
        Cell cell = world.lattice().cell_at(near.center() + step);
        cell.y = world.stands(id) ? std::max(cell.y, random_.chance(0.1) ? 0 : 1) : 0;
        return PlacePieces{kind.name, {{cell, random_.below(4)}}};
    }

    scenes::Random random_;
    Game game_ = keep();
    FlakyStore store_;
    std::unique_ptr<Room> room_;
    Tally tally_;
};

}  // namespace trowel::test
