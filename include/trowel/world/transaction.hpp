#pragma once

#include <trowel/world/world.hpp>

namespace trowel {

/// Writes a world whole or not at all. Writes show at once, and are taken back unless `commit` is reached.
class Transaction {
public:
    explicit Transaction(World& world) : world_(world) {}
    ~Transaction();
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    /// Every part has no flaw and is within limits. A write that alters nothing makes no change.
    void write(const Writes& writes) { world_.write(writes, changes_); }

    [[nodiscard]] Changes commit();

private:
    World& world_;
    Changes changes_;
};

/// A whole transaction of these writes.
Changes commit(World& world, const Writes& writes);

}  // namespace trowel
