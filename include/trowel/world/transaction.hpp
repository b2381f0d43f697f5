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

    /// Applies the writes. Throws `std::invalid_argument`, having written nothing, if a record is unsound, or two would
    /// have one id or one slot. A write that alters nothing makes no change.
    void write(const Writes& writes);

    /// Sets a trait, or with no value takes it back to its default. False, and nothing is written, if the name or the
    /// value is past its limit, or the holder does not exist.
    [[nodiscard]] bool set_trait(const TraitKey& key, const std::optional<TraitValue>& value);
    /// Adds to a trait; a missing one counts as 0. False, and nothing is written, if the trait is a text, the name or
    /// the sum is past its limit, or the holder does not exist.
    [[nodiscard]] bool add_to_trait(const TraitKey& key, std::int64_t amount);

    /// Keeps the writes, and returns what changed. Throws `std::invalid_argument` if a hook commits the transaction
    /// that it was given.
    [[nodiscard]] Changes commit();

private:
    friend struct WorldInternals;

    void write_unchecked(const Writes& writes) { world_.write(writes, changes_); }

    World& world_;
    ObjectId first_id_;
    Changes changes_;
    bool is_lent_ = false;
};

/// Applies the writes in a transaction of their own, and commits it.
Changes commit(World& world, const Writes& writes);

}  // namespace trowel
