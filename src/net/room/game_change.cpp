#include "net/room/game_change.hpp"

#include <bit>

namespace trowel {
namespace {

/// FNV-1a, a number at a time.
class NumberHash {
public:
    void add(double number) {
        // A hole may be any NaN, and adding zero turns -0 into 0.
        const std::uint64_t bits = std::isnan(number) ? 1 : std::bit_cast<std::uint64_t>(number + 0.0);
        for (unsigned shift = 0; shift < 64; shift += 8) {
            hash_ = (hash_ ^ static_cast<std::uint8_t>(bits >> shift)) * 16'777'619U;
        }
    }

    [[nodiscard]] std::uint32_t value() const { return hash_; }

private:
    std::uint32_t hash_ = 2'166'136'261U;
};

std::uint32_t hash_of(const GroundRules& ground) {
    NumberHash hash;
    if (ground.heights) {
        hash.add(ground.heights->spacing);
        hash.add(static_cast<double>(ground.heights->columns));
        std::ranges::for_each(ground.heights->values, [&](double height) { hash.add(height); });
    } else {
        hash.add(ground.height);
    }
    return hash.value();
}

bool has_same_grid(const GameRecord& first, const GameRecord& second) {
    return first.grid_spacing == second.grid_spacing && first.grid_origin == second.grid_origin;
}

std::string decimal(double number) {
    std::string text = std::to_string(number);
    text.erase(text.find_last_not_of('0') + 1);
    return text.substr(0, text.find_last_of("0123456789") + 1);
}

std::string describe_grid(const GameRecord& record) {
    const Vec3& origin = record.grid_origin;
    return "cell_size " + decimal(record.grid_spacing.x) + ", level_height " + decimal(record.grid_spacing.y) +
           ", origin [" + decimal(origin.x) + ", " + decimal(origin.y) + ", " + decimal(origin.z) + "]";
}

}  // namespace

GameRecord record_of(const Game& game) {
    return {game.name, game.grid.lattice.spacing(), game.grid.lattice.origin, hash_of(game.ground)};
}

std::vector<std::string> describe_changes(const GameRecord& saved, const GameRecord& present) {
    std::vector<std::string> lines;
    if (saved.name != present.name) {
        lines.push_back("this world was last played in the game \"" + saved.name + "\", and this game is \"" +
                        present.name + "\"");
    }
    if (!has_same_grid(saved, present)) {
        lines.push_back("the grid has changed under this world, from " + describe_grid(saved) + " to " +
                        describe_grid(present) + "; grid pieces and their claims move with it, and all else stays");
    }
    if (saved.ground_hash != present.ground_hash) {
        lines.emplace_back("the ground has changed under this world; what stands on it keeps its height");
    }
    return lines;
}

Writes claims_following_markers(const World& world, const std::optional<GameRecord>& saved, const GameRecord& present) {
    Writes writes;
    if (saved && has_same_grid(*saved, present)) {
        return writes;
    }
    for (const auto& [id, area] : world.areas()) {
        const std::optional<Piece> marker = world.piece(area.marker);
        if (!marker || marker->storage || (!saved && area.holds(marker->placement.cell, world.lattice()))) {
            continue;
        }
        Area centered = area;
        centered.position = pose_of(*marker, world.lattice()).origin;
        if (!find_flaw(centered)) {
            writes.areas.push_back({id, std::move(centered)});
        }
    }
    return writes;
}

}  // namespace trowel
