#pragma once

#include "store/sqlite.hpp"
#include "world/object_refs.hpp"

#include <functional>

// A world's parts and pieces are saved in chunks of neighbouring ids, since SQLite takes longer over a row than the
// rest of an edit takes over an object. A chunk's row has the number `id / ids_in_chunk`. Its bytes are a varint with a
// bit for each id that it holds, and then those objects as a `wire::PartCodec` or a `wire::PieceCodec` writes a run.
namespace trowel {

inline constexpr std::uint64_t ids_in_chunk = 32;

template <class Kind>
class ChunkWriter {
public:
    explicit ChunkWriter(const sqlite::Database& database);

    /// The writes are in ascending order, with each id once. Throws if a chunk that they change in part is damaged.
    void write(std::span<const WriteRef<Kind>> writes);

private:
    void write_chunk(std::uint64_t chunk, std::span<const WriteRef<Kind>> writes);

    sqlite::Statement select_;
    sqlite::Statement put_;
    sqlite::Statement remove_;
    std::vector<Kind> kept_ = std::vector<Kind>(ids_in_chunk);  ///< What the chunk that is being written had.
};

/// Calls `take` with each object, in ascending order. Throws if a chunk is damaged.
template <class Kind>
void read_chunks(const sqlite::Database& database, const std::function<void(ObjectId, const Kind&)>& take);

}  // namespace trowel
