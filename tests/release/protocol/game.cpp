#include "samples.hpp"

#include <limits>
#include <stdexcept>

namespace trowel::samples {
namespace {

Solid post() {
    return {Shape::cylinder, {0, 1, 0.5}, {3, 0.25, 0.5}, rotation()};
}

PieceKind gate() {
    return {.name = "gate",
            .label = "Garden gate",
            .form = {SlotKind::wall, {1, 2, 3}},
            .grounded = true,
            .variants = {{"red", Color::from_rgb(0xC01020)}},
            .collider = {post(), post()},
            .traits = {{"health", 40}},
            .blocks_paths = false,
            .hinge = Hinge{{0, 0.25, 1}, 1},
            .model = Model{"gate.glb", 2, {1, 2, 3}, {0, 0.5, 0.25}, "leaf"},
            .parts = {{.part = {.solid = post()}, .tinted = false, .is_fixed = true}},
            .view = "creak",
            .description = "It swings",
            .tags = {"wood"},
            .sockets = {{"post", {0, 1, 2}, {0, 0, -1}, {"rail"}}},
            .overlap = 0.125,
            .rests_on = {RestFace::wall, RestFace::ceiling},
            .needs = {"stone"},
            .snap = 0.5,
            .turn_step = 30,
            .support = SupportMaterial{90, 7, 11},
            .max_health = 250,
            .decay_hours = 1.5,
            .upgrades_to = {"gate"},
            .light = PieceLight{{0, 1, 0}, {.range = 5, .angle = 60}},
            .sign = PieceSign{{.size = {2, 1, 0.5}}, {"Shop", PartFace::back}}};
}

GroundRules hills() {
    return {.height = -1,
            .heights = Heights{8, 2, {0, 1, 2, 3, 4, std::numeric_limits<double>::quiet_NaN()}},
            .max_slope = 25,
            .max_burial = 0.125,
            .color = Color::from_rgb(0x204060),
            .sea_level = -3};
}

Economy economy() {
    return {.payer = OwnerScope::world,
            .start = {{"coins", 90}, {"motto", "Up"}},
            .costs = {{"gate", {{"coins", 7}}}},
            .refund = 0.75,
            .demolish = Demolishers::nobody,
            .claims = {{"gate", 11}},
            .add_only_pieces = {"gate"},
            .add_only_detail = "Gates only",
            .collapse_refund = 0.25};
}

KeyTable few_keys() {
    std::array<KeyTable::Binding, control_count> bindings{};
    for (std::size_t control = 0; control < bindings.size(); ++control) {
        bindings[control].control = static_cast<Control>(control);
    }
    bindings.front().keys = {"KeyT", "MouseMiddle"};
    bindings.back().keys = {"KeyK"};
    KeyTable keys;
    if (const auto clash = keys.bind(bindings)) {
        throw std::logic_error(clash->cause);
    }
    return keys;
}

}  // namespace

Game game() {
    return {
        .name = "Garden",
        .grid = {.lattice = {3, 2.5, {1, 2, 4}, {{-5, -6, -7}, {8, 9, 10}}}, .palette = {gate()}},
        .ground = hills(),
        .scenery = {{.solid = post(), .material = Material::slate}},
        .character = {.height = 2, .radius = 0.5, .speed = 6, .jump_height = 1.5, .step_height = 0.25, .max_slope = 45},
        .spawn = {3, 5, 7},
        .physics = {.gravity = 9.75, .max_awake = 123},
        .villagers = {.count = 3, .range = 40, .visits = {"gate"}},
        .parts = {.allowed = true, .overlap = false, .light_range = 20, .signs = false},
        .rules = {.outside = Access::closed,
                  .storage = OwnerScope::world,
                  .reach = 14,
                  .max_objects = 5000,
                  .max_objects_per_player = 600,
                  .undo = false,
                  .snap_distance = 1.5},
        .economy = economy(),
        .network = {.interest_radius = 256, .commands_per_second = 30, .objects_per_second = 4000},
        .lines = {{Reason::occupied, "Taken"}},
        .keys = few_keys(),
        .welcome = "Hello",
        .teams = {{"red", Color::from_rgb(0xCF4436)}},
        .verbs = {{"mine", "Dig", VerbUsers::anyone}},
        .traits = {{"hoard", {SeenBy::builders, true}}},
        .script = {"rules.lua", std::make_shared<const std::string>("return")},
        .history = {.keep_days = 7, .keep_mib = 64},
        .sky = {.hour = 21, .day_minutes = 20}};
}

}  // namespace trowel::samples
