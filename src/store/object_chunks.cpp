#include "store/object_chunks.hpp"

#include "wire/world_codec.hpp"

#include <bit>

namespace trowel {
namespace {

template <class Kind>
std::string name_of_kind() {
    return std::same_as<Kind, Part> ? "part" : "piece";
}

template <class Kind>
void decode_chunk(std::uint64_t chunk, wire::ByteView bytes, const auto& take) {
    wire::Reader reader(bytes);
    wire::RunCodec<Kind> codec;
    std::uint64_t id = chunk * ids_in_chunk;
    reader.require(chunk < static_cast<std::uint64_t>(first_provisional_id) / ids_in_chunk);
    for (auto held = reader.varint<std::uint32_t>(); held != 0 && reader.ok(); held &= held - 1) {
        id = chunk * ids_in_chunk + static_cast<std::uint64_t>(std::countr_zero(held));
        const Kind& object = codec.read(reader);
        reader.require(id != 0);
        if (reader.ok()) {
            take(id, object);
        }
    }
    if (!reader.finished()) {
        throw sqlite::Error("it is damaged at " + name_of_kind<Kind>() + " " + std::to_string(id));
    }
}

}  // namespace

template <class Kind>
ChunkWriter<Kind>::ChunkWriter(const sqlite::Database& database)
    : select_(database, ("SELECT objects FROM " + name_of_kind<Kind>() + "_chunks WHERE chunk = ?").c_str()),
      put_(database,
           ("INSERT INTO " + name_of_kind<Kind>() + "_chunks VALUES (?1, ?2) ON CONFLICT DO UPDATE SET objects = ?2")
               .c_str()),
      remove_(database, ("DELETE FROM " + name_of_kind<Kind>() + "_chunks WHERE chunk = ?").c_str()) {}

template <class Kind>
void ChunkWriter<Kind>::write(std::span<const WriteRef<Kind>> writes) {
    const auto chunk_of = [](const WriteRef<Kind>& write) {
        return static_cast<std::uint64_t>(write.id) / ids_in_chunk;
    };
    while (!writes.empty()) {
        const std::uint64_t chunk = chunk_of(writes.front());
        const auto end = std::ranges::find_if(writes, [&](const auto& write) { return chunk_of(write) != chunk; });
        write_chunk(chunk, {writes.begin(), end});
        writes = {end, writes.end()};
    }
}

template <class Kind>
void ChunkWriter<Kind>::write_chunk(std::uint64_t chunk, std::span<const WriteRef<Kind>> writes) {
    std::array<const Kind*, ids_in_chunk> objects{};
    if (writes.size() < ids_in_chunk) {
        wire::Bytes old{0};
        for (select_.start(chunk); select_.next_row();) {
            old = select_.blob();
        }
        decode_chunk<Kind>(chunk, old, [&](std::uint64_t id, const Kind& object) {
            objects[id % ids_in_chunk] = &(kept_[id % ids_in_chunk] = object);
        });
    }
    for (const auto& [id, object] : writes) {
        objects[static_cast<std::uint64_t>(id) % ids_in_chunk] = object;
    }
    std::uint32_t held = 0;
    for (std::size_t index = 0; index < objects.size(); ++index) {
        held |= (objects[index] != nullptr ? 1U : 0U) << index;
    }
    wire::Writer writer;
    wire::RunCodec<Kind> codec;
    writer.varint(held);
    for (const Kind* object : objects) {
        if (object != nullptr) {
            codec.write(writer, *object);
        }
    }
    held != 0 ? put_.run(chunk, writer.bytes_so_far()) : remove_.run(chunk);
}

template <class Kind>
void read_chunks(const sqlite::Database& database, const std::function<void(ObjectId, const Kind&)>& take) {
    const std::string query = "SELECT chunk, objects FROM " + name_of_kind<Kind>() + "_chunks";
    for (sqlite::Statement rows(database, query.c_str()); rows.next_row();) {
        const auto chunk = static_cast<std::uint64_t>(rows.integer());
        decode_chunk<Kind>(chunk, rows.blob(),
                           [&](std::uint64_t id, const Kind& object) { take(ObjectId{id}, object); });
    }
}

template class ChunkWriter<Part>;
template class ChunkWriter<Piece>;
template void read_chunks<Part>(const sqlite::Database&, const std::function<void(ObjectId, const Part&)>&);
template void read_chunks<Piece>(const sqlite::Database&, const std::function<void(ObjectId, const Piece&)>&);

}  // namespace trowel
