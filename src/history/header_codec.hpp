#pragma once

#include "history/column.hpp"
#include "history/log_record.hpp"

namespace trowel {

/// Writes the headers of one block's records, each as it differs from the one before it.
class HeaderCodec {
public:
    void write(wire::Writer& writer, const RecordHeader& header);
    [[nodiscard]] RecordHeader read(wire::Reader& reader);

private:
    static void write_ids(wire::Writer& writer, std::span<const ObjectId> ids);
    [[nodiscard]] std::vector<ObjectId> read_ids(wire::Reader& reader, bool is_one);
    void write_reversal(wire::Writer& writer, const RecordHeader& header, const Reversal& reversal);
    [[nodiscard]] Reversal read_reversal(wire::Reader& reader, const RecordHeader& header, unsigned flags);

    /// The op, the verb, the kind, the flags, and how much the entry's number has grown.
    Column<std::tuple<std::string, std::string, std::uint8_t, unsigned, std::uint64_t>> forms_;
    EntryNumber entry_ = 0;
    std::uint64_t time_ = 0;
    std::uint64_t clock_ = 0;
    PlayerId player_ = PlayerId::none;
    std::uint64_t id_ = 0;
    EntryNumber origin_ = 0;
};

}  // namespace trowel
