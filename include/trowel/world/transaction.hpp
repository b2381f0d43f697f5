#pragma once

#include <trowel/world/world.hpp>

namespace trowel {

/// Writes a world whole or not at all. Writes show at once, and are taken back unless `commit` is reached.
class Transaction {
public:
    explicit Transaction(World& world) : world_(world), first_id_(world.next_id()) {}
    ~Transaction();
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    [[nodiscard]] const World& world() const { return world_; }

    /// Every record is sound, and no two pieces will hold one slot. A write that alters nothing makes no change.
    void write(const Writes& writes) { world_.write(writes, changes_); }

    /// No value takes a trait back to its default. False, and nothing is written, if the name or the value is past its
    /// limit, or the holder does not exist.
    [[nodiscard]] bool set_trait(const TraitKey& key, const std::optional<TraitValue>& value);
    /// Likewise, and also if the trait is a text. One that is missing counts as 0.
    [[nodiscard]] bool add_to_trait(const TraitKey& key, std::int64_t amount);

    [[nodiscard]] Changes commit();

private:
    World& world_;
    ObjectId first_id_;
    Changes changes_;
};

/// A whole transaction of these writes.
Changes commit(World& world, const Writes& writes);

}  // namespace trowel
