#pragma once

#include "geometry/prefetch.hpp"
#include "world/group_path_table.hpp"
#include "world/name_table.hpp"
#include "world/object_table.hpp"

#include <trowel/world/changes.hpp>

#include <map>

namespace trowel {

/// A world's parts, packed.
class PartTable final : public ObjectTable {
public:
    [[nodiscard]] Solid solid(std::uint32_t row, std::size_t index) const override;
    void prefetch_item(std::uint32_t row) const override { prefetch(records_[row]); }
    [[nodiscard]] std::optional<Part> find(ObjectId id) const;
    [[nodiscard]] const GroupPath& groups_at(std::uint32_t row) const { return group_paths_[records_[row].groups]; }
    /// With where each was put.
    [[nodiscard]] const std::map<ObjectId, std::optional<Spot>>& loose() const { return loose_; }
    /// Of the loose parts' rows alone, so that looking for those costs nothing for the anchored parts round them.
    [[nodiscard]] const Tree& loose_tree() const { return loose_tree_; }
    [[nodiscard]] bool collides(std::uint32_t row) const { return records_[row].collides != 0; }

    void write(std::span<const Write<ObjectId, Part>> writes, std::vector<Change<ObjectId, Part>>& changes);
    /// Writes one record and leaves the tree stale, until `rebuild_tree`.
    void store(ObjectId id, const std::optional<Part>& part);

private:
    struct Record {
        Vec3 position;
        Rotation rotation;
        std::array<std::uint32_t, 3> size;
        std::uint32_t name;
        PlayerId placed_by;
        std::uint32_t groups;  ///< A number in `group_paths_`.
        std::uint32_t color : 24;
        std::uint32_t material : 6;
        std::uint32_t is_protected : 1;
        std::uint32_t collides : 1;
        std::uint32_t transparency : 14;
        std::uint32_t reflectance : 14;
        std::uint32_t shape : 3;
        std::uint32_t anchored : 1;
    };
    static_assert(sizeof(Record) == 72, "With its id and the indexes, a part must stay within 160 bytes");
    static_assert(material_count <= 1 << 6 && shape_count <= 1 << 3);

    [[nodiscard]] Record pack(const Part& part);
    void reindex(std::optional<std::uint32_t> old_row, const Change<ObjectId, Part>& change);

    ChunkedArray<Record> records_;
    GroupPathTable group_paths_;
    NameTable names_;
    std::map<ObjectId, std::optional<Spot>> loose_;
    Tree loose_tree_;
};

}  // namespace trowel
