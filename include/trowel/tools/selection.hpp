#pragma once

#include <trowel/world/world.hpp>

#include <span>
#include <vector>

namespace trowel {

/// A set of objects.
class Selection {
public:
    /// The selected ids, in ascending order.
    [[nodiscard]] const std::vector<ObjectId>& ids() const { return ids_; }
    [[nodiscard]] bool contains(ObjectId id) const;
    [[nodiscard]] Bounds bounds(const World& world) const;
    /// A number that differs after any change to `ids`.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    void set(std::vector<ObjectId> ids);
    void add(std::span<const ObjectId> ids);
    /// Deselects these ids, which must be in ascending order.
    void remove(std::span<const ObjectId> ids);
    /// Follows objects from their provisional ids to those that the room gave them.
    void rename(const IdRange& provisional, const IdRange& confirmed);
    /// Deselects the objects that no longer stand.
    void prune(const World& world);

private:
    std::vector<ObjectId> ids_;
    std::uint64_t revision_ = 0;
};

}  // namespace trowel
