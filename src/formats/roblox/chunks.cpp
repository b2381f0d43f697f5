#include "formats/roblox/chunks.hpp"

#include <lz4.h>
#include <zstd.h>

namespace trowel::roblox {
namespace {

using namespace std::string_view_literals;

constexpr std::uint64_t max_unpacked_bytes = std::uint64_t{1} << 30U;
constexpr auto signature = "<roblox!\x89\xFF\r\n\x1A\n"sv;

std::string_view as_text(Cursor::Bytes bytes) {
    return Cursor(bytes, "").text(bytes.size());
}

void check_kind(std::string_view file) {
    if (file.empty()) {
        throw FileError("The file is empty");
    }
    if (file.starts_with("<roblox!") || signature.starts_with(file)) {
        return;
    }
    const bool is_xml = file.substr(0, 200).find("<roblox") != std::string_view::npos;
    throw FileError(is_xml ? "This Roblox file is XML; save it from Studio as a binary one"
                           : "This is not a Roblox file");
}

void read_header(Cursor& cursor) {
    if (cursor.text(signature.size()) != signature) {
        throw FileError("The file is damaged, as by a transfer in text mode");
    }
    if (cursor.text(2) != "\0\0"sv) {
        throw FileError("The file is of a later Roblox format");
    }
    cursor.take(16);
}

}  // namespace

std::vector<Chunk> list_chunks(Cursor::Bytes file) {
    check_kind(as_text(file));
    Cursor cursor(file, "The file is cut off");
    read_header(cursor);
    std::vector<Chunk> chunks;
    std::uint64_t total = 0;
    while (true) {
        const std::string_view name = cursor.text(4);
        const std::uint32_t packed_size = cursor.word();
        const std::uint32_t unpacked_size = cursor.word();
        cursor.take(4);
        total += unpacked_size;
        if (total > max_unpacked_bytes) {
            throw FileError("A file must unpack to at most 1 GiB");
        }
        const Cursor::Bytes stored = cursor.take(packed_size != 0 ? packed_size : unpacked_size);
        if (name == "END\0"sv) {
            return chunks;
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
        buffer_.reset(static_cast<std::uint8_t*>(::operator new(capacity_)));
    }
    const std::string_view packed = as_text(chunk.stored);
    const std::size_t length = packed.starts_with("\x28\xB5\x2F\xFD")
                                   ? ZSTD_decompress(buffer_.get(), chunk.unpacked_size, packed.data(), packed.size())
                                   : static_cast<std::size_t>(LZ4_decompress_safe(
                                         packed.data(), reinterpret_cast<char*>(buffer_.get()),
                                         static_cast<int>(packed.size()), static_cast<int>(chunk.unpacked_size)));
    // Both libraries give an error as a length that no chunk can have.
    if (length != chunk.unpacked_size) {
        throw FileError("The file is damaged: a chunk does not unpack");
    }
    return {buffer_.get(), length};
}

}  // namespace trowel::roblox
