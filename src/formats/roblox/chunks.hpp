#pragma once

#include "formats/roblox/cursor.hpp"

#include <memory>

namespace trowel::roblox {

/// One chunk of a binary file, still packed.
struct Chunk {
    std::string_view name;
    Cursor::Bytes stored;
    std::uint32_t unpacked_size = 0;
    bool is_packed = false;
};

/// Checks the header and every chunk's frame, so that a file that is cut off or too large is refused before any work.
[[nodiscard]] std::vector<Chunk> list_chunks(Cursor::Bytes file);

class Unpacker {
public:
    /// The bytes are good until the next call.
    [[nodiscard]] Cursor::Bytes unpack(const Chunk& chunk);

private:
    struct Release {
        void operator()(std::uint8_t* bytes) const { ::operator delete(bytes); }
    };

    /// Left unwritten, so that a chunk that lies about its size costs no memory.
    std::unique_ptr<std::uint8_t, Release> buffer_;
    std::size_t capacity_ = 0;
};

}  // namespace trowel::roblox
