#include "scenes/awkward.hpp"

#include "scenes/scenes.hpp"

#include <array>
#include <utility>

namespace trowel::scenes {
namespace {

Solid awkward_solid(Layout layout, double index, Random& random) {
    switch (layout) {
    case Layout::one_spot:
        return {Shape::block, up};
    case Layout::heap:
        return {random.shape(), random.vector(-1, 1) + up * 4.0, random.vector(2, 4), random.rotation()};
    case Layout::huge:
        return {random.shape(), random.vector(-5, 5) + up * 300.0, random.vector(200, 500)};
    case Layout::thin:
        return {Shape::block, up * (0.005 + index / 100), {30, 0.01, 30}};
    case Layout::turned:
        return {Shape::block, Vec3{index, 5, index} / 10.0, {0.1, 1, 2000}, Rotation::about(up, -45)};
    case Layout::sticks:
        return {Shape::cylinder, random.vector(-40, 40) + up * 100.0, {100, 0.05, 0.05}, random.rotation()};
    case Layout::tower:
        return {Shape::block, {std::fmod(index, 4) * 1.5, 2 + 2 * std::floor(index / 4), 3}, {1.1, 0.1, 8}};
    default:
        return {Shape::block, random.vector(0, 1) * Vec3{8, 10 + index / 2, 8},
                random.vector(0.7, 2) * Vec3{1, 0.05, 1},
                Rotation::from_angles(random.vector(-10, 10) * Vec3{1, 9, 1})};
    }
}

Game game_with_claims(bool allows_overlap) {
    Game game = grid_game();
    game.grid.palette.push_back({.name = "flag"});
    game.economy.claims = {{"flag", 30}};
    game.parts.overlap = allows_overlap;
    return game;
}

PlacePieces square_of(const std::string& piece, std::size_t count) {
    PlacePieces command{piece, {}};
    for (int index = 0; std::cmp_less(index, count); ++index) {
        command.placements.push_back({{index % 100, 0, index / 100}});
    }
    return command;
}

Command first_command(std::size_t size, Random& random, std::string& description) {
    const auto layout = static_cast<Layout>(random.below(layout_count));
    const int kind = random.below(4);
    if (kind < 2) {
        description += kind == 0 ? "floors" : "flags";
        return square_of(kind == 0 ? "floor" : "flag", size);
    }
    description += std::string(name_of(layout)) + " parts";
    // Either among what is there, or just clear of it.
    return PlaceParts{parts_of(awkward_build(layout, size, up * (kind == 2 ? 0 : 1.5), random.index(1000)))};
}

void add_edits_of(const IdRange& range, std::vector<Command>& commands) {
    const std::vector<ObjectId> ids = range.ids();
    commands.insert(commands.end(),
                    {Translate{ids, {0, 4, 0}}, Resize{ids, up, -0.001}, Group{ids},
                     SetProperties{ids, {{"anchored", false}}}, Turn{ids}, Demolish{ids}, Undo(), Undo(), Redo()});
}

}  // namespace

std::string_view name_of(Layout layout) {
    constexpr std::array names{"one-spot", "heap", "huge", "thin", "turned", "sticks", "tower", "shelves"};
    static_assert(names.size() == layout_count);
    return names.at(static_cast<std::size_t>(layout));
}

std::vector<Solid> awkward_build(Layout layout, std::size_t count, const Vec3& base, std::uint64_t seed) {
    Random random(seed);
    std::vector<Solid> solids;
    while (solids.size() < count) {
        solids.push_back(moved(awkward_solid(layout, static_cast<double>(solids.size()), random), base));
    }
    return solids;
}

std::vector<Part> parts_of(std::span<const Solid> solids, bool anchored) {
    std::vector<Part> parts;
    for (const Solid& solid : solids) {
        parts.push_back({.solid = solid, .anchored = anchored, .is_protected = false});
    }
    return parts;
}

AwkwardSession awkward_session(std::uint64_t seed, std::size_t size) {
    Random random(seed);
    const auto layout = static_cast<Layout>(random.below(layout_count));
    const bool is_anchored = random.chance(0.5);
    const std::size_t areas = random.chance(0.3) ? size / 10 : 0;
    const std::size_t characters = random.chance(0.3) ? size / 10 : 0;
    AwkwardSession session;
    session.game = game_with_claims(random.chance(0.5));
    session.set_up = {Join{{"member"}}, PlaceParts{parts_of(awkward_build(layout, size, Vec3{0}, seed), is_anchored)}};
    session.set_up.insert(session.set_up.end(), areas, SetArea{.area = {.radius = 5000, .owner = PlayerId{1}}});
    session.characters.assign(characters, {30, 0.5, 0});
    session.commands = {first_command(size, random, session.description)};
    session.description += std::string(" by ") + (is_anchored ? "anchored " : "loose ") + std::string(name_of(layout)) +
                           " parts" + (areas > 0 ? ", in stacked areas" : "") + (characters > 0 ? ", by a crowd" : "") +
                           (session.game.parts.overlap ? "" : ", with no overlap");
    add_edits_of({ObjectId{size + areas + 1}, static_cast<std::uint32_t>(size)}, session.commands);
    add_edits_of({ObjectId{1}, static_cast<std::uint32_t>(size / 2)}, session.commands);
    return session;
}

}  // namespace trowel::scenes
