#pragma once

#include <trowel/world/ids.hpp>

#include <array>
#include <optional>
#include <unordered_map>

namespace trowel {

/// Finds the row that holds an object. Ids are given out in order, so chunks of neighbours cost about five bytes an
/// object, and a chunk goes when its last object does.
class IdMap {
public:
    [[nodiscard]] std::optional<std::uint32_t> find(ObjectId id) const {
        const auto chunk = chunks_.find(chunk_of(id));
        if (chunk == chunks_.end() || (chunk->second.present & bit_of(id)) == 0) {
            return std::nullopt;
        }
        return chunk->second.rows[index_of(id)];
    }

    void set(ObjectId id, std::uint32_t row) {
        Chunk& chunk = chunks_[chunk_of(id)];
        chunk.present |= bit_of(id);
        chunk.rows[index_of(id)] = row;
    }

    void erase(ObjectId id) {
        Chunk& chunk = chunks_[chunk_of(id)];
        chunk.present &= ~bit_of(id);
        if (chunk.present == 0) {
            chunks_.erase(chunk_of(id));
        }
    }

private:
    static constexpr std::size_t chunk_size = 64;

    struct Chunk {
        std::uint64_t present = 0;
        std::array<std::uint32_t, chunk_size> rows{};
    };

    static std::uint64_t chunk_of(ObjectId id) { return static_cast<std::uint64_t>(id) / chunk_size; }
    static std::size_t index_of(ObjectId id) { return static_cast<std::size_t>(id) % chunk_size; }
    static std::uint64_t bit_of(ObjectId id) { return std::uint64_t{1} << index_of(id); }

    std::unordered_map<std::uint64_t, Chunk> chunks_;
};

}  // namespace trowel
