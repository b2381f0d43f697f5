#pragma once

#include "geometry/solid_index.hpp"
#include "world/id_map.hpp"
#include "world/name_table.hpp"

#include <trowel/world/changes.hpp>

namespace trowel {

/// A world's parts, packed, with their tree. A part's slot is its item in the tree.
class PartTable final : public SolidIndex {
public:
    [[nodiscard]] const Tree& tree() const override { return tree_; }
    [[nodiscard]] Solid solid(std::uint32_t slot) const override;

    [[nodiscard]] std::size_t size() const { return records_.size() - free_slots_.size(); }
    [[nodiscard]] std::optional<std::uint32_t> slot_of(ObjectId id) const { return slots_.find(id); }
    [[nodiscard]] ObjectId id_at(std::uint32_t slot) const { return records_[slot].id; }
    [[nodiscard]] std::optional<Part> find(ObjectId id) const;
    /// In no particular order.
    [[nodiscard]] std::vector<ObjectId> ids() const;
    /// Differs after any change to the tree.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    void write(std::span<const Write<ObjectId, Part>> writes, std::vector<Change<ObjectId, Part>>& changes);

    /// Writes one record and leaves the tree stale, until `rebuild_tree`.
    void store(ObjectId id, const std::optional<Part>& part);
    void rebuild_tree();

private:
    struct Record {
        ObjectId id;  ///< None in a free slot.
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
    static_assert(sizeof(Record) == 80, "With a group's id and the indexes, a part must stay within 160 bytes");

    [[nodiscard]] Record pack(ObjectId id, const Part& part);
    [[nodiscard]] TreeItem tree_item(std::uint32_t slot) const { return {Box::around(bounds_of(solid(slot))), slot}; }
    [[nodiscard]] std::uint32_t take_slot(ObjectId id);
    void reindex(std::optional<std::uint32_t> old_slot, const Change<ObjectId, Part>& change);

    std::vector<Record> records_;
    std::vector<std::uint32_t> free_slots_;
    IdMap slots_;
    NameTable names_;
    Tree tree_;
    std::uint64_t revision_ = 0;
};

}  // namespace trowel
