#include "roblox/chunks.hpp"

#include <lz4.h>
#include <zstd.h>

namespace trowel::roblox {
namespace {

using namespace std::string_view_literals;

void read_header(Cursor& cursor) {
    if (cursor.take(signature.size()) != signature) {
        throw FileError("The file is damaged, as by a transfer in text mode");
    }
    if (cursor.take(2) != "\0\0"sv) {
        throw FileError("The file is of a later Roblox format");
    }
    cursor.take(16);
}

/// Directions are numbered +x, +y, +z, -x, -y, -z.
glm::vec3 direction_numbered(int number) {
    glm::vec3 direction{0};
    direction[number % 3] = number < 3 ? 1 : -1;
    return direction;
}

}  // namespace

std::optional<glm::mat3> axes_with_id(int id) {
    const int x = (id - 1) / 6;
    const int y = (id - 1) % 6;
    if (id < 1 || x >= 6 || x % 3 == y % 3) {
        return std::nullopt;
    }
    return glm::mat3(direction_numbered(x), direction_numbered(y),
                     glm::cross(direction_numbered(x), direction_numbered(y)));
}

std::vector<Chunk> list_chunks(Cursor::Bytes file) {
    Cursor cursor(file, cut_off);
    read_header(cursor);
    std::vector<Chunk> chunks;
    std::uint64_t total = 0;
    while (true) {
        const std::string_view name = cursor.take(4);
        const std::uint32_t packed_size = cursor.word();
        const std::uint32_t unpacked_size = cursor.word();
        cursor.take(4);
        total += unpacked_size;
        if (total > max_unpacked_bytes) {
            throw FileError(unpacks_too_large);
        }
        const Cursor::Bytes stored = cursor.take(packed_size != 0 ? packed_size : unpacked_size);
        if (name == "END\0"sv) {
            return chunks;
        }
        if (chunks.size() >= max_instances) {
            throw FileError("A file must have at most 1000000 chunks");
        }
        if (name == "INST" || name == "PROP" || name == "PRNT") {
            chunks.push_back({name, stored, unpacked_size, packed_size != 0});
        }
    }
}

Cursor::Bytes Unpacker::unpack(const Chunk& chunk) {
    if (!chunk.is_packed) {
        return chunk.stored;
    }
    if (chunk.unpacked_size >= capacity_) {
        capacity_ = std::size_t{chunk.unpacked_size} + 1;
        buffer_.reset(static_cast<char*>(::operator new(capacity_)));
    }
    const std::string_view packed = chunk.stored;
    const std::size_t length = packed.starts_with("\x28\xB5\x2F\xFD")
                                   ? ZSTD_decompress(buffer_.get(), chunk.unpacked_size, packed.data(), packed.size())
                                   : static_cast<std::size_t>(LZ4_decompress_safe(
                                         packed.data(), buffer_.get(), static_cast<int>(packed.size()),
                                         static_cast<int>(chunk.unpacked_size)));
    // Both libraries give an error as a length that no chunk can have.
    if (length != chunk.unpacked_size) {
        throw FileError("The file is damaged: a chunk does not unpack");
    }
    return {buffer_.get(), length};
}

}  // namespace trowel::roblox
