// The release's public C++ enums. This compiles only if today's headers agree with them.
#include <trowel/geometry/solid.hpp>
#include <trowel/net/link.hpp>
#include <trowel/net/room.hpp>
#include <trowel/rules/edit.hpp>
#include <trowel/rules/game.hpp>
#include <trowel/rules/keys.hpp>
#include <trowel/rules/refusal.hpp>
#include <trowel/tools/adjuster.hpp>
#include <trowel/tools/editor.hpp>
#include <trowel/tools/hud.hpp>
#include <trowel/tools/piece_tool.hpp>
#include <trowel/world/area.hpp>
#include <trowel/world/ids.hpp>
#include <trowel/world/lattice.hpp>
#include <trowel/world/material.hpp>
#include <trowel/world/player.hpp>
#include <trowel/world/store.hpp>
#include <trowel/world/surroundings.hpp>
#include <trowel/world/trait.hpp>
#include <trowel/world/walker.hpp>

#include <type_traits>

#define WIDTH(name, type) static_assert(std::is_same_v<std::underlying_type_t<trowel::name>, type>)
#define VALUE(name, value) static_assert(static_cast<long long>(trowel::name) == value)

WIDTH(Shape, std::uint8_t);
VALUE(Shape::block, 0);
VALUE(Shape::ball, 1);
VALUE(Shape::cylinder, 2);
VALUE(Shape::wedge, 3);
VALUE(Shape::corner_wedge, 4);
VALUE(Shape::truss, 5);

WIDTH(ClientId, std::uint64_t);
VALUE(ClientId::none, 0);

WIDTH(Event::Kind, std::uint8_t);
VALUE(Event::Kind::placed, 0);
VALUE(Event::Kind::moved, 1);
VALUE(Event::Kind::removed, 2);

WIDTH(Action, std::uint8_t);
VALUE(Action::place, 0);
VALUE(Action::retrieve, 1);
VALUE(Action::move, 2);
VALUE(Action::alter, 3);
VALUE(Action::store, 4);
VALUE(Action::demolish, 5);
VALUE(Action::grant, 6);
VALUE(Action::use, 7);
VALUE(Action::rest, 8);
VALUE(Action::fall, 9);
VALUE(Action::restore, 10);

WIDTH(Keeper, std::uint8_t);
VALUE(Keeper::player, 0);
VALUE(Keeper::world, 1);

WIDTH(Demolishers, std::uint8_t);
VALUE(Demolishers::anyone, 0);
VALUE(Demolishers::not_guests, 1);
VALUE(Demolishers::nobody, 2);

WIDTH(Control, std::uint8_t);
VALUE(Control::rotate, 0);
VALUE(Control::place, 1);
VALUE(Control::cancel, 2);
VALUE(Control::tilt, 3);
VALUE(Control::move_handles, 4);
VALUE(Control::turn_handles, 5);
VALUE(Control::resize_handles, 6);
VALUE(Control::paint, 7);
VALUE(Control::pipette, 8);
VALUE(Control::nudge_left, 9);
VALUE(Control::nudge_right, 10);
VALUE(Control::nudge_forward, 11);
VALUE(Control::nudge_back, 12);
VALUE(Control::nudge_up, 13);
VALUE(Control::nudge_down, 14);
VALUE(Control::height_cut, 15);
VALUE(Control::blueprints, 16);
VALUE(Control::build_parts, 17);
VALUE(Control::build_pieces, 18);
VALUE(Control::move_pieces, 19);
VALUE(Control::remove_pieces, 20);
VALUE(Control::focus, 21);
VALUE(Control::capture_cursor, 22);
VALUE(Control::on_foot, 23);
VALUE(Control::first_person, 24);
VALUE(Control::jump, 25);
VALUE(Control::use, 26);
VALUE(Control::show_paths, 27);
VALUE(Control::fly_forward, 28);
VALUE(Control::fly_back, 29);
VALUE(Control::fly_left, 30);
VALUE(Control::fly_right, 31);
VALUE(Control::fly_up, 32);
VALUE(Control::fly_down, 33);

WIDTH(Reason, std::uint8_t);
VALUE(Reason::invalid, 0);
VALUE(Reason::out_of_bounds, 1);
VALUE(Reason::out_of_range, 2);
VALUE(Reason::not_allowed, 3);
VALUE(Reason::occupied, 4);
VALUE(Reason::blocked, 5);
VALUE(Reason::not_stored, 6);
VALUE(Reason::world_full, 7);
VALUE(Reason::player_full, 8);
VALUE(Reason::no_resource, 9);
VALUE(Reason::not_saved, 10);
VALUE(Reason::too_fast, 11);

