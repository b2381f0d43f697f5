#pragma once

#include "wire/wire.hpp"

#include <trowel/history/query.hpp>

// A store keeps a history as rows of bytes under numbers, and needs to know no more of it.
//
// Blocks are numbered from 0, and only the last one is ever written again. Each other block has three summaries of what
// is in it, and so has each whole segment of 64 blocks. A search reads those to pass over blocks that cannot match.
namespace trowel {

using BlockNumber = std::uint64_t;

inline constexpr BlockNumber blocks_in_segment = 64;

/// The numbers are saved. A segment's rows are under its last block.
enum class RowKind : std::uint8_t { block, authors, tiles, ids, segment_authors, segment_tiles, segment_ids };

inline constexpr int row_kind_count = 7;

[[nodiscard]] inline std::uint64_t row_key(BlockNumber block, RowKind kind) {
    return 8 * (block + 1) + static_cast<std::uint64_t>(kind);
}

/// The rows as of one commit. A failure throws `std::runtime_error`.
class LogRows {
public:
    virtual ~LogRows() = default;

    [[nodiscard]] virtual std::optional<wire::Bytes> get(std::uint64_t key) const = 0;
};

/// The rows within a commit that is being written.
class WritableLogRows : public LogRows {
public:
    virtual void put(std::uint64_t key, wire::ByteView bytes) = 0;
    /// Answers how many bytes the row had; 0 if there was none.
    virtual std::size_t erase(std::uint64_t key) = 0;
};

/// The limits that a game has set on a history.
struct GameLimits {
    std::uint32_t game = 0;  ///< A hash of its name.
    double keep_days = 0;
    double keep_mib = 0;

    bool operator==(const GameLimits&) const = default;
};

/// The one row that says which others there are.
struct LogState {
    BlockNumber first_block = 0;
    BlockNumber open_block = 0;      ///< The block that new records go into. It has no row while it is empty.
    EntryNumber last_sealed = 0;     ///< The last entry before the open block.
    EntryNumber purged_through = 0;  ///< The last entry that has been purged.
    std::uint64_t bytes = 0;         ///< Of all but the open block.
    /// The earliest time that the world can be taken back to; nothing if it has changes that were not recorded.
    std::optional<Timestamp> begins{};
    std::uint64_t first_clock = 0;  ///< `World::clock` at that time.
    /// A number that stands for the latest changes that were not recorded, so that nobody resumes across them unawares.
    EntryNumber last_gap = 0;
    GameLimits limits{};  ///< Those of the last game that had any of its own.

    /// Throws `DamagedHistory`.
    [[nodiscard]] static LogState read(const LogRows& rows);
    void write(WritableLogRows& rows) const;

    bool operator==(const LogState&) const = default;
};

}  // namespace trowel
