#pragma once

#include <trowel/world/lattice.hpp>

#include <array>
#include <optional>
#include <unordered_map>
#include <vector>

namespace trowel {

/// Finds the record that holds a grid slot. Each block of 16 cells a side has a small table of its own, so that
/// neighbours share cache lines, an entry takes six bytes, and no table is ever long in growing.
class SlotMap {
public:
    [[nodiscard]] std::optional<std::uint32_t> find(const Slot& slot) const;
    /// False if the slot is held already. It then keeps its holder.
    bool add(const Slot& slot, std::uint32_t record);
    /// Only if that record holds it.
    void erase(const Slot& slot, std::uint32_t record);

private:
    /// Open addressing, with linear probing.
    class Block {
    public:
        using Key = std::uint16_t;

        [[nodiscard]] bool empty() const { return count_ == 0; }
        [[nodiscard]] std::optional<std::uint32_t> find(Key key) const;
        bool add(Key key, std::uint32_t record);
        void erase(Key key);

    private:
        static constexpr Key vacant = 0xFFFF;

        struct Entry {
            Key key = vacant;
            std::array<std::uint16_t, 2> record{};
        };

        [[nodiscard]] std::size_t home_of(Key key) const;
        [[nodiscard]] std::size_t after(std::size_t index) const { return (index + 1) & (entries_.size() - 1); }
        /// Where the key is, or would go.
        [[nodiscard]] std::size_t index_of(Key key) const;
        void grow();

        std::vector<Entry> entries_{4};
        std::size_t count_ = 0;
    };

    std::unordered_map<std::uint64_t, Block> blocks_;
};

}  // namespace trowel
