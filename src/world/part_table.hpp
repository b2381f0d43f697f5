#pragma once

#include "world/name_table.hpp"
#include "world/object_table.hpp"

#include <trowel/world/changes.hpp>

namespace trowel {

/// A world's parts, packed.
class PartTable final : public ObjectTable {
public:
    [[nodiscard]] Solid solid(std::uint32_t row, std::size_t index) const override;
    [[nodiscard]] std::optional<Part> find(ObjectId id) const;
    [[nodiscard]] std::size_t loose_count() const { return loose_count_; }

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
        std::uint16_t transparency;
        std::uint16_t reflectance;
        Color color;
        Shape shape;
        Material material;
        bool anchored;
        bool is_protected;
        bool collides;
    };
    static_assert(sizeof(Record) == 72, "With its id, a group's and the indexes, a part must stay within 160 bytes");

    [[nodiscard]] Record pack(const Part& part);
    void reindex(std::optional<std::uint32_t> old_row, const Change<ObjectId, Part>& change);

    std::vector<Record> records_;
    NameTable names_;
    std::size_t loose_count_ = 0;
};

}  // namespace trowel
