#pragma once

#include "geometry/prefetch.hpp"
#include "world/group_path_table.hpp"
#include "world/intern_table.hpp"
#include "world/object_refs.hpp"
#include "world/object_table.hpp"

#include <trowel/world/changes.hpp>

#include <map>

namespace trowel {

/// A world's parts, packed.
class PartTable final : public ObjectTable {
public:
    [[nodiscard]] Solid solid(std::uint32_t row, std::size_t index) const override;
    void prefetch_item(std::uint32_t row) const override { prefetch(records_[row]); }
    [[nodiscard]] Bounds bounds(std::uint32_t row) const override { return bounds_of(solid(row, 0)); }
    [[nodiscard]] std::optional<Part> find(ObjectId id) const;
    /// Fills in a default part, where it lies.
    void unpack(std::uint32_t row, Part& part) const;
    [[nodiscard]] const GroupPath& groups_at(std::uint32_t row) const { return group_paths_[records_[row].groups]; }
    /// With where each was put.
    [[nodiscard]] const std::map<ObjectId, std::optional<Spot>>& loose() const { return loose_; }
    /// Of the loose parts' rows alone, so that looking for those costs nothing for the anchored parts round them.
    [[nodiscard]] const Tree& loose_tree() const { return loose_tree_; }
    [[nodiscard]] bool collides(std::uint32_t row) const { return records_[row].collides != 0; }

    void write(std::span<const WriteRef<Part>> writes, std::vector<Change<ObjectId, Part>>& changes);
    /// Adds one part and leaves the tree stale, until `rebuild_tree`.
    void load(ObjectId id, const Part& part) { store(id, row_of(id), part); }

private:
    /// What thousands of a real build's parts have in common.
    struct Style {
        PlayerId placed_by;
        std::uint16_t transparency;
        std::uint16_t reflectance;
        Material material;
        std::string name;

        auto operator<=>(const Style&) const = default;
    };

    struct alignas(64) Record {
        Vec3 position;
        Rotation rotation;
        std::array<std::uint32_t, 3> size;
        std::uint32_t style;   ///< A number in `styles_`.
        std::uint32_t groups;  ///< A number in `group_paths_`.
        std::uint32_t color : 24;
        std::uint32_t shape : 3;
        std::uint32_t anchored : 1;
        std::uint32_t is_protected : 1;
        std::uint32_t collides : 1;
    };
    static_assert(sizeof(Record) == 64, "A query reads one cache line for each part");
    static_assert(shape_count <= 1 << 3);

    [[nodiscard]] Record pack(const Part& part);
    /// Answers the part's row.
    std::uint32_t store(ObjectId id, std::optional<std::uint32_t> old_row, const Part& part);
    void release(std::uint32_t row);

    ChunkedArray<Record> records_;
    GroupPathTable group_paths_;
    InternTable<Style> styles_;
    std::map<ObjectId, std::optional<Spot>> loose_;
    Tree loose_tree_;
};

}  // namespace trowel