WIDTH(Adjustment::Kind, std::uint8_t);
VALUE(Adjustment::Kind::move, 0);
VALUE(Adjustment::Kind::turn, 1);
VALUE(Adjustment::Kind::resize, 2);
VALUE(Adjustment::Kind::scale, 3);

WIDTH(Tool, std::uint8_t);
VALUE(Tool::select, 0);
VALUE(Tool::translate, 1);
VALUE(Tool::turn, 2);
VALUE(Tool::resize, 3);
VALUE(Tool::build, 4);
VALUE(Tool::paint, 5);
VALUE(Tool::pipette, 6);
VALUE(Tool::paste, 7);
VALUE(Tool::place, 8);
VALUE(Tool::move, 9);
VALUE(Tool::remove, 10);

WIDTH(Standing, std::uint8_t);
VALUE(Standing::closed, 0);
VALUE(Standing::add_only, 1);
VALUE(Standing::admitted, 2);
VALUE(Standing::excluded, 3);

WIDTH(PieceMode, std::uint8_t);
VALUE(PieceMode::place, 0);
VALUE(PieceMode::move, 1);
VALUE(PieceMode::remove, 2);

WIDTH(Access, std::uint8_t);
VALUE(Access::reserved, 0);
VALUE(Access::add_only, 1);
VALUE(Access::closed, 2);

WIDTH(ObjectId, std::uint64_t);
VALUE(ObjectId::none, 0);

WIDTH(PlayerId, std::uint32_t);
VALUE(PlayerId::none, 0);

WIDTH(GroupId, std::uint32_t);
VALUE(GroupId::none, 0);

WIDTH(SlotKind, std::uint8_t);
VALUE(SlotKind::inside, 0);
VALUE(SlotKind::floor, 1);
VALUE(SlotKind::wall, 2);

WIDTH(Slot::Side, std::uint8_t);
VALUE(Slot::Side::inside, 0);
VALUE(Slot::Side::floor, 1);
VALUE(Slot::Side::low_x, 2);
VALUE(Slot::Side::low_z, 3);

WIDTH(Material, std::uint8_t);
VALUE(Material::plastic, 0);
VALUE(Material::smooth_plastic, 1);
VALUE(Material::neon, 2);
VALUE(Material::wood, 3);
VALUE(Material::wood_planks, 4);
VALUE(Material::marble, 5);
VALUE(Material::basalt, 6);
VALUE(Material::slate, 7);
VALUE(Material::cracked_lava, 8);
VALUE(Material::concrete, 9);
VALUE(Material::limestone, 10);
VALUE(Material::granite, 11);
VALUE(Material::pavement, 12);
VALUE(Material::brick, 13);
VALUE(Material::pebble, 14);
VALUE(Material::cobblestone, 15);
VALUE(Material::rock, 16);
VALUE(Material::sandstone, 17);
VALUE(Material::corroded_metal, 18);
VALUE(Material::diamond_plate, 19);
VALUE(Material::foil, 20);
VALUE(Material::metal, 21);
VALUE(Material::grass, 22);
VALUE(Material::leafy_grass, 23);
VALUE(Material::sand, 24);
VALUE(Material::fabric, 25);
VALUE(Material::snow, 26);
VALUE(Material::mud, 27);
VALUE(Material::ground, 28);
VALUE(Material::asphalt, 29);
VALUE(Material::salt, 30);
VALUE(Material::ice, 31);
VALUE(Material::glacier, 32);
VALUE(Material::glass, 33);
VALUE(Material::force_field, 34);
VALUE(Material::cardboard, 35);
VALUE(Material::carpet, 36);
VALUE(Material::ceramic_tiles, 37);
VALUE(Material::clay_roof_tiles, 38);
VALUE(Material::roof_shingles, 39);
VALUE(Material::leather, 40);
VALUE(Material::plaster, 41);
VALUE(Material::rubber, 42);

WIDTH(Role, std::uint8_t);
VALUE(Role::visitor, 0);
VALUE(Role::member, 1);
VALUE(Role::owner, 2);

WIDTH(PageId, std::uint64_t);

WIDTH(Surroundings::Land, std::uint8_t);
VALUE(Surroundings::Land::counts, 0);
VALUE(Surroundings::Land::ignored, 1);

WIDTH(Holder::Kind, std::uint8_t);
VALUE(Holder::Kind::world, 0);
VALUE(Holder::Kind::player, 1);
VALUE(Holder::Kind::object, 2);

WIDTH(Footing, std::uint8_t);
VALUE(Footing::air, 0);
VALUE(Footing::ground, 1);
VALUE(Footing::truss, 2);

WIDTH(Walker::Kind, std::uint8_t);
VALUE(Walker::Kind::player, 0);
VALUE(Walker::Kind::villager, 1);
