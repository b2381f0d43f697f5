#include "report.hpp"
#include "scenes/scenes.hpp"

#include <trowel/lua/lua_hooks.hpp>
#include <trowel/net/room.hpp>
#include <trowel/tools/slot_aim.hpp>
#include <trowel/world/surroundings.hpp>

// What a game's Lua script adds to a ghost and to a large paste. The peer is the same game with no script.
namespace trowel::bench {
namespace {

constexpr PlayerId quarrier{1};
constexpr int pasted_pieces = 10'000;

/// A room in which the builder is on the red team, which may build only in the west.
class Quarry {
public:
    Quarry(const Game& game, std::shared_ptr<const Hooks> hooks)
        : room_(World(), {.game = game, .hooks = std::move(hooks)}) {
        for (const Command& command : {Command(Join{"builder"}), Command(SetTeam{quarrier, team_id("red")}),
                                       Command(SetTrait{{Holder::of(quarrier), "stone"}, 1'000'000})}) {
            room_.submit(Actor::game(), command, {});
        }
    }

    [[nodiscard]] std::optional<Refusal> judge_ghost(const Ray& ray) const {
        const World& world = room_.world();
        const Hit hit = Surroundings(world).cast_ray(ray, unlimited).value_or(Hit());
        const Placement placement = aim_piece(room_.rules().game, world, *world.grid().kind_named("wall"), hit, 0);
        return find_refusal(room_.rules(), world, Actor::as(quarrier), PlacePieces{"wall", {placement}});
    }

    [[nodiscard]] bool carries_out(const Command& command) {
        bool is_done = false;
        room_.submit(Actor::as(quarrier), command, [&](const Answer& answer) { is_done = !answer.refusal; });
        return is_done;
    }

private:
    Room room_;
};

Command paste_in_the_west() {
    Build walls;
    for (int index = 0; index < pasted_pieces; ++index) {
        walls.emplace_back(
            Piece{.name = "wall", .form = {SlotKind::wall}, .placement = {{-2 - index % 100, 0, index / 100}}});
    }
    return PlaceBuild{walls};
}

/// Every other ray is in the east, where only the script refuses.
Figure time_ghosts(const Quarry& quarry, bool has_script) {
    constexpr int rays = 20'000;
    Samples samples;
    Figure figure{.checked = rays};
    for (int index = 0; index < rays; ++index) {
        const bool is_east = index % 2 == 1;
        const Ray ray{{(is_east ? 1 : -1) * (9 + index % 97), 9, -9 - index % 89}, {0, -1, 0}};
        const bool is_refused = samples.time([&] { return quarry.judge_ghost(ray); }).has_value();
        figure.wrong += is_refused != (is_east && has_script) ? 1 : 0;
    }
    figure.value = samples.median();
    return figure;
}

}  // namespace

void measure_lua(Report& report) {
    const std::filesystem::path folder = scenes::shared_folder() / "games/quarry";
    if (!std::filesystem::exists(folder)) {
        Report::skip("The quarry's script", "set TROWEL_SHARED to the folder that has games/quarry");
        return;
    }
    const auto text_of = [&](const char* name) {
        const auto bytes = scenes::read_bytes(folder / name);
        return std::string(bytes.begin(), bytes.end());
    };
    Game scripted = read_game_file(text_of("game.toml")).game;
    scripted.script.source = std::make_shared<const std::string>(text_of("rules.lua"));
    Game plain = scripted;
    plain.script = {};

    constexpr int paste_rounds = 15;
    const Command paste = paste_in_the_west();
    std::array<Samples, 2> times;
    std::array<Figure, 2> pastes;
    for (int round = 0; round < paste_rounds; ++round) {
        std::array quarries{Quarry(scripted, make_lua_hooks()), Quarry(plain, nullptr)};
        for (std::size_t side = 0; side < 2; ++side) {
            const bool is_done = times.at(side).time([&] { return quarries.at(side).carries_out(paste); });
            pastes.at(side) = {times.at(side).median() / 1000, pastes.at(side).wrong + (is_done ? 0 : 1), paste_rounds};
        }
    }
    report.add({"Aim and judge a ghost with the quarry's script, median", "µs",
                time_ghosts(Quarry(scripted, make_lua_hooks()), true), "no script",
                time_ghosts(Quarry(plain, nullptr), false), 0, 25});
    report.add({"Paste 10000 pieces with the quarry's script, median", "ms", pastes[0], "no script", pastes[1], 0.2});
}

}  // namespace trowel::bench
