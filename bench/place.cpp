#include "jolt_world.hpp"
#include "report.hpp"
#include "scenes/scenes.hpp"

#include <trowel/rules/judge.hpp>
#include <trowel/world/transaction.hpp>

#include <algorithm>

// A member builds a million pieces: each command is judged in full, and then written with its hooks.
namespace trowel::bench {
namespace {

constexpr PlayerId mason{1};

std::vector<Command> commands_for(std::span<const Piece> pieces, std::size_t at_a_time) {
    std::vector<Command> commands;
    for (; !pieces.empty(); pieces = pieces.subspan(at_a_time)) {
        PlacePieces command{pieces.front().name, std::vector<Placement>(at_a_time)};
        std::ranges::transform(pieces.first(at_a_time), command.placements.begin(), &Piece::placement);
        commands.emplace_back(std::move(command));
    }
    return commands;
}

World empty_site(const Rules& rules) {
    World world;
    world.set_up(rules.game.setting());
    commit(world, {.players = {{mason, Player{"mason", Role::member}}}});
    return world;
}

/// By the quickest of three whole runs.
template <class Prepare, class Run>
Figure nanoseconds_each(std::size_t count, Prepare prepare, Run run) {
    Samples runs;
    for (int round = 0; round < 3; ++round) {
        prepare();
        runs.time(run);
    }
    return {runs.percentile(0) * 1000 / static_cast<double>(count)};
}

Figure time_jolt_adding(std::span<const Piece> pieces, const Lattice& lattice) {
    std::vector<Solid> solids(pieces.size());
    std::ranges::transform(pieces, solids.begin(), [&](const Piece& piece) {
        return pose_of(piece, lattice).place(space_of(piece.form, lattice));
    });
    return nanoseconds_each(pieces.size(), [] {}, [&] { return std::make_unique<JoltWorld>(solids); });
}

}  // namespace

void measure_placing(Report& report) {
    const Rules rules{scenes::grid_game(), true};
    const std::vector<Piece> pieces = scenes::estate(1'000'000);
    const Figure jolt = time_jolt_adding(pieces, rules.game.grid.lattice);
    for (const std::size_t at_a_time : {100U, 1U}) {
        const std::vector<Command> commands = commands_for(pieces, at_a_time);
        World world;
        const auto clear = [&] { world = empty_site(rules); };
        const auto place = [&](std::size_t index) { return execute(rules, world, Actor::as(mason), commands[index]); };
        Figure ours = nanoseconds_each(pieces.size(), clear, [&] {
            for (std::size_t index = 0; index < commands.size(); ++index) {
                static_cast<void>(place(index));
            }
            return true;
        });
        for (const Piece& piece : pieces) {
            const Slot slot = Slot::at(piece.placement.cell, piece.form.slot, piece.placement.turns);
            ours.wrong += world.piece_at(slot) == static_cast<ObjectId>(++ours.checked) ? 0 : 1;
        }
        report.add({"Place a piece, a million at " + std::to_string(at_a_time) + " a command", "ns", ours,
                    "Jolt, adding all at once", jolt, 1 / 1.5});
        if (at_a_time == 1) {
            const Samples times = steadiest_times(commands.size(), clear, place);
            report.add(
                {.what = "The longest of those commands", .unit = "µs", .ours = {times.percentile(1)}, .most = 2000});
        }
    }
}

}  // namespace trowel::bench
