#include "rules/footing.hpp"
#include "tools/level_planes.hpp"
#include "tools/piece_grab.hpp"
#include "world/id_lists.hpp"
#include "world/internals.hpp"

#include <trowel/rules/free_pieces.hpp>
#include <trowel/rules/ready_made_hooks.hpp>
#include <trowel/tools/free_aim.hpp>
#include <trowel/tools/hud.hpp>
#include <trowel/tools/piece_tool.hpp>
#include <trowel/tools/slot_aim.hpp>
#include <trowel/world/surroundings.hpp>

#include <algorithm>
#include <utility>

namespace trowel {
namespace {

/// A wall's edge comes from the aim, so its turns only say which way it faces.
int turns_in_hand(const Piece& piece) {
    return piece.form.slot == SlotKind::wall ? 0 : piece.placement.turns;
}

/// A free piece's turns are not quarter turns. Every usual step and every usual count of sockets divides this.
constexpr int most_free_turns = 5040;

bool is_free_kind(const World& world, const std::string& name) {
    const PieceKind* kind = world.grid().kind_named(name);
    return kind != nullptr && kind->form.slot == SlotKind::free;
}

MovePiece move_to(ObjectId id, const Placement& placement) {
    if (placement.spot) {
        return {.id = id, .position = placement.spot->position, .rotation = placement.spot->rotation};
    }
    return {id, placement.cell, placement.turns};
}

}  // namespace

void PieceTool::set_options(PieceToolOptions options) {
    options_ = std::move(options);
    refresh();
}

void PieceTool::set_mode(PieceMode mode) {
    state_.mode = mode;
    last_placed_.reset();
    abandon();
    empty_hand();
    take_stored_before_buying();
    room_refusal_.reset();
    refresh();
}

void PieceTool::hold_new(std::string name, std::string variant) {
    // Presses of Rotate mean one thing to one free piece, and another to the next.
    if (name != chosen_piece_ &&
        (is_free_kind(session_.world(), name) || is_free_kind(session_.world(), state_.piece))) {
        state_.turns = 0;
    }
    chosen_piece_ = std::move(name);
    chosen_variant_ = std::move(variant);
    set_mode(PieceMode::place);
}

void PieceTool::hold_stored(ObjectId id) {
    // With nothing chosen, running out of stored pieces cannot turn the next click into a purchase.
    hold_new("");
    take(id);
    refresh();
}

void PieceTool::set_variant(std::string variant) {
    if (state_.held == ObjectId::none) {
        chosen_variant_ = variant;
    }
    state_.variant = std::move(variant);
    refresh();
}

void PieceTool::aim(const std::optional<Ray>& ray, double length) {
    ray_ = ray;
    ray_length_ = length;
    refresh();
}

void PieceTool::forget_grab() {
    grabbed_point_.reset();
}

void PieceTool::rotate() {
    if (state_.mode == PieceMode::upgrade) {
        upgrade_choice_ = (upgrade_choice_ + 1) % most_free_turns;
        refresh();
    } else if (has_piece_in_hand()) {
        state_.turns = (state_.turns + 1) % (piece_in_hand().is_free() ? most_free_turns : 4);
        refresh();
    }
}

void PieceTool::press() {
    is_pressed_ = true;
    const std::optional<Hit> hit = cast();
    const SlotKind slot = has_piece_in_hand() ? piece_in_hand().form.slot : SlotKind::inside;
    const bool lays_runs = state_.held == ObjectId::none && (slot == SlotKind::floor || slot == SlotKind::wall);
    if (lays_runs && hit && state_.aimed) {
        anchor_ = {*state_.aimed, hit->point};
    }
}

std::optional<Refusal> PieceTool::release() {
    const std::optional<Command> wanted = is_pressed_ ? command() : std::nullopt;
    const std::optional<Placement> aimed = state_.aimed;
    const ObjectId held = state_.held;
    const ObjectId target = state_.target;
    std::optional<Refusal> refusal = wanted ? check(*wanted) : std::nullopt;
    abandon();
    if (!wanted || refusal) {
        return refusal;
    }
    if (state_.mode == PieceMode::move && held == ObjectId::none) {
        const std::optional<Hit> grabbed = cast();
        take(target);
        grabbed_point_ = grabbed.value_or(Hit()).point;
    } else if (refusal = session_.submit(*wanted); !refusal) {
        sent_.push_back({session_.last_sequence(), aimed, held});
        room_refusal_.reset();
        take_next_stored();
        refresh();
        last_placed_ = state_.aimed;
    }
    refresh();
    return refusal;
}

bool PieceTool::abandon() {
    anchor_.reset();
    refresh();
    return std::exchange(is_pressed_, false);
}

void PieceTool::cancel() {
    set_mode(state_.mode);
    if (options_.on_cancel) {
        options_.on_cancel();
    }
}

void PieceTool::notice_answer(Sequence sequence, const Answer& answer) {
    const std::optional<Refusal>& refusal = answer.refusal;
    state_.held = renamed(state_.held, provisional_ids(sequence), answer.created);
    const auto sent = std::ranges::find(sent_, sequence, &Sent::sequence);
    if (sent != sent_.end()) {
        if (refusal) {
            room_refusal_ = {sent->aimed, *refusal};
        }
        // The piece comes back to the hand, so that the refusal shows where it was aimed.
        if (refusal && state_.piece.empty() && puts_down()) {
            take(sent->held);
            is_from_storage_ = is_from_storage_ || (state_.mode == PieceMode::place && state_.held != ObjectId::none);
        }
        sent_.erase(sent);
    }
    refresh();
}

void PieceTool::refresh() {
    if (state_.held != ObjectId::none && !session_.world().contains(state_.held)) {
        empty_hand();
    }
    // Another player has put it down, and any like it will do as well.
    if (is_from_storage_ && session_.world().stands(state_.held)) {
        take_like_stored(PieceToolState(state_));
    }
    in_hand_ = with_carried(session_.world(), std::vector(state_.held == ObjectId::none ? 0 : 1, state_.held));
    state_.aimed.reset();
    state_.target = ObjectId::none;
    state_.ends_claim = false;
    state_.refund.clear();
    state_.ghosts.clear();
    state_.price.clear();
    state_.pending = !sent_.empty();
    if (has_piece_in_hand()) {
        show_piece_in_hand();
    } else if (state_.mode != PieceMode::place) {
        show_target();
    }
    show_refusal();
    hide_ghost_on_last_placed();
}

std::optional<Hit> PieceTool::cast() const {
    if (!ray_) {
        return std::nullopt;
    }
    const double length = std::min(ray_length_, options_.aim_distance);
    return stopped_by_sea(Surroundings(session_.world(), in_hand_).cast_ray(*ray_, length), *ray_, length,
                          session_.rules().game.ground.sea_level);
}

/// A piece that was picked up stays where it is until the pointer leaves it or it is turned, and keeps its rotation.
std::optional<Placement> PieceTool::aim_free_in_hand(const PieceKind& kind) const {
    const World& world = session_.world();
    const std::optional<Piece> held = world.piece(state_.held);
    const std::optional<Spot> stands_at = held && !held->storage ? held->placement.spot : std::nullopt;
    if (stands_at && grabbed_point_ && ray_ && state_.turns == 0) {
        const Vec3 nearest = ray_->at(glm::dot(*grabbed_point_ - ray_->origin, ray_->direction));
        if (glm::distance(nearest, *grabbed_point_) < glm::length(world.bounds(state_.held).size()) / 16) {
            return Placement{.spot = stands_at};
        }
    }
    const std::optional<Hit> hit = cast();
    if (!hit) {
        return std::nullopt;
    }
    const FreeAimOptions wanted{state_.turns, stands_at ? std::optional(stands_at->rotation) : std::nullopt,
                                options_.snaps, in_hand_};
    return Placement{.spot = aim_free_piece(session_.rules().game, world, kind, *hit, wanted)};
}

std::optional<Placement> PieceTool::aim_in_hand(const PieceKind& kind) const {
    if (kind.form.slot == SlotKind::free) {
        return aim_free_in_hand(kind);
    }
    const World& world = session_.world();
    std::optional<Hit> hit = cast();
    if (const std::optional<Piece> held = world.piece(state_.held); held && grabbed_point_ && ray_) {
        const PieceGrab grab(world, state_.held, *held, *grabbed_point_);
        const Sightline line{*ray_, std::min(ray_length_, options_.aim_distance)};
        if (grab.is_unmoved(line) && state_.turns == turns_in_hand(*held)) {
            return held->placement;
        }
        hit = grab.aim(line, hit);
    }
    return hit ? std::optional(aim_piece(session_.rules().game, world, kind, *hit, state_.turns)) : std::nullopt;
}

Piece PieceTool::piece_in_hand() const {
    Piece piece = session_.world().piece(state_.held).value_or(Piece{.name = state_.piece});
    piece.variant = state_.variant;
    return put_down(session_.world(), std::move(piece), {});
}

/// The run leaves out the slots that are taken, so that one drag can fill in round what is there.
std::vector<Placement> PieceTool::run_from(const Anchor& anchor, const Form& form) const {
    const World& world = session_.world();
    const double distance = ray_ ? (anchor.point.y - ray_->origin.y) / ray_->direction.y : -1;
    const Vec3 end = ray_ && distance > 0 && distance < options_.aim_distance ? ray_->at(distance) : anchor.point;
    // The first piece may be beside the cell that was pointed at, so until the aim has moved well off, it is the run.
    if (glm::distance(end, anchor.point) < world.lattice().cell_size / 4) {
        return {anchor.placement};
    }
    std::vector<Placement> run = lay_run(world.lattice(), form, anchor.placement, anchor.point, end);
    const auto is_occupied = [&](const Slot& slot) { return world.piece_at(slot) != ObjectId::none; };
    std::erase_if(
        run, [&](const Placement& placement) { return std::ranges::any_of(slots_of(form, placement), is_occupied); });
    return run.empty() ? std::vector{anchor.placement} : run;
}

void PieceTool::show_piece_in_hand() {
    const World& world = session_.world();
    const Game& game = session_.rules().game;
    const Piece piece = piece_in_hand();
    const PieceKind* listed = world.grid().kind_named(piece.name);
    const PieceKind lost{.form = piece.form,
                         .collider = listed == nullptr ? world.grid().collider_of(piece) : std::vector<Solid>()};
    const PieceKind& kind = listed != nullptr ? *listed : lost;
    std::vector<Placement> placements;
    if (anchor_) {
        placements = run_from(*anchor_, piece.form);
    } else if (const std::optional<Placement> placement = aim_in_hand(kind)) {
        placements = {*placement};
    }
    // A fence follows the hill that it runs over.
    const bool follows_ground =
        kind.grounded && anchor_ && at_ground_level(world, kind.form, anchor_->placement) == anchor_->placement;
    for (Placement& placement : placements) {
        placement = follows_ground ? at_ground_level(world, kind.form, placement) : placement;
        state_.ghosts.push_back(put_down(world, piece, placement));
        state_.aimed = placement;
    }
    state_.price = state_.held == ObjectId::none
                       ? price_of(game.economy, piece.name, std::max<std::size_t>(placements.size(), 1))
                       : Price();
}

void PieceTool::show_target() {
    const ObjectId id = cast().value_or(Hit()).object;
    if (const std::optional<Piece> piece = session_.world().piece(id)) {
        state_.target = id;
        state_.ends_claim = state_.mode == PieceMode::remove && session_.world().area_marked_by(id).has_value();
        state_.aimed = piece->placement;
        state_.ghosts = {*piece};
        if (state_.mode == PieceMode::remove && !options_.remove_stores) {
            state_.refund = refund_of(session_.rules().game.economy, session_.world(), {&id, 1});
        } else if (state_.mode == PieceMode::repair) {
            state_.price = repair_price_of(session_.rules().game.economy, session_.world(), id);
        } else if (state_.mode == PieceMode::upgrade) {
            show_upgrade(*piece);
        }
    }
}

/// The ghost is what the piece would become.
void PieceTool::show_upgrade(Piece piece) {
    const PieceKind* kind = session_.world().grid().kind_named(piece.name);
    if (kind != nullptr && !kind->upgrades_to.empty()) {
        piece.name = kind->upgrades_to[static_cast<std::size_t>(upgrade_choice_) % kind->upgrades_to.size()];
        state_.price = price_of(session_.rules().game.economy, piece.name);
        const Placement placement = piece.placement;
        state_.ghosts = {put_down(session_.world(), std::move(piece), placement)};
    }
}

void PieceTool::show_refusal() {
    // While a command is out, the aim may rest on its own prediction, which is no sign that the player has moved on.
    if (room_refusal_ && room_refusal_->aimed != state_.aimed && sent_.empty()) {
        room_refusal_.reset();
    }
    const std::optional<Command> wanted = command();
    state_.refusal = wanted ? check(*wanted) : std::nullopt;
    state_.stranded = wanted && !state_.refusal ? claim_loss_of(session_, *wanted).stranded : 0;
    const bool is_foreseen = wanted && (!state_.refusal || state_.refusal->reason == Reason::no_resource);
    show_support(is_foreseen ? wanted : std::nullopt);
    if (!state_.refusal && room_refusal_ && room_refusal_->aimed == state_.aimed) {
        state_.refusal = room_refusal_->refusal;
    }
}

/// A removal may bring down thousands, so it is not worked out again at every move of the pointer.
void PieceTool::show_support(const std::optional<Command>& wanted) {
    const World& world = session_.world();
    const SupportTable* support = WorldInternals::support(world);
    const auto last = std::exchange(previewed_removal_, std::nullopt);
    if (wanted && support != nullptr && state_.mode == PieceMode::remove) {
        previewed_removal_ = {state_.target, WorldInternals::pieces(world).revision(), support->revision()};
    }
    if (!previewed_removal_ || previewed_removal_ != last) {
        state_.support =
            wanted ? preview_support(session_.rules(), world, Actor::as(session_.player()), *wanted) : SupportPreview();
    }
}

/// A red ghost over the piece that has just been put down would look as if that had failed.
void PieceTool::hide_ghost_on_last_placed() {
    if (last_placed_ != state_.aimed) {
        last_placed_.reset();
    } else if (last_placed_ && state_.refusal && (last_placed_->spot || state_.refusal->reason == Reason::occupied) &&
               !room_refusal_) {
        state_.aimed.reset();
        state_.ghosts.clear();
        state_.refusal.reset();
    }
}

/// To pick a piece up is judged as moving it to where it stands, but only for reach and access: it may be in need of
/// moving just because it could not be put there now.
std::optional<Refusal> PieceTool::check(const Command& wanted) const {
    const std::optional<Refusal> refusal = session_.check(wanted);
    const bool picks_up = state_.mode == PieceMode::move && state_.held == ObjectId::none;
    const bool is_forbidden =
        refusal && (refusal->reason == Reason::out_of_range || refusal->reason == Reason::not_allowed);
    return picks_up && !is_forbidden ? std::nullopt : refusal;
}

/// What a confirm would ask for.
std::optional<Command> PieceTool::command() const {
    if (!state_.aimed) {
        return std::nullopt;
    }
    if (state_.mode == PieceMode::remove) {
        return options_.remove_stores ? Command(StorePieces{{state_.target}}) : Demolish{{state_.target}};
    }
    if (state_.mode == PieceMode::repair) {
        const std::optional<BoundedValue> health = health_of(session_.world(), state_.target);
        return health && health->share() == 1 ? std::nullopt : std::optional<Command>(Repair{state_.target});
    }
    if (state_.mode == PieceMode::upgrade) {
        return Upgrade{state_.target, state_.ghosts.front().name};
    }
    if (state_.target != ObjectId::none) {
        return move_to(state_.target, *state_.aimed);
    }
    if (const std::optional<Piece> held = session_.world().piece(state_.held)) {
        MovePiece move = move_to(state_.held, *state_.aimed);
        move.variant = held->variant == state_.variant ? std::nullopt : std::optional(state_.variant);
        move.from_storage = is_from_storage_;
        return move;
    }
    std::vector<Placement> placements(state_.ghosts.size());
    std::ranges::transform(state_.ghosts, placements.begin(), &Piece::placement);
    return PlacePieces{state_.piece, std::move(placements), state_.variant};
}

void PieceTool::take(ObjectId id) {
    if (const std::optional<Piece> piece = session_.world().piece(id)) {
        state_.held = id;
        state_.piece = piece->name;
        state_.variant = piece->variant;
        state_.turns = turns_in_hand(*piece);
        is_from_storage_ = piece->storage.has_value();
    }
}

void PieceTool::empty_hand() {
    is_from_storage_ = false;
    grabbed_point_.reset();
    state_.held = ObjectId::none;
    state_.piece = state_.mode == PieceMode::place ? chosen_piece_ : "";
    state_.variant = state_.mode == PieceMode::place ? chosen_variant_ : "";
}

void PieceTool::take_stored_before_buying() {
    if (!options_.prefers_stored || state_.piece.empty() ||
        price_of(session_.rules().game.economy, state_.piece, 1).empty()) {
        return;
    }
    const std::vector<StoredGroup> groups = stored_pieces(session_);
    if (const auto group = std::ranges::find(groups, state_.piece, &StoredGroup::name); group != groups.end()) {
        // Running out of stored pieces must not turn the next click into a purchase.
        chosen_piece_.clear();
        take(group->ids.front());
    }
}

void PieceTool::take_next_stored() {
    const PieceToolState last = state_;
    empty_hand();
    if (last.mode == PieceMode::place && last.held != ObjectId::none) {
        take_like_stored(last);
    }
}

void PieceTool::take_like_stored(const PieceToolState& like) {
    for (const StoredGroup& group : stored_pieces(session_)) {
        if (group.name == like.piece && group.variant == like.variant) {
            take(group.ids.front());
            state_.turns = like.turns;
        }
    }
}

}  // namespace trowel
