#include "base/existing.hpp"
#include "base/text.hpp"
#include "rules/access.hpp"
#include "rules/kept_guests.hpp"
#include "rules/sites.hpp"
#include "world/finding.hpp"

#include <trowel/rules/ready_made_hooks.hpp>
#include <trowel/rules/structure.hpp>

#include <algorithm>

namespace trowel {
namespace {

/// More than anybody can have, and small enough that two of them add up safely.
constexpr std::int64_t beyond_any_purse = max_trait_number + 1;

const Economy& economy_of(const Context& context) {
    return context.rules.game.economy;
}

std::optional<Refusal> check_purse(const Context& context, const Price& price) {
    const std::optional<Holder> payer = payer_for(economy_of(context), context.world, context.player);
    for (const auto& [trait, amount] : price) {
        if (payer && amount > 0 && context.world.number({*payer, trait}) < amount) {
            return Refusal(Reason::no_resource, as_title(trait));
        }
    }
    return std::nullopt;
}

void add_amounts(const Price& price, Price& total) {
    for (const auto& [trait, amount] : price) {
        total[trait] = std::min(total[trait] + amount, beyond_any_purse);
    }
}

Price price_of_object(const Economy& economy, const Object& object) {
    const auto* piece = std::get_if<Piece>(&object);
    return piece != nullptr ? price_of(economy, piece->name) : Price();
}

/// What the edit costs, if it is one that is paid for.
Price price_of_edit(const Context& context, const Edit& edit) {
    const Piece* piece = std::get_if<Piece>(edit.arriving());
    if (piece != nullptr && (edit.action == Action::place || edit.action == Action::upgrade)) {
        return price_of(economy_of(context), piece->name);
    }
    return edit.action == Action::repair ? repair_price_of(economy_of(context), context.world, edit.id) : Price();
}

Price price_of_command(const Context& context) {
    Price total;
    for (const Edit& edit : context.command) {
        add_amounts(price_of_edit(context, edit), total);
    }
    return total;
}

/// Rounded down, and without the amounts that come to nothing. The nudge keeps 0.29 of 100 from coming to 28.
Price share_of(Price price, double share) {
    for (auto& [trait, amount] : price) {
        amount = static_cast<std::int64_t>(std::floor(static_cast<double>(amount) * share + 1e-7));
    }
    std::erase_if(price, [](const auto& entry) { return entry.second == 0; });
    return price;
}

double share_of_health(const World& world, ObjectId id) {
    return health_of(world, id).value_or(BoundedValue{1, 1}).share();
}

/// Gives the amounts to the player's payer, or with a sign of -1 takes them.
std::optional<Refusal> transfer(const Context& context, Transaction& transaction, PlayerId player, const Price& price,
                                std::int64_t sign) {
    const std::optional<Holder> payer = payer_for(economy_of(context), context.world, player);
    for (const auto& [trait, amount] : price) {
        if (payer && amount != 0 && !transaction.add_to_trait({*payer, trait}, sign * amount)) {
            return Refusal(Reason::invalid, "The trait " + trait + " is a text, or too large");
        }
    }
    return std::nullopt;
}

std::optional<AreaEntry> restored_claim(const Context& context) {
    return context.state != nullptr ? context.state->restored_areas.marked_by(context.edit.id)
                                    : PlannedAreas(context.restored_areas).marked_by(context.edit.id);
}

/// The claim that an edit's piece will hold. One that moves keeps its id, its owner and its guests.
std::optional<AreaEntry> claim_after(const Context& context, const Edit& edit, ObjectId id_if_new) {
    const bool stays = edit.action == Action::alter || edit.action == Action::repair;
    const Piece* piece = !stays ? std::get_if<Piece>(edit.arriving()) : nullptr;
    std::optional<Area> claim = piece != nullptr ? claim_of(context.rules.game, *piece, context.player) : std::nullopt;
    if (!claim) {
        return std::nullopt;
    }
    if (std::optional<AreaEntry> marked = context.world.area_marked_by(edit.id)) {
        marked->area.position = claim->position;
        marked->area.radius = edit.action == Action::upgrade ? claim->radius : marked->area.radius;
        return marked;
    }
    claim->marker = edit.id;
    claim->owner = edit.action == Action::move ? piece->placed_by : context.player;
    return AreaEntry{id_if_new, *claim};
}

std::optional<AreaEntry> claim_after(const Context& context) {
    return context.is_reversal ? restored_claim(context) : claim_after(context, context.edit, context.world.next_id());
}

/// The claims that the command stakes or moves. A new one goes by its piece's id, which is no area's.
const PlannedAreas& claims_of_command(const Context& context) {
    if (const auto* known = std::any_cast<PlannedAreas>(&context.notes)) {
        return *known;
    }
    std::vector<Write<ObjectId, Area>> claims;
    for (const Edit& edit : context.command) {
        if (const auto claim = claim_after(context, edit, edit.id)) {
            claims.push_back({claim->id, claim->area});
        }
    }
    std::ranges::sort(claims, {}, &Write<ObjectId, Area>::id);
    return context.notes.emplace<PlannedAreas>(claims);
}

/// What arrives with a claim is judged as standing in it, so that a base is moved or pasted whole.
std::optional<Refusal> access_among_claims(const Context& context) {
    const bool is_claim = context.piece() != nullptr && economy_of(context).claims.contains(context.piece()->name);
    const bool may_have_claims =
        context.command.size() > 1 && !economy_of(context).claims.empty() && !context.is_reversal;
    if (is_claim || !may_have_claims || &context.object != context.edit.arriving() ||
        claims_of_command(context).empty()) {
        return table_access(context);
    }
    const Site site = arrival_site(context.world, context.edit, claims_of_command(context), meter_of(context));
    return table_access({.rules = context.rules,
                         .world = context.world,
                         .player = context.player,
                         .edit = context.edit,
                         .object = context.object,
                         .site = site,
                         .command = context.command,
                         .notes = context.notes,
                         .state = context.state});
}

bool is_edited(const Context& context, ObjectId id) {
    return std::ranges::binary_search(context.command, id, {}, &Edit::id);
}

/// Whether the claim would put another player's object in the power of its owner, who does not have it there already.
bool takes_over_objects(const Context& context, const Area& claim, WorkMeter& meter) {
    constexpr std::uint64_t steps_of_object = 4;
    const World& world = context.world;
    const auto is_owners = [&](const AreaEntry& entry) { return entry.area.owner == claim.owner; };
    const auto is_taken_over = [&](ObjectId id) {
        const Object object = existing(world.object(id));
        return placer_of(object) != claim.owner && placer_of(object) != PlayerId::none && !is_edited(context, id) &&
               claim.meets(world.bounds(id), world.lattice()) &&
               std::ranges::none_of(site_of(world, object, {}, meter).areas, is_owners);
    };
    const Bounds outline = claim.outline();
    const Bounds column{outline.low - up * (2 * max_coordinate), outline.high + up * (2 * max_coordinate)};
    return !for_each_object_near(world, column, [&](const ObjectTable& table, std::uint32_t row) {
        return meter.spend(steps_of_object) && !is_taken_over(table.id_at(row));
    });
}

std::optional<Refusal> check_claim(const Context& context) {
    const std::optional<AreaEntry> claim = claim_after(context);
    if (!claim) {
        return std::nullopt;
    }
    // A wall is in the areas on both its sides, so one between two private claims would be neither owner's to touch.
    Area with_margin = claim->area;
    with_margin.radius += context.world.lattice().cell_size + 2 * touch_tolerance;
    const std::vector<AreaEntry> others =
        WorldInternals::areas(context.world).near(with_margin.outline(), meter_of(context));
    for (const auto& [id, other] : others) {
        const bool is_too_close = other.overlaps(other.access == Access::reserved ? with_margin : claim->area);
        // Claims that move together stay as far apart as they were.
        if (other.owner != claim->area.owner && is_too_close && !is_edited(context, other.marker)) {
            return Refusal(Reason::not_allowed, "Too close to land that is not yours. Go further from its edge");
        }
    }
    // Where open land is closed, what stands on it has been abandoned, and a claim is the only way to clear it.
    if (context.rules.game.rules.outside != Access::closed &&
        takes_over_objects(context, claim->area, meter_of(context))) {
        return Refusal(Reason::not_allowed, "Somebody else has built too close");
    }
    return std::nullopt;
}

std::optional<Refusal> check_add_only(const Context& context) {
    const Economy& economy = economy_of(context);
    const auto is_add_only = [](const AreaEntry& entry) { return entry.area.access == Access::add_only; };
    if (economy.add_only_pieces.empty() || std::ranges::none_of(context.site.areas, is_add_only)) {
        return std::nullopt;
    }
    const bool belongs =
        context.piece() != nullptr && std::ranges::count(economy.add_only_pieces, context.piece()->name) > 0;
    return belongs ? std::nullopt : std::optional(Refusal(Reason::invalid, economy.add_only_detail));
}

std::string_view why_nothing_is_demolished(const Context& context) {
    if (context.piece() == nullptr) {
        return "Nothing is demolished in this game";
    }
    return context.is_reversal ? "A purchase cannot be undone. Use Remove to store it instead"
                               : "Nothing is demolished in this game. Use Remove to store it";
}

std::optional<Refusal> check_demolisher(const Context& context) {
    const auto is_guest = [&](const AreaEntry& entry) {
        return entry.area.owner != context.player && is_guest_of(context.world, entry.area, context.player);
    };
    if (economy_of(context).demolish == Demolishers::nobody) {
        return Refusal(Reason::not_allowed, why_nothing_is_demolished(context));
    }
    if (economy_of(context).demolish == Demolishers::not_guests && context.role() != Role::owner &&
        std::ranges::any_of(context.site.areas, is_guest)) {
        return Refusal(Reason::not_allowed, "Only the owner demolishes here");
    }
    return std::nullopt;
}

/// Whether this puts a claim's piece down on land that nobody has, which is how building starts in a closed world.
bool stakes_claim(const Context& context) {
    return context.role() != Role::visitor && context.piece() != nullptr &&
           economy_of(context).claims.contains(context.piece()->name) && &context.object == context.edit.arriving() &&
           context.site.areas.empty();
}

/// False if a consequence has since moved or removed the piece, and so has seen to its claim.
bool stands_as_put(const Context& context) {
    const std::optional<Piece> now = context.world.piece(context.edit.id);
    return now && !now->storage && now->placement == context.piece()->placement;
}

/// Tells a player who is refused open land how to claim it.
std::optional<Refusal> with_how_to_claim(std::optional<Refusal> refusal, const Context& context) {
    const auto& claims = economy_of(context).claims;
    if (!refusal || refusal->detail != closed_land_detail || claims.empty()) {
        return refusal;
    }
    if (context.role() == Role::visitor) {
        return Refusal(refusal->reason, "Only members claim land. Ask the owner to make you one");
    }
    const std::string& name = claims.begin()->first;
    const PieceKind* kind = context.world.grid().kind_named(name);
    const std::string label = kind != nullptr && !kind->label.empty() ? kind->label : as_title(name);
    return Refusal(refusal->reason, "This land is unclaimed. Place the " + label + " to claim it");
}

}  // namespace

std::optional<Holder> payer_for(const Economy& economy, PlayerId player) {
    if (economy.payer == OwnerScope::world) {
        return Holder();
    }
    return player == PlayerId::none ? std::nullopt : std::optional(Holder::of(player));
}

std::optional<Holder> payer_for(const Economy& economy, const World& world, PlayerId player) {
    const TeamId team = economy.payer == OwnerScope::team ? world.team_of(player) : TeamId::none;
    return team != TeamId::none ? Holder::of(team) : payer_for(economy, player);
}

Price price_of(const Economy& economy, const std::string& piece, std::size_t count) {
    const auto cost = economy.costs.find(piece);
    Price price = cost == economy.costs.end() ? Price() : cost->second;
    for (auto& [trait, amount] : price) {
        const double total = static_cast<double>(amount) * static_cast<double>(count);
        amount = static_cast<std::int64_t>(std::min(total, static_cast<double>(beyond_any_purse)));
    }
    return price;
}

Price price_of(const Economy& economy, const Build& build) {
    Price total;
    for (const Object& object : build) {
        add_amounts(price_of_object(economy, object), total);
    }
    return total;
}

Price refund_of(const Economy& economy, const Build& build) {
    Price total;
    for (const Object& object : build) {
        add_amounts(share_of(price_of_object(economy, object), economy.refund), total);
    }
    return total;
}

Price refund_of(const Economy& economy, const World& world, std::span<const ObjectId> ids) {
    Price total;
    for (const ObjectId id : ids) {
        if (const std::optional<Piece> piece = world.piece(id)) {
            add_amounts(share_of(price_of(economy, piece->name), economy.refund * share_of_health(world, id)), total);
        }
    }
    return total;
}

Price repair_price_of(const Economy& economy, const World& world, ObjectId piece) {
    const std::optional<BoundedValue> health = health_of(world, piece);
    if (!health || health->value >= health->maximum) {
        return {};
    }
    const std::int64_t whole = health->maximum;
    const std::int64_t missing = whole - std::max<std::int64_t>(health->value, 0);
    Price price = price_of(economy, existing(world.piece(piece)).name);
    for (auto& [trait, amount] : price) {
        amount = amount / whole * missing + (amount % whole * missing + whole - 1) / whole;
    }
    return price;
}

std::optional<Area> claim_of(const Game& game, const Piece& piece, PlayerId owner) {
    const auto radius = game.economy.claims.find(piece.name);
    if (radius == game.economy.claims.end()) {
        return std::nullopt;
    }
    return Area{.position = pose_of(piece, game.grid.lattice).origin, .radius = radius->second, .owner = owner};
}

std::optional<Refusal> ReadyMadeHooks::check_access(const Context& context) const {
    if (context.edit.action == Action::demolish) {
        if (auto refusal = check_demolisher(context)) {
            return refusal;
        }
    }
    return stakes_claim(context) ? std::nullopt : with_how_to_claim(access_among_claims(context), context);
}

std::optional<Refusal> ReadyMadeHooks::check_place(const Context& context) const {
    if (auto refusal = check_add_only(context)) {
        return refusal;
    }
    if (auto refusal = check_claim(context)) {
        return refusal;
    }
    // Once for the whole command, so that a row of walls that is too dear shows red before it is sent.
    const bool is_last = &context.edit == &context.command.back();
    return is_last && !context.is_reversal ? check_purse(context, price_of_command(context)) : std::nullopt;
}

std::optional<Refusal> ReadyMadeHooks::on_place(const Context& context, Transaction& transaction) const {
    if (auto claim = claim_after(context); claim && stands_as_put(context)) {
        if (context.edit.action == Action::retrieve) {
            claim->area.guests = take_kept_guests(context.world, claim->area, transaction);
        }
        transaction.write({.areas = {{claim->id, claim->area}}});
    }
    if (context.edit.action == Action::upgrade && !economy_of(context).claims.contains(context.piece()->name)) {
        if (const std::optional<AreaEntry> marked = context.world.area_marked_by(context.edit.id)) {
            transaction.write({.areas = {{marked->id, std::nullopt}}});
        }
    }
    const Price price = price_of_edit(context, context.edit);
    const auto refusal = price.empty() ? std::nullopt : check_purse(context, price);
    return refusal || price.empty() ? refusal : transfer(context, transaction, context.player, price, -1);
}

std::optional<Refusal> ReadyMadeHooks::on_remove(const Context& context, Transaction& transaction) const {
    if (const std::optional<AreaEntry> marked = context.world.area_marked_by(context.edit.id)) {
        if (context.edit.action == Action::store) {
            keep_guests(context.world, marked->area, transaction);
        }
        transaction.write({.areas = {{marked->id, std::nullopt}}});
    }
    const bool has_collapsed = context.edit.action == Action::collapse;
    const double share = has_collapsed ? economy_of(context).collapse_refund : economy_of(context).refund;
    if ((context.edit.action != Action::demolish && !has_collapsed) || context.piece() == nullptr || share == 0) {
        return std::nullopt;
    }
    const Price refund = share_of(price_of(economy_of(context), context.piece()->name),
                                  share * share_of_health(context.world, context.edit.id));
    return transfer(context, transaction, has_collapsed ? context.piece()->placed_by : context.player, refund, 1);
}

}  // namespace trowel
