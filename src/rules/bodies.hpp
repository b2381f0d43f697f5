#pragma once

#include "geometry/region_search.hpp"
#include "geometry/solid_index.hpp"
#include "world/internals.hpp"
#include "world/part_table.hpp"
#include "world/piece_table.hpp"

#include <trowel/rules/edit.hpp>

// Objects as the rules of free pieces see them: in the world as it is, or as a command would leave it.
namespace trowel {

/// An object's collider where it stands, with what its kind says about contact.
struct Body {
    ObjectId id = ObjectId::none;
    const PieceKind* kind = nullptr;  ///< Null for a part. A piece that the palette has lost has the default kind.
    bool is_free = false;
    Spot frame{};
    std::vector<Solid> solids{};
    std::size_t steady_solids = 0;  ///< How many of the first solids can hold a piece. What swings or falls cannot.
    Bounds bounds{};

    /// Whether it goes with what it rests on.
    [[nodiscard]] bool is_carried() const { return is_free && kind->sockets.empty(); }
};

[[nodiscard]] Body body_of(ObjectId id, const Object& object, const Grid& grid);

/// Whether a world has any free piece that stands. If not, none of their rules costs anything.
[[nodiscard]] inline bool has_free_pieces(const World& world) {
    return WorldInternals::pieces(world).free_count() > 0;
}

/// Finds bodies by where they are, and counts that work.
class BodyIndex {
public:
    enum class Among : std::uint8_t { objects, pieces, free_pieces, pieces_with_sockets };

    /// The world as it is, without the `absent` objects. Those are in ascending order.
    BodyIndex(const World& world, std::vector<ObjectId> absent, WorkMeter& meter)
        : world_(world), absent_(std::move(absent)), meter_(meter) {}
    /// The world as it would be after the edits, which are in ascending order.
    BodyIndex(const World& world, std::span<const Edit> edits, WorkMeter& meter);

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] WorkMeter& meter() const { return meter_; }
    /// The body of an object that the edits leave standing.
    [[nodiscard]] const Body& arrival(ObjectId id) const;

    /// Calls `visit(body)` on those that may meet the bounds, or may have a socket there, in no useful order. It stops
    /// when that answers false or the meter is exhausted, and then answers false.
    template <class Visit>
    // NOLINTNEXTLINE(modernize-use-nodiscard): a caller that never stops early has no use for the answer.
    bool for_each_near(const Bounds& bounds, Among among, Visit visit) const {
        const PieceTable& pieces = WorldInternals::pieces(world_);
        const PartTable& parts = WorldInternals::parts(world_);
        const auto visit_arrival = [&](std::uint32_t index) {
            return meter_.spend(1) && (!is_among(arrivals_[index], among) || visit(arrivals_[index]));
        };
        const auto visit_piece = [&](std::uint32_t row) {
            return meter_.spend(1) && (!has_piece(row, among) || visit(body_of_piece(row)));
        };
        const auto visit_part = [&](std::uint32_t row) {
            return meter_.spend(4) && (is_absent(parts.id_at(row)) || visit(body_of_part(row)));
        };
        const double margin = among == Among::pieces_with_sockets ? pieces.socket_margin() : 0;
        return for_each_arrival_near(bounds, visit_arrival) &&
               for_each_item_meeting(bounds.grown(margin), pieces.tree(), visit_piece) &&
               (among != Among::objects || for_each_item_meeting(bounds, parts.tree(), visit_part));
    }

private:
    template <class Visit>
    [[nodiscard]] bool for_each_arrival_near(const Bounds& bounds, Visit visit) const {
        if (tree_) {
            return for_each_item_meeting(bounds, *tree_, visit);
        }
        bool goes_on = true;
        for (std::uint32_t index = 0; index < arrivals_.size() && goes_on; ++index) {
            goes_on = visit(index);
        }
        return goes_on;
    }

    [[nodiscard]] bool is_absent(ObjectId id) const { return std::ranges::binary_search(absent_, id); }
    [[nodiscard]] static bool is_among(const Body& body, Among among);
    [[nodiscard]] bool has_piece(std::uint32_t row, Among among) const;
    [[nodiscard]] Body body_of_piece(std::uint32_t row) const;
    [[nodiscard]] Body body_of_part(std::uint32_t row) const;

    const World& world_;
    std::vector<ObjectId> absent_;
    WorkMeter& meter_;
    std::vector<Body> arrivals_;  ///< In ascending order.
    std::optional<Tree> tree_;    ///< Of the arrivals, unless they are few.
};

}  // namespace trowel
