#pragma once

#include "history/body_codec.hpp"
#include "history/header_codec.hpp"

#include <stdexcept>

// A block is a version byte and then some records, each a header and the length and bytes of a body. Records share
// their values, which is what keeps them small. tests/files/history-version-1.txt has golden bytes.
namespace trowel {

class DamagedHistory : public std::runtime_error {
public:
    DamagedHistory() : std::runtime_error("The world's history is damaged") {}
};

class BlockWriter {
public:
    BlockWriter();
    BlockWriter(const BlockWriter&) = delete;
    BlockWriter& operator=(const BlockWriter&) = delete;

    void append(const LogRecordRef& record);
    [[nodiscard]] wire::ByteView bytes() const { return writer_.bytes_so_far(); }

private:
    wire::Writer writer_;
    HeaderCodec headers_;
    BodyCodec bodies_;
};

/// Reads a block's headers at once, and its bodies only if one is asked for. Throws `DamagedHistory`.
class BlockReader {
public:
    explicit BlockReader(wire::Bytes bytes);

    [[nodiscard]] std::size_t size() const { return records_.size(); }
    [[nodiscard]] const RecordHeader& header(std::size_t index) const { return records_[index].header; }
    /// The caller may move from it.
    [[nodiscard]] LogRecord& record(std::size_t index);

private:
    wire::Bytes bytes_;
    std::vector<LogRecord> records_;
    std::vector<wire::ByteView> bodies_;
    std::size_t decoded_ = 0;
    BodyCodec codec_;
};

}  // namespace trowel
