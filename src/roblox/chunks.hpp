#pragma once

#include "roblox/cursor.hpp"

#include <memory>

namespace trowel::roblox {

inline constexpr std::string_view signature = "<roblox!\x89\xFF\r\n\x1A\n";

/// The kinds of value that a part's properties have.
enum class Type : std::uint8_t {
    string = 0x01,
    boolean = 0x02,
    float32 = 0x04,
    udim2 = 0x07,
    brick_color = 0x0B,
    color3 = 0x0C,
    vector3 = 0x0E,
    cframe = 0x10,
    enumeration = 0x12,
    physical_properties = 0x19,
    color3_uint8 = 0x1A,
};

/// The axes of one of the 24 rotations that have a short id; nothing for any other id.
[[nodiscard]] std::optional<glm::mat3> axes_with_id(int id);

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
        void operator()(char* bytes) const { ::operator delete(bytes); }
    };

    /// Left unwritten, so that a chunk that lies about its size costs no memory.
    std::unique_ptr<char, Release> buffer_;
    std::size_t capacity_ = 0;
};

}  // namespace trowel::roblox
