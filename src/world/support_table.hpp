#pragma once

#include "geometry/chunked_array.hpp"
#include "world/object_refs.hpp"

#include <trowel/world/changes.hpp>

#include <span>
#include <unordered_map>

namespace trowel {

class SupportSolver;
class World;

/// The support that the room gives a piece at the edge of what a page holds, since it may come from beyond that edge.
struct BoundaryValue {
    ObjectId id = ObjectId::none;
    int value = 0;  ///< 0 takes the last one back.
};

/// Each piece's support, by its row. It is a function of the world, which keeps it up to date and never saves it.
class SupportTable {
public:
    /// What `before_write` found, for `after_write`.
    struct PendingWrite {
        std::vector<std::pair<Bounds, int>> departures{};
        std::vector<ObjectId> arrivals{};
    };

    [[nodiscard]] int value_at(std::uint32_t row) const { return values_[row]; }
    /// How many pieces need support and have none.
    [[nodiscard]] std::size_t count_unsupported(const World& world) const;

    void solve_all(const World& world);
    [[nodiscard]] PendingWrite before_write(const World& world, std::span<const WriteRef<Piece>> writes);
    void after_write(const World& world, PendingWrite pending);
    /// In steps of a `WorkMeter`, ever.
    [[nodiscard]] std::uint64_t work() const { return work_; }

    /// From now on it notes each piece that loses all its support, or gains some, while it stands where it is.
    void start_watching();
    void stop_watching();
    /// How many notes there are, to be given to `fallen_since`.
    [[nodiscard]] std::size_t note_count() const { return crossings_.size(); }
    /// The pieces that had support when there were this many notes, and now stand with none. In ascending order.
    [[nodiscard]] std::vector<ObjectId> fallen_since(const World& world, std::size_t note_count) const;

    /// Grows whenever a value changes.
    [[nodiscard]] std::uint64_t revision() const { return forgotten_changes_ + changed_.size(); }
    /// The pieces whose values may have changed since then; nothing if they are too many to have been kept.
    [[nodiscard]] std::optional<std::span<const ObjectId>> changed_since(std::uint64_t revision) const;

    void set_boundary_values(const World& world, std::span<const BoundaryValue> values);
    /// 0 unless the piece has one, and stands where it did when it got it.
    [[nodiscard]] int boundary_value_of(ObjectId id, const Vec3& origin) const;

private:
    struct Crossing {
        ObjectId id;
        bool has_fallen;
    };

    struct Boundary {
        int value;
        Vec3 origin;
    };

    void note_replaced(const World& world, ObjectId id, PendingWrite& pending);
    void note_changes(const World& world, const SupportSolver& solver, std::span<const ObjectId> arrivals);

    ChunkedArray<int> values_;
    std::uint64_t work_ = 0;
    bool is_watching_ = false;
    std::vector<Crossing> crossings_;
    std::vector<ObjectId> changed_;
    std::uint64_t forgotten_changes_ = 0;
    std::unordered_map<ObjectId, Boundary> boundaries_;
};

}  // namespace trowel
