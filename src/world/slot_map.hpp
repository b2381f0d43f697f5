#pragma once

#include <trowel/world/lattice.hpp>

#include <optional>
#include <vector>

namespace trowel {

/// Finds the record that holds a grid slot, in twelve bytes an entry. Open addressing, with linear probing.
class SlotMap {
public:
    [[nodiscard]] std::optional<std::uint32_t> find(const Slot& slot) const;
    /// A slot that is held already keeps its holder.
    void add(const Slot& slot, std::uint32_t record);
    /// Only if that record holds it.
    void erase(const Slot& slot, std::uint32_t record);

private:
    static constexpr std::uint32_t vacant = ~std::uint32_t{0};

    struct Key {
        std::uint32_t low = 0;
        std::uint32_t high = 0;

        bool operator==(const Key&) const = default;
    };

    struct Entry {
        Key key{};
        std::uint32_t record = vacant;
    };

    [[nodiscard]] static Key key_of(const Slot& slot);
    [[nodiscard]] std::size_t home_of(const Key& key) const;
    [[nodiscard]] std::size_t after(std::size_t index) const { return (index + 1) & (entries_.size() - 1); }
    /// Where the key is, or would go.
    [[nodiscard]] std::size_t index_of(const Key& key) const;
    void grow();

    std::vector<Entry> entries_{16};
    std::size_t count_ = 0;
};

}  // namespace trowel
