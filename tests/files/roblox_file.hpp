#pragma once

#include <trowel/roblox/roblox.hpp>

#include <lz4.h>
#include <zstd.h>

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

namespace trowel::test {

inline std::string complaint(std::string_view file) {
    const Result<Import> import = read_roblox(file);
    return import ? "none" : import.refusal().detail;
}

/// Writes small binary Roblox files. Instances are numbered from 0 in the order in which they are added.
class RobloxFile {
public:
    enum class Packing : std::uint8_t { raw, lz4, zstd };
    using Words = std::vector<std::uint32_t>;

    static constexpr std::uint32_t root = ~std::uint32_t{0};

    /// One instance for each parent. The properties that follow are this class's.
    RobloxFile& add_class(const std::string& name, const Words& parents) {
        Words referents;
        for (const std::uint32_t parent : parents) {
            referents.push_back(static_cast<std::uint32_t>(parents_.size()));
            parents_.push_back(parent);
        }
        children_.insert(children_.end(), referents.begin(), referents.end());
        return chunk("INST", word(class_count_++) + text(name) + '\0' + word(parents.size()) + steps(referents));
    }

    RobloxFile& property(const std::string& name, char type, const std::string& values) {
        return chunk("PROP", word(class_count_ - 1) + text(name) + type + values);
    }

    RobloxFile& enums(const std::string& name, const Words& values) { return property(name, 0x12, planes(values)); }
    RobloxFile& vectors(const std::string& name, const std::vector<Vec3>& values) {
        return property(name, 0x0E, axes(values));
    }

    RobloxFile& colors(const std::string& name, const std::vector<Vec3>& values) {
        return property(name, 0x0C, axes(values));
    }

    RobloxFile& frames(const std::vector<Vec3>& positions, char rotation_id = 0x02) {
        return property("CFrame", 0x10, std::string(positions.size(), rotation_id) + axes(positions));
    }

    RobloxFile& chunk(const std::string& name, const std::string& body) {
        chunks_.emplace_back(name, body);
        return *this;
    }

    [[nodiscard]] std::string bytes(Packing packing = Packing::raw) const {
        std::string file = "<roblox!\x89\xFF\r\n\x1A\n" + std::string(2, '\0') + word(class_count_) +
                           word(parents_.size()) + std::string(8, '\0');
        for (const auto& [name, body] : chunks_) {
            file += framed(name, body, packing);
        }
        file += framed("PRNT", '\0' + word(parents_.size()) + steps(children_) + steps(parents_), packing);
        file += framed(std::string("END\0", 4), "</roblox>", Packing::raw);
        return file;
    }

    static std::string word(std::size_t value) {
        return {static_cast<char>(value), static_cast<char>(value >> 8U), static_cast<char>(value >> 16U),
                static_cast<char>(value >> 24U)};
    }

    static std::string text(const std::string& value) { return word(value.size()) + value; }

    static std::string planes(const Words& values) {
        std::string bytes;
        for (const unsigned shift : {24U, 16U, 8U, 0U}) {
            for (const std::uint32_t value : values) {
                bytes += static_cast<char>(value >> shift);
            }
        }
        return bytes;
    }

private:
    static std::string axes(const std::vector<Vec3>& values) {
        std::string bytes;
        for (int axis = 0; axis < 3; ++axis) {
            Words bits;
            for (const Vec3& value : values) {
                bits.push_back(std::rotl(std::bit_cast<std::uint32_t>(static_cast<float>(value[axis])), 1));
            }
            bytes += planes(bits);
        }
        return bytes;
    }

    static std::string steps(Words values) {
        std::uint32_t last = 0;
        for (std::uint32_t& value : values) {
            const std::uint32_t step = value - last;
            last = value;
            value = (step << 1U) ^ (0 - (step >> 31U));
        }
        return planes(values);
    }

    static std::string framed(const std::string& name, const std::string& body, Packing packing) {
        std::string packed(packing == Packing::raw ? 0 : 2 * body.size() + 100, '\0');
        if (packing == Packing::lz4) {
            packed.resize(static_cast<std::size_t>(LZ4_compress_default(
                body.data(), packed.data(), static_cast<int>(body.size()), static_cast<int>(packed.size()))));
        } else if (packing == Packing::zstd) {
            packed.resize(ZSTD_compress(packed.data(), packed.size(), body.data(), body.size(), 3));
        }
        return name + word(packed.size()) + word(body.size()) + word(0) + (packed.empty() ? body : packed);
    }

    std::vector<std::pair<std::string, std::string>> chunks_;
    Words children_;
    Words parents_;
    std::uint32_t class_count_ = 0;
};

}  // namespace trowel::test
